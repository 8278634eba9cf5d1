//! A character's decision loop: rest, hunt, choose a facility, walk, visit, and return home.

use super::choice::{self, Choice};
use super::hunting;
use super::prefetching::PrefetchPipeline;
use crate::content::FestivalId;
use crate::grid::Pos;
use crate::sim::actors::{Activity, Residence, Routine, Thought, TripGoal, WaitReason};
use crate::sim::combat::Dens;
use crate::sim::economy::Treasury;
use crate::sim::equipment::Treasures;
use crate::sim::events::Event;
use crate::sim::facilities::VisitStatus;
use crate::sim::ids::{ActorIndex, FacilityId};
use crate::sim::pathfinding::RouteEndpoint;
use crate::sim::population;
use crate::sim::unlocks::Unlocks;
use crate::sim::world::{World, transitions};

/// The number of characters that act between two calls of `should_yield`.
const BATCH_SIZE: usize = 32;

/// The state that characters read and change when they act.
pub struct AiContext<'a> {
    pub world: &'a mut World,
    pub dens: &'a Dens,
    pub treasury: &'a mut Treasury,
    pub treasures: &'a mut Treasures,
    pub festival: Option<FestivalId>,
    pub unlocks: Unlocks<'a>,
}

/// Updates characters from the front of `due` and removes them from it, until it is empty or `should_yield`
/// returns true.
pub fn update_due_characters(
    context: &mut AiContext,
    due: &mut Vec<ActorIndex>,
    mut should_yield: impl FnMut() -> bool,
) {
    let mut updated_count = 0;
    let mut prefetcher = PrefetchPipeline::default();
    while let Some(&actor_index) = due.get(updated_count) {
        prefetcher.advance(context.world, due, updated_count);
        update_character(context, actor_index);
        updated_count += 1;
        if updated_count.is_multiple_of(BATCH_SIZE) && should_yield() {
            break;
        }
    }
    due.drain(..updated_count);
}

fn update_character(context: &mut AiContext, actor_index: ActorIndex) {
    match context.world.actors.activities[actor_index] {
        Activity::Walking { goal, ref route, .. } => {
            let end_tile = route.end();
            handle_arrival(context, actor_index, goal, end_tile);
        }
        Activity::Inside { facility, visit_status: VisitStatus::Continue, .. } => {
            transitions::start_visit_round(context.world, actor_index, facility)
        }
        Activity::Inside { visit_status: VisitStatus::Done, .. } | Activity::Waiting { .. } => {
            choose_activity(context, actor_index)
        }
        Activity::Fighting { .. } => {}
    }
}

fn handle_arrival(context: &mut AiContext, actor_index: ActorIndex, goal: TripGoal, end_tile: Pos) {
    let AiContext { world, treasury, treasures, .. } = context;
    let facility = match goal {
        TripGoal::Facility(facility) => facility,
        TripGoal::Monster(monster) => return hunting::join_fight(world, actor_index, monster, end_tile),
        TripGoal::Gate | TripGoal::Raid => {
            return population::remove_visitor(world, treasury, treasures, actor_index);
        }
    };
    // It may have closed, or run out of goods, while the character was on the way.
    if choice::check_entry_conditions(facility, &world.map.tiles, &world.stock, &world.catalog).is_ok() {
        if population::enter_facility(world, treasury, treasures, actor_index, facility, end_tile) {
            return;
        }
        world.outbox.publish(Event::TurnedAway { actor: world.actors.get_id(actor_index), facility });
        choice::record_lost_customer(&mut world.map.tiles, Thought::TooExpensive(facility));
    }
    transitions::start_waiting(world, actor_index, end_tile, WaitReason::Deciding);
    choose_activity(context, actor_index);
}

fn choose_activity(context: &mut AiContext, actor_index: ActorIndex) {
    let world = &mut *context.world;
    population::update_citizen(world, context.treasury, context.festival, context.unlocks, actor_index);
    let from = world.get_location(actor_index);
    if matches!(from, RouteEndpoint::Tile(tile) if !world.map.tiles.is_walkable(tile)) {
        // A facility was built on its tile, and the map has no walkable tile to move it to.
        return wait_outside(world, actor_index, WaitReason::NoRoute);
    }
    population::rehouse_if_homeless(world, actor_index);
    if hunting::try_start_hunt(world, context.dens, actor_index, from) {
        return;
    }
    let choice = if choice::has_errands(world, actor_index) {
        choice::choose_facility(world, actor_index, from)
    } else {
        Choice::NoCandidate
    };
    match choice {
        Choice::Visit(facility, route) => {
            transitions::start_trip(world, actor_index, TripGoal::Facility(facility), route, None)
        }
        choice => return_home(context, actor_index, from, matches!(choice, Choice::Enclosed)),
    }
}

/// Sends a resident to its home, and a visitor who doesn't settle to the gate.
fn return_home(context: &mut AiContext, actor_index: ActorIndex, from: RouteEndpoint, is_enclosed: bool) {
    let world = &mut *context.world;
    population::settle_if_satisfied(world, context.festival, actor_index);
    let actors = &world.actors;
    let goal = match actors.residences.get(actor_index) {
        Some(&Residence { home: Some(home) }) if actors.activities[actor_index].facility() == Some(home) => {
            return stay_home(context, actor_index, home, is_enclosed);
        }
        Some(&Residence { home: Some(home) }) => TripGoal::Facility(home),
        Some(Residence { home: None }) => return wait_outside(world, actor_index, WaitReason::NoHome),
        None => TripGoal::Gate,
    };
    let to = transitions::get_destination(world, goal);
    match world.map.pathfinder.find_route(&world.map.tiles, from, to) {
        Some(route) => transitions::start_trip(world, actor_index, goal, route, None),
        None => wait_outside(world, actor_index, WaitReason::NoRoute),
    }
}

fn stay_home(context: &mut AiContext, actor_index: ActorIndex, home: FacilityId, is_enclosed: bool) {
    let AiContext { world, treasury, treasures, .. } = context;
    set_enclosed(world, actor_index, is_enclosed);
    // Another round at home has the same effects as arriving there.
    world.actors.routines[actor_index].errand_count = 0;
    population::apply_visit_effects(world, treasury, treasures, actor_index, home);
    transitions::start_visit_round(world, actor_index, home);
}

/// Makes the character wait outside, which releases its reservation. If its facility has no walkable adjacent
/// tile, it stays inside and is marked as enclosed.
fn wait_outside(world: &mut World, actor_index: ActorIndex, reason: WaitReason) {
    let was_stuck = world.actors.activities[actor_index].is_stuck();
    let Some(position) = transitions::find_exit_tile(world, actor_index) else {
        set_enclosed(world, actor_index, true);
        return world.set_wake_tick(actor_index, None);
    };
    transitions::start_waiting(world, actor_index, position, reason);
    if reason == WaitReason::NoHome {
        rest_outside(world, actor_index);
        return world.set_wake_tick(actor_index, Some(world.now + world.catalog.rules.wait_time.0));
    }
    if !was_stuck {
        world.outbox.publish(Event::GotStuck { actor: world.actors.get_id(actor_index), position });
    }
    world.set_wake_tick(actor_index, None);
}

/// Resets a homeless character's routine and heals it, so that one without money can hunt again.
fn rest_outside(world: &mut World, actor_index: ActorIndex) {
    let World { actors, catalog, .. } = world;
    actors.routines[actor_index] = Routine::default();
    if let Some((fighter, health)) =
        actors.fighters.get_mut(actor_index).zip(actors.healths.get_mut(actor_index))
    {
        fighter.fights_since_rest = 0;
        let healed_hp =
            (u64::from(health.max_hp) * catalog.rules.battle.rough_rest.get() as u64).div_ceil(100);
        health.heal(healed_hp as u32);
    }
}

/// Sets the enclosed flag of a character inside a facility, and publishes `GotStuck` when it becomes true.
fn set_enclosed(world: &mut World, actor_index: ActorIndex, is_enclosed: bool) {
    if let Activity::Inside { is_enclosed: flag, facility, .. } = &mut world.actors.activities[actor_index] {
        let was_enclosed = std::mem::replace(flag, is_enclosed);
        if is_enclosed && !was_enclosed {
            let position = world.map.get_observed_footprint(*facility).min;
            world.outbox.publish(Event::GotStuck { actor: world.actors.get_id(actor_index), position });
        }
    }
}
