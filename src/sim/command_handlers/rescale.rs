//! Converts the state that is stored in ticks but configured in days or rates, when the config changes.

use crate::content::{Catalog, Rules};
use crate::sim::actors::{ActorPrototype, Actors};
use crate::sim::ids::FacilityId;
use crate::sim::time::Tick;
use crate::sim::town::Town;
use crate::sim::world::World;

/// Continues the date under the current rules. Deadlines that were set in days keep their day and hour.
pub fn rescale_calendar(town: &mut Town, old_rules: &Rules) {
    let Town { world, calendar, upkeep_schedule, campaign, .. } = town;
    let World { catalog, actors, map, now, .. } = world;
    let now = *now;
    let old_calendar = calendar.clone();
    calendar.set_rules(now, &catalog.rules);
    if old_rules.day_length == catalog.rules.day_length {
        return;
    }
    let facility_ids = (0..map.tiles.next_id().0).map(FacilityId);
    upkeep_schedule.reschedule(facility_ids, old_calendar.time_at(now), calendar.time_at(now));

    let rescale_deadline = |deadline: &mut Tick| {
        if *deadline > now {
            *deadline = calendar.find_tick(old_calendar.time_at(*deadline), now, &catalog.rules);
        }
    };
    for (_, citizen) in actors.citizens.iter_mut() {
        rescale_deadline(&mut citizen.next_update_tick);
        if let Some(deadline) = &mut citizen.departure_tick {
            rescale_deadline(deadline);
        }
        if let Some((_, deadline)) = &mut citizen.request {
            rescale_deadline(deadline);
        }
    }
    if let Some(campaign) = campaign {
        rescale_deadline(&mut campaign.upkeep_waived_until);
    }
}

/// Keeps the urgency of each need whose growth time differs from that in `old_catalog`.
pub fn rescale_needs(actors: &mut Actors, old_catalog: &Catalog, catalog: &Catalog, now: Tick) {
    if old_catalog
        .classes
        .iter()
        .all(|(class, _)| old_catalog.get_class_needs(class) == catalog.get_class_needs(class))
    {
        return;
    }
    for (actor_index, mind) in actors.minds.iter_mut() {
        if let ActorPrototype::Class(class) = actors.identities[actor_index].prototype {
            mind.rescale_needs(old_catalog.get_class_needs(class), catalog.get_class_needs(class), now);
        }
    }
}
