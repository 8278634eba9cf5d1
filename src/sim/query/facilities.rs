//! Queries about the map, its facilities and construction commands.

use crate::content::{FacilityTypeId, Gold};
use crate::grid::{Pos, Rect};
use crate::sim::command_handlers;
use crate::sim::commands::{Command, CommandError};
use crate::sim::construction::{self, CommandPreview};
use crate::sim::ids::FacilityId;
use crate::sim::map::TileMap;
use crate::sim::town::Town;

impl Town {
    /// Returns the tile map: the terrain and the facilities.
    pub fn tiles(&self) -> &TileMap {
        &self.world.map.tiles
    }

    /// Returns the sum of the facilities' fame.
    pub fn fame(&self) -> i64 {
        self.world.map.venues.total_fame()
    }

    /// Returns the number of characters who are inside the venue `facility` or walking to it.
    pub fn get_reservation_count(&self, facility: FacilityId) -> u32 {
        self.world.map.venues.get_reservation_count(facility)
    }

    /// Returns the command that `Command::Undo` would revert, or `None` if the undo history is empty. The
    /// undo may still be rejected.
    pub fn last_undoable_command(&self) -> Option<&Command> {
        self.undo_history.entries.back().map(|entry| &entry.command)
    }

    /// Returns the `envir` that reaches the facility `home`.
    pub fn get_envir(&self, home: FacilityId) -> i64 {
        self.tiles().get_envir(home, self.catalog())
    }

    /// Returns what `command` would change, or why it would be rejected.
    pub fn preview_command(&self, command: &Command) -> CommandPreview {
        match command_handlers::plan_command(self, command) {
            Ok(plan) => CommandPreview {
                error: self.treasury.check_funds(plan.cost).err(),
                ..CommandPreview::from_plan(&plan, self.tiles(), self.catalog(), self.get_unlocks())
            },
            Err(error) => CommandPreview { error: Some(error), ..CommandPreview::default() },
        }
    }

    /// Returns the cost of one more facility of `prototype`.
    ///
    /// # Errors
    /// Fails if `prototype` isn't buildable, or is locked.
    pub fn get_build_cost(&self, prototype: FacilityTypeId) -> Result<Gold, CommandError> {
        construction::get_build_cost(self.tiles(), self.catalog(), self.get_unlocks(), prototype)
    }

    /// Iterates over the facilities whose size differs from the config's, with the footprint each should
    /// have.
    pub fn find_pending_resizes(&self) -> impl Iterator<Item = (FacilityId, Rect)> {
        construction::find_pending_resizes(self.tiles(), self.catalog())
    }

    /// Returns the square plot of land that contains `position`.
    pub fn get_plot(&self, position: Pos) -> Rect {
        construction::get_plot(self.tiles(), self.catalog(), position)
    }

    /// Returns the number of tiles that the town has bought.
    pub fn purchased_tile_count(&self) -> u32 {
        construction::count_purchased_tiles(self.tiles(), &self.statistics)
    }

    /// Returns the price of each tile in the next plot.
    pub fn tile_price(&self) -> Gold {
        construction::get_tile_price(self.tiles(), self.catalog(), &self.statistics)
    }
}
