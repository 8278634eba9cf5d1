//! The commands, which are the only way to change a town from outside.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::{Catalog, FacilityTypeId, FestivalId, GearId, IncidentId};
use crate::grid::{Pos, Rect};
use crate::sim::ids::{ActorId, FacilityId, Subject};
use crate::sim::time::Tick;

/// The maximum length of a custom name, in Unicode scalar values. A longer name is truncated.
pub const MAX_NAME_LENGTH: usize = 60;

/// A change that the player, a script or a config reload requests.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Builds a facility of `prototype` with the anchor `position`.
    Build {
        /// The index of the definition in `Catalog::facilities`.
        prototype: FacilityTypeId,
        /// The footprint's tile with the smallest x and y.
        position: Pos,
        /// Whether the footprint's x and y sizes are swapped.
        is_rotated: bool,
    },
    /// Moves the facility that covers `from` to the anchor `to`, and rotates it if `should_rotate`.
    Move {
        /// Any tile of the current footprint.
        from: Pos,
        /// The new footprint's tile with the smallest x and y.
        to: Pos,
        /// Whether to toggle the current rotation.
        should_rotate: bool,
    },
    /// Rotates the facility that covers a tile about its anchor.
    Rotate(Pos),
    /// Exchanges the anchors of the facilities that cover two tiles.
    Swap(Pos, Pos),
    /// Buys the next level for the facility that covers a tile.
    Upgrade(Pos),
    /// Demolishes every facility that overlaps the area.
    Demolish(Rect),
    /// Builds a road, or over water a bridge, on each tile that allows one.
    BuildRoad(Vec<Pos>),
    /// Removes the road or bridge from each tile that has one.
    RemoveRoad(Vec<Pos>),
    /// Buys the tiles for sale in the plot that contains a tile.
    BuyLand(Pos),
    /// Reverts the latest construction command.
    Undo,
    /// Runs a management command.
    Manage(ManagementCommand),
    /// Answers the pending `incident`.
    Choose {
        /// The index of the definition in `Catalog::incidents`.
        incident: IncidentId,
        /// The id of one of its choices.
        choice: String,
    },
    /// Sets the custom name of an actor or a facility. A blank name restores the default.
    Rename(Subject, String),
    /// Applies a new config atomically.
    Reconfigure(Arc<Catalog>),
    /// Restarts the random number generator from a seed.
    Reseed(u64),
}

impl Command {
    /// Returns whether the command edits the map. Only such commands are recorded in the undo history.
    pub fn is_construction(&self) -> bool {
        !matches!(
            self,
            Self::Manage(_) | Self::Choose { .. } | Self::Rename(..) | Self::Reconfigure(_) | Self::Reseed(_)
        )
    }
}

/// A command that doesn't edit the map, and can't be undone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ManagementCommand {
    /// Pays for a festival and starts it.
    StartFestival(FestivalId),
    /// Sets the number of completed tutorial lessons.
    SetTutorialProgress(usize),
    /// Posts a bounty on a monster.
    PostBounty(ActorId),
    /// Spawns the keeper of the den that covers a tile, and posts a bounty on it.
    PostDenBounty(Pos),
    /// Gives a character the configured gift of gold.
    GiveGift(ActorId),
    /// Lends `treasure` from the town's inventory to the fighter `actor`.
    EquipTreasure {
        /// The gear to lend, which must be in the town's inventory.
        treasure: GearId,
        /// The borrower, whose class must be able to equip `treasure`.
        actor: ActorId,
    },
    /// Moves `treasure` from the town's inventory to `shop`, which then sells copies of it.
    StockTreasure {
        /// The gear to stock, which must be in the town's inventory.
        treasure: GearId,
        /// A facility that sells gear.
        shop: FacilityId,
    },
}

/// A command that a scenario schedules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScriptStep {
    /// The tick at whose start `command` is applied.
    pub tick: Tick,
    /// The change to apply. A rejection publishes `Event::ScriptStepRefused`.
    pub command: Command,
}
