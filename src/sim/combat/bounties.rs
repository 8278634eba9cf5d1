//! Posting and refunding bounties. The gold is held in escrow on the monster until it is paid or refunded.

use super::dens::{DenState, Dens};
use super::monsters;
use crate::content::{Catalog, ClassDef, Gold, MonsterId};
use crate::grid::Pos;
use crate::sim::actors::{Actors, MonsterRole};
use crate::sim::commands::CommandError;
use crate::sim::economy::{Transfer, Treasury};
use crate::sim::events::Event;
use crate::sim::ids::{ActorId, DenId};
use crate::sim::world::World;

/// Returns the cost of a bounty on `monster`.
///
/// # Errors
/// Fails if `monster` no longer exists, or already has a bounty.
pub fn get_bounty_cost(actors: &Actors, catalog: &Catalog, monster: ActorId) -> Result<Gold, CommandError> {
    if actors.get_monster(monster).ok_or(CommandError::NotFound)?.bounty.is_some() {
        return Err(CommandError::BountyAlreadyPosted);
    }
    Ok(get_configured_bounty(actors.get_class_def(monster.index, catalog)))
}

/// Returns the cost of a bounty on the den that covers `tile`.
///
/// # Errors
/// Fails if there is no den, if its keeper is already spawned, or if it is dormant or has no keeper.
pub fn get_den_bounty_cost(
    actors: &Actors,
    catalog: &Catalog,
    dens: &Dens,
    tile: Pos,
) -> Result<Gold, CommandError> {
    let (_, keeper) = find_den_keeper(actors, catalog, dens, tile)?;
    Ok(get_configured_bounty(&catalog.monsters[keeper].def.0))
}

/// Moves `gold` into escrow as a bounty on `monster`. The caller checks funds.
pub fn post_bounty(world: &mut World, treasury: &mut Treasury, monster: ActorId, gold: Gold) {
    let expiry_tick = world.now + world.catalog.rules.battle.bounty_time.0;
    treasury.transfer(Transfer::BountyPosted, gold);
    world.actors.monsters[monster.index].bounty = Some((gold, expiry_tick));
    world
        .outbox
        .publish(Event::BountyPosted { gold, position: world.get_location(monster.index).area().min });
}

/// Spawns the keeper of the den that covers `tile`, and posts a bounty of `gold` on it.
///
/// # Errors
/// Fails as `get_den_bounty_cost` does, or if the town already has `MAX_ACTORS`.
pub fn post_den_bounty(
    world: &mut World,
    dens: &mut Dens,
    treasury: &mut Treasury,
    tile: Pos,
    gold: Gold,
) -> Result<(), CommandError> {
    let (den, prototype) = find_den_keeper(&world.actors, &world.catalog, dens, tile)?;
    let keeper = monsters::spawn_monster(world, dens, den, prototype, MonsterRole::Keeper)
        .ok_or(CommandError::KeeperUnavailable)?;
    post_bounty(world, treasury, keeper, gold);
    Ok(())
}

/// Refunds each expired bounty on a monster of `den` that isn't in a fight. An expired keeper is removed.
pub fn expire_bounties(world: &mut World, dens: &mut Dens, treasury: &mut Treasury, den: DenId) {
    for id in dens[den].monsters.clone() {
        let monster = &world.actors.monsters[id.index];
        if monster.next_round == 0 && monster.bounty.is_some_and(|(_, expiry_tick)| expiry_tick <= world.now)
        {
            match monster.role {
                MonsterRole::Keeper => monsters::remove_monster(world, dens, treasury, id.index),
                _ => monsters::refund_bounty(world, treasury, id.index),
            }
        }
    }
}

fn get_configured_bounty(class_def: &ClassDef) -> Gold {
    class_def.fighter.as_ref().map_or(Gold(0), |fighter| fighter.bounty.to_gold())
}

fn find_den_keeper(
    actors: &Actors,
    catalog: &Catalog,
    dens: &Dens,
    tile: Pos,
) -> Result<(DenId, MonsterId), CommandError> {
    let (id, den) =
        dens.iter().find(|(_, den)| den.footprint.contains(tile)).ok_or(CommandError::NoTarget)?;
    if den.monsters.iter().any(|monster| actors.monsters[monster.index].role == MonsterRole::Keeper) {
        return Err(CommandError::BountyAlreadyPosted);
    }
    Ok((
        id,
        den.get_keeper(catalog)
            .filter(|_| den.state != DenState::Dormant)
            .ok_or(CommandError::KeeperUnavailable)?,
    ))
}
