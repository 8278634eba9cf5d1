//! Assembles the state of every feature into a `Town`.

use std::collections::VecDeque;

use crate::content::{GoalDef, GoodDef, Measure, Ref, Rules};
use crate::sim::buffs::{HourlySamples, ModifierContext, ModifierLookup};
use crate::sim::campaign::Campaign;
use crate::sim::combat::{self, Dens};
use crate::sim::commands::ScriptStep;
use crate::sim::construction::{self, TownMap, UndoHistory};
use crate::sim::economy::{Treasury, UpkeepSchedule};
use crate::sim::equipment::Treasures;
use crate::sim::ids::{FacilityId, Subject};
use crate::sim::incidents::{self, Incidents};
use crate::sim::map::TileMap;
use crate::sim::population::VisitorArrivals;
use crate::sim::statistics::{Totals, TownStatistics};
use crate::sim::stored_state::StoredState;
use crate::sim::time::{Calendar, CalendarTime, Date};
use crate::sim::unlocks::Unlocks;
use crate::sim::world::{ActivityCounts, World};

/// A running town. Code outside `sim` reads it through the methods in `query`, and changes it by commands.
pub struct Town {
    pub(super) world: World,
    pub(super) calendar: Calendar,
    pub(super) treasury: Treasury,
    pub(super) upkeep_schedule: UpkeepSchedule,
    pub(super) statistics: TownStatistics,
    pub(super) undo_history: UndoHistory,
    pub(super) treasures: Treasures,
    pub(super) arrivals: VisitorArrivals,
    pub(super) dens: Dens,
    pub(super) campaign: Option<Campaign>,
    pub(super) incidents: Incidents,
    /// The scenario's remaining steps, in order.
    pub(super) script: VecDeque<ScriptStep>,
}

/// Which of the measures and goods that modifiers read are sampled again.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sampling {
    /// Every one: at tick 0, and at the start of each hour.
    All,
    /// Only those that have no sample yet, because a new config has started to read them.
    MissingOnly,
}

impl Town {
    /// Distributes `state` to the features and builds their indexes, for a new or a loaded town.
    pub(super) fn from_stored_state(state: StoredState, tiles: TileMap) -> Self {
        // No `..` in this pattern, so that a new stored field can't be dropped on loading.
        let StoredState {
            now,
            calendar,
            upkeep_schedule,
            rng,
            gold,
            totals,
            ledger,
            treasures,
            dens,
            catalog,
            actors,
            arrivals,
            script,
            history,
            pending_changes,
            statistics,
            campaign,
            samples,
            stock,
            incidents,
        } = state;
        let Totals { trips, route_tiles, visits, income, monsters_beaten } = totals;
        let context =
            create_modifier_context(calendar.time_at(now), &catalog.rules, &statistics, &incidents, samples);
        let dens = Dens::new(dens, monsters_beaten, tiles.bounds());
        let map = TownMap::new(tiles, pending_changes, context, &catalog);
        let mut town = Self {
            world: World::new(
                now,
                catalog,
                rng,
                map,
                actors,
                ActivityCounts { trips, route_tiles, visits },
                stock,
            ),
            calendar,
            treasury: Treasury::new(gold, income, ledger),
            upkeep_schedule,
            statistics,
            undo_history: history,
            treasures,
            arrivals,
            dens,
            campaign,
            incidents,
            script,
        };
        town.update_trigger_kinds();
        town
    }

    /// Returns a copy of the state that `from_stored_state` restores.
    pub(super) fn to_stored_state(&self) -> StoredState {
        // No `..` in this pattern, so that a new feature's state can't be left out of saves.
        let Self {
            world,
            calendar,
            treasury,
            upkeep_schedule,
            statistics,
            undo_history: history,
            treasures,
            arrivals,
            dens,
            campaign,
            incidents,
            script,
        } = self;
        StoredState {
            now: world.now,
            calendar: calendar.clone(),
            upkeep_schedule: upkeep_schedule.clone(),
            rng: world.rng.clone(),
            gold: treasury.gold(),
            totals: self.totals(),
            ledger: treasury.ledger(),
            treasures: treasures.clone(),
            dens: dens.as_slice().to_vec(),
            catalog: world.catalog.clone(),
            actors: world.actors.clone(),
            arrivals: arrivals.clone(),
            script: script.clone(),
            history: history.clone(),
            pending_changes: world.map.pending.clone(),
            statistics: statistics.clone(),
            campaign: campaign.clone(),
            samples: world.map.tiles.modifier_context().samples.clone(),
            stock: world.stock.clone(),
            incidents: incidents.clone(),
        }
    }

    /// Returns the cumulative counters since the town was founded.
    pub fn totals(&self) -> Totals {
        let ActivityCounts { trips, route_tiles, visits } = self.world.counts;
        Totals {
            trips,
            route_tiles,
            visits,
            income: self.treasury.revenue(),
            monsters_beaten: self.dens.defeated_monster_count(),
        }
    }

    /// Returns the calendar time of the current tick.
    pub fn calendar_time(&self) -> CalendarTime {
        self.calendar.time_at(self.world.now)
    }

    /// Returns the date of the current tick.
    pub fn date(&self) -> Date {
        Date::new(self.calendar_time(), &self.world.catalog.rules)
    }

    /// Returns the number of residents and visitors.
    pub fn character_count(&self) -> usize {
        self.world.actors.count() - combat::count_monsters(self.dens.as_slice())
    }

    /// Returns whether `subject` exists.
    pub fn contains(&self, subject: Subject) -> bool {
        match subject {
            Subject::Actor(id) => self.world.actors.contains(id),
            Subject::Facility(id) => self.world.map.tiles.get_instance(id).is_some(),
            Subject::Den(id) => id.index() < self.dens.as_slice().len(),
        }
    }

    /// Returns what the campaign's rank and past incidents make available.
    pub(super) fn get_unlocks(&self) -> Unlocks<'_> {
        create_unlocks(self.campaign.as_ref(), &self.incidents)
    }

    /// Makes the outbox record the events that can start one of the catalog's enabled incidents.
    pub(super) fn update_trigger_kinds(&mut self) {
        self.world.outbox.trigger_kinds = incidents::list_trigger_kinds(&self.incidents, &self.world.catalog);
    }

    /// Applies the current time, festival, perks and counts to the map's modifiers.
    pub(super) fn update_modifier_context(&mut self, sampling: Sampling) {
        let World { map, catalog, stock, .. } = &self.world;
        let kept = if sampling == Sampling::All {
            &HourlySamples::default()
        } else {
            &map.tiles.modifier_context().samples
        };
        let sample_measure = |&measure: &Measure| {
            let get_value = || self.measure_progress(&GoalDef::from_measure(measure)).current;
            (measure, kept.measures.get(&measure).copied().unwrap_or_else(get_value))
        };
        let sample_good = |key: &Ref<GoodDef>| {
            let amount = catalog.goods.find(key).map_or(0, |good| stock.get_amount(good));
            (key.clone(), kept.goods.get(key).copied().unwrap_or(amount))
        };
        let dependencies = &catalog.modifier_index().combined;
        let samples = HourlySamples {
            measures: dependencies.measures.iter().map(sample_measure).collect(),
            goods: dependencies.goods.iter().map(sample_good).collect(),
        };
        let context = create_modifier_context(
            self.calendar_time(),
            &catalog.rules,
            &self.statistics,
            &self.incidents,
            samples,
        );
        let World { map, catalog, outbox, .. } = &mut self.world;
        construction::set_modifier_context(map, context, catalog, outbox);
    }

    /// Records each undiscovered combo that one of `facility_ids` has. A discovery is permanent, so the commands
    /// before it can't be undone.
    pub(super) fn discover_combos(&mut self, facility_ids: impl IntoIterator<Item = FacilityId>) {
        let World { map, catalog, outbox, .. } = &mut self.world;
        let old_count = self.statistics.discovered_combos.len();
        self.statistics.discover_combos(facility_ids, &map.tiles, catalog, outbox);
        if self.statistics.discovered_combos.len() > old_count {
            self.undo_history.expire_all();
        }
    }
}

fn create_modifier_context(
    time: CalendarTime,
    rules: &Rules,
    statistics: &TownStatistics,
    incidents: &Incidents,
    samples: HourlySamples,
) -> ModifierContext {
    let Date { season, is_night, .. } = Date::new(time, rules);
    ModifierContext {
        season,
        is_night,
        clock_hour: time.clock_hour(),
        festival: statistics.get_active_festival(),
        perks: incidents.perks.keys().copied().collect(),
        counters: incidents.counters.clone(),
        samples,
    }
}

/// Like `Town::get_unlocks`, for a caller that has borrowed other parts of the town.
pub(super) fn create_unlocks<'a>(campaign: Option<&Campaign>, incidents: &'a Incidents) -> Unlocks<'a> {
    Unlocks {
        campaign_rank: campaign.map(|campaign| campaign.rank),
        facilities: &incidents.unlocked_facilities,
    }
}
