//! Content that is locked until the campaign reaches a rank.

use std::collections::BTreeSet;

use crate::content::{FacilityTypeId, Stars};
use crate::sim::commands::CommandError;

/// Decides which facilities, festivals and visitor classes are available.
#[derive(Clone, Copy, Debug)]
pub struct Unlocks<'a> {
    /// In stars. `None` without a campaign, in which case nothing is locked.
    pub campaign_rank: Option<u8>,
    /// The facilities that an incident has unlocked, whatever their rank.
    pub facilities: &'a BTreeSet<FacilityTypeId>,
}

impl Unlocks<'_> {
    /// Checks that the town has at least `required_rank`.
    ///
    /// # Errors
    /// Returns `Locked` if the campaign's rank is lower.
    pub fn check_rank(self, required_rank: Stars) -> Result<(), CommandError> {
        let required_rank = required_rank.get() as u8;
        self.campaign_rank
            .is_none_or(|current_rank| current_rank >= required_rank)
            .ok_or(CommandError::Locked { required_rank })
    }
}
