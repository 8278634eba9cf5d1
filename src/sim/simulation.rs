//! The owner of a town: it applies commands, runs ticks and dispatches events.

use crate::content::{Catalog, Ticks};
use crate::sim::cache_warmup::{CacheWarmupPlan, CacheWarmupResult, CacheWarmupSearch};
use crate::sim::commands::{Command, CommandError};
use crate::sim::events::EventDispatcher;
use crate::sim::ids::ActorIndex;
use crate::sim::pathfinding::Pathfinder;
use crate::sim::town::Town;
use crate::sim::{command_handlers, tick};

/// A town and its event listeners. It is the only way to change a town from outside `sim`.
pub struct Simulation {
    town: Town,
    /// The characters that have yet to act in an interrupted tick. Empty between ticks.
    due_characters: Vec<ActorIndex>,
    /// Delivers the events of each command and tick.
    pub dispatcher: EventDispatcher,
}

impl Simulation {
    /// Returns a simulation of `town`, with no listeners.
    pub fn new(town: Town) -> Self {
        Self { town, due_characters: Vec::new(), dispatcher: EventDispatcher::default() }
    }

    /// Returns the town, for queries.
    pub fn town(&self) -> &Town {
        &self.town
    }

    /// Applies `command` immediately. Characters react to it in the next tick.
    ///
    /// # Errors
    /// Returns the reason for which `command` was rejected. A rejected command changes nothing.
    ///
    /// # Panics
    /// Panics if `is_mid_tick`.
    pub fn apply_command(&mut self, command: &Command) -> Result<(), CommandError> {
        assert!(!self.is_mid_tick(), "cannot apply a command during an interrupted tick");
        self.run_and_dispatch(|town, _| command_handlers::apply_command(town, command))
    }

    /// Applies the config `catalog`, as `Command::Reconfigure` does. It can't be rejected.
    ///
    /// # Panics
    /// Panics if `is_mid_tick`.
    pub fn apply_config(&mut self, catalog: &Catalog) {
        assert!(!self.is_mid_tick(), "cannot apply a config during an interrupted tick");
        self.run_and_dispatch(|town, _| command_handlers::apply_config(town, catalog));
    }

    /// Runs one tick, or completes an interrupted one.
    pub fn step(&mut self) {
        self.step_until(|| false);
    }

    /// Like `step`, but returns early once `should_yield` returns true, since a large town's tick can outlast
    /// a frame. The next step resumes the tick, with the same result. Until then the town may be read, but
    /// not changed or saved.
    pub fn step_until(&mut self, should_yield: impl FnMut() -> bool) {
        self.run_and_dispatch(|town, due_characters| tick::run_tick(town, due_characters, should_yield));
    }

    /// Returns whether `step_until` interrupted a tick that has not been completed.
    pub fn is_mid_tick(&self) -> bool {
        !self.due_characters.is_empty()
    }

    /// Calls `step` once for each tick of `duration`.
    pub fn run_ticks(&mut self, duration: Ticks) {
        for _ in 0..duration.0 {
            self.step();
        }
    }

    /// Fills the path cache with the results of those searches in `plan` that `run_searches` runs.
    pub fn warm_up_cache(
        &mut self,
        plan: &CacheWarmupPlan,
        run_searches: impl FnOnce(CacheWarmupSearch) -> Vec<CacheWarmupResult>,
    ) {
        plan.fill_cache(&mut self.town.world.map, &self.town.world.catalog.rules, run_searches);
    }

    /// Invalidates every path cache. This affects only speed, never a result.
    pub fn clear_path_caches(&mut self) {
        self.town.world.map.pathfinder = Pathfinder::default();
    }

    fn run_and_dispatch<T>(&mut self, update: impl FnOnce(&mut Town, &mut Vec<ActorIndex>) -> T) -> T {
        let now = self.town.world.now;
        self.dispatcher.update_outbox_filter(&mut self.town.world.outbox);
        let result = update(&mut self.town, &mut self.due_characters);
        self.dispatcher.deliver_events(now, &mut self.town.world.outbox);
        result
    }
}
