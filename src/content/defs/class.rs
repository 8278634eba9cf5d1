//! The definition of a character class: the components that its actors are created with.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::good::GoodMap;
use super::keyword::Keyword;
use super::need::NeedDef;
use super::rank::Stars;
use super::reference::{ColorArt, CreatureArt, OutfitArt, Ref, Tag};
use super::units::{Amount, BoundedInt, Gold, Percent, PositiveAmount};

/// An entry of `classes`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub struct ClassDef {
    /// The display name. Defaults to the id.
    pub name: String,
    /// The stars that a campaign town needs before visitors of this class arrive.
    #[serde(skip_serializing_if = "is_zero_rank")]
    pub rank: Stars,
    /// The possible outfits. Each character wears one of them.
    pub outfits: Vec<Ref<OutfitArt>>,
    /// The built-in creature sprite to draw instead of an outfit.
    pub creature: Option<Ref<CreatureArt>>,
    /// Color replacements for `creature`, such as `{ "teal": "pink" }`.
    pub colors: BTreeMap<Ref<ColorArt>, Ref<ColorArt>>,
    /// The money component. A character without it uses only free facilities. A monster's purse is its loot.
    pub purse: Option<PurseDef>,
    /// The health component. A character without it never tires.
    pub health: Option<HealthDef>,
    /// The abilities component. A character without it gains nothing from training.
    pub abilities: Option<AbilitiesDef>,
    /// The combat component. With it, characters buy gear, and residents hunt and gain levels. It requires
    /// `health` and `abilities`.
    pub fighter: Option<FighterDef>,
    /// The growth rate of each need, in percent of its base rate. 0 removes the need. A character with no
    /// needs visits any facility.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub needs: BTreeMap<Ref<NeedDef>, Percent>,
    /// The preference for facilities with each tag, in percent. The highest matching value applies, or 100 if
    /// none matches.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub tastes: BTreeMap<Ref<Tag>, Percent>,
    /// The citizen component. With it, a happy visitor settles, and a resident pays tax, makes requests and
    /// may leave.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub citizen: Option<CitizenDef>,
}

/// A zero `rank` is not serialized, because `check --json` must not print the field for a monster.
fn is_zero_rank(rank: &Stars) -> bool {
    rank.get() == 0
}

impl ClassDef {
    /// Returns the highest of `tastes` among `tags`, in percent, or 100 if it has none of them.
    pub(in crate::content) fn get_taste(&self, tags: &[Keyword]) -> u32 {
        tags.iter()
            .filter_map(|tag| self.tastes.get(&**tag))
            .map(|taste| taste.get() as u32)
            .max()
            .unwrap_or(100)
    }
}

/// The initial money of an actor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub struct PurseDef {
    /// The initial gold.
    pub money: Amount,
    /// The maximum random amount added to `money`.
    pub extra: Amount,
}

/// The health component of an actor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct HealthDef {
    /// The maximum HP.
    pub max_hp: PositiveAmount,
}

/// The initial abilities of an actor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub struct AbilitiesDef {
    /// Strength, which is the base damage of an attack.
    pub str: Amount,
    /// Speed, which affects walking speed, attack order and dodge chance.
    pub spd: Amount,
}

/// The combat stats of a class or a monster.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub struct FighterDef {
    /// The amount subtracted from the damage of each hit received.
    pub armor: Amount,
    /// The number of attacks per turn. Strength is divided among them, and each after the first adds
    /// `battle.strike_bonus`.
    pub strikes: BoundedInt<1, 8>,
    /// Whether the fighter has an extra turn in the first round.
    pub opens: bool,
    /// Whether the fighter's attacks ignore armor.
    pub pierces: bool,
    /// For a monster: whether its attacks hit the whole party.
    pub sweeps: bool,
    /// For a class: whether monsters attack this fighter before the rest of the party.
    pub guards: bool,
    /// The interval between charged attacks, in rounds, or 0 for none. They gain `battle.charge` percent.
    pub charges_every: BoundedInt<0, 100>,
    /// The damage bonus, in percent, while HP is below `battle.rage_below`.
    pub rage: Percent,
    /// The HP that the fighter regains per round.
    pub regen: Amount,
    /// The HP restored per round to each party member, including the fighter.
    pub heals: Amount,
    /// The percentage of damage dealt that the fighter regains as HP.
    pub drain: Percent,
    /// The damage dealt to an attacker on each hit. The attacker always keeps at least 1 HP.
    pub thorns: Amount,
    /// For a monster: the gold that each hit moves from the target's purse to the monster's loot.
    pub steals: Amount,
    /// For a monster: the experience that each winner gains.
    pub xp: Amount,
    /// For a monster: the cost of a bounty on it, in gold.
    pub bounty: Amount,
    /// For a monster: the goods that the town gains when it is defeated.
    pub drops: GoodMap,
    /// For a class: the stats gained per level. The rule `max_stat` limits the abilities.
    pub per_level: LevelGrowthDef,
}

/// The stats that a fighter gains per level.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub struct LevelGrowthDef {
    /// The maximum HP gained per level.
    pub max_hp: Amount,
    /// The strength gained per level.
    pub str: Amount,
    /// The speed gained per level.
    pub spd: Amount,
}

/// The component that lets a character settle and pay tax.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub struct CitizenDef {
    /// The tax at happiness 100, in gold per day. The tax paid is proportional to happiness.
    pub tax: Amount,
}

impl CitizenDef {
    /// Returns the tax that a resident pays per day at `happiness`, from 0 to 100.
    pub fn calculate_daily_tax(&self, happiness: i64) -> Gold {
        Gold(self.tax.get() * happiness / 100)
    }
}
