//! Den behaviour: spawning monsters, accumulating threat, starting raids and being cleared.

use super::context::CombatContext;
use super::dens::{Den, DenState, Dens};
use super::{bounties, monsters};
use crate::content::{Catalog, MonsterId, Ticks};
use crate::sim::actors::MonsterRole;
use crate::sim::economy::Treasury;
use crate::sim::events::Event;
use crate::sim::ids::{ActorId, DenId};
use crate::sim::world::World;

/// Runs one action for each den whose wake tick has been reached.
pub fn update_due_dens(world: &mut World, dens: &mut Dens, treasury: &mut Treasury) {
    while let Some(id) = dens.find_due(world.now) {
        bounties::expire_bounties(world, dens, treasury, id);
        let (state, delay) = run_den_action(world, dens, id);
        dens.set_state(id, state, world.now + delay);
    }
}

/// Returns the den's next state, and the delay until its next action.
fn run_den_action(world: &mut World, dens: &mut Dens, id: DenId) -> (DenState, Ticks) {
    let catalog = world.catalog.clone();
    let den = &dens[id];
    let def = &catalog.dens[den.prototype].def;
    let count_by_role = |is_match: fn(MonsterRole) -> bool| {
        den.monsters.iter().filter(|monster| is_match(world.actors.monsters[monster.index].role)).count()
    };
    let ordinary_count = count_by_role(|role| role == MonsterRole::Ordinary);
    let boss_count = count_by_role(|role| role == MonsterRole::Boss);
    let raider_count = count_by_role(|role| matches!(role, MonsterRole::Raider { .. }));
    let threat = i64::from(den.threat);
    let raid_threshold = def.raids_at.get();
    let is_boss_due = i64::from(den.loss_count) >= def.boss_after.get() && boss_count == 0;

    // Kills after the warning lower `threat`, and can still cancel the raid.
    if den.state == DenState::RaidPending
        && 100 * threat >= catalog.rules.raids.called_off_below.get() * raid_threshold
    {
        start_raid(world, dens, id);
    } else if is_boss_due && let Some(boss) = def.boss.as_ref().and_then(|key| catalog.monsters.find(key)) {
        dens[id].loss_count = 0;
        monsters::spawn_monster(world, dens, id, boss, MonsterRole::Boss);
    } else if (ordinary_count as i64) < def.capacity.get() {
        spawn_random_monster(world, dens, id, MonsterRole::Ordinary);
    } else if threat + 1 >= raid_threshold && raider_count == 0 {
        dens[id].threat = raid_threshold as u32;
        world.outbox.publish(Event::RaidWarned { den: id });
        return (DenState::RaidPending, catalog.rules.raids.warning_time.0);
    } else {
        dens[id].threat = (threat + 1).min(raid_threshold) as u32;
    }
    (DenState::Active, def.spawn_time.0)
}

fn spawn_random_monster(world: &mut World, dens: &mut Dens, id: DenId, role: MonsterRole) -> Option<ActorId> {
    let keys = &world.catalog.dens[dens[id].prototype].def.monsters;
    let prototype =
        world.catalog.monsters.find(keys.get(world.rng.gen_below(keys.len() as u64) as usize)?)?;
    monsters::spawn_monster(world, dens, id, prototype, role)
}

/// Spawns the raiders, whose number grows with the town's fame.
fn start_raid(world: &mut World, dens: &mut Dens, id: DenId) {
    let rules = &world.catalog.rules.raids;
    let raider_count = (rules.raiders.get() + world.map.venues.total_fame() / rules.fame_per_raider.get())
        .min(rules.max_raiders.get());
    let role = MonsterRole::Raider {
        targets_left: rules.targets.get() as u32,
        target_tile: Some(dens[id].footprint.min),
    };
    dens[id].threat = 0;
    world.outbox.publish(Event::RaidBegan { den: id, raider_count: raider_count as u32 });
    for ordinal in 1..=raider_count as u64 {
        if let Some(raider) = spawn_random_monster(world, dens, id, role) {
            // Staggered departures keep the raiders from overlapping.
            let delay = Ticks(ordinal * world.catalog.rules.battle.round_time.0.0);
            world.set_wake_tick(raider.index, Some(world.now + delay));
        }
    }
}

/// Spawns an ordinary monster of `prototype` at a random den. Does nothing in a town without dens.
pub fn spawn_at_any_den(world: &mut World, dens: &mut Dens, prototype: MonsterId) {
    let index = world.rng.gen_below(dens.as_slice().len() as u64) as usize;
    let den_id = dens.iter().nth(index).map(|(id, _)| id);
    if let Some(id) = den_id {
        monsters::spawn_monster(world, dens, id, prototype, MonsterRole::Ordinary);
    }
}

/// Adds `change` to the threat of every den, keeping it between 0 and the den's `raids_at`.
pub fn adjust_threat(dens: &mut Dens, change: i64, catalog: &Catalog) {
    for id in dens.iter().map(|(id, _)| id).collect::<Vec<_>>() {
        let den = &mut dens[id];
        den.threat =
            (i64::from(den.threat) + change).clamp(0, catalog.dens[den.prototype].def.raids_at.get()) as u32;
    }
}

/// Lowers the threat of `den` and advances it towards its boss, after one of its monsters was defeated.
pub fn record_loss(den: &mut Den) {
    den.threat = den.threat.saturating_sub(1);
    den.loss_count = den.loss_count.saturating_add(1);
}

/// Removes the den's monsters, awards its treasure and makes it dormant, after its keeper was defeated.
pub fn clear_den(context: &mut CombatContext, id: DenId) {
    let CombatContext { world, dens, treasury, treasures, .. } = context;
    for monster in dens[id].monsters.clone() {
        monsters::remove_monster(world, dens, treasury, monster.index);
    }
    let den = &mut dens[id];
    let treasure = den.get_next_treasure(&world.catalog);
    den.threat = 0;
    den.clear_count = den.clear_count.saturating_add(1);
    if let Some(treasure) = treasure {
        treasures.inventory.push(treasure);
    }
    world.outbox.publish(Event::DenCleared { den: id, treasure });
    let sleep_time = world.catalog.dens[den.prototype].def.sleep_time.0;
    dens.set_state(id, DenState::Dormant, world.now + sleep_time);
}
