//! The definition of a facility.

use std::collections::BTreeMap;

use enumset::EnumSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumDiscriminants, EnumString, IntoStaticStr, VariantArray};

use super::buff::BuffMap;
use super::calendar::BuffPeriod;
use super::gear::GearDef;
use super::good::{GoodMap, ProductionDef};
use super::keyword::Keyword;
use super::modifier::{ModifierMap, StatKind};
use super::need::NeedDef;
use super::opening_hours::OpeningHours;
use super::rank::Stars;
use super::reference::{AnimationArt, ColorArt, Ref, SpriteArt, Tag};
use super::units::{Amount, BoundedInt, BoundedSeconds, DurationSeconds, PositiveAmount, Ticks};

/// The maximum side length of a facility's or a den's footprint, in tiles.
pub const MAX_FOOTPRINT_SIDE: i64 = 4;
/// The maximum range of a decoration or an aura, in tiles.
pub const MAX_BUFF_RANGE: i64 = 16;

/// An entry of `facilities`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FacilityDef {
    /// The variant that the entry's `kind` selects, with the fields specific to it.
    #[serde(flatten)]
    pub kind: FacilityKind,
    /// The fields that every kind has.
    #[serde(flatten)]
    pub common: FacilityCommon,
}

impl FacilityDef {
    /// Returns the stats that modifiers can change in a facility of this prototype.
    pub fn list_stats(&self) -> EnumSet<StatKind> {
        use StatKind::{Fame, Fee, Gain, Price, Recovery, Upkeep, UseTime};
        match &self.kind {
            FacilityKind::Sell(_) => Price | Fame | UseTime | Upkeep,
            FacilityKind::Gym(_) => Fee | Fame | Gain | UseTime | Upkeep,
            FacilityKind::Etc(etc) if etc.fee.get() > 0 => Fee | Recovery | UseTime | Upkeep,
            FacilityKind::Etc(_) => Recovery | UseTime | Upkeep,
            FacilityKind::Deco(_) => Upkeep.into(),
        }
    }

    /// Returns whether characters use the facility. If not, it has no levels and gains nothing from combos.
    pub fn is_usable(&self) -> bool {
        !matches!(self.kind, FacilityKind::Deco(_))
    }

    /// Returns the size in tiles along x and y, swapped if `is_rotated`.
    pub fn footprint_size(&self, is_rotated: bool) -> [i16; 2] {
        let [size_x, size_y] = self.common.size.map(|side| side.get() as i16);
        if is_rotated { [size_y, size_x] } else { [size_x, size_y] }
    }
}

/// The fields that every kind has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct FacilityCommon {
    /// The display name. Defaults to the id.
    pub name: String,
    /// A sentence shown on the facility's card.
    pub description: String,
    /// Whether the facility can be built. Existing instances are unaffected.
    pub enabled: bool,
    /// The build cost, in gold.
    pub cost: Amount,
    /// The gold added to `cost` for each existing instance.
    pub cost_per_copy: Amount,
    /// The running cost, in gold per day. Upkeep that the town can't pay is waived.
    pub upkeep: Amount,
    /// The stars that a campaign town needs to build the facility.
    pub rank: Stars,
    /// The upgrades, starting at level 2. Their effects are cumulative.
    pub levels: Vec<LevelDef>,
    /// The footprint, in tiles along x and y.
    pub size: [BoundedInt<1, MAX_FOOTPRINT_SIDE>; 2],
    /// The duration of one visit or one round of rest, in seconds.
    pub use_time: DurationSeconds,
    /// The maximum number of simultaneous users or, for a home, of residents.
    pub capacity: PositiveAmount,
    /// The tags that a class's `tastes` and the `only` of a decoration, aura or festival can match.
    pub tags: Vec<Keyword>,
    /// The needs that a visit satisfies. If empty, a visit satisfies whichever need the visitor came for.
    pub serves: Vec<Ref<NeedDef>>,
    /// A built-in sprite, or the name of a file in a `sprites` directory without its extension.
    pub sprite: Option<Ref<SpriteArt>>,
    /// Color replacements for the sprite, such as `{ "orange": "blue" }`.
    pub colors: BTreeMap<Ref<ColorArt>, Ref<ColorArt>>,
    /// The animation that characters play while they use the facility.
    pub animation: Option<Ref<AnimationArt>>,
    /// Changes to its own stats, by an id of your choice.
    pub modifiers: ModifierMap,
    /// The clock hours during which customers may enter. Defaults to the whole day.
    pub open: Option<OpeningHours>,
    /// The goods that it makes at regular intervals.
    pub produces: Option<ProductionDef>,
    /// The goods that each visit takes from the stock. Without them, nobody enters.
    pub consumes: GoodMap,
}

impl Default for FacilityCommon {
    fn default() -> Self {
        Self {
            name: String::new(),
            description: String::new(),
            enabled: true,
            cost: BoundedInt::new(0),
            cost_per_copy: BoundedInt::new(0),
            upkeep: BoundedInt::new(0),
            rank: BoundedInt::new(0),
            levels: Vec::new(),
            size: [BoundedInt::new(1); 2],
            use_time: BoundedSeconds(Ticks::from_seconds(4.0)),
            capacity: BoundedInt::new(1),
            tags: Vec::new(),
            serves: Vec::new(),
            sprite: None,
            colors: BTreeMap::new(),
            animation: None,
            modifiers: ModifierMap::new(),
            open: None,
            produces: None,
            consumes: GoodMap::new(),
        }
    }
}

/// One upgrade level of a facility.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub struct LevelDef {
    /// The total visits that the facility needs before this level can be bought.
    pub visits: Amount,
    /// The upgrade cost, in gold.
    pub cost: Amount,
    /// The buffs added to the facility's own price and fame. They don't strengthen its aura.
    pub buffs: BuffMap,
    /// The additional capacity.
    pub capacity: Amount,
    /// The additional upkeep, in gold per day.
    pub upkeep: Amount,
}

/// A facility's behavior, with the fields that are specific to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, EnumDiscriminants)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[strum_discriminants(
    name(KindName),
    derive(PartialOrd, Ord, Display, EnumString, IntoStaticStr, VariantArray)
)]
#[strum_discriminants(strum(serialize_all = "snake_case"))]
pub enum FacilityKind {
    /// A shop.
    Sell(SellDef),
    /// A training facility.
    Gym(GymDef),
    /// A decoration, which applies buffs to the facilities in its range.
    Deco(DecoDef),
    /// A home or, if it has a `fee`, an inn.
    Etc(EtcDef),
}

impl KindName {
    /// Returns this kind with every field at its default.
    pub(in crate::content) fn to_default_kind(self) -> FacilityKind {
        serde_json::from_value(serde_json::json!({ "kind": self.to_string() }))
            .expect("`kind` is the only required field")
    }
}

/// The fields of the kind `sell`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub struct SellDef {
    /// The gold that a customer pays, before `price` buffs.
    pub price: Amount,
    /// How strongly the facility attracts customers, before `envir` buffs.
    pub fame: Amount,
    /// The gear that fighters can buy at the shop.
    pub sells: Vec<Ref<GearDef>>,
    /// The buffs that the facility applies to its neighbors, as a decoration does. They may be negative.
    pub aura: Option<DecoDef>,
}

impl Default for SellDef {
    fn default() -> Self {
        Self { price: BoundedInt::new(100), fame: BoundedInt::new(0), sells: Vec::new(), aura: None }
    }
}

/// An ability that a gym can train.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schemars(description = "")]
#[expect(missing_docs, reason = "a documented variant turns the JSON schema's `enum` into `oneOf`")]
pub enum Ability {
    Str,
    Spd,
}

/// The fields of the kind `gym`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub struct GymDef {
    /// The ability that a visit trains.
    pub ability: Ability,
    /// The ability points gained per visit.
    pub gain: Amount,
    /// The highest ability value that the gym trains to. The rule `max_stat` also applies.
    pub ceiling: Option<Amount>,
    /// The fee per visit, in gold.
    pub fee: Amount,
    /// The HP lost per visit. The visitor always keeps at least 1 HP.
    pub hp_cost: Amount,
    /// How strongly the facility attracts customers, before `envir` buffs.
    pub fame: Amount,
    /// The buffs that the facility applies to its neighbors, as a decoration does. They may be negative.
    pub aura: Option<DecoDef>,
}

impl Default for GymDef {
    fn default() -> Self {
        let zero = BoundedInt::new(0);
        Self {
            ability: Ability::Str,
            gain: BoundedInt::new(20),
            ceiling: None,
            fee: zero,
            hp_cost: zero,
            fame: zero,
            aura: None,
        }
    }
}

/// The fields of the kind `deco`, and of an `aura`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub struct DecoDef {
    /// The range of the buffs, in tiles, including diagonals.
    pub range: BoundedInt<1, MAX_BUFF_RANGE>,
    /// The percentage of its buffs that is lost with each tile of distance after the first.
    pub falloff: BoundedInt<0, 100>,
    /// The buffs applied to each facility in range: `price` to the price of shops, and `envir` to the fame of
    /// shops and gyms.
    pub buffs: BuffMap,
    /// The additional buffs that apply in `spring`, `summer`, `autumn` or `winter`, or at `night`.
    pub extra: BTreeMap<BuffPeriod, BuffMap>,
    /// The tag filter: only facilities with one of these tags get the buffs. If empty, all do.
    pub only: Vec<Ref<Tag>>,
    /// The maximum number of instances whose buffs apply to one facility. If omitted, there is no limit.
    pub max_stack: Option<PositiveAmount>,
}

/// The fields of the kind `etc`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub struct EtcDef {
    /// The HP restored per round of rest.
    pub recovery: PositiveAmount,
    /// The fee per stay, in gold. With a fee the facility is an inn, open to everyone; without one it is a
    /// home.
    pub fee: Amount,
}

impl Default for EtcDef {
    fn default() -> Self {
        Self { recovery: BoundedInt::new(10), fee: BoundedInt::new(0) }
    }
}
