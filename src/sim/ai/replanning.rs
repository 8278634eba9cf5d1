//! Updates characters' plans after the net change to the map since the last tick.

use std::collections::BTreeSet;

use crate::content::{TICKS_PER_SECOND, Ticks};
use crate::grid::Rect;
use crate::sim::actors::{Activity, WaitReason};
use crate::sim::construction::FacilitySummary;
use crate::sim::ids::{ActorIndex, FacilityId};
use crate::sim::pathfinding::RouteEndpoint;
use crate::sim::population;
use crate::sim::world::{World, transitions};

/// Stuck characters far from a change are woken over a window that grows by one tick for this many
/// characters, so that a series of edits doesn't wake all of them for each edit.
const CHARACTERS_PER_DELAY_TICK: u64 = 500;
const MAX_WAKE_DELAY: Ticks = Ticks(10 * TICKS_PER_SECOND);

/// What remains to be done after `replan_characters`.
pub struct ReplanResult {
    /// The facilities that were added, changed or removed, in order of id.
    pub changed_facilities: Vec<FacilityId>,
    /// The residents who lost their home.
    pub evicted: BTreeSet<ActorIndex>,
}

/// Reroutes, interrupts or evicts the characters that the map's pending changes affect, and clears those
/// changes. `character_count` sets over how many ticks stuck characters are woken.
///
/// Evicted residents are left without a home, for the caller to rehouse.
pub fn replan_characters(world: &mut World, character_count: usize) -> ReplanResult {
    let mut areas: Vec<_> = world.map.pending.iter_changed_tiles().map(Rect::from_tile).collect();
    let mut displaced = BTreeSet::new();
    let mut evicted = BTreeSet::new();
    for (&id, &before) in &world.map.pending.facilities {
        let after = FacilitySummary::from_tile_map(&world.map.tiles, id);
        // Routes end one tile outside the footprint.
        areas.extend([before, after].into_iter().flatten().map(|summary| summary.footprint.expand_by(1)));
        let get_usage = |summary: Option<FacilitySummary>| {
            summary.map(|summary| (summary.footprint, summary.has_offer, summary.resident_capacity > 0))
        };
        if get_usage(before) != get_usage(after) {
            displaced.insert(id);
        }
        evicted.extend(
            world
                .map
                .housing
                .get_residents(id)
                .skip(after.map_or(0, |summary| summary.resident_capacity as usize)),
        );
    }

    let mut affected = world.spatial_index.find_near(areas);
    affected.retain(|&actor_index| world.actors.monsters.get(actor_index).is_none());
    affected.extend(&evicted);
    affected.sort_unstable();
    affected.dedup();
    let window_ticks = (1 + character_count as u64 / CHARACTERS_PER_DELAY_TICK).min(MAX_WAKE_DELAY.0);
    for actor_index in world.character_timers.take_parked() {
        if let Some(&Activity::Waiting { position, .. }) = world.actors.activities.get(actor_index)
            && !world.map.tiles.is_walkable(position)
            && let Err(index) = affected.binary_search(&actor_index)
        {
            // A character whose tile is blocked moves to the nearest walkable tile, at any distance.
            affected.insert(index, actor_index);
        }
        let delay =
            Ticks((u64::from(actor_index.0) + window_ticks - world.now.0 % window_ticks) % window_ticks);
        world.set_wake_tick(actor_index, Some(world.now + delay));
    }
    for actor_index in affected {
        let lost_home = world.actors.get_home(actor_index).filter(|_| evicted.contains(&actor_index));
        replan_character(world, actor_index, |id| displaced.contains(&id) || Some(id) == lost_home);
        if lost_home.is_some() {
            population::vacate_home(world, actor_index);
        }
    }
    let changed_facilities = std::mem::take(&mut world.map.pending).facilities.into_keys().collect();
    ReplanResult { changed_facilities, evicted }
}

/// Interrupts the character if `is_invalidated` accepts its facility or its tile is blocked, and reroutes it
/// if the cost of its remaining route has changed.
fn replan_character(world: &mut World, actor_index: ActorIndex, is_invalidated: impl Fn(FacilityId) -> bool) {
    let activity = &world.actors.activities[actor_index];
    let current_tile = world.get_location(actor_index).area().min;
    if let Some(facility) = activity.facility().filter(|&id| is_invalidated(id)) {
        let was_home = world.actors.get_home(actor_index) == Some(facility);
        transitions::interrupt_activity(world, actor_index, current_tile);
        if was_home {
            population::cancel_errands_if_tired(world, actor_index);
        }
        return;
    }
    match *activity {
        Activity::Walking { goal, ref route, .. } => {
            let route_position = activity.get_route_position(world.now, 0);
            let mut remaining_tiles =
                route.tiles_and_costs().skip(route_position.map_or(0, |current| current.tile_index));
            if remaining_tiles.all(|(tile, cost)| world.map.tiles.get_nav_cell(tile).cost() == Some(cost)) {
                return;
            }
            drop(remaining_tiles);
            let start = world.map.tiles.find_nearest_walkable(current_tile).unwrap_or(current_tile);
            let to = transitions::get_destination(world, goal);
            match world.map.pathfinder.find_route(&world.map.tiles, RouteEndpoint::Tile(start), to) {
                Some(route) => transitions::start_trip(
                    world,
                    actor_index,
                    goal,
                    route,
                    route_position.filter(|_| start == current_tile),
                ),
                None => transitions::interrupt_activity(world, actor_index, current_tile),
            }
        }
        Activity::Waiting { position, .. } | Activity::Fighting { position, .. }
            if !world.map.tiles.is_walkable(position) =>
        {
            transitions::interrupt_activity(world, actor_index, position)
        }
        // A character stuck inside a facility keeps its staggered wake tick, because its spatial index entry
        // depends on whether the town was loaded from a save.
        Activity::Waiting { reason: WaitReason::NoRoute, .. } => {
            world.set_wake_tick(actor_index, Some(world.now))
        }
        Activity::Waiting { .. } | Activity::Fighting { .. } | Activity::Inside { .. } => {}
    }
}
