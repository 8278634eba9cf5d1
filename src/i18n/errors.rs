//! Localized messages for rejected commands.

use super::facilities::get_default_facility_name;
use super::goods::get_good_name;
use super::time::get_period_name;
use crate::content::Catalog;
use crate::sim::{CommandError, PlacementError, TileMap, Town};
use crate::tr;

/// Formats why a facility cannot be placed.
pub fn format_placement_error(error: PlacementError, tile_map: &TileMap, catalog: &Catalog) -> String {
    match error {
        PlacementError::OffMap => tr!("refused-off-map"),
        PlacementError::Terrain(terrain) => tr!("refused-terrain", terrain = <&str>::from(terrain)),
        PlacementError::Occupied(occupant_id) => {
            tr!("refused-occupied", name = get_default_facility_name(tile_map, catalog, occupant_id))
        }
        PlacementError::Gate => tr!("refused-gate"),
    }
}

/// Formats why a command was rejected.
pub fn format_command_error(error: CommandError, town: &Town) -> String {
    match error {
        CommandError::Placement(cause) => format_placement_error(cause, town.tiles(), town.catalog()),
        CommandError::InsufficientFunds { shortfall } => tr!("refused-cannot-afford", short = shortfall.0),
        CommandError::Unavailable => tr!("refused-not-offered"),
        CommandError::Locked { required_rank: rank } => tr!("refused-locked", stars = rank),
        CommandError::MaxLevel => tr!("refused-top-level"),
        CommandError::InsufficientVisits { missing_count: remaining } => {
            tr!("refused-needs-visits", more = remaining)
        }
        CommandError::NotForSale => tr!("refused-not-for-sale"),
        CommandError::FestivalActive => tr!("refused-festival-is-on"),
        CommandError::AlreadyHeldThisYear => tr!("refused-held-this-year"),
        CommandError::OutOfSeason(season) => {
            tr!("refused-out-of-season", season = get_period_name(season.into()))
        }
        CommandError::NoTarget => tr!("refused-nothing-there"),
        CommandError::InsufficientGoods { good, shortfall } => {
            tr!("refused-goods", good = get_good_name(town.catalog(), good), amount = shortfall)
        }
        CommandError::IncidentNotPending => tr!("refused-not-pending"),
        CommandError::NoRoad => tr!("refused-no-road"),
        CommandError::NoChange => tr!("refused-already-there"),
        CommandError::NotFound => tr!("refused-gone"),
        CommandError::BountyAlreadyPosted => tr!("refused-already-posted"),
        CommandError::KeeperUnavailable => tr!("refused-den-quiet"),
        CommandError::IncompatibleGear => tr!("refused-cannot-use"),
        CommandError::NothingToUndo => tr!("refused-nothing-to-undo"),
        CommandError::UndoExpired { .. } => tr!("refused-too-late"),
        CommandError::UndoBlockedByRevenue { facility, .. } => {
            tr!(
                "refused-has-earned",
                name = get_default_facility_name(town.tiles(), town.catalog(), facility)
            )
        }
    }
}
