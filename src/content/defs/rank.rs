//! The definition of a rank: a set of goals that earns a town its stars.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::goal::GoalDef;
use super::units::{Amount, BoundedInt};

const MAX_STARS: i64 = 9;
/// The rank of a town, or the rank that an entry requires. 0 is no rank.
pub type Stars = BoundedInt<0, MAX_STARS>;

/// An entry of `ranks`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct RankDef {
    /// The display name. Defaults to the id.
    #[serde(default)]
    pub name: String,
    /// Whether the rank can be earned. A town skips a disabled rank, and the next rank unlocks the content of
    /// both.
    #[serde(default = "super::default_enabled")]
    pub enabled: bool,
    /// The rank's position in the order. A town starts with no stars, and earns ranks in ascending order.
    pub stars: BoundedInt<1, MAX_STARS>,
    /// The goals that must all be met at the same time to earn the rank.
    pub goals: Vec<GoalDef>,
    /// The gold awarded with the rank.
    #[serde(default)]
    pub prize: Amount,
}
