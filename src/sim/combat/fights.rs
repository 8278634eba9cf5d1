//! Runs the rounds of a fight, and applies their results to the actors.

use super::context::CombatContext;
use super::resolution::{Attack, Fight, RollMode};
use super::{combatants, den_update, monsters};
use crate::content::{Ability, Catalog, Gold, MonsterId};
use crate::sim::actors::{ActorPrototype, Actors, MonsterRole, MonsterState, Thought, WaitReason};
use crate::sim::economy::{Transfer, Treasury};
use crate::sim::events::{Event, Outbox};
use crate::sim::ids::{ActorId, ActorIndex};
use crate::sim::world::{World, transitions};

fn get_monster_prototype(actors: &Actors, monster: ActorIndex) -> MonsterId {
    match actors.identities[monster].prototype {
        ActorPrototype::Monster(prototype) => prototype,
        ActorPrototype::Class(_) => unreachable!("only a monster has the monster component"),
    }
}

/// Runs the next round between `monster` and the members of its party who have reached it.
pub fn run_fight_round(context: &mut CombatContext, monster: ActorIndex) {
    let world = &mut *context.world;
    let World { actors, catalog, rng, now, .. } = world;
    let round = actors.monsters[monster].next_round;
    let rules = &catalog.rules.battle;
    let mut members = actors.get_present_members(&actors.monsters[monster]);
    members.retain(|member| combatants::get_combatant(actors, catalog, member.index).is_some());
    // Random rolls may extend a fight past the predicted `max_rounds`, but to at most twice that.
    let can_continue = !members.is_empty() && i64::from(round) <= 2 * rules.max_rounds.get();
    let Some(opponent) = combatants::get_combatant(actors, catalog, monster).filter(|_| can_continue) else {
        return reset_monster(world, monster);
    };

    let party = combatants::collect_party(actors, catalog, &members);
    let mut fight = Fight { party, monster: opponent, rules, roll_mode: RollMode::Random(rng) };
    let mut attacks = Vec::new();
    fight.run_round(round, |attack| attacks.push(attack));
    for (member, combatant) in members.iter().zip(&fight.party) {
        actors.healths[member.index] = combatant.health;
    }
    actors.healths[monster] = fight.monster.health;
    let is_won = fight.is_won();
    let is_over = fight.is_over();
    let next_round_tick = *now + rules.round_time.0;
    drop(fight);
    for attack in attacks {
        apply_attack_effects(world, context.treasury, monster, members[attack.member_index], attack);
    }

    let (fainted, survivors): (Vec<_>, Vec<_>) =
        members.into_iter().partition(|member| world.actors.healths[member.index].hp == 0);
    for member in fainted {
        knock_out_member(world, member, monster);
    }
    if is_won {
        resolve_victory(context, monster, &survivors);
    } else if is_over {
        reset_monster(world, monster);
    } else {
        world.actors.monsters[monster].next_round += 1;
        world.set_wake_tick(monster, Some(next_round_tick));
    }
}

/// Applies any theft and publishes `attack`. Its damage has already been applied.
fn apply_attack_effects(
    world: &mut World,
    treasury: &mut Treasury,
    monster: ActorIndex,
    member: ActorId,
    attack: Attack,
) {
    let Attack { by_monster, damage, .. } = attack;
    let World { actors, catalog, .. } = world;
    let max_theft =
        actors.get_class_def(monster, catalog).fighter.as_ref().map_or(Gold(0), |def| def.steals.to_gold());
    let stolen =
        if by_monster && damage > 0 { max_theft.min(actors.get_money(member.index)) } else { Gold(0) };
    if stolen > Gold(0) {
        actors.purses[member.index] -= stolen;
        actors.add_money(monster, stolen);
        treasury.transfer(Transfer::Theft, stolen);
    }
    let position = world.get_location(if by_monster { member.index } else { monster }).area().min;
    world.outbox.publish(Event::Struck { actor: member, by_monster, position, damage, stolen });
}

fn knock_out_member(world: &mut World, member: ActorId, monster: ActorIndex) {
    let position = world.get_location(member.index).area().min;
    let prototype = get_monster_prototype(&world.actors, monster);
    transitions::start_waiting(world, member.index, position, WaitReason::Fainted);
    world.actors.routines[member.index].force_return_home();
    world.set_wake_tick(member.index, Some(world.now + world.catalog.rules.battle.faint_time.0));
    world.add_thought(member.index, Thought::Fainted(prototype));
    world.outbox.publish(Event::Fainted { actor: member, position });
}

/// Ends the fight and restores the monster's HP, so that successive lone hunters can't defeat it.
fn reset_monster(world: &mut World, monster: ActorIndex) {
    monsters::disband_party(world, monster);
    world.actors.monsters[monster].next_round = 0;
    if let Some(health) = world.actors.healths.get_mut(monster) {
        health.hp = health.max_hp;
    }
    world.set_wake_tick(monster, Some(world.now + world.catalog.rules.battle.round_time.0));
}

/// Disbands the party of `monster`, which timed out waiting for more members.
pub fn handle_party_timeout(world: &mut World, monster: ActorIndex) {
    let prototype = get_monster_prototype(&world.actors, monster);
    for member in world.actors.monsters[monster].party.clone() {
        world.add_thought(member.index, Thought::PartyTimedOut(prototype));
    }
    monsters::disband_party(world, monster);
}

/// Removes `monster`, and divides its loot and bounty among `winners`. The first gets the remainder.
fn resolve_victory(context: &mut CombatContext, monster: ActorIndex, winners: &[ActorId]) {
    let CombatContext { world, dens, treasury, statistics, .. } = context;
    let position = world.get_location(monster).area().min;
    let prototype = get_monster_prototype(&world.actors, monster);
    let fighter_def = world.actors.get_class_def(monster, &world.catalog).fighter.as_ref();
    let xp = fighter_def.map_or(0, |def| def.xp.get() as u64);
    if let Some(def) = fighter_def {
        world.stock.add_goods(&def.drops, &world.catalog);
    }
    let loot = world.actors.get_money(monster);
    let bounty = world.actors.monsters[monster].bounty.take().map_or(Gold(0), |(gold, _)| gold);
    let MonsterState { den, role, .. } = *world.actors.monsters[monster];
    treasury.transfer(Transfer::Loot, loot);
    treasury.transfer(Transfer::BountyPaid, bounty);
    for count in
        [&mut dens.defeated_monster_count, statistics.defeated_monster_counts.entry(prototype).or_default()]
    {
        *count = count.saturating_add(1);
    }
    world.outbox.publish(Event::MonsterBeaten { prototype, role, position, loot, bounty });

    let reward = (loot + bounty).0;
    let winner_count = winners.len() as i64;
    for (index, &actor) in winners.iter().enumerate() {
        let share = Gold(reward / winner_count + if index == 0 { reward % winner_count } else { 0 });
        world.actors.add_money(actor.index, share);
        world.outbox.publish(Event::Looted { actor, share });
        gain_experience(&mut world.actors, &world.catalog, &mut world.outbox, actor, xp);
    }
    monsters::remove_monster(world, dens, treasury, monster);
    if role == MonsterRole::Keeper {
        den_update::clear_den(context, den);
    } else {
        den_update::record_loss(&mut dens[den]);
    }
}

/// Adds `xp` to `actor`. It gains at most one level per fight, and keeps the excess.
fn gain_experience(actors: &mut Actors, catalog: &Catalog, outbox: &mut Outbox, actor: ActorId, xp: u64) {
    let growth = actors.get_class_def(actor.index, catalog).fighter.as_ref().map(|def| &def.per_level);
    let fighter = &mut actors.fighters[actor.index];
    fighter.xp = fighter.xp.saturating_add(xp);
    let Some(excess_xp) = fighter.xp.checked_sub(fighter.get_xp_for_next_level(&catalog.rules.battle)) else {
        return;
    };
    let Some(growth) = growth else { return };
    fighter.xp = excess_xp;
    fighter.levels_gained = fighter.levels_gained.saturating_add(1);
    outbox.publish(Event::LevelGained { actor, level: fighter.level() });

    let health = &mut actors.healths[actor.index];
    health.max_hp = health.max_hp.saturating_add(growth.max_hp.get() as u32);
    health.heal(growth.max_hp.get() as u32);
    let max_stat = catalog.rules.max_stat.get() as u32;
    let abilities = &mut actors.abilities[actor.index];
    abilities.train(Ability::Str, growth.str.get() as u32, max_stat);
    abilities.train(Ability::Spd, growth.spd.get() as u32, max_stat);
}
