//! Validates a command and computes its plan, for both its preview and its execution.

use super::management;
use crate::sim::commands::{Command, CommandError};
use crate::sim::construction::{self, CommandPlan};
use crate::sim::incidents;
use crate::sim::town::Town;

/// Returns the edits and cost of `command`. Funds are checked separately, so that a preview can show a
/// command that the town can't afford.
///
/// # Errors
/// Returns the reason for which `command` is invalid.
pub fn plan_command(town: &Town, command: &Command) -> Result<CommandPlan, CommandError> {
    let tiles = &town.world.map.tiles;
    let catalog = &*town.world.catalog;
    match *command {
        Command::Build { prototype, position, is_rotated } => {
            construction::plan_build(tiles, catalog, town.get_unlocks(), prototype, position, is_rotated)
        }
        Command::Move { from, to, should_rotate } => {
            construction::plan_move(tiles, catalog, from, Some(to), should_rotate)
        }
        Command::Rotate(position) => construction::plan_move(tiles, catalog, position, None, true),
        Command::Swap(first, second) => construction::plan_swap(tiles, catalog, first, second),
        Command::Upgrade(position) => construction::plan_upgrade(tiles, catalog, position),
        Command::Demolish(area) => construction::plan_demolish(tiles, catalog, area),
        Command::BuildRoad(ref positions) => construction::plan_build_road(tiles, catalog, positions),
        Command::RemoveRoad(ref positions) => construction::plan_remove_road(tiles, positions),
        Command::BuyLand(position) => {
            let tile_price = construction::get_tile_price(tiles, catalog, &town.statistics);
            construction::plan_buy_land(tiles, catalog, position, tile_price)
        }
        Command::Undo => town.undo_history.plan_undo(tiles),
        Command::Manage(command) => {
            Ok(CommandPlan::from_edits(Vec::new(), management::get_cost(town, command)?))
        }
        Command::Choose { incident, ref choice } => {
            let cost = incidents::get_choice_cost(&town.incidents, &town.world, incident, choice)?;
            Ok(CommandPlan::from_edits(Vec::new(), cost))
        }
        Command::Rename(subject, _) => {
            town.contains(subject).then(CommandPlan::default).ok_or(CommandError::NotFound)
        }
        Command::Reconfigure(_) | Command::Reseed(_) => Ok(CommandPlan::default()),
    }
}
