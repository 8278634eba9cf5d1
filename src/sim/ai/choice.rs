//! Chooses the facility that a character visits next. The tick and the inspector use the same rule.

use std::hint::select_unpredictable;

use smallvec::SmallVec;

use crate::content::{Catalog, FacilityTypeId, Gold, NeedId, Rules};
use crate::sim::actors::{Activity, Actors, CitizenRequest, Thought};
use crate::sim::components::Abilities;
use crate::sim::construction::TownMap;
use crate::sim::facilities::{VenueEntry, VenueIndex, appeal};
use crate::sim::goods::Stock;
use crate::sim::ids::{ActorId, ActorIndex, FacilityId};
use crate::sim::map::TileMap;
use crate::sim::pathfinding::{NearbyFacility, Route, RouteEndpoint, VenueSearch};
use crate::sim::world::World;

/// Why a character can't choose a facility.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RejectionReason {
    /// The character is in it, or has just left it.
    JustLeft,
    /// Its fee exceeds the character's money.
    TooExpensive,
    /// Its whole capacity is reserved.
    Full,
    /// A visit would give the character nothing. This is checked only for characters with a `Mind`.
    NoBenefit,
    /// It is outside its opening hours.
    Closed,
    /// The stock lacks a good that a visit consumes.
    OutOfStock,
}

/// Checks that `facility` admits any customer at this time.
///
/// # Errors
/// Returns `Closed` or `OutOfStock`.
pub fn check_entry_conditions(
    facility: FacilityId,
    tiles: &TileMap,
    stock: &Stock,
    catalog: &Catalog,
) -> Result<(), RejectionReason> {
    if catalog.modifier_index().has_entry_conditions
        && let Some(instance) = tiles.get_instance(facility)
    {
        let consumed_goods = &catalog.facilities[instance.prototype].def.common.consumes;
        tiles.is_within_opening_hours(facility, catalog).ok_or(RejectionReason::Closed)?;
        stock.find_shortage(consumed_goods, catalog).is_none().ok_or(RejectionReason::OutOfStock)?;
    }
    Ok(())
}

/// A facility that a character considers visiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// The destination of the trip if this candidate is chosen.
    pub facility: FacilityId,
    /// The cost of the cheapest route to it.
    pub route_cost: u32,
    /// The character's preference for it, which is already applied to `weight`.
    pub taste_percent: u64,
    /// Its weight in the random choice, or why it is excluded.
    pub weight: Result<u64, RejectionReason>,
}

/// The state of a character that its choice of facility depends on.
struct CandidateScorer<'a> {
    rules: &'a Rules,
    /// `None` if no prototype has entry conditions, which saves a lookup for each candidate.
    entry_lookup: Option<(&'a TileMap, &'a Stock, &'a Catalog)>,
    venues: &'a VenueIndex,
    money: Gold,
    just_left: Option<FacilityId>,
    /// In percent, by facility prototype. `None` for a character without a `Mind`.
    tastes: Option<&'a [u32]>,
    requested_prototype: Option<FacilityTypeId>,
    abilities: Option<&'a Abilities>,
}

impl<'a> CandidateScorer<'a> {
    fn new(
        actors: &'a Actors,
        catalog: &'a Catalog,
        tiles: &'a TileMap,
        stock: &'a Stock,
        venues: &'a VenueIndex,
        actor_index: ActorIndex,
    ) -> Self {
        let just_left = match actors.activities[actor_index] {
            Activity::Inside { facility, .. } => Some(facility),
            _ => actors.routines[actor_index].last_exited_facility,
        };
        let requested_prototype = match actors.citizens.get(actor_index).and_then(|citizen| citizen.request) {
            Some((CitizenRequest::Visit(prototype), _)) => Some(prototype),
            _ => None,
        };
        Self {
            rules: &catalog.rules,
            entry_lookup: catalog.modifier_index().has_entry_conditions.then_some((tiles, stock, catalog)),
            venues,
            money: actors.get_money(actor_index),
            just_left,
            tastes: actors.get_tastes(actor_index, catalog),
            requested_prototype,
            abilities: actors.abilities.get(actor_index),
        }
    }

    /// Returns the weight from appeal and route cost alone, ignoring tastes and rejection reasons.
    #[inline]
    fn get_base_weight(&self, NearbyFacility { facility, cost }: NearbyFacility) -> u64 {
        appeal::compute_choice_weight(self.venues.get_entry(facility).appeal, cost, &self.rules.appeal)
    }

    #[inline]
    fn find_rejection_reason(&self, facility: FacilityId, entry: VenueEntry) -> Option<RejectionReason> {
        if let Some((tiles, stock, catalog)) = self.entry_lookup
            && let Err(reason) = check_entry_conditions(facility, tiles, stock, catalog)
        {
            return Some(reason);
        }
        let prototype = self.tastes.and_then(|_| self.venues.get_prototype(facility));
        let has_benefit = prototype.is_none_or(|prototype| {
            self.venues.is_useful_to(prototype, self.abilities, self.rules.max_stat.get() as u32)
        });
        // The last true condition wins. This is branchless, because branches on these would be mispredicted.
        [
            (entry.free_capacity <= 0, RejectionReason::Full),
            (entry.fee > self.money, RejectionReason::TooExpensive),
            (!has_benefit, RejectionReason::NoBenefit),
            (Some(facility) == self.just_left, RejectionReason::JustLeft),
        ]
        .into_iter()
        .fold(None, |previous, (applies, reason)| select_unpredictable(applies, Some(reason), previous))
    }

    /// Returns the taste for `facility` in percent, or `None` for a character without a `Mind`.
    #[inline]
    fn get_taste(&self, facility: FacilityId) -> Option<u64> {
        let tastes = self.tastes?;
        let prototype = self.venues.get_prototype(facility)?;
        let request_taste = self.rules.people.request_taste.get() as u64;
        Some(if Some(prototype) == self.requested_prototype {
            request_taste
        } else {
            tastes[prototype.index()].into()
        })
    }

    /// Scales `base_weight` by the taste for `facility`.
    #[inline]
    fn apply_taste(&self, facility: FacilityId, base_weight: u64) -> u64 {
        self.get_taste(facility)
            .map_or(base_weight, |taste| (base_weight.saturating_mul(taste) / 100).clamp(1, 1 << 53))
    }
}

/// The result of choosing a facility.
pub enum Choice {
    Visit(FacilityId, Route),
    NoCandidate,
    /// Suitable facilities exist, but the character is enclosed and has no route to any.
    Enclosed,
}

/// Chooses a facility for the first need in `rank_needs` that has an acceptable candidate, and adds a thought
/// for each complaint. A character without needs considers every venue.
pub fn choose_facility(world: &mut World, actor_index: ActorIndex, from: RouteEndpoint) -> Choice {
    let mut choice = Choice::NoCandidate;
    for need in rank_needs(world, actor_index) {
        let thought;
        (choice, thought) = choose_for_need(world, actor_index, from, need);
        if let Some(thought) = thought {
            world.add_thought(actor_index, thought);
            record_lost_customer(&mut world.map.tiles, thought);
        }
        if let Choice::Visit(..) = choice {
            if let Some(mind) = world.actors.minds.get_mut(actor_index) {
                mind.current_need = need;
            }
            break;
        }
    }
    choice
}

/// Counts a lost customer for the facility in `thought`, if that is `AtCapacity` or `TooExpensive`.
pub fn record_lost_customer(tiles: &mut TileMap, thought: Thought) {
    let count = match thought {
        Thought::AtCapacity(id) => {
            tiles.get_instance_mut(id).map(|instance| &mut instance.lost_customers.at_capacity)
        }
        Thought::TooExpensive(id) => {
            tiles.get_instance_mut(id).map(|instance| &mut instance.lost_customers.too_expensive)
        }
        _ => None,
    };
    if let Some(count) = count {
        *count = count.saturating_add(1);
    }
}

/// Returns whether the character has made fewer visits since leaving home than the `errands` rule allows.
pub fn has_errands(world: &World, actor_index: ActorIndex) -> bool {
    i64::from(world.actors.routines[actor_index].errand_count) < world.catalog.rules.errands.get()
}

/// Returns the needs that reach `wants_from`, most urgent first, or just `None` for an actor without needs.
pub fn rank_needs(world: &World, actor_index: ActorIndex) -> SmallVec<Option<NeedId>, 5> {
    let mut needs = world.actors.get_needs(actor_index, &world.catalog, world.now);
    if needs.is_empty() {
        return SmallVec::inline([None]);
    }
    needs.retain(|need| i64::from(need.urgency) >= world.catalog.rules.people.wants_from.get());
    needs.sort_by_key(|need| std::cmp::Reverse(need.urgency));
    needs.iter().map(|need| Some(need.id)).collect()
}

/// Makes a weighted random choice among the nearest venues that serve `need`. Also returns any complaint.
fn choose_for_need(
    world: &mut World,
    actor_index: ActorIndex,
    from: RouteEndpoint,
    need: Option<NeedId>,
) -> (Choice, Option<Thought>) {
    let World { actors, catalog, rng, map, stock, .. } = world;
    let TownMap { tiles, venues, pathfinder, .. } = map;
    let venue_count = venues.get_venue_count(need);
    let search_result = pathfinder.find_nearest_venues(
        VenueSearch { tile_map: tiles, venues, rules: &catalog.rules },
        from,
        need,
    );
    match (search_result.candidates().is_empty(), venue_count) {
        (true, 0) => return (Choice::NoCandidate, need.map(Thought::NeedUnserved)),
        (true, _) if search_result.is_enclosed => return (Choice::Enclosed, need.map(Thought::NoRoute)),
        (true, _) => return (Choice::NoCandidate, need.map(Thought::TooFar)),
        (false, _) => {}
    }
    let scorer = CandidateScorer::new(actors, catalog, tiles, stock, venues, actor_index);
    let mut weights = SmallVec::<u64, 16>::new();
    // The highest base weight, and its facility.
    let mut best = (0, None);
    for &nearby @ NearbyFacility { facility, .. } in search_result.candidates() {
        let base_weight = scorer.get_base_weight(nearby);
        let rejection = scorer.find_rejection_reason(facility, venues.get_entry(facility));
        weights.push(select_unpredictable(rejection.is_none(), scorer.apply_taste(facility, base_weight), 0));
        let is_new_best = (base_weight >= best.0)
            & !matches!(
                rejection,
                Some(RejectionReason::JustLeft | RejectionReason::Closed | RejectionReason::OutOfStock)
            );
        best = select_unpredictable(is_new_best, (base_weight, Some(facility)), best);
    }
    // If the best facility was rejected, the thought gives the reason.
    let thought = scorer.tastes.and(best.1).and_then(|facility| {
        match scorer.find_rejection_reason(facility, venues.get_entry(facility))? {
            RejectionReason::TooExpensive => Some(Thought::TooExpensive(facility)),
            RejectionReason::Full => Some(Thought::AtCapacity(facility)),
            RejectionReason::NoBenefit if weights.iter().all(|&weight| weight == 0) => {
                Some(Thought::NoTrainingGain(facility))
            }
            RejectionReason::NoBenefit
            | RejectionReason::JustLeft
            | RejectionReason::Closed
            | RejectionReason::OutOfStock => None,
        }
    });
    let to_choice = |index: usize| {
        Choice::Visit(
            search_result.candidates()[index].facility,
            search_result.routes.unpack_route(index, from),
        )
    };
    (rng.choose_weighted_index(&weights).map_or(Choice::NoCandidate, to_choice), thought)
}

/// Returns the need that `list_candidates` evaluates for `actor`, if any.
pub fn get_current_need(world: &World, actor: ActorId) -> Option<NeedId> {
    let mind = world.actors.minds.get(actor.index).filter(|_| world.actors.contains(actor))?;
    if is_on_errand(&world.actors, actor.index) {
        mind.current_need
    } else {
        *rank_needs(world, actor.index).first()?
    }
}

/// Returns the facilities that `actor` would consider: from the start of its route if it is walking to an
/// errand, and otherwise from its location. The result is empty if `actor` is stale.
pub fn list_candidates(world: &World, actor: ActorId) -> Vec<Candidate> {
    let World { actors, catalog, map, .. } = world;
    let actor_index = actor.index;
    if !actors.contains(actor)
        || (!is_on_errand(actors, actor_index) && rank_needs(world, actor_index).is_empty())
    {
        return Vec::new();
    }
    let scorer = CandidateScorer::new(actors, catalog, &map.tiles, &world.stock, &map.venues, actor_index);
    let reservation = actors.get_reservation(actor_index);
    let from = match &actors.activities[actor_index] {
        Activity::Walking { route, .. } if reservation.is_some() => {
            let origin =
                scorer.just_left.and_then(|id| map.tiles.get_instance(id)).map(|instance| instance.footprint);
            origin
                .filter(|footprint| footprint.distance_to_tile(route.start()) == 1)
                .map_or(RouteEndpoint::Tile(route.start()), RouteEndpoint::AdjacentTo)
        }
        _ => world.get_location(actor_index),
    };
    let search_result =
        map.create_venue_search(&catalog.rules).find_nearest(from, get_current_need(world, actor));
    let evaluate = |&nearby: &NearbyFacility| {
        let facility = nearby.facility;
        let mut entry = map.venues.get_entry(facility);
        entry.free_capacity = entry.free_capacity.max((reservation == Some(facility)).into());
        Candidate {
            facility,
            route_cost: nearby.cost,
            taste_percent: scorer.get_taste(facility).unwrap_or(100),
            weight: scorer
                .find_rejection_reason(facility, entry)
                .map_or(Ok(scorer.apply_taste(facility, scorer.get_base_weight(nearby))), Err),
        }
    };
    search_result.candidates().iter().map(evaluate).collect()
}

fn is_on_errand(actors: &Actors, actor_index: ActorIndex) -> bool {
    matches!(actors.activities[actor_index], Activity::Walking { .. })
        && actors.get_reservation(actor_index).is_some()
}
