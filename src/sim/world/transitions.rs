//! Transitions between activities. Reservations are made and released only here, so that none can leak.

use super::state::World;
use crate::grid::Pos;
use crate::sim::actors::{Activity, TripGoal, WaitReason};
use crate::sim::events::{Event, EventKind};
use crate::sim::facilities::{Facility, FacilityUser, VisitStatus};
use crate::sim::ids::{ActorIndex, FacilityId};
use crate::sim::pathfinding::{Route, RouteEndpoint, RoutePosition, WalkSpeed};

/// Returns the endpoint of a route to `goal`.
///
/// # Panics
/// Panics for `TripGoal::Raid`, and for `TripGoal::Gate` on a map without a gate.
pub fn get_destination(world: &World, goal: TripGoal) -> RouteEndpoint {
    match goal {
        TripGoal::Facility(facility) => RouteEndpoint::AdjacentTo(world.map.get_observed_footprint(facility)),
        TripGoal::Gate => {
            RouteEndpoint::Tile(world.map.tiles.gate().expect("`TripGoal::Gate` requires a map with a gate"))
        }
        TripGoal::Monster(monster) => RouteEndpoint::AdjacentTo(world.get_location(monster.index).area()),
        TripGoal::Raid => unreachable!("`TripGoal::Raid` has no fixed endpoint"),
    }
}

/// Ends a character's activity, starts it on `route` and reserves `goal`. When rerouting, `old_position` is
/// its position on the old route.
pub fn start_trip(
    world: &mut World,
    actor_index: ActorIndex,
    goal: TripGoal,
    route: Route,
    old_position: Option<RoutePosition>,
) {
    end_activity(world, actor_index);
    let counts = &mut world.counts;
    counts.trips = counts.trips.saturating_add(1);
    counts.route_tiles = counts.route_tiles.saturating_add(route.tile_count() as u64);
    if world.outbox.is_subscribed(EventKind::TripStarted) {
        let actor = world.actors.get_id(actor_index);
        let destination = get_destination(world, goal).area().min;
        world.outbox.publish(Event::TripStarted { actor, to: destination, route: route.clone() });
    }
    start_walking(world, actor_index, goal, route, old_position);
    if let Some(reserved_id) = world.actors.get_reservation(actor_index) {
        world.map.venues.add_reservation(reserved_id);
    } else if let TripGoal::Monster(monster) = goal {
        let member = world.actors.get_id(actor_index);
        world.actors.monsters[monster.index].party.push(member);
    }
}

/// Starts the actor on `route`, without a reservation or trip statistics. Monsters call this directly.
pub fn start_walking(
    world: &mut World,
    actor_index: ActorIndex,
    goal: TripGoal,
    mut route: Route,
    old_position: Option<RoutePosition>,
) {
    let World { now, catalog, actors, .. } = world;
    let has_fainted = actors.fighters.get(actor_index).is_some()
        && actors.healths.get(actor_index).is_some_and(|health| health.hp == 0);
    let spd = actors.abilities.get(actor_index).filter(|_| !has_fainted).map_or(0, |abilities| abilities.spd);
    let speed = WalkSpeed::from_spd(spd, &catalog.rules.walking);
    let start_tick = old_position.map_or(*now, |position| *now - route.resume_from(position, speed));
    let arrival_tick = start_tick + speed.get_travel_time(route.cost());
    world.spatial_index.set_tiles(actor_index, route.tiles());
    actors.activities[actor_index] = Activity::Walking { goal, route, start_tick, speed };
    world.set_wake_tick(actor_index, Some(arrival_tick));
}

/// Moves the actor to the walkable tile nearest to `origin`, and wakes it in this tick to decide again. With
/// no walkable tile on the map, it stays at `origin`.
pub fn interrupt_activity(world: &mut World, actor_index: ActorIndex, origin: Pos) {
    let tile = world.map.tiles.find_nearest_walkable(origin).unwrap_or(origin);
    start_waiting(world, actor_index, tile, WaitReason::Deciding);
    world.set_wake_tick(actor_index, Some(world.now));
}

/// Returns the tile on which the actor would stand if it ended its activity, or `None` if it is inside a
/// facility with no walkable adjacent tile.
pub fn find_exit_tile(world: &World, actor_index: ActorIndex) -> Option<Pos> {
    match (world.get_location(actor_index), &world.actors.activities[actor_index]) {
        (RouteEndpoint::Tile(tile), _) => Some(tile),
        // The entry tile is the most likely to be connected to the rest of the town.
        (_, &Activity::Inside { entry_tile: Some(tile), .. }) if world.map.tiles.is_walkable(tile) => {
            Some(tile)
        }
        (endpoint, _) => endpoint.tiles().find(|&pos| world.map.tiles.is_walkable(pos)),
    }
}

/// Ends the actor's activity and makes it wait at `position`. The caller sets its wake tick.
pub fn start_waiting(world: &mut World, actor_index: ActorIndex, position: Pos, reason: WaitReason) {
    end_activity(world, actor_index);
    world.actors.activities[actor_index] = Activity::Waiting { position, reason };
    world.spatial_index.set_tiles(actor_index, [position]);
}

/// Moves the actor from `entry_tile` into `facility`. It keeps the reservation that it arrived with, and the
/// caller starts the first round.
pub fn move_inside(world: &mut World, actor_index: ActorIndex, facility: FacilityId, entry_tile: Pos) {
    world.actors.activities[actor_index] = Activity::Inside {
        facility,
        entry_tile: Some(entry_tile),
        visit_status: VisitStatus::Done,
        is_enclosed: false,
    };
}

/// Starts a round in the facility `id`, which the actor is inside.
pub fn start_visit_round(world: &mut World, actor_index: ActorIndex, id: FacilityId) {
    let Some((status, use_time)) = call_facility(world, actor_index, id, |facility, user| {
        (facility.interact(user), facility.use_time())
    }) else {
        return;
    };
    if let Activity::Inside { visit_status, .. } = &mut world.actors.activities[actor_index] {
        *visit_status = status;
    }
    world.set_wake_tick(actor_index, Some(world.now + use_time));
}

/// Ends the actor's visit and releases its reservation, if it has either.
fn end_activity(world: &mut World, actor_index: ActorIndex) {
    if let Some(reserved_id) = world.actors.get_reservation(actor_index) {
        world.map.venues.release_reservation(reserved_id);
    } else if let Some(monster) = world.actors.activities[actor_index].target_monster() {
        world.actors.monsters[monster.index].party.retain(|member| member.index != actor_index);
    }
    if let Activity::Inside { facility, .. } = world.actors.activities[actor_index] {
        call_facility(world, actor_index, facility, |facility, user| facility.on_exit(user));
        world.actors.routines[actor_index].last_exited_facility = Some(facility);
        if world.outbox.is_subscribed(EventKind::VisitEnded) {
            let actor = world.actors.get_id(actor_index);
            let anchor = world.map.get_observed_footprint(facility).min;
            world.outbox.publish(Event::VisitEnded { actor, facility, position: anchor });
        }
    }
}

/// Runs `callback` with the facility `id` and the actor's components that a facility may change. Returns
/// `None` if the facility was removed.
fn call_facility<T>(
    world: &mut World,
    actor_index: ActorIndex,
    id: FacilityId,
    callback: impl FnOnce(&mut dyn Facility, &mut FacilityUser) -> T,
) -> Option<T> {
    let World { actors, catalog, .. } = world;
    let mut user = FacilityUser {
        health: actors.healths.get_mut(actor_index),
        abilities: actors.abilities.get_mut(actor_index),
        max_stat: catalog.rules.max_stat.get() as u32,
        ability_gain: None,
    };
    let result = callback(world.map.tiles.get_instance_and_facility_mut(id)?.1, &mut user);
    if let Some((ability, gain @ 1..)) = user.ability_gain {
        world.outbox.publish(Event::Trained {
            actor: actors.get_id(actor_index),
            facility: id,
            ability,
            gain,
        });
    }
    Some(result)
}
