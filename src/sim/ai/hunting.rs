//! Chooses a monster that a fighter can defeat, alone or in a party.

use smallvec::SmallVec;

use crate::content::{Catalog, MonsterId, Ticks};
use crate::grid::{Pos, Rect};
use crate::sim::actors::{Activity, ActorPrototype, Actors, MonsterRole, MonsterState, Thought, TripGoal};
use crate::sim::combat::{self, Combatant, Dens};
use crate::sim::facilities::appeal;
use crate::sim::ids::{ActorId, ActorIndex};
use crate::sim::pathfinding::RouteEndpoint;
use crate::sim::world::{World, transitions};

/// Starts a trip to a monster if the character has a target, and returns whether it did.
///
/// Ordinary hunts happen only before the first errand of an outing. A bounty or a raid is considered between
/// errands too.
pub fn try_start_hunt(world: &mut World, dens: &Dens, actor_index: ActorIndex, from: RouteEndpoint) -> bool {
    let Some(HuntTargets { monsters, mut weights, too_strong }) =
        find_hunt_targets(world, dens, actor_index, from.area().min)
    else {
        return false;
    };
    if monsters.is_empty()
        && let Some(prototype) = too_strong
    {
        world.add_thought(actor_index, Thought::TooStrong(prototype));
    }
    while let Some(chosen_index) = world.rng.choose_weighted_index(&weights) {
        if try_start_trip(world, actor_index, from, monsters[chosen_index]) {
            return true;
        }
        // If one monster is unreachable, the others of its den probably are too.
        let get_den = |monster: ActorId| world.actors.monsters[monster.index].den;
        let unreachable_den = get_den(monsters[chosen_index]);
        for (weight, &monster) in weights.iter_mut().zip(&monsters) {
            if get_den(monster) == unreachable_den {
                *weight = 0;
            }
        }
    }
    false
}

/// The monsters that a hunter would engage.
#[derive(Default)]
struct HuntTargets {
    monsters: SmallVec<ActorId, 16>,
    /// The weight of each of `monsters` in the random choice.
    weights: SmallVec<u64, 16>,
    /// The first prototype that the hunter rejected as too strong.
    too_strong: Option<MonsterId>,
}

/// Returns the targets near `origin`, or `None` if the character doesn't hunt now or must go home first.
fn find_hunt_targets(
    world: &World,
    dens: &Dens,
    actor_index: ActorIndex,
    origin: Pos,
) -> Option<HuntTargets> {
    let World { actors, catalog, .. } = world;
    let fighter = actors.fighters.get(actor_index)?;
    let routine = actors.routines[actor_index];
    if actors.residences.get(actor_index).is_none() || routine.must_return_home() {
        return None;
    }
    let accepts_ordinary_hunt =
        routine.errand_count == 0 && i64::from(fighter.fights_since_rest) < catalog.rules.battle.hunts.get();
    if !accepts_ordinary_hunt && !dens.has_priority_target() {
        return None;
    }
    let mut evaluator = TargetEvaluator {
        world,
        hunter_index: actor_index,
        hunter: combat::get_combatant(actors, catalog, actor_index)?,
        solo_results: SmallVec::new(),
        too_strong: None,
    };
    let mut targets = HuntTargets::default();
    // Targets are weighted by distance, so that only the chosen one needs a path search.
    let den_count = catalog.rules.battle.dens_weighed.get() as usize;
    let max_trip = catalog.rules.max_trip.get() as u32;
    let nearest_dens = dens.find_nearest_occupied(origin, den_count, max_trip);
    for &monster in nearest_dens.iter().flat_map(|&(_, id)| &dens[id].monsters) {
        let state = &actors.monsters[monster.index];
        if (accepts_ordinary_hunt || state.is_priority_target())
            && !state.is_advancing()
            && evaluator.accepts_target(monster.index, state)
            && let Activity::Waiting { position, .. } = actors.activities[monster.index]
        {
            targets.monsters.push(monster);
            targets.weights.push(appeal::compute_choice_weight(
                compute_target_appeal(actors, catalog, monster.index, state),
                Rect::from_tile(position).distance_to_tile(origin),
                &catalog.rules.appeal,
            ));
        }
    }
    Some(HuntTargets { too_strong: evaluator.too_strong, ..targets })
}

/// Returns the sum of the gold and XP for defeating `monster`, multiplied by `urgent_lure` if it is a
/// priority target or already has a party.
fn compute_target_appeal(
    actors: &Actors,
    catalog: &Catalog,
    monster: ActorIndex,
    state: &MonsterState,
) -> u32 {
    let xp = actors.get_class_def(monster, catalog).fighter.as_ref().map_or(0, |def| def.xp.get());
    let reward =
        (actors.get_money(monster) + state.bounty.map_or_default(|(gold, _)| gold)).0.saturating_add(xp + 1);
    let is_boosted = state.is_priority_target() || !state.party.is_empty();
    let multiplier = if is_boosted { catalog.rules.battle.urgent_lure.get() } else { 1 };
    reward.saturating_mul(multiplier).try_into().unwrap_or(u32::MAX)
}

/// Decides which monsters one hunter would engage.
struct TargetEvaluator<'a> {
    world: &'a World,
    hunter_index: ActorIndex,
    hunter: Combatant<'a>,
    /// Caches the result of a solo fight by prototype, since a den holds many monsters of each.
    solo_results: SmallVec<(MonsterId, bool), 8>,
    too_strong: Option<MonsterId>,
}

impl TargetEvaluator<'_> {
    fn accepts_target(&mut self, monster: ActorIndex, state: &MonsterState) -> bool {
        let World { actors, catalog, now, .. } = self.world;
        let rules = &catalog.rules.battle;

        let allows_party = state.is_priority_target() || state.role != MonsterRole::Ordinary;
        if state.party.len() >= if allows_party { rules.party_size.get() as usize } else { 1 } {
            return false;
        }
        let ActorPrototype::Monster(prototype) = actors.identities[monster].prototype else { return false };
        if let Some(&(_, is_accepted)) =
            self.solo_results.iter().find(|&&(cached, _)| cached == prototype && !allows_party)
        {
            return is_accepted;
        }
        let Some(opponent) = combat::get_combatant(actors, catalog, monster) else { return false };
        let mut party = combat::collect_party(actors, catalog, &state.party);
        party.push(self.hunter);
        let mut is_accepted =
            combat::should_engage(party.clone(), opponent, state.is_priority_target(), rules);
        let has_recent_timeout = || {
            actors.minds[self.hunter_index]
                .get_recent_thoughts(catalog, *now)
                .any(|thought| thought == Thought::PartyTimedOut(prototype))
        };
        if !allows_party {
            self.solo_results.push((prototype, is_accepted));
        } else if !is_accepted && !has_recent_timeout() {
            // The hunter waits for others if a full party, padded with copies of its leader, would engage.
            party.resize(rules.party_size.get() as usize, party[0]);
            is_accepted = combat::should_engage(party, opponent, state.is_priority_target(), rules);
        }
        self.too_strong = self.too_strong.or((!is_accepted).then_some(prototype));
        is_accepted
    }
}

/// Starts a trip to `monster`. If there is no route, adds a thought and returns `false`.
fn try_start_trip(world: &mut World, actor_index: ActorIndex, from: RouteEndpoint, monster: ActorId) -> bool {
    let goal = TripGoal::Monster(monster);
    let den = world.actors.monsters[monster.index].den;
    let to = transitions::get_destination(world, goal);
    let Some(route) = world.map.pathfinder.find_route(&world.map.tiles, from, to) else {
        world.add_thought(actor_index, Thought::NoRouteToDen(den));
        return false;
    };
    transitions::start_trip(world, actor_index, goal, route, None);
    let World { actors, catalog, .. } = world;
    let fight_count = &mut actors.fighters[actor_index].fights_since_rest;
    *fight_count = fight_count.saturating_add(1);
    if actors.monsters[monster.index].next_round == 0 {
        // Until the fight starts, the monster's wake tick is the timeout of its waiting party.
        let deadline = actors
            .wake_ticks
            .get(monster.index)
            .copied()
            .max(Some(actors.wake_ticks[actor_index] + catalog.rules.battle.muster_time.0));
        world.set_wake_tick(monster.index, deadline);
    }
    true
}

/// Stops the hunter on the tile `position`, beside `monster`. The fight starts once the members who have
/// arrived would engage.
pub fn join_fight(world: &mut World, actor_index: ActorIndex, monster: ActorId, position: Pos) {
    world.actors.activities[actor_index] = Activity::Fighting { monster, position };
    world.actors.wake_ticks.set(actor_index, None);
    let World { actors, catalog, .. } = &*world;
    let state = &actors.monsters[monster.index];
    let party = combat::collect_party(actors, catalog, &actors.get_present_members(state));
    let rules = &catalog.rules.battle;
    if state.next_round == 0
        && combat::get_combatant(actors, catalog, monster.index)
            .is_some_and(|opponent| combat::should_engage(party, opponent, state.is_priority_target(), rules))
    {
        world.actors.monsters[monster.index].next_round = 1;
        world.set_wake_tick(monster.index, Some(world.now + Ticks(1)));
    }
}
