//! Measures a town's progress towards a goal, without scanning its actors or facilities.

use crate::content::{Catalog, GoalDef, Measure, Prototype, RankDef};
use crate::sim::combat::Dens;
use crate::sim::construction::{self, TownMap};
use crate::sim::economy::Treasury;
use crate::sim::statistics::TownStatistics;

/// The current and the target value of a goal's measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GoalProgress {
    /// The measured value, in the unit of the goal's `Measure`. It may exceed `target`.
    pub current: i64,
    /// The minimum value of `current` that meets the goal.
    pub target: i64,
}

impl GoalProgress {
    /// Returns whether `current` has reached `target`.
    pub fn is_met(self) -> bool {
        self.current >= self.target
    }
}

/// The values that goals and reviews measure, apart from the treasury and the rank, which change while a
/// campaign is evaluated.
#[derive(Clone, Copy)]
pub struct TownMetrics<'a> {
    pub catalog: &'a Catalog,
    pub map: &'a TownMap,
    pub dens: &'a Dens,
    pub statistics: &'a TownStatistics,
    pub visit_count: u64,
}

impl TownMetrics<'_> {
    /// Returns the progress towards `goal` of a town with `treasury` and `rank`.
    pub fn measure_progress(&self, goal: &GoalDef, treasury: &Treasury, rank: u8) -> GoalProgress {
        let Self { catalog, map, dens, statistics, visit_count } = *self;
        let to_signed = |count: u64| count.try_into().unwrap_or(i64::MAX);
        let value = match (goal.measure, &goal.facility, &goal.monster) {
            (Measure::Built, Some(key), _) => catalog
                .facilities
                .find(key)
                .map_or(0, |prototype| map.tiles.counts().get_instance_count(prototype).into()),
            (Measure::Beaten, _, Some(key)) => catalog
                .monsters
                .find(key)
                .and_then(|prototype| statistics.defeated_monster_counts.get(&prototype))
                .map_or(0, |&count| to_signed(count)),
            (Measure::Built, ..) => map.tiles.counts().facility_count.into(),
            (Measure::Beaten, ..) => to_signed(dens.defeated_monster_count()),
            (Measure::Gold, ..) => treasury.gold().0,
            (Measure::Income, ..) => statistics.get_last_day_accounts().income().0,
            (Measure::Fame, ..) => map.venues.total_fame(),
            (Measure::Residents, ..) => map.housing.total_resident_count().into(),
            (Measure::Visits, ..) => to_signed(visit_count),
            (Measure::Upgrades, ..) => map.tiles.counts().upgrade_count.into(),
            (Measure::Combos, ..) => statistics.discovered_combos.len() as i64,
            (Measure::DensCleared, ..) => dens.iter().map(|(_, den)| i64::from(den.clear_count)).sum(),
            (Measure::Festivals, ..) => to_signed(statistics.festival_count),
            (Measure::Land, ..) => construction::count_purchased_tiles(&map.tiles, statistics).into(),
            (Measure::Closures, ..) => to_signed(statistics.closure_count),
            (Measure::Rank, ..) => rank.into(),
        };
        GoalProgress { current: value, target: goal.target.get() }
    }
}

/// Returns the lowest rank in `catalog` with more than `stars`, or `None` at the highest.
pub fn find_next_rank(stars: u8, catalog: &Catalog) -> Option<&Prototype<RankDef>> {
    let ranks = catalog.ranks.iter().map(|(_, rank)| rank);
    ranks
        .filter(|rank| !rank.is_retired && rank.def.stars.get() > i64::from(stars))
        .min_by_key(|rank| rank.def.stars.get())
}
