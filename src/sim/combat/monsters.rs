//! Spawning and removing monsters.

use super::dens::{Den, Dens};
use crate::content::MonsterId;
use crate::grid::{Pos, Rect};
use crate::sim::actors::{Activity, ActorPrototype, MAX_ACTORS, MonsterRole, MonsterState, WaitReason};
use crate::sim::economy::{Transfer, Treasury};
use crate::sim::events::Event;
use crate::sim::ids::{ActorId, ActorIndex, DenId};
use crate::sim::map::Terrain;
use crate::sim::world::{World, transitions};

/// Spawns a monster of `prototype` for `den`. Returns `None` if the town already has `MAX_ACTORS`.
pub fn spawn_monster(
    world: &mut World,
    dens: &mut Dens,
    den: DenId,
    prototype: MonsterId,
    role: MonsterRole,
) -> Option<ActorId> {
    let position = choose_spawn_tile(world, &dens[den], role);
    if world.actors.count() >= MAX_ACTORS {
        return None;
    }
    let actor_index = world.spawn_actor(
        ActorPrototype::Monster(prototype),
        Activity::Waiting { position, reason: WaitReason::Idle },
    );
    let monster = world.actors.get_id(actor_index);
    world.actors.monsters.set(
        actor_index,
        Some(Box::new(MonsterState { den, role, party: Vec::new(), next_round: 0, bounty: None })),
    );
    dens[den].monsters.push(monster);
    world.spatial_index.set_tiles(actor_index, [position]);
    world.outbox.publish(Event::MonsterAppeared { monster, prototype, role, position });
    Some(monster)
}

/// Keepers and raiders spawn at the den's entrance. Other monsters spawn, if possible, on a random wilds tile
/// that is neither adjacent to another monster nor hidden behind a den on screen.
fn choose_spawn_tile(world: &mut World, den: &Den, role: MonsterRole) -> Pos {
    let tiles = &world.map.tiles;
    let entrance =
        den.footprint.adjacent_tiles().find(|&tile| tiles.is_walkable(tile)).unwrap_or(den.footprint.min);
    if !matches!(role, MonsterRole::Ordinary | MonsterRole::Boss) {
        return entrance;
    }
    let occupied: Vec<_> =
        den.monsters.iter().map(|monster| world.get_location(monster.index).area()).collect();
    let has_terrain = |tile, terrain| tiles.terrain().get(tile) == Some(&terrain);
    let is_free = |tile| tile != entrance && occupied.iter().all(|area| area.distance_to_tile(tile) > 1);
    let is_hidden =
        |tile| Rect::new(tile, [3, 3]).tiles().any(|in_front| has_terrain(in_front, Terrain::Lair));
    let candidates: Vec<_> = den
        .footprint
        .expand_by(world.catalog.rules.battle.roam.get() as i16)
        .tiles()
        .filter(|&tile| has_terrain(tile, Terrain::Wilds) && is_free(tile) && !is_hidden(tile))
        .collect();
    candidates.get(world.rng.gen_below(candidates.len() as u64) as usize).copied().unwrap_or(entrance)
}

/// Interrupts every character who fights `monster` or walks to it. They decide again in this tick.
pub fn disband_party(world: &mut World, monster: ActorIndex) {
    for member in world.actors.monsters[monster].party.clone() {
        transitions::interrupt_activity(world, member.index, world.get_location(member.index).area().min);
    }
}

/// Returns the bounty on `monster`, if any, from escrow to the town.
pub fn refund_bounty(world: &mut World, treasury: &mut Treasury, monster: ActorIndex) {
    if let Some((refund, _)) = world.actors.monsters[monster].bounty.take() {
        treasury.transfer(Transfer::BountyRefunded, refund);
        world.outbox.publish(Event::BountyLapsed { refund });
    }
}

/// Despawns `monster`, after disbanding its party and refunding any unpaid bounty.
pub fn remove_monster(world: &mut World, dens: &mut Dens, treasury: &mut Treasury, monster: ActorIndex) {
    disband_party(world, monster);
    refund_bounty(world, treasury, monster);
    dens[world.actors.monsters[monster].den].monsters.retain(|id| id.index != monster);
    world.spatial_index.set_tiles(monster, []);
    world.actors.despawn(monster);
}
