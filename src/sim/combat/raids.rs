//! Raids. Raiders cross any obstacle and close facilities temporarily, but destroy nothing.

use super::dens::Dens;
use super::monsters;
use crate::content::Ticks;
use crate::grid::Pos;
use crate::sim::actors::{MonsterRole, TripGoal, WaitReason};
use crate::sim::construction::{EditTarget, MapTransaction};
use crate::sim::economy::Treasury;
use crate::sim::events::Event;
use crate::sim::facilities::FacilityInstance;
use crate::sim::ids::{ActorIndex, FacilityId};
use crate::sim::map::TileMap;
use crate::sim::pathfinding;
use crate::sim::statistics::TownStatistics;
use crate::sim::time::Tick;
use crate::sim::world::{World, transitions};

/// Returns the open facility that covers `position`, if any. Homes are excluded, so that a raid evicts
/// nobody.
fn find_closable_facility(tiles: &TileMap, position: Pos) -> Option<FacilityId> {
    tiles.get_facility_id_at(position).filter(|&id| {
        tiles.get_instance(id).is_some_and(|instance| instance.closed_until.is_none())
            && !tiles.get_facility(id).is_home()
    })
}

/// Sends a raider towards the nearest venue, up to the first closable facility on the route, or despawns it
/// if it has no target. Any other monster only has its wake tick cleared.
pub fn advance_raider(world: &mut World, dens: &mut Dens, treasury: &mut Treasury, actor_index: ActorIndex) {
    let MonsterRole::Raider { targets_left, .. } = world.actors.monsters[actor_index].role else {
        return world.set_wake_tick(actor_index, None);
    };
    let tiles = &world.map.tiles;
    let from = world.get_location(actor_index).area().min;
    let obstacle_cost = world.catalog.rules.raids.obstacle_cost.get() as u32;
    let has_target = targets_left > 0 && world.map.venues.get_venue_count(None) > 0;
    let search_result = has_target.then(|| {
        pathfinding::find_raid_route(tiles, from, obstacle_cost, |tile| {
            find_closable_facility(tiles, tile).is_some()
        })
    });
    let Some((route, target_tile)) = search_result.flatten() else {
        world.outbox.publish(Event::RaiderLeft { position: from });
        return monsters::remove_monster(world, dens, treasury, actor_index);
    };
    world.actors.monsters[actor_index].role =
        MonsterRole::Raider { targets_left, target_tile: Some(target_tile) };
    transitions::start_walking(world, actor_index, TripGoal::Raid, route, None);
}

/// Stops the raider at `actor_index` on the tile `position`, and closes the facility that blocks its route.
pub fn arrive_at_target(
    world: &mut World,
    statistics: &mut TownStatistics,
    actor_index: ActorIndex,
    position: Pos,
) {
    transitions::start_waiting(world, actor_index, position, WaitReason::Idle);
    let rules = world.catalog.rules.clone();
    let mut delay = Ticks(1);
    if let MonsterRole::Raider { targets_left, target_tile } = &mut world.actors.monsters[actor_index].role
        && let Some(id) = target_tile.take().and_then(|tile| find_closable_facility(&world.map.tiles, tile))
    {
        // An obstacle that isn't a venue, such as a wall, delays the raider for only one round.
        let is_venue = world.map.tiles.get_facility(id).offer().is_some();
        *targets_left = targets_left.saturating_sub(is_venue.into());
        delay = if is_venue { rules.raids.linger_time.0 } else { rules.battle.round_time.0 };
        // The closure must outlast that round, or a reopened wall would block the raider indefinitely.
        let closed_until = Some(
            (world.now + rules.raids.closed_time.0).max(world.now + rules.battle.round_time.0 + Ticks(1)),
        );
        set_closed_until(world, id, closed_until);
        statistics.closure_count = statistics.closure_count.saturating_add(is_venue.into());
        world.outbox.publish(Event::FacilityClosed { facility: id });
    }
    world.set_wake_tick(actor_index, Some(world.now + delay));
}

/// Reopens each facility whose closure has ended.
pub fn reopen_due_facilities(world: &mut World) {
    while let Some(id) = world.map.tiles.find_due_reopening(world.now) {
        set_closed_until(world, id, None);
        world.outbox.publish(Event::FacilityReopened { facility: id });
    }
}

fn set_closed_until(world: &mut World, id: FacilityId, closed_until: Option<Tick>) {
    let mut transaction = MapTransaction::begin(&mut world.map, &world.catalog, &mut world.outbox);
    transaction.update_facility(id, |instance| FacilityInstance { closed_until, ..instance });
    transaction.commit();
}
