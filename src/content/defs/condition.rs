//! Counters, which measure a facility's surroundings or its town, and the conditions that test them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::buff::BuffDef;
use super::facility::{FacilityDef, MAX_BUFF_RANGE};
use super::goal::Measure;
use super::good::GoodDef;
use super::reference::{CounterName, Ref, Tag};
use super::units::{Amount, BoundedInt, SignedAmount};
use crate::season::Season;

/// The limit on the conditions of one modifier, including nested ones. It also bounds their depth.
pub const MAX_CONDITION_COUNT: usize = 32;

/// A distance from a footprint, in tiles. Diagonal steps count as 1.
pub type CounterRange = BoundedInt<1, MAX_BUFF_RANGE>;

/// A class of tile that a counter counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum TerrainFilter {
    /// The town's own grass, with or without a facility on it.
    Grass,
    /// Road over land.
    Road,
    /// Water with no bridge.
    Water,
    /// Road over water.
    Bridge,
    /// Impassable rock.
    Rock,
    /// Impassable forest.
    Forest,
    /// The wilds, including the tiles of dens.
    Wilds,
    /// Any walkable tile with no facility on it.
    Open,
}

/// One of the two parts of a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DayPhase {
    /// From 06:00 until the night starts.
    Day,
    /// The last `night_hours` before 06:00.
    Night,
}

/// A number that is measured for one facility. None reads a modified stat, so there are no cycles.
#[derive(Clone, Debug, PartialEq)]
pub enum Counter {
    /// The matching tiles within the range, except the facility's own.
    Terrain(TerrainFilter, CounterRange),
    /// The other facilities with the tag that have a tile within the range.
    Tag(Ref<Tag>, CounterRange),
    /// The other facilities of the prototype that have a tile within the range.
    Facility(Ref<FacilityDef>, CounterRange),
    /// The facility's total of the buff.
    Buff(Ref<BuffDef>),
    /// The town's value of the measure, as sampled at the start of the hour.
    Measure(Measure),
    /// The town's stock of the good, as sampled at the start of the hour.
    Good(Ref<GoodDef>),
    /// One of the town's counters, which the effects of incidents change.
    Named(Ref<CounterName>),
}

/// The `per` of a modifier.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "CounterJson", into = "CounterJson")]
pub struct ScalingCounter {
    /// The count that multiplies the modifier's amount.
    pub counter: Counter,
    /// The maximum magnitude of the count.
    pub limit: Option<Amount>,
}

/// A test that holds or fails for one facility at one time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "ConditionJson", into = "ConditionJson")]
pub enum Condition {
    /// The count is within the inclusive bounds, of which at least one is set.
    Count {
        /// What is counted.
        counter: Counter,
        /// The lower bound.
        min: Option<SignedAmount>,
        /// The upper bound.
        max: Option<SignedAmount>,
    },
    /// It is this season.
    Season(Season),
    /// It is this part of the day.
    Time(DayPhase),
    /// The inner condition fails.
    Not(Box<Self>),
    /// At least one of the inner conditions holds.
    Any(Vec<Self>),
}

impl Condition {
    /// Calls `visit` for this condition and each that is nested in it.
    pub fn visit_nodes(&self, visit: &mut impl FnMut(&Self)) {
        visit(self);
        let children = match self {
            Self::Not(inner) => std::slice::from_ref(&**inner),
            Self::Any(alternatives) => alternatives,
            Self::Count { .. } | Self::Season(_) | Self::Time(_) => &[],
        };
        for child in children {
            child.visit_nodes(visit);
        }
    }

    /// Returns whether it counts something around a facility, and so has no meaning for the town as a whole.
    pub(in crate::content) fn needs_facility(&self) -> bool {
        let mut needs_facility = false;
        self.visit_nodes(&mut |node| {
            needs_facility |= matches!(
                node,
                Self::Count {
                    counter: Counter::Terrain(..)
                        | Counter::Tag(..)
                        | Counter::Facility(..)
                        | Counter::Buff(_),
                    ..
                }
            );
        });
        needs_facility
    }

    pub(in crate::content) fn count_nodes(&self) -> usize {
        let mut count = 0;
        self.visit_nodes(&mut |_| count += 1);
        count
    }
}

/// Defines a struct with the fields of a counter, followed by its own. `#[serde(flatten)]` would buffer the
/// fields, which loses their locations in diagnostics.
macro_rules! define_counter_json {
    ($name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty,)* }) => {
        define_counter_json!(@all $name {
            /// Counts the tiles of this terrain within `range`, except the facility's own.
            terrain: TerrainFilter,
            /// Counts the other facilities with this tag within `range`.
            tag: Ref<Tag>,
            /// Counts the other facilities with this id within `range`.
            facility: Ref<FacilityDef>,
            /// The distance from the footprint in tiles, diagonals included. Defaults to 1.
            range: CounterRange,
            /// Reads the facility's total of this buff.
            buff: Ref<BuffDef>,
            /// Reads this measure of the town, as sampled at the start of the hour.
            of: Measure,
            /// Reads the town's stock of this good, as sampled at the start of the hour.
            good: Ref<GoodDef>,
            /// Reads this counter of the town, which the effects of incidents change.
            counter: Ref<CounterName>,
            $($(#[$attribute])* $field: $type,)*
        });

        impl $name {
            /// Returns the counter that the fields describe, or `None` if they name none.
            fn take_counter(&mut self) -> Result<Option<Counter>, &'static str> {
                let range = self.range.unwrap_or_default();
                let spatial = [
                    self.terrain.map(|terrain| Counter::Terrain(terrain, range)),
                    self.tag.take().map(|tag| Counter::Tag(tag, range)),
                    self.facility.take().map(|facility| Counter::Facility(facility, range)),
                ];
                if self.range.is_some() && spatial.iter().all(Option::is_none) {
                    return Err("`range` applies only to `terrain`, `tag` and `facility`");
                }
                let others = [
                    self.buff.take().map(Counter::Buff),
                    self.of.map(Counter::Measure),
                    self.good.take().map(Counter::Good),
                    self.counter.take().map(Counter::Named),
                ];
                let mut counters = spatial.into_iter().chain(others).flatten();
                match (counters.next(), counters.next()) {
                    (counter, None) => Ok(counter),
                    _ => Err("a counter takes only one of `terrain`, `tag`, `facility`, `buff`, `of`, \
                              `good` and `counter`"),
                }
            }

            fn from_counter(counter: Counter) -> Self {
                let json = Self::default();
                match counter {
                    Counter::Terrain(terrain, range) => Self { terrain: Some(terrain), range: Some(range), ..json },
                    Counter::Tag(tag, range) => Self { tag: Some(tag), range: Some(range), ..json },
                    Counter::Facility(id, range) => Self { facility: Some(id), range: Some(range), ..json },
                    Counter::Buff(buff) => Self { buff: Some(buff), ..json },
                    Counter::Measure(measure) => Self { of: Some(measure), ..json },
                    Counter::Good(good) => Self { good: Some(good), ..json },
                    Counter::Named(name) => Self { counter: Some(name), ..json },
                }
            }
        }
    };
    (@all $name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty,)* }) => {
        #[derive(Default, Serialize, Deserialize, JsonSchema)]
        struct $name {
            $($(#[$attribute])* #[serde(skip_serializing_if = "Option::is_none")] $field: Option<$type>,)*
        }
    };
}

define_counter_json!(CounterJson {
    /// The maximum count.
    limit: Amount,
});

define_counter_json!(ConditionJson {
    /// The lowest count at which the condition holds. Defaults to 1 unless `max` is set.
    min: SignedAmount,
    /// The highest count at which the condition holds.
    max: SignedAmount,
    /// Holds during this season.
    season: Season,
    /// Holds during this part of the day.
    time: DayPhase,
    /// Holds while this condition fails.
    #[schemars(with = "Option<serde_json::Map<String, serde_json::Value>>")]
    not: Box<Condition>,
    /// Holds while at least one of these conditions does.
    #[schemars(with = "Option<Vec<serde_json::Map<String, serde_json::Value>>>")]
    any: Vec<Condition>,
});

impl TryFrom<CounterJson> for ScalingCounter {
    type Error = &'static str;

    fn try_from(mut json: CounterJson) -> Result<Self, Self::Error> {
        let counter = json
            .take_counter()?
            .ok_or("`per` needs one of `terrain`, `tag`, `facility`, `buff`, `of`, `good` and `counter`")?;
        Ok(Self { counter, limit: json.limit })
    }
}

impl From<ScalingCounter> for CounterJson {
    fn from(ScalingCounter { counter, limit }: ScalingCounter) -> Self {
        Self { limit, ..Self::from_counter(counter) }
    }
}

impl TryFrom<ConditionJson> for Condition {
    type Error = &'static str;

    fn try_from(mut json: ConditionJson) -> Result<Self, Self::Error> {
        let counter = json.take_counter()?;
        let ConditionJson { min, max, season, time, not, any, .. } = json;
        if counter.is_none() && min.or(max).is_some() {
            return Err(
                "`min` and `max` need a counter: `terrain`, `tag`, `facility`, `buff`, `of`, `good` or `counter`",
            );
        }
        if min.zip(max).is_some_and(|(min, max)| min.get() > max.get()) {
            return Err("`min` is greater than `max`, so the condition never holds");
        }
        if any.as_ref().is_some_and(Vec::is_empty) {
            return Err("`any` is empty, so the condition never holds");
        }
        let min = min.or(max.is_none().then(|| SignedAmount::new(1)));
        let candidates = [
            counter.map(|counter| Self::Count { counter, min, max }),
            season.map(Self::Season),
            time.map(Self::Time),
            not.map(Self::Not),
            any.map(Self::Any),
        ];
        let mut conditions = candidates.into_iter().flatten();
        match (conditions.next(), conditions.next()) {
            (Some(condition), None) => Ok(condition),
            (None, _) => Err("a condition needs a counter, `season`, `time`, `not` or `any`"),
            _ => Err("a condition tests one thing; write each test as its own item of `when`"),
        }
    }
}

impl From<Condition> for ConditionJson {
    fn from(condition: Condition) -> Self {
        match condition {
            Condition::Count { counter, min, max } => Self { min, max, ..Self::from_counter(counter) },
            Condition::Season(season) => Self { season: Some(season), ..Self::default() },
            Condition::Time(time) => Self { time: Some(time), ..Self::default() },
            Condition::Not(inner) => Self { not: Some(inner), ..Self::default() },
            Condition::Any(alternatives) => Self { any: Some(alternatives), ..Self::default() },
        }
    }
}
