//! The state machine component of an actor, which has exactly one activity at a time.

use serde::{Deserialize, Serialize};

use crate::grid::Pos;
use crate::sim::facilities::VisitStatus;
use crate::sim::ids::{ActorId, FacilityId};
use crate::sim::pathfinding::{Route, RoutePosition, WalkSpeed};
use crate::sim::time::Tick;

/// What an actor is doing, and where.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    /// Visiting a facility, or staying at home.
    Inside {
        /// The facility that the actor is in.
        facility: FacilityId,
        /// The tile that it entered from, or `None` if it has been at home since the town was founded.
        entry_tile: Option<Pos>,
        /// What happens when the current round ends.
        visit_status: VisitStatus,
        /// Whether it tried to leave and found no route.
        is_enclosed: bool,
    },
    /// Following a route. The position is computed from these fields on demand, so a walking actor needs no
    /// per-tick update.
    Walking {
        /// The destination.
        goal: TripGoal,
        /// The whole route, including the part that has been walked.
        route: Route,
        /// The tick at which the actor was at the start of `route`.
        start_tick: Tick,
        /// Constant for the whole route.
        speed: WalkSpeed,
    },
    /// Adjacent to a monster: fighting it, or waiting for more party members. The monster's wake tick drives
    /// the fight.
    Fighting {
        /// The opponent.
        monster: ActorId,
        /// The actor's tile.
        position: Pos,
    },
    /// Stationary, outside any facility.
    Waiting {
        /// The actor's tile.
        position: Pos,
        /// What it is waiting for.
        reason: WaitReason,
    },
}

/// The destination of a walking actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TripGoal {
    /// Its home, or a venue at which it has a reservation.
    Facility(FacilityId),
    /// The gate, where it leaves the town.
    Gate,
    /// A monster whose party it has joined.
    Monster(ActorId),
    /// For a raider: the next facility on its route.
    Raid,
}

/// The reason that an actor is waiting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WaitReason {
    /// It chooses its next activity within this tick.
    Deciding,
    /// It is a homeless resident, resting between rounds of errands.
    NoHome,
    /// It has no route, and waits for the map to change.
    NoRoute,
    /// It has fainted, and waits for `faint_time` before it walks home.
    Fainted,
    /// It is a monster that is not walking.
    Idle,
}

impl Activity {
    /// Returns the facility that the actor is inside or walking to, if any.
    pub fn facility(&self) -> Option<FacilityId> {
        match *self {
            Self::Inside { facility, .. } | Self::Walking { goal: TripGoal::Facility(facility), .. } => {
                Some(facility)
            }
            _ => None,
        }
    }

    /// Returns the monster that the actor is fighting or walking to, if any.
    pub fn target_monster(&self) -> Option<ActorId> {
        match *self {
            Self::Fighting { monster, .. } | Self::Walking { goal: TripGoal::Monster(monster), .. } => {
                Some(monster)
            }
            _ => None,
        }
    }

    /// Returns the actor's position `milliticks` thousandths of a tick after `now`, or `None` if it is not
    /// walking.
    pub fn get_route_position(&self, now: Tick, milliticks: u64) -> Option<RoutePosition> {
        let Self::Walking { route, start_tick, speed, .. } = self else { return None };
        Some(
            route.get_position((now - *start_tick).0.saturating_mul(1000).saturating_add(milliticks), *speed),
        )
    }

    /// Returns whether the actor found no route, indoors or outdoors.
    pub fn is_stuck(&self) -> bool {
        matches!(
            self,
            Self::Inside { is_enclosed: true, .. } | Self::Waiting { reason: WaitReason::NoRoute, .. }
        )
    }
}
