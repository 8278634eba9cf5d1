//! The definition of a goal, which ranks, campaigns and lessons use.

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::IntoStaticStr;

use super::facility::FacilityDef;
use super::monster::MonsterDef;
use super::reference::Ref;
use super::units::PositiveAmount;

/// A town statistic that a goal can test.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Measure {
    /// The gold in the treasury.
    Gold,
    /// Revenue and tax in the last 24 hours of game time, before upkeep.
    Income,
    /// The total fame of all facilities.
    Fame,
    /// The number of people with a home.
    Residents,
    /// The number of visits to shops and gyms since the start.
    Visits,
    /// The number of existing facilities, optionally of one `facility` type.
    Built,
    /// The number of levels bought for existing facilities.
    Upgrades,
    /// The number of different combos discovered.
    Combos,
    /// The number of monsters defeated, optionally of one `monster` type.
    Beaten,
    /// The number of times that a party has defeated a den's keeper.
    DensCleared,
    /// The number of festivals held.
    Festivals,
    /// The number of land tiles bought.
    Land,
    /// The number of times that raiders have closed a building.
    Closures,
    /// The town's stars.
    Rank,
}

/// A threshold on one `Measure` of a town.
// `remote` turns the derived code into inherent functions, which the trait implementations below wrap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(remote = "Self")]
#[schemars(!remote, description = "")]
pub struct GoalDef {
    /// The measure to test.
    #[serde(rename = "of")]
    pub measure: Measure,
    /// The target value. The goal is met when the measure is at least this value.
    #[serde(rename = "reach")]
    pub target: PositiveAmount,
    /// The only facility type that counts. It is an error with any measure except `built`.
    pub facility: Option<Ref<FacilityDef>>,
    /// The only monster type that counts. It is an error with any measure except `beaten`.
    pub monster: Option<Ref<MonsterDef>>,
}

impl Serialize for GoalDef {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Self::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for GoalDef {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let goal = Self::deserialize(deserializer)?;
        if goal.facility.is_some() && goal.measure != Measure::Built {
            return Err(D::Error::custom("only `built` takes a `facility`"));
        }
        if goal.monster.is_some() && goal.measure != Measure::Beaten {
            return Err(D::Error::custom("only `beaten` takes a `monster`"));
        }
        Ok(goal)
    }
}

impl GoalDef {
    /// Returns a goal of `measure` with no filter, and the lowest target.
    pub fn from_measure(measure: Measure) -> Self {
        Self { measure, target: PositiveAmount::new(1), facility: None, monster: None }
    }
}
