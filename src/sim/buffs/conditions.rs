//! Evaluates counters and conditions for one facility.

use super::context::PeriodSet;
use super::lookup::ModifierLookup;
use super::totals::Buffs;
use crate::content::{Catalog, Condition, Counter, CounterRange, FacilityDef, Prototype, ScalingCounter};
use crate::grid::{Pos, Rect};

/// Returns whether all of `conditions` hold now. The loader ensures that none of them needs a facility.
pub fn test_town_conditions(
    lookup: &impl ModifierLookup,
    conditions: &[Condition],
    catalog: &Catalog,
) -> bool {
    let scope = ConditionScope {
        lookup,
        catalog,
        footprint: Rect::from_tile(Pos::default()),
        buffs: &Buffs::default(),
    };
    lookup.modifier_context().is_during(scope.evaluate_all(conditions))
}

/// A facility, and everything that its counters can read.
pub(super) struct ConditionScope<'a, L> {
    pub lookup: &'a L,
    pub catalog: &'a Catalog,
    pub footprint: Rect,
    /// The facility's buff totals.
    pub buffs: &'a Buffs,
}

impl<L: ModifierLookup> ConditionScope<'_, L> {
    /// Returns the periods in which all of `conditions` hold, with every counter at its current value.
    pub fn evaluate_all(&self, conditions: &[Condition]) -> PeriodSet {
        conditions
            .iter()
            .fold(PeriodSet::ALWAYS, |periods, condition| periods & self.evaluate_condition(condition))
    }

    /// Returns the count of `per`, with its magnitude capped at the limit.
    pub fn evaluate_scale(&self, per: &ScalingCounter) -> i64 {
        let count = self.evaluate_counter(&per.counter);
        per.limit.map_or(count, |limit| count.clamp(-limit.get(), limit.get()))
    }

    fn evaluate_condition(&self, condition: &Condition) -> PeriodSet {
        match condition {
            Condition::Count { counter, min, max } => {
                let count = self.evaluate_counter(counter);
                PeriodSet::from_bool(
                    min.is_none_or(|min| count >= min.get()) && max.is_none_or(|max| count <= max.get()),
                )
            }
            Condition::Season(season) => PeriodSet::from_season(*season),
            Condition::Time(phase) => PeriodSet::from_day_phase(*phase),
            Condition::Not(inner) => !self.evaluate_condition(inner),
            Condition::Any(alternatives) => alternatives
                .iter()
                .fold(PeriodSet::NEVER, |periods, inner| periods | self.evaluate_condition(inner)),
        }
    }

    fn evaluate_counter(&self, counter: &Counter) -> i64 {
        let context = self.lookup.modifier_context();
        match counter {
            Counter::Terrain(filter, range) => {
                let tiles = self.footprint.expand_by(range.get() as i16).tiles();
                tiles
                    .filter(|&tile| {
                        !self.footprint.contains(tile) && self.lookup.matches_terrain(tile, *filter)
                    })
                    .count() as i64
            }
            Counter::Tag(tag, range) => self.count_neighbors(*range, |prototype| {
                prototype.def.common.tags.iter().any(|other| **other == **tag)
            }),
            Counter::Facility(key, range) => self.count_neighbors(*range, |prototype| *key == prototype.key),
            Counter::Buff(key) => self.buffs.get_points_by_key(key, self.catalog),
            Counter::Measure(measure) => context.samples.measures.get(measure).copied().unwrap_or(0),
            Counter::Good(key) => context.samples.goods.get(key).copied().unwrap_or(0),
            Counter::Named(name) => context.counters.get(name.as_str()).copied().unwrap_or(0),
        }
    }

    fn count_neighbors(
        &self,
        range: CounterRange,
        is_match: impl Fn(&Prototype<FacilityDef>) -> bool,
    ) -> i64 {
        self.lookup
            .find_instances_in(self.footprint.expand_by(range.get() as i16))
            .filter(|other| {
                other.footprint != self.footprint && is_match(&self.catalog.facilities[other.prototype])
            })
            .count() as i64
    }
}
