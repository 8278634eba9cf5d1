//! The definition of a festival.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::buff::BuffMap;
use super::rank::Stars;
use super::reference::{Ref, Tag};
use super::units::{Amount, BoundedInt, BoundedSeconds, DurationSeconds, Percent, Ticks};
use crate::season::Season;

/// An entry of `festivals`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub struct FestivalDef {
    /// The display name. Defaults to the id.
    pub name: String,
    /// Whether the festival can be held.
    pub enabled: bool,
    /// The cost of holding the festival, in gold.
    pub cost: Amount,
    /// The stars that a campaign town needs to hold the festival.
    pub rank: Stars,
    /// The season in which the festival can start. If omitted, it can start in any season.
    pub season: Option<Season>,
    /// The duration, in seconds.
    pub lasts: DurationSeconds,
    /// The increase in the visitor arrival rate, in percent.
    pub visitors: Percent,
    /// The points added to everyone's happiness.
    pub happiness: BoundedInt<0, 100>,
    /// The buffs applied to facilities throughout the town.
    pub buffs: BuffMap,
    /// The tag filter: only facilities with one of these tags get the buffs. If empty, all do.
    pub only: Vec<Ref<Tag>>,
}

impl Default for FestivalDef {
    fn default() -> Self {
        Self {
            name: String::new(),
            enabled: true,
            cost: BoundedInt::new(0),
            rank: BoundedInt::new(0),
            season: None,
            lasts: BoundedSeconds(Ticks::from_seconds(90.0)),
            visitors: BoundedInt::new(0),
            happiness: BoundedInt::new(0),
            buffs: BuffMap::new(),
            only: Vec::new(),
        }
    }
}
