//! The calendar rules, and the periods that a buff can depend on.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::units::BoundedInt;
use crate::season::Season;

/// A period in which a decoration's `extra` buffs apply.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "a documented variant turns the JSON schema's `enum` into `oneOf`")]
pub enum BuffPeriod {
    Spring,
    Summer,
    Autumn,
    Winter,
    Night,
}

impl From<Season> for BuffPeriod {
    fn from(season: Season) -> Self {
        [Self::Spring, Self::Summer, Self::Autumn, Self::Winter][season as usize]
    }
}

/// The `calendar` object of the rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct CalendarRules {
    /// The season of each of the four quarters, in order. A season may be repeated.
    pub seasons: [Season; 4],
    /// The number of days per quarter.
    pub days_per_season: BoundedInt<1, 100>,
    /// The length of the night, in hours. It ends at 06:00.
    pub night_hours: BoundedInt<0, 23>,
}
