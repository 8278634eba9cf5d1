//! The definition of a scenario's `campaign`: its win and loss conditions, and its lessons.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::facility::FacilityDef;
use super::goal::GoalDef;
use super::rank::Stars;
use super::reference::Ref;
use super::units::{Amount, BoundedInt, SignedAmount};
use crate::grid::Pos;

/// The `campaign` object of a scenario. Its JSON is part of the save format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub struct CampaignDef {
    /// The introduction shown to the player before the start.
    pub brief: String,
    /// The sort key in the scenario list, lowest first. The tutorial is 0, and the other built-in campaigns
    /// are 1 to 4.
    pub order: Amount,
    /// The town's initial stars, up to 9.
    pub rank: Stars,
    /// The goals that must all be met at the same time to win. If empty, the scenario can't be won.
    pub win: Vec<GoalDef>,
    /// The goals that lose the scenario as soon as any one is met.
    pub lose: Vec<GoalDef>,
    /// The year at whose end the scenario is lost, from 1 to 1000.
    pub last_year: Option<BoundedInt<1, 1000>>,
    /// Whether the treasury is unlimited.
    pub endless_gold: bool,
    /// The tutorial steps. The scenario can't be won until the player completes or skips them.
    pub lessons: Vec<LessonDef>,
}

/// One step of a tutorial.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct LessonDef {
    /// The text shown to the player.
    pub say: String,
    /// The goal that ends the lesson when it is met. With neither this nor `until`, a button ends the lesson.
    pub goal: Option<GoalDef>,
    /// The player action that ends the lesson.
    pub until: Option<TutorialTrigger>,
    /// The facility whose card an arrow points at.
    pub card: Option<Ref<FacilityDef>>,
    /// The tile that an arrow points at.
    pub at: Option<[SignedAmount; 2]>,
}

impl LessonDef {
    /// Returns `at` as a position, or `None` if it is unset. Clamping keeps an out-of-range tile off the map.
    pub fn tile(&self) -> Option<Pos> {
        Some(self.at?.map(|coordinate| coordinate.get().clamp(-1, i16::MAX.into()) as i16).into())
    }
}

/// A player action that can end a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TutorialTrigger {
    /// The player clicks a building.
    InspectBuilding,
    /// The player clicks a person.
    InspectPerson,
    /// The player builds a road.
    LayRoad,
    /// The player selects a higher game speed.
    SpeedUp,
}
