//! The life cycle of residents: settling, tax, requests and moving away.

use super::{happiness, housing};
use crate::content::{FacilityTypeId, FestivalId, Gold, Ticks};
use crate::sim::actors::{CitizenRequest, Residence, Thought, WaitReason};
use crate::sim::construction::{self, TownMap};
use crate::sim::economy::{Transfer, Treasury};
use crate::sim::events::Event;
use crate::sim::facilities;
use crate::sim::ids::{ActorId, ActorIndex};
use crate::sim::pathfinding::{RouteEndpoint, VenueSearch};
use crate::sim::unlocks::Unlocks;
use crate::sim::world::{World, transitions};

/// Makes a departing visitor a resident if its happiness reaches `settles_from` and it can reach a vacant
/// home.
pub fn settle_if_satisfied(world: &mut World, festival: Option<FestivalId>, actor_index: ActorIndex) {
    let World { actors, catalog, now, .. } = &*world;
    let may_settle = actors.residences.get(actor_index).is_none()
        && actors.citizens.get(actor_index).is_some()
        && !world.map.housing.vacant_homes().is_empty();
    if !may_settle
        || happiness::compute_happiness(world, festival, actor_index).total()
            < catalog.rules.people.settles_from.get()
    {
        return;
    }
    let next_review = *now + catalog.rules.day_length.0;
    if let Some(home) = housing::find_nearest_vacancy(world, actor_index) {
        housing::move_in(world, actor_index, home);
        world.actors.citizens[actor_index].next_update_tick = next_review;
        world.outbox.publish(Event::Settled { actor: world.actors.get_id(actor_index), facility: home });
    }
}

/// Resolves a resident's request. At its first decision of each day, it also pays tax, may make a request
/// and may move away. Call before each decision.
pub fn update_citizen(
    world: &mut World,
    treasury: &mut Treasury,
    festival: Option<FestivalId>,
    unlocks: Unlocks,
    actor_index: ActorIndex,
) {
    let World { actors, catalog, now, .. } = world;
    let Some(citizen) =
        actors.citizens.get_mut(actor_index).filter(|_| actors.residences.get(actor_index).is_some())
    else {
        return;
    };
    let now = *now;
    let request = citizen.request;
    let is_due = citizen.next_update_tick <= now;
    if is_due {
        citizen.next_update_tick = now + catalog.rules.day_length.0;
    }
    let get_home_envir = |world: &World| {
        world.actors.get_home(actor_index).map(|home| world.map.tiles.get_envir(home, &world.catalog))
    };
    let outcome = match request {
        Some((CitizenRequest::HomeEnvir(required_envir), _))
            if get_home_envir(world) >= Some(required_envir) =>
        {
            Some(Thought::RequestFulfilled)
        }
        Some((_, deadline)) if deadline <= now => Some(Thought::RequestExpired),
        _ => None,
    };
    if let Some(thought) = outcome {
        world.actors.citizens[actor_index].request = None;
        world.add_thought(actor_index, thought);
    }
    if is_due {
        let happiness = happiness::compute_happiness(world, festival, actor_index).total();
        pay_tax(world, treasury, actor_index, happiness);
        if request.is_none() {
            roll_request(world, unlocks, actor_index);
        }
        update_departure(world, actor_index, happiness);
    }
}

fn pay_tax(world: &mut World, treasury: &mut Treasury, actor_index: ActorIndex, happiness: i64) {
    let tax = world
        .actors
        .get_class_def(actor_index, &world.catalog)
        .citizen
        .as_ref()
        .map_or(Gold(0), |def| def.calculate_daily_tax(happiness));
    let actors = &mut world.actors;
    let paid = tax.min(actors.get_money(actor_index));
    if paid > Gold(0) && actors.get_home(actor_index).is_some() {
        actors.purses[actor_index] -= paid;
        treasury.transfer(Transfer::Tax, paid);
        world.outbox.publish(Event::TaxPaid { actor: actors.get_id(actor_index), paid });
    }
}

/// May make the resident request an unlocked facility that is not near its home, or more `envir`.
fn roll_request(world: &mut World, unlocks: Unlocks, actor_index: ActorIndex) {
    let World { actors, catalog, map, rng, outbox, now, .. } = world;
    let Some(home) = actors.get_home(actor_index) else { return };
    let rules = &catalog.rules.people;
    if rng.gen_below(100) >= rules.request_chance.get() as u64 {
        return;
    }
    let from = RouteEndpoint::AdjacentTo(map.get_observed_footprint(home));
    let TownMap { tiles, venues, pathfinder, .. } = map;
    let search = VenueSearch { tile_map: tiles, venues, rules: &catalog.rules };
    let nearby_prototypes: Vec<_> = pathfinder
        .find_nearest_venues(search, from, None)
        .candidates()
        .iter()
        .filter_map(|nearby| tiles.get_instance(nearby.facility))
        .map(|instance| instance.prototype)
        .collect();
    let class_def = actors.get_class_def(actor_index, catalog);
    let is_requestable = |&id: &FacilityTypeId| {
        let def = &catalog.facilities[id].def;
        construction::get_build_cost(tiles, catalog, unlocks, id).is_ok()
            && !nearby_prototypes.contains(&id)
            && def.common.serves.iter().any(|need| class_def.needs.contains_key(need))
            && facilities::create_facility(def, &[]).offer().is_some()
    };
    let candidates: Vec<_> = catalog.facilities.iter().map(|(id, _)| id).filter(is_requestable).collect();
    let request = if rng.gen_below(100) < rules.request_visit_chance.get() as u64 && !candidates.is_empty() {
        CitizenRequest::Visit(candidates[rng.gen_below(candidates.len() as u64) as usize])
    } else {
        CitizenRequest::HomeEnvir(tiles.get_envir(home, catalog) + rules.request_envir.get())
    };
    let deadline = *now + Ticks(catalog.rules.day_length.0.0 * rules.request_days.get() as u64);
    actors.citizens[actor_index].request = Some((request, deadline));
    outbox.publish(Event::Requested { actor: actors.get_id(actor_index), request });
}

/// Sets a departure deadline while `happiness` is below `unhappy_below`, and turns the resident into a
/// departing visitor once it passes. Nobody leaves a town without a gate.
fn update_departure(world: &mut World, actor_index: ActorIndex, happiness: i64) {
    let World { actors, catalog, now, .. } = world;
    let actor = actors.get_id(actor_index);
    let departure_tick = &mut actors.citizens[actor_index].departure_tick;
    if happiness >= catalog.rules.people.unhappy_below.get() || world.map.tiles.gate().is_none() {
        *departure_tick = None;
    } else if departure_tick.is_none() {
        *departure_tick = Some(
            *now + Ticks(catalog.rules.day_length.0.0 * catalog.rules.people.patience_days.get() as u64),
        );
        world.outbox.publish(Event::ThreatenedToLeave { actor });
    } else if *departure_tick <= Some(*now)
        && let Some(exit_tile) = transitions::find_exit_tile(world, actor_index)
    {
        transitions::start_waiting(world, actor_index, exit_tile, WaitReason::Deciding);
        housing::vacate_home(world, actor_index);
        let actors = &mut world.actors;
        actors.residences.set(actor_index, None::<Residence>);
        actors.citizens.set(actor_index, None);
        actors.routines[actor_index].force_return_home();
        world.outbox.publish(Event::MovedAway { actor });
    }
}

/// Pays `amount` from the town to the character `actor`. The caller checks funds.
pub fn give_gift(world: &mut World, treasury: &mut Treasury, actor: ActorId, amount: Gold) {
    treasury.transfer(Transfer::Gift, amount);
    world.actors.add_money(actor.index, amount);
    world.outbox.publish(Event::GiftGiven { actor, gold: amount });
    world.add_thought(actor.index, Thought::GiftReceived);
}
