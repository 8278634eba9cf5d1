//! The definition of a need, such as hunger.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::reference::{IconArt, Ref};
use super::units::DurationSeconds;

/// An entry of `needs`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct NeedDef {
    /// The display name. Defaults to the id.
    #[serde(default)]
    pub name: String,
    /// The time for urgency to grow from zero to its maximum, in seconds.
    pub grows_in: DurationSeconds,
    /// The built-in icon shown above a character who wishes for the need.
    pub bubble: Option<Ref<IconArt>>,
    /// Whether returning home satisfies the need.
    #[serde(default)]
    pub met_at_home: bool,
    /// Whether urgency is always at least the percentage of HP that is missing.
    #[serde(default)]
    pub follows_wounds: bool,
}
