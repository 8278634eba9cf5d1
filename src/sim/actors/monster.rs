//! The component that makes an actor a monster.

use serde::{Deserialize, Serialize};

use crate::content::Gold;
use crate::grid::Pos;
use crate::sim::ids::{ActorId, DenId};
use crate::sim::time::Tick;

/// A monster's den, role and current fight.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MonsterState {
    /// The den that spawned it.
    pub den: DenId,
    /// Its role in that den.
    pub role: MonsterRole,
    /// The characters that are fighting it, waiting adjacent to it or walking to it.
    pub party: Vec<ActorId>,
    /// The number of the next round, or 0 before a fight begins.
    pub next_round: u32,
    /// The gold that is held for the winners, and the tick at which it is refunded instead.
    pub bounty: Option<(Gold, Tick)>,
}

/// The part that a monster plays in its den.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum MonsterRole {
    /// A regular monster near its den.
    Ordinary,
    /// The den's boss.
    Boss,
    /// The monster that a party fights to clear the den.
    Keeper,
    /// A monster that walks into the town and closes facilities.
    Raider {
        /// The number of venues that it will still close before it leaves.
        targets_left: u32,
        /// The tile that it is advancing to, or `None` while it is stationary. It doesn't stop for hunters
        /// while it advances.
        target_tile: Option<Pos>,
    },
}

impl MonsterState {
    /// Returns whether its role is `Raider`.
    pub fn is_raider(&self) -> bool {
        matches!(self.role, MonsterRole::Raider { .. })
    }

    /// Returns whether it is a raider with a `target_tile`.
    pub fn is_advancing(&self) -> bool {
        matches!(self.role, MonsterRole::Raider { target_tile: Some(_), .. })
    }

    /// Returns whether it has a bounty or is a raider. Hunters skip their errands and accept more risk for
    /// such a monster.
    pub fn is_priority_target(&self) -> bool {
        self.bounty.is_some() || self.is_raider()
    }
}
