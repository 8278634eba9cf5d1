//! How a campaign ended. It is defined here because `Event::CampaignEnded` carries it.

use serde::{Deserialize, Serialize};

/// The result of a campaign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Every winning condition was met.
    Won,
    /// The campaign's `last_year` ended first.
    OutOfTime,
    /// The index of the losing condition that was met.
    Lost(usize),
}
