//! What the modifiers of a catalog depend on, so that a change re-evaluates only the facilities it can affect.

use std::collections::BTreeSet;

use enumset::EnumSet;

use super::{Catalog, Condition, Counter, FacilityTypeId, GoodDef, Measure, ModifierDef, Ref, StatKind};

/// The stats that a set of modifiers changes, and the inputs that it reads besides buffs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModifierDependencies {
    /// The stats that it changes.
    pub stats: EnumSet<StatKind>,
    /// The greatest range of its counters in tiles, or 0 if none has a range.
    pub range: i16,
    /// Whether it tests the season.
    pub reads_season: bool,
    /// Whether it tests for day or night.
    pub reads_day_phase: bool,
    /// The measures of the town that it reads.
    pub measures: BTreeSet<Measure>,
    /// The goods whose stock it reads.
    pub goods: BTreeSet<Ref<GoodDef>>,
    /// Whether it reads one of the town's named counters.
    pub reads_named_counter: bool,
}

impl ModifierDependencies {
    fn add_modifier(&mut self, modifier: &ModifierDef) {
        self.stats |= modifier.stat;
        if let Some(per) = &modifier.per {
            self.add_counter(&per.counter);
        }
        self.add_conditions(&modifier.when);
    }

    fn add_conditions(&mut self, conditions: &[Condition]) {
        for condition in conditions {
            condition.visit_nodes(&mut |node| match node {
                Condition::Count { counter, .. } => self.add_counter(counter),
                Condition::Season(_) => self.reads_season = true,
                Condition::Time(_) => self.reads_day_phase = true,
                Condition::Not(_) | Condition::Any(_) => {}
            });
        }
    }

    fn add_counter(&mut self, counter: &Counter) {
        match *counter {
            Counter::Terrain(_, range) | Counter::Tag(_, range) | Counter::Facility(_, range) => {
                self.range = self.range.max(range.get() as i16);
            }
            Counter::Measure(measure) => _ = self.measures.insert(measure),
            Counter::Good(ref good) => _ = self.goods.insert(good.clone()),
            Counter::Named(_) => self.reads_named_counter = true,
            Counter::Buff(_) => {}
        }
    }

    fn merge(&mut self, other: &Self) {
        self.stats |= other.stats;
        self.range = self.range.max(other.range);
        self.reads_season |= other.reads_season;
        self.reads_day_phase |= other.reads_day_phase;
        self.measures.extend(&other.measures);
        self.goods.extend(other.goods.iter().cloned());
        self.reads_named_counter |= other.reads_named_counter;
    }
}

/// The dependencies of every facility prototype of a catalog.
#[derive(Clone, Debug, Default)]
pub struct ModifierIndex {
    by_prototype: Vec<ModifierDependencies>,
    /// The union over all prototypes, and the conditions of incidents.
    pub combined: ModifierDependencies,
    /// Whether any prototype has opening hours or consumes goods.
    pub has_entry_conditions: bool,
    /// The prototypes that produce goods.
    pub producers: Vec<FacilityTypeId>,
}

impl ModifierIndex {
    pub(super) fn new(catalog: &Catalog) -> Self {
        // Grouping by stat keeps the cost at prototypes plus modifiers, not their product.
        let mut shared_by_stat = vec![ModifierDependencies::default(); EnumSet::<StatKind>::all().len()];
        let from_buffs = catalog.buffs.iter().map(|(_, buff)| &buff.def.modifiers);
        let from_perks = catalog.perks.iter().map(|(_, perk)| &perk.def.modifiers);
        for modifier in from_buffs.chain(from_perks).flat_map(|modifiers| modifiers.values()) {
            shared_by_stat[modifier.stat as usize].add_modifier(modifier);
        }
        let mut index = Self::default();
        for (id, prototype) in catalog.facilities.iter() {
            let mut dependencies = ModifierDependencies::default();
            for stat in prototype.def.list_stats() {
                dependencies.merge(&shared_by_stat[stat as usize]);
            }
            for modifier in prototype.def.common.modifiers.values() {
                dependencies.add_modifier(modifier);
            }
            index.combined.merge(&dependencies);
            let common = &prototype.def.common;
            index.has_entry_conditions |= common.open.is_some() || !common.consumes.is_empty();
            index.producers.extend(common.produces.is_some().then_some(id));
            index.by_prototype.push(dependencies);
        }
        for (_, incident) in catalog.incidents.iter() {
            index.combined.add_conditions(&incident.def.when);
        }
        index
    }

    /// Returns the dependencies of the modifiers that can apply to `prototype`: its own, and those of buff types
    /// and perks.
    pub fn get_dependencies(&self, prototype: FacilityTypeId) -> &ModifierDependencies {
        &self.by_prototype[prototype.index()]
    }
}
