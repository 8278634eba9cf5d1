//! The state that acting actors share: the map, the actors and the indexes over them.

use std::sync::Arc;

use crate::content::Catalog;
use crate::sim::actors::{Activity, ActorPrototype, ActorSpatialIndex, Actors, Thought, TimerWheel};
use crate::sim::construction::TownMap;
use crate::sim::events::{Event, Outbox};
use crate::sim::goods::Stock;
use crate::sim::ids::ActorIndex;
use crate::sim::pathfinding::RouteEndpoint;
use crate::sim::rng::Rng;
use crate::sim::time::Tick;

/// Cumulative counts of what characters have done.
#[derive(Clone, Copy, Debug)]
pub struct ActivityCounts {
    /// Routes started, including reroutes.
    pub trips: u64,
    /// The total length of those routes, in tiles.
    pub route_tiles: u64,
    /// Visits to shops and gyms.
    pub visits: u64,
}

/// The map, the actors on it and the goods that they use. It holds no gold, dens, statistics or campaign: a function that needs
/// those takes them as separate parameters.
pub struct World {
    pub now: Tick,
    pub catalog: Arc<Catalog>,
    pub rng: Rng,
    /// The events that have been published but not yet dispatched.
    pub outbox: Outbox,
    pub map: TownMap,
    pub actors: Actors,
    pub character_timers: TimerWheel,
    pub monster_timers: TimerWheel,
    pub spatial_index: ActorSpatialIndex,
    pub counts: ActivityCounts,
    pub stock: Stock,
}

impl World {
    /// Indexes `actors`, and registers their homes and reservations in `map`, which must have none yet.
    pub fn new(
        now: Tick,
        catalog: Arc<Catalog>,
        rng: Rng,
        mut map: TownMap,
        actors: Actors,
        counts: ActivityCounts,
        stock: Stock,
    ) -> Self {
        let mut character_timers = TimerWheel::new();
        let mut monster_timers = TimerWheel::new();
        let mut spatial_index = ActorSpatialIndex::new(map.tiles.bounds());
        for (actor_index, activity) in actors.activities.iter() {
            let timers =
                if actors.is_monster(actor_index) { &mut monster_timers } else { &mut character_timers };
            timers.schedule(actor_index, actors.wake_ticks.get(actor_index).copied(), activity);
            if let Some(home) = actors.get_home(actor_index) {
                map.housing.add_resident(actor_index, home, &map.tiles);
            }
            if let Some(reserved_id) = actors.get_reservation(actor_index) {
                map.venues.add_reservation(reserved_id);
            }
            match activity {
                Activity::Walking { route, .. } => spatial_index.set_tiles(actor_index, route.tiles()),
                Activity::Waiting { position, .. } | Activity::Fighting { position, .. } => {
                    spatial_index.set_tiles(actor_index, [*position])
                }
                Activity::Inside { facility, .. } => {
                    let summary = map.pending.get_observed_summary(&map.tiles, *facility);
                    spatial_index.set_tiles(actor_index, summary.map(|summary| summary.footprint.min));
                }
            }
        }
        let outbox = Outbox::default();
        Self {
            now,
            catalog,
            rng,
            outbox,
            map,
            actors,
            character_timers,
            monster_timers,
            spatial_index,
            counts,
            stock,
        }
    }

    /// Creates an actor. The caller adds it to `spatial_index` and sets its wake tick.
    pub fn spawn_actor(&mut self, prototype: ActorPrototype, activity: Activity) -> ActorIndex {
        self.actors.spawn(prototype, activity, &self.catalog, self.now, &mut self.rng)
    }

    /// Sets when the actor next acts. With `None`, a stuck actor is parked until the map changes.
    pub fn set_wake_tick(&mut self, actor_index: ActorIndex, wake_tick: Option<Tick>) {
        self.actors.wake_ticks.set(actor_index, wake_tick);
        let timers = if self.actors.is_monster(actor_index) {
            &mut self.monster_timers
        } else {
            &mut self.character_timers
        };
        timers.schedule(actor_index, wake_tick, &self.actors.activities[actor_index]);
    }

    /// Records and publishes `thought`. Does nothing if the actor has no `Mind`.
    pub fn add_thought(&mut self, actor_index: ActorIndex, thought: Thought) {
        if let Some(mind) = self.actors.minds.get_mut(actor_index) {
            mind.add_thought(thought, self.now, &self.catalog);
            self.outbox.publish(Event::Thought { actor: self.actors.get_id(actor_index), thought });
        }
    }

    /// Returns where the next route of the actor would start.
    pub fn get_location(&self, actor_index: ActorIndex) -> RouteEndpoint {
        match &self.actors.activities[actor_index] {
            Activity::Inside { facility, .. } => {
                RouteEndpoint::AdjacentTo(self.map.get_observed_footprint(*facility))
            }
            Activity::Waiting { position, .. } | Activity::Fighting { position, .. } => {
                RouteEndpoint::Tile(*position)
            }
            walking => RouteEndpoint::Tile(
                walking.get_route_position(self.now, 0).expect("the activity is `Walking`").tile,
            ),
        }
    }
}
