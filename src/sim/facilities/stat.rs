//! A facility's stats, and the formula that applies modifiers to them.

use strum::EnumCount;

use crate::content::{Ability, Operation, StatKind, TICKS_PER_SECOND};

/// Stats saturate here, so that sums over a town's facilities can't overflow.
pub const MAX_STAT_VALUE: i64 = 1_000_000_000_000;
const MAX_USE_TIME_TICKS: i64 = 3600 * TICKS_PER_SECOND as i64;

/// A numeric property of a facility, before and after modifiers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stat {
    /// The name of the config field that defines `base`.
    pub field: &'static str,
    /// The value without modifiers. Time is in ticks.
    pub base: i64,
    /// `None` if no modifier can change it.
    pub kind: Option<StatKind>,
    /// The ability that it is measured in, if any.
    pub ability: Option<Ability>,
    /// The value with modifiers.
    pub value: i64,
}

impl Stat {
    /// Returns a stat that no modifier can change.
    pub fn from_constant(field: &'static str, value: i64) -> Self {
        Self { field, base: value, kind: None, ability: None, value }
    }

    /// Returns the stat `kind`, which modifiers have changed from `base` to `value`.
    pub fn from_modified(kind: StatKind, base: i64, value: i64) -> Self {
        Self { base, kind: Some(kind), ..Self::from_constant(kind.into(), value) }
    }
}

/// For each stat, the sum of its active additions and the sum of its active percentages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StatAdjustments([(i128, i128); StatKind::COUNT]);

impl StatAdjustments {
    /// Adds one active modifier. The sums are exact, so the order of the modifiers has no effect.
    pub fn add_term(&mut self, stat: StatKind, operation: Operation, amount: i64) {
        let (addition, percent) = &mut self.0[stat as usize];
        *match operation {
            Operation::Add => addition,
            Operation::Percent => percent,
        } += i128::from(amount);
    }

    /// Returns `floor(max(0, base + additions) * max(0, 100 + percentages) / 100)`, within the stat's limits.
    pub fn apply_to(&self, stat: StatKind, base: i64) -> i64 {
        let (addition, percent) = self.0[stat as usize];
        let value = (i128::from(base) + addition).max(0).saturating_mul((100 + percent).max(0)) / 100;
        let (min, max) = match stat {
            // With no recovery, or no time, a rest would never end.
            StatKind::Recovery => (1, u32::MAX.into()),
            StatKind::UseTime => (1, MAX_USE_TIME_TICKS),
            StatKind::Gain => (0, u32::MAX.into()),
            StatKind::Price | StatKind::Fame | StatKind::Fee | StatKind::Upkeep => (0, MAX_STAT_VALUE),
        };
        value.clamp(min.into(), max.into()) as i64
    }
}

/// The base value of a stat, and its value after modifiers.
#[derive(Clone, Copy, Debug)]
pub struct ModifiedValue {
    base: i64,
    value: i64,
}

impl ModifiedValue {
    pub fn new(base: i64) -> Self {
        Self { base, value: base }
    }

    /// Replaces the previous adjustments of the stat `kind`.
    pub fn apply_adjustments(&mut self, kind: StatKind, adjustments: &StatAdjustments) {
        self.value = adjustments.apply_to(kind, self.base);
    }

    pub fn value(self) -> i64 {
        self.value
    }

    pub fn to_stat(self, kind: StatKind) -> Stat {
        Stat::from_modified(kind, self.base, self.value)
    }
}

/// Returns `change` of the stat `field` with its sign reversed if the town is better off with less of it.
pub fn to_benefit(field: &str, change: i64) -> i64 {
    let is_cost = [StatKind::Upkeep, StatKind::UseTime].into_iter().any(|kind| field == <&str>::from(kind));
    if is_cost { change.saturating_neg() } else { change }
}
