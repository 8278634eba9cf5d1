//! Buff types, and amounts of them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::modifier::ModifierMap;
use super::reference::Ref;
use super::units::SignedAmount;

/// The id of the built-in buff that adds to fame. On a home, it affects the residents' happiness.
pub const ENVIR_BUFF: &str = "envir";
/// The id of the built-in buff that adds to the price of shops.
pub const PRICE_BUFF: &str = "price";

/// A type of buff.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct BuffDef {
    /// The display name. Defaults to the id.
    pub name: String,
    /// What each point of the buff does to every facility that has the stat, by an id of your choice.
    pub modifiers: ModifierMap,
}

/// Points of each buff type, as the config files write them.
pub type BuffMap = BTreeMap<Ref<BuffDef>, SignedAmount>;
