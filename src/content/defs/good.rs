//! Goods, and the batches in which facilities produce them.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::reference::Ref;
use super::units::{Amount, DurationSeconds, PositiveAmount};

/// Units of each good.
pub type GoodMap = BTreeMap<Ref<GoodDef>, Amount>;

/// An entry of `goods`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub struct GoodDef {
    /// The display name. Defaults to the id.
    pub name: String,
    /// The maximum number of units in the town's stock.
    pub capacity: PositiveAmount,
}

impl Default for GoodDef {
    fn default() -> Self {
        Self { name: String::new(), capacity: PositiveAmount::new(100) }
    }
}

/// The batch that a facility makes at regular intervals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ProductionDef {
    /// The goods that one batch adds to the stock. It is made only if they fit.
    pub goods: GoodMap,
    /// The goods that one batch takes from the stock. It is made only if all are there.
    #[serde(default)]
    pub inputs: GoodMap,
    /// The interval between batches, in seconds.
    pub every: DurationSeconds,
}
