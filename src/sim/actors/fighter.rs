//! The component of an actor that fights: its level, experience and gear.

use serde::{Deserialize, Serialize};
use strum::EnumCount;

use crate::content::{BattleRules, GearId, GearSlot};

/// A character's combat progress and equipment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fighter {
    /// The level minus 1.
    pub levels_gained: u32,
    /// Experience towards the next level.
    pub xp: u64,
    /// The equipped gear, indexed by `GearSlot`.
    pub gear: [Option<GearId>; GearSlot::COUNT],
    /// The number of fights since it last rested.
    pub fights_since_rest: u32,
}

impl Fighter {
    /// Returns the one-based level.
    pub fn level(&self) -> u64 {
        u64::from(self.levels_gained) + 1
    }

    /// Returns the value of `xp` at which it gains a level.
    pub fn get_xp_for_next_level(&self, rules: &BattleRules) -> u64 {
        self.level() * rules.xp_per_level.get() as u64
    }
}
