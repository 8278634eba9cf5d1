//! Numeric types that carry a unit or a valid range.

use std::borrow::Cow;
use std::fmt;
use std::ops::{Add, AddAssign, Neg, Sub, SubAssign};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// The number of simulation ticks in one second of game time.
pub const TICKS_PER_SECOND: u64 = 20;
const MAX_AMOUNT: i64 = 1_000_000_000;

/// An amount of money. Its arithmetic saturates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Gold(pub i64);

impl Add for Gold {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Neg for Gold {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Sub for Gold {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl AddAssign for Gold {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Gold {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// A duration of game time, in ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ticks(pub u64);

impl Ticks {
    /// Converts `seconds` of game time, rounding to the nearest tick.
    pub fn from_seconds(seconds: f64) -> Self {
        Self((seconds * TICKS_PER_SECOND as f64).round() as u64)
    }

    /// Returns the duration in seconds of game time.
    pub fn as_seconds(self) -> f64 {
        self.0 as f64 / TICKS_PER_SECOND as f64
    }
}

/// An integer in `MIN..=MAX`. Deserializing a value outside that range fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct BoundedInt<const MIN: i64, const MAX: i64>(i64);

/// A non-negative quantity.
pub type Amount = BoundedInt<0, MAX_AMOUNT>;
/// A quantity of at least 1.
pub type PositiveAmount = BoundedInt<1, MAX_AMOUNT>;
/// A quantity that may be negative.
pub type SignedAmount = BoundedInt<{ -MAX_AMOUNT }, MAX_AMOUNT>;
/// A percentage, which may exceed 100.
pub type Percent = BoundedInt<0, 1000>;

impl<const MIN: i64, const MAX: i64> BoundedInt<MIN, MAX> {
    /// Clamps `number` to `MIN..=MAX`.
    pub fn new(number: i64) -> Self {
        Self(number.clamp(MIN, MAX))
    }

    /// Returns the value.
    pub fn get(self) -> i64 {
        self.0
    }

    /// Returns the value as an amount of money.
    pub fn to_gold(self) -> Gold {
        Gold(self.0)
    }
}

impl<const MIN: i64, const MAX: i64> Default for BoundedInt<MIN, MAX> {
    fn default() -> Self {
        Self::new(0)
    }
}

impl<'de, const MIN: i64, const MAX: i64> Deserialize<'de> for BoundedInt<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_i64(Self::default())
    }
}

impl<const MIN: i64, const MAX: i64> Visitor<'_> for BoundedInt<MIN, MAX> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a whole number from {MIN} to {MAX}")
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Self, E> {
        if !(MIN..=MAX).contains(&number) {
            return Err(E::invalid_value(Unexpected::Signed(number), &self));
        }
        Ok(Self(number))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Self, E> {
        let signed = number.try_into().map_err(|_| E::invalid_value(Unexpected::Unsigned(number), &self))?;
        self.visit_i64(signed)
    }
}

impl<const MIN: i64, const MAX: i64> JsonSchema for BoundedInt<MIN, MAX> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("BoundedInt{MIN}To{MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "integer", "minimum": MIN, "maximum": MAX })
    }
}

/// A duration of `MIN..=MAX` ticks, which serializes as seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoundedSeconds<const MIN: u64, const MAX: u64>(pub Ticks);

/// A duration from one tick to one hour.
pub type DurationSeconds = BoundedSeconds<1, { 3600 * TICKS_PER_SECOND }>;
/// The time since the start of a scenario.
pub type ScenarioTime = BoundedSeconds<0, { MAX_AMOUNT as u64 * TICKS_PER_SECOND }>;

impl<const MIN: u64, const MAX: u64> Serialize for BoundedSeconds<MIN, MAX> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.0.as_seconds())
    }
}

impl<'de, const MIN: u64, const MAX: u64> Deserialize<'de> for BoundedSeconds<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_f64(Self(Ticks(MIN)))
    }
}

impl<const MIN: u64, const MAX: u64> Visitor<'_> for BoundedSeconds<MIN, MAX> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a number of seconds from {} to {}", Ticks(MIN).as_seconds(), Ticks(MAX).as_seconds())
    }

    fn visit_f64<E: Error>(self, seconds: f64) -> Result<Self, E> {
        if !(Ticks(MIN).as_seconds()..=Ticks(MAX).as_seconds()).contains(&seconds) {
            return Err(E::invalid_value(Unexpected::Float(seconds), &self));
        }
        Ok(Self(Ticks::from_seconds(seconds)))
    }

    fn visit_i64<E: Error>(self, seconds: i64) -> Result<Self, E> {
        self.visit_f64(seconds as f64)
    }

    fn visit_u64<E: Error>(self, seconds: u64) -> Result<Self, E> {
        self.visit_f64(seconds as f64)
    }
}

impl<const MIN: u64, const MAX: u64> JsonSchema for BoundedSeconds<MIN, MAX> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("BoundedSeconds{MIN}To{MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "number", "minimum": Ticks(MIN).as_seconds(), "maximum": Ticks(MAX).as_seconds() })
    }
}
