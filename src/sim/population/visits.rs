//! The effects of a visit: the fee, satisfied needs, thoughts and gear purchases.

use crate::content::Gold;
use crate::grid::Pos;
use crate::sim::actors::{CitizenRequest, Thought};
use crate::sim::economy::{self, Treasury};
use crate::sim::equipment::{self, Treasures};
use crate::sim::events::{Event, EventKind};
use crate::sim::facilities::{FacilityInstance, appeal};
use crate::sim::ids::{ActorIndex, FacilityId};
use crate::sim::world::{World, transitions};

/// Charges the fee, takes the goods that a visit consumes, and moves the actor from `entry_tile` into the facility `id`. Returns `false`, changing
/// nothing, if it can't pay.
pub fn enter_facility(
    world: &mut World,
    treasury: &mut Treasury,
    treasures: &mut Treasures,
    actor_index: ActorIndex,
    id: FacilityId,
    entry_tile: Pos,
) -> bool {
    let World { actors, map, counts, stock, catalog, .. } = world;
    let offer = map.tiles.get_facility(id).offer();
    let paid = offer.map_or(Gold(0), |offer| offer.fee);
    if paid > actors.get_money(actor_index) {
        return false;
    }
    economy::charge_customer(treasury, actors, &mut map.tiles, actor_index, id, paid);
    let instance = map.tiles.get_instance_mut(id).expect("actors hold no references to a removed facility");
    instance.visit_count = instance.visit_count.saturating_add(1);
    let anchor = instance.footprint.min;
    if catalog.modifier_index().has_entry_conditions {
        stock.take_goods(&catalog.facilities[instance.prototype].def.common.consumes, catalog);
    }
    counts.visits = counts.visits.saturating_add(offer.is_some_and(|offer| !offer.is_rest).into());

    let errands_done = &mut actors.routines[actor_index].errand_count;
    *errands_done = if offer.is_some() { errands_done.saturating_add(1) } else { 0 };
    transitions::move_inside(world, actor_index, id, entry_tile);
    if world.outbox.is_subscribed(EventKind::VisitStarted) {
        let actor = world.actors.get_id(actor_index);
        world.outbox.publish(Event::VisitStarted { actor, facility: id, position: anchor, paid });
    }
    apply_visit_effects(world, treasury, treasures, actor_index, id);
    transitions::start_visit_round(world, actor_index, id);
    true
}

/// Applies the effects of the facility `id` to an actor with a `Mind`. Call on entry, after the fee is paid,
/// and when the actor stays at home for another round.
pub fn apply_visit_effects(
    world: &mut World,
    treasury: &mut Treasury,
    treasures: &mut Treasures,
    actor_index: ActorIndex,
    id: FacilityId,
) {
    let World { actors, catalog, map, now, .. } = world;
    let Some(tastes) = actors.get_tastes(actor_index, catalog) else { return };
    let Some(&FacilityInstance { prototype, .. }) = map.tiles.get_instance(id) else { return };
    let taste = tastes[prototype.index()];
    let needs = actors.get_needs(actor_index, catalog, *now);
    let offer = map.tiles.get_facility(id).offer();
    let served_needs = map.venues.get_served_needs(prototype);
    let mind = &mut actors.minds[actor_index];
    for need in needs {
        let is_satisfied = match offer {
            None => catalog.needs[need.id].def.met_at_home,
            Some(_) => served_needs.is_satisfied_by_visit(need.id, mind.current_need),
        };
        if is_satisfied {
            mind.set_urgency(need, 0, *now);
        }
    }
    let Some(offer) = offer else {
        if let Some(fighter) = actors.fighters.get_mut(actor_index) {
            fighter.fights_since_rest = 0;
        }
        return;
    };
    let fulfilled_request = actors.citizens.get_mut(actor_index).and_then(|citizen| {
        citizen.request.take_if(|(request, _)| *request == CitizenRequest::Visit(prototype))
    });
    // `taste` scales what the visit is worth to the actor.
    let value =
        i128::from(appeal::compute_fair_price(offer.fame, &catalog.rules.appeal).0) * i128::from(taste);
    let is_bargain =
        i128::from(offer.fee.0) * 100 * 100 <= value * i128::from(catalog.rules.people.bargain.get());
    if fulfilled_request.is_some() {
        world.add_thought(actor_index, Thought::RequestFulfilled);
    }
    if is_bargain {
        world.add_thought(actor_index, Thought::GoodValue(id));
    }
    equipment::buy_gear(world, treasury, treasures, actor_index, id);
}
