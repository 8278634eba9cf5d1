//! The catalog: the prototypes that facilities, characters, monsters and dens are instantiated from.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Index;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::defs::{
    BuffDef, ClassDef, ComboDef, DenDef, ENVIR_BUFF, FacilityDef, FestivalDef, GearDef, GoodDef, IncidentDef,
    MonsterDef, NeedDef, PRICE_BUFF, PerkDef, RankDef, Rules, Section, Ticks,
};
use super::loader::diagnostic::Diagnostic;
use super::modifier_index::ModifierIndex;

/// The index of a prototype in a town's catalog. It stays valid for the town's lifetime.
#[derive(Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PrototypeId<T>(u32, #[serde(skip)] PhantomData<T>);

/// Identifies a facility prototype, where `FacilityId` identifies an instance.
pub type FacilityTypeId = PrototypeId<FacilityDef>;
/// Identifies a character class.
pub type ClassId = PrototypeId<ClassDef>;
/// Identifies a monster prototype.
pub type MonsterId = PrototypeId<MonsterDef>;
/// Identifies a buff type.
pub type BuffId = PrototypeId<BuffDef>;
/// Identifies a den prototype, where `DenId` identifies an instance.
pub type DenTypeId = PrototypeId<DenDef>;
/// Identifies a gear prototype.
pub type GearId = PrototypeId<GearDef>;
/// Identifies a need.
pub type NeedId = PrototypeId<NeedDef>;
/// Identifies a good.
pub type GoodId = PrototypeId<GoodDef>;
/// Identifies a perk.
pub type PerkId = PrototypeId<PerkDef>;
/// Identifies an incident.
pub type IncidentId = PrototypeId<IncidentDef>;
/// Identifies a combo.
pub type ComboId = PrototypeId<ComboDef>;
/// Identifies a festival.
pub type FestivalId = PrototypeId<FestivalDef>;

impl<T> PrototypeId<T> {
    /// Returns the position in the registry. Positions are dense, so they can index a `Vec`.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

// Deriving these traits would require `T` to implement them too.
impl<T> Copy for PrototypeId<T> {}

impl<T> Clone for PrototypeId<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Eq for PrototypeId<T> {}

impl<T> Hash for PrototypeId<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> Ord for PrototypeId<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> PartialOrd for PrototypeId<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for PrototypeId<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

/// A definition and its id in the config.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prototype<T> {
    /// The id that config and scenario files refer to it by.
    pub key: String,
    /// Whether the config has removed or disabled it. It stays in the catalog for existing instances.
    pub is_retired: bool,
    /// The merged and validated fields of the config entry.
    pub def: Arc<T>,
}

impl Prototype<FacilityDef> {
    /// Returns whether the facility is enabled and not retired.
    pub fn is_buildable(&self) -> bool {
        self.def.common.enabled && !self.is_retired
    }
}

/// The prototypes of one section. It is append-only, so every `PrototypeId` stays valid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Prototype<T>>", into = "Vec<Prototype<T>>")]
#[serde(bound(serialize = "T: Clone + Serialize"))]
pub struct Registry<T> {
    prototypes: Vec<Prototype<T>>,
    index_by_key: FxHashMap<String, u32>,
}

impl<T> From<Vec<Prototype<T>>> for Registry<T> {
    fn from(prototypes: Vec<Prototype<T>>) -> Self {
        let index_by_key = prototypes.iter().map(|prototype| prototype.key.clone()).zip(0..).collect();
        Self { prototypes, index_by_key }
    }
}

impl<T> From<Registry<T>> for Vec<Prototype<T>> {
    fn from(registry: Registry<T>) -> Self {
        registry.prototypes
    }
}

impl<T> Registry<T> {
    /// Returns the id of the prototype named `key`, retired or not, or `None` if there is none.
    pub fn find(&self, key: &str) -> Option<PrototypeId<T>> {
        self.index_by_key.get(key).map(|&index| PrototypeId(index, PhantomData))
    }

    /// Like `find`, for a `key` from user input.
    ///
    /// # Errors
    /// Returns "unknown `noun`", with a spelling suggestion, if no prototype is named `key`.
    pub fn resolve(&self, noun: &str, key: &str) -> Result<PrototypeId<T>, Diagnostic> {
        self.find(key).ok_or_else(|| Diagnostic::for_unknown_name(noun, key, self.defs_by_key().into_keys()))
    }

    /// Returns whether `id` is in range.
    pub fn contains(&self, id: PrototypeId<T>) -> bool {
        (id.0 as usize) < self.prototypes.len()
    }

    /// Iterates over all prototypes in id order, including retired ones.
    pub fn iter(&self) -> impl Iterator<Item = (PrototypeId<T>, &Prototype<T>)> {
        (0..).map(|index| PrototypeId(index, PhantomData)).zip(&self.prototypes)
    }

    fn defs_by_key(&self) -> BTreeMap<&str, &T> {
        self.prototypes.iter().map(|prototype| (prototype.key.as_str(), &*prototype.def)).collect()
    }

    fn merge_updates(&self, newer: &Self, is_pinned: impl Fn(&str) -> bool) -> Self
    where
        T: Clone,
    {
        let existing = self.prototypes.iter().map(|old| match newer.find(&old.key) {
            _ if is_pinned(&old.key) => old.clone(),
            Some(id) => newer[id].clone(),
            None => Prototype { is_retired: true, ..old.clone() },
        });
        let added = newer.prototypes.iter().filter(|new| self.find(&new.key).is_none());
        existing.chain(added.cloned()).collect::<Vec<_>>().into()
    }
}

impl<T> Index<PrototypeId<T>> for Registry<T> {
    type Output = Prototype<T>;

    fn index(&self, id: PrototypeId<T>) -> &Prototype<T> {
        &self.prototypes[id.0 as usize]
    }
}

/// The validated, immutable rules and prototypes. A config reload produces a new catalog.
///
/// Its JSON is part of the save format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Catalog {
    /// The global parameters, merged from each layer's `rules.json`.
    pub rules: Rules,
    /// The facility prototypes, indexed by `FacilityTypeId`.
    pub facilities: Registry<FacilityDef>,
    /// The prototypes of residents and visitors, indexed by `ClassId`.
    pub classes: Registry<ClassDef>,
    /// The prototypes that dens spawn, indexed by `MonsterId`.
    pub monsters: Registry<MonsterDef>,
    /// The den prototypes, indexed by `DenTypeId`.
    pub dens: Registry<DenDef>,
    /// The items that fighters equip, including treasures, indexed by `GearId`.
    pub gear: Registry<GearDef>,
    /// The needs that characters satisfy by visiting facilities, indexed by `NeedId`.
    pub needs: Registry<NeedDef>,
    /// The combinations of nearby facilities that grant buffs, indexed by `ComboId`.
    pub combos: Registry<ComboDef>,
    /// The timed, town-wide effects that the player can buy, indexed by `FestivalId`.
    pub festivals: Registry<FestivalDef>,
    /// The goals and the prize of each star rank that a town can earn.
    pub ranks: Registry<RankDef>,
    /// The types of buff, and what each does to a facility.
    pub buffs: Registry<BuffDef>,
    /// The goods that the town's stock can hold, indexed by `GoodId`.
    pub goods: Registry<GoodDef>,
    /// The sets of town-wide modifiers that an incident can grant, indexed by `PerkId`.
    pub perks: Registry<PerkDef>,
    /// The decisions that the game can put to the player, indexed by `IncidentId`.
    pub incidents: Registry<IncidentDef>,
    #[serde(skip)]
    pub(super) modifier_index: LazyCache<ModifierIndex>,
    #[serde(skip)]
    pub(super) needs_by_class: LazyCache<Vec<Vec<(NeedId, Ticks)>>>,
    #[serde(skip)]
    pub(super) tastes_by_class: LazyCache<Vec<OnceLock<Vec<u32>>>>,
}

/// A value that is derived from the other fields on first use. Equality ignores it.
#[derive(Clone, Debug, Default)]
pub(super) struct LazyCache<T>(OnceLock<T>);

impl<T> PartialEq for LazyCache<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Catalog {
    /// Iterates over the buff types other than `price` and `envir`, whose points players see as the stats they add to.
    pub fn iter_custom_buffs(&self) -> impl Iterator<Item = BuffId> {
        self.buffs
            .iter()
            .filter(|(_, buff)| ![ENVIR_BUFF, PRICE_BUFF].contains(&&*buff.key))
            .map(|(id, _)| id)
    }

    /// Returns what the modifiers of each facility prototype depend on.
    pub fn modifier_index(&self) -> &ModifierIndex {
        self.modifier_index.0.get_or_init(|| ModifierIndex::new(self))
    }

    /// Returns the needs of `class_id`, each with the time that it takes to grow from zero to its maximum.
    pub fn get_class_needs(&self, class_id: ClassId) -> &[(NeedId, Ticks)] {
        let needs_by_class = self.needs_by_class.0.get_or_init(|| {
            self.classes.iter().map(|(_, class)| self.compute_need_growth_times(&class.def)).collect()
        });
        &needs_by_class[class_id.index()]
    }

    /// Omits the needs whose growth rate is 0.
    fn compute_need_growth_times(&self, class_def: &ClassDef) -> Vec<(NeedId, Ticks)> {
        let growth_times = class_def.needs.iter().filter_map(|(key, rate_percent)| {
            let need_id = self.needs.find(key)?;
            let base_ticks = self.needs[need_id].def.grows_in.0.0;
            Some((need_id, Ticks((base_ticks * 100).checked_div(rate_percent.get() as u64)?.max(1))))
        });
        growth_times.collect()
    }

    /// Returns the taste of `class_id` for each facility prototype, in percent, indexed by `FacilityTypeId`.
    pub fn get_class_tastes(&self, class_id: ClassId) -> &[u32] {
        let tastes_by_class =
            self.tastes_by_class.0.get_or_init(|| self.classes.iter().map(|_| OnceLock::new()).collect());
        tastes_by_class[class_id.index()].get_or_init(|| {
            let class_def = &self.classes[class_id].def;
            self.facilities
                .iter()
                .map(|(_, facility)| class_def.get_taste(&facility.def.common.tags))
                .collect()
        })
    }

    /// Serializes the catalog in the format of the config files, with every default filled in.
    pub fn to_config_json(&self) -> serde_json::Value {
        serde_json::json!({
            "rules": self.rules,
            "facilities": self.facilities.defs_by_key(),
            "classes": self.classes.defs_by_key(),
            "monsters": self.monsters.defs_by_key(),
            "dens": self.dens.defs_by_key(),
            "gear": self.gear.defs_by_key(),
            "needs": self.needs.defs_by_key(),
            "combos": self.combos.defs_by_key(),
            "festivals": self.festivals.defs_by_key(),
            "buffs": self.buffs.defs_by_key(),
            "goods": self.goods.defs_by_key(),
            "perks": self.perks.defs_by_key(),
            "incidents": self.incidents.defs_by_key(),
            "ranks": self.ranks.defs_by_key(),
        })
    }

    /// Returns the content of `newer` under this catalog's ids. Prototypes that `newer` lacks are retired.
    pub fn with_updates(&self, newer: &Self) -> Self {
        self.with_updates_except(newer, |_, _| false)
    }

    /// Like `with_updates`, but leaves an entry unchanged if `is_pinned` accepts its section and key.
    pub fn with_updates_except(&self, newer: &Self, is_pinned: impl Fn(Section, &str) -> bool) -> Self {
        let is_pinned = &is_pinned;
        let pinned_in = |section| move |key: &str| is_pinned(section, key);
        Self {
            rules: newer.rules.clone(),
            facilities: self.facilities.merge_updates(&newer.facilities, pinned_in(Section::Facilities)),
            classes: self.classes.merge_updates(&newer.classes, pinned_in(Section::Classes)),
            monsters: self.monsters.merge_updates(&newer.monsters, pinned_in(Section::Monsters)),
            dens: self.dens.merge_updates(&newer.dens, pinned_in(Section::Dens)),
            gear: self.gear.merge_updates(&newer.gear, pinned_in(Section::Gear)),
            needs: self.needs.merge_updates(&newer.needs, pinned_in(Section::Needs)),
            combos: self.combos.merge_updates(&newer.combos, pinned_in(Section::Combos)),
            festivals: self.festivals.merge_updates(&newer.festivals, pinned_in(Section::Festivals)),
            ranks: self.ranks.merge_updates(&newer.ranks, pinned_in(Section::Ranks)),
            buffs: self.buffs.merge_updates(&newer.buffs, pinned_in(Section::Buffs)),
            goods: self.goods.merge_updates(&newer.goods, pinned_in(Section::Goods)),
            perks: self.perks.merge_updates(&newer.perks, pinned_in(Section::Perks)),
            incidents: self.incidents.merge_updates(&newer.incidents, pinned_in(Section::Incidents)),
            modifier_index: LazyCache::default(),
            needs_by_class: LazyCache::default(),
            tastes_by_class: LazyCache::default(),
        }
    }
}
