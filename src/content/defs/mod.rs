//! The types that config files deserialize to, with one module for each section.
//!
//! Each field has the name of its config key. The doc comments of fields and variants become the
//! descriptions in the JSON Schemas, so they are written for modders. `#[schemars(description = "")]`
//! keeps the doc comment of a type out of the schemas.

mod buff;
mod calendar;
mod campaign;
mod class;
mod combo;
mod condition;
mod den;
mod effect;
mod facility;
mod festival;
mod gear;
mod goal;
mod good;
mod incident;
mod keyword;
mod modifier;
mod monster;
mod need;
mod opening_hours;
mod perk;
mod rank;
mod reference;
mod rules;
mod section;
mod trigger;
mod units;

pub use buff::{BuffDef, BuffMap, ENVIR_BUFF, PRICE_BUFF};
pub use calendar::{BuffPeriod, CalendarRules};
pub use campaign::{CampaignDef, LessonDef, TutorialTrigger};
pub use class::{ClassDef, FighterDef};
pub use combo::{ComboDef, MAX_COMBO_MEMBERS};
pub use condition::{
    Condition, Counter, CounterRange, DayPhase, MAX_CONDITION_COUNT, ScalingCounter, TerrainFilter,
};
pub use den::DenDef;
pub use effect::Effect;
pub use facility::*;
pub use festival::FestivalDef;
pub use gear::{GearDef, GearSlot};
pub use goal::{GoalDef, Measure};
pub use good::{GoodDef, GoodMap, ProductionDef};
pub use incident::{ChoiceDef, IncidentDef, MAX_CHOICE_COUNT, MAX_EFFECT_COUNT};
pub use keyword::Keyword;
pub use modifier::{MAX_MODIFIER_COUNT, ModifierDef, ModifierMap, Operation, StatKind};
pub use monster::{CLASS_ONLY_FIELDS, MonsterDef};
pub use need::NeedDef;
pub use opening_hours::OpeningHours;
pub use perk::PerkDef;
pub use rank::{RankDef, Stars};
pub use reference::*;
pub use rules::{AppealRules, BattleRules, HappinessRules, Rules, WalkingRules};
pub use section::{Section, SectionMap};
pub use trigger::Trigger;
pub use units::{
    Amount, BoundedInt, Gold, PositiveAmount, ScenarioTime, SignedAmount, TICKS_PER_SECOND, Ticks,
};

/// The default of an `enabled` field.
fn default_enabled() -> bool {
    true
}
