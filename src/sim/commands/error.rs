//! The reasons for which a command is rejected.

use crate::content::{Gold, GoodId, Season};
use crate::sim::ids::FacilityId;
use crate::sim::map::PlacementError;
use crate::sim::time::Tick;

/// The reason for which a command is rejected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandError {
    /// The facility or road can't be placed on the target tiles.
    Placement(PlacementError),
    /// The cost exceeds the town's gold by `shortfall`.
    InsufficientFunds {
        /// The additional gold that the command requires. It is positive.
        shortfall: Gold,
    },
    /// The stock lacks `shortfall` units of `good`.
    InsufficientGoods {
        /// The first good of which there is too little.
        good: GoodId,
        /// The additional units that the command requires. It is positive.
        shortfall: i64,
    },
    /// The incident hasn't started, or is already resolved.
    IncidentNotPending,
    /// The prototype is disabled, or was removed from the config.
    Unavailable,
    /// The town's rank is below `required_rank`, in stars.
    Locked {
        /// The lowest rank that unlocks the prototype, in stars.
        required_rank: u8,
    },
    /// The facility has no further level.
    MaxLevel,
    /// The facility's next level requires `missing_count` more visits.
    InsufficientVisits {
        /// The required number of visits minus the number so far.
        missing_count: u64,
    },
    /// The plot has no tile for sale.
    NotForSale,
    /// Another festival is active.
    FestivalActive,
    /// The festival was already held in the current year.
    AlreadyHeldThisYear,
    /// The festival can be held only in the given season.
    OutOfSeason(Season),
    /// The target tiles hold no facility or den.
    NoTarget,
    /// The target tiles hold no road or bridge.
    NoRoad,
    /// The town is already in the requested state.
    NoChange,
    /// The actor, facility or treasure no longer exists.
    NotFound,
    /// The monster or den already has a bounty.
    BountyAlreadyPosted,
    /// The den is dormant or has no keeper, or the town already has `MAX_ACTORS`.
    KeeperUnavailable,
    /// The actor can't equip the treasure, or the facility sells no gear.
    IncompatibleGear,
    /// The undo history is empty.
    NothingToUndo,
    /// The latest command has expired from the undo history.
    UndoExpired {
        /// The tick at which the command was applied, for `Journal::find_point_before_command`.
        command_tick: Tick,
    },
    /// `facility` has earned revenue that the latest command affected.
    UndoBlockedByRevenue {
        /// The tick at which the command was applied, for `Journal::find_point_before_command`.
        command_tick: Tick,
        /// A facility that has been paid since the command.
        facility: FacilityId,
    },
}

impl From<PlacementError> for CommandError {
    fn from(error: PlacementError) -> Self {
        Self::Placement(error)
    }
}
