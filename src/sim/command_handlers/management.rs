//! Handles the commands that influence characters: festivals, bounties, gifts and treasures. None can be
//! undone.

use crate::content::Gold;
use crate::sim::actors::ActorPrototype;
use crate::sim::commands::{CommandError, ManagementCommand};
use crate::sim::ids::ActorId;
use crate::sim::town::{Sampling, Town};
use crate::sim::world::World;
use crate::sim::{combat, equipment, festivals, population};

/// Returns the cost of `command`.
///
/// # Errors
/// Returns the reason for which `command` is invalid.
pub fn get_cost(town: &Town, command: ManagementCommand) -> Result<Gold, CommandError> {
    let World { actors, catalog, map, .. } = &town.world;
    let get_class =
        |actor: ActorId| match actors.contains(actor).then(|| actors.identities[actor.index].prototype) {
            Some(ActorPrototype::Class(class)) => Ok(class),
            _ => Err(CommandError::NotFound),
        };
    let iter_stock = |shop| equipment::iter_shop_stock(shop, &map.tiles, &town.treasures, catalog);
    match command {
        ManagementCommand::StartFestival(id) => {
            festivals::get_festival_cost(id, town.date(), &town.statistics, catalog, town.get_unlocks())
        }
        ManagementCommand::SetTutorialProgress(_) => Ok(Gold(0)),
        ManagementCommand::PostBounty(monster) => combat::get_bounty_cost(actors, catalog, monster),
        ManagementCommand::PostDenBounty(tile) => {
            combat::get_den_bounty_cost(actors, catalog, &town.dens, tile)
        }
        ManagementCommand::GiveGift(actor) => get_class(actor).map(|_| catalog.rules.people.gift.to_gold()),
        ManagementCommand::EquipTreasure { treasure, .. }
        | ManagementCommand::StockTreasure { treasure, .. }
            if !town.treasures.inventory.contains(&treasure) =>
        {
            Err(CommandError::NotFound)
        }
        ManagementCommand::EquipTreasure { treasure, actor } => {
            let can_equip = equipment::can_equip(get_class(actor)?, treasure, catalog)
                && actors.fighters.get(actor.index).is_some();
            can_equip.then_some(Gold(0)).ok_or(CommandError::IncompatibleGear)
        }
        ManagementCommand::StockTreasure { treasure, shop }
            if iter_stock(shop).any(|gear| gear == treasure) =>
        {
            Err(CommandError::NoChange)
        }
        ManagementCommand::StockTreasure { shop, .. } => {
            iter_stock(shop).next().map(|_| Gold(0)).ok_or(CommandError::IncompatibleGear)
        }
    }
}

/// Executes `command`. `cost` is the result of `get_cost`, and the treasury covers it.
///
/// # Errors
/// Fails if a den's keeper can't be spawned.
pub fn execute_command(town: &mut Town, command: ManagementCommand, cost: Gold) -> Result<(), CommandError> {
    let year = town.calendar_time().year();
    let Town { world, treasury, treasures, statistics, dens, campaign, .. } = town;
    match command {
        ManagementCommand::StartFestival(id) => {
            festivals::start_festival(
                id,
                world.now,
                year,
                statistics,
                treasury,
                &world.catalog,
                &mut world.outbox,
            );
            town.update_modifier_context(Sampling::MissingOnly);
        }
        ManagementCommand::SetTutorialProgress(completed_count) => {
            if let Some(campaign) = campaign {
                campaign.completed_lesson_count = completed_count;
            }
        }
        ManagementCommand::PostBounty(monster) => combat::post_bounty(world, treasury, monster, cost),
        ManagementCommand::PostDenBounty(tile) => combat::post_den_bounty(world, dens, treasury, tile, cost)?,
        ManagementCommand::GiveGift(actor) => population::give_gift(world, treasury, actor, cost),
        ManagementCommand::EquipTreasure { treasure, actor } => {
            equipment::lend_treasure(world, treasures, actor, treasure)
        }
        ManagementCommand::StockTreasure { treasure, shop } => {
            equipment::stock_treasure(treasures, shop, treasure)
        }
    }
    Ok(())
}
