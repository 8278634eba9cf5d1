//! The definition of a perk: modifiers for the whole town.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::modifier::ModifierMap;

/// An entry of `perks`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub struct PerkDef {
    /// The display name. Defaults to the id.
    pub name: String,
    /// What it does to every facility that has the stat, by an id of your choice.
    pub modifiers: ModifierMap,
}
