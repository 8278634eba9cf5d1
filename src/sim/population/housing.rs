//! Assigns residents to homes, and removes them.

use crate::grid::DirectionSet;
use crate::sim::actors::Residence;
use crate::sim::construction::TownMap;
use crate::sim::events::Event;
use crate::sim::ids::{ActorIndex, FacilityId};
use crate::sim::pathfinding::{FacilityCollector, RouteEndpoint};
use crate::sim::world::World;

/// Up to this many vacancies, checking the reachability of each is cheaper than a failed search.
const MAX_PRECHECKED_VACANCIES: usize = 64;

/// Removes the actor from its home, if it has one. It must be neither inside that home nor walking to it.
pub fn vacate_home(world: &mut World, actor_index: ActorIndex) {
    let Some(home) = world.actors.get_home(actor_index) else { return };
    world.map.housing.remove_resident(actor_index, home, &world.map.tiles);
    world.actors.residences[actor_index].home = None;
    world.outbox.publish(Event::HomeLost { actor: world.actors.get_id(actor_index) });
}

/// Moves a resident without a home into the nearest reachable vacancy, if any.
pub fn rehouse_if_homeless(world: &mut World, actor_index: ActorIndex) {
    if world.actors.residences.get(actor_index) == Some(&Residence { home: None })
        && let Some(home) = find_nearest_vacancy(world, actor_index)
    {
        move_in(world, actor_index, home);
        world.outbox.publish(Event::HomeTaken { actor: world.actors.get_id(actor_index), facility: home });
    }
}

/// Returns the nearest home with a vacancy that the actor can reach, if any.
pub fn find_nearest_vacancy(world: &mut World, actor_index: ActorIndex) -> Option<FacilityId> {
    let from = world.get_location(actor_index);
    let TownMap { tiles, housing, pathfinder, .. } = &mut world.map;
    let should_precheck = housing.vacant_homes().len() <= MAX_PRECHECKED_VACANCIES;
    let mut footprints = housing
        .vacant_homes()
        .iter()
        .filter_map(|&id| tiles.get_instance(id))
        .map(|instance| instance.footprint);
    if should_precheck
        && footprints.all(|footprint| {
            pathfinder.is_known_unreachable(tiles, from, RouteEndpoint::AdjacentTo(footprint))
        })
    {
        return None;
    }
    let find_vacancy_at =
        |pos| tiles.get_facility_id_at(pos).filter(|id| housing.vacant_homes().contains(id));
    let nearest = FacilityCollector::new(
        from,
        1,
        u32::MAX,
        |cell| DirectionSet::ALL.difference(cell.walkable),
        find_vacancy_at,
    )
    .run_search(tiles, from)
    .candidates()
    .first()
    .map(|nearby| nearby.facility);
    if should_precheck && nearest.is_none() {
        pathfinder.record_failed_search(tiles, from);
    }
    nearest
}

/// Makes the actor a resident of `home`, which must have a vacancy.
pub fn move_in(world: &mut World, actor_index: ActorIndex, home: FacilityId) {
    world.map.housing.add_resident(actor_index, home, &world.map.tiles);
    world.actors.residences.set(actor_index, Some(Residence { home: Some(home) }));
    cancel_errands_if_tired(world, actor_index);
}

/// Cancels the remaining errands of a tired resident with a home, so that it returns there first.
pub fn cancel_errands_if_tired(world: &mut World, actor_index: ActorIndex) {
    if world.actors.is_below_max_hp(actor_index) && world.actors.get_home(actor_index).is_some() {
        world.actors.routines[actor_index].force_return_home();
    }
}
