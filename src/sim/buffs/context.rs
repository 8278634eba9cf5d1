//! The inputs of modifiers that don't come from the map: the time, the festival, perks and the town's counts.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::{BitAnd, BitOr, Not};

use serde::{Deserialize, Serialize};

use crate::content::{
    BuffPeriod, CalendarRules, DayPhase, FestivalId, GoodDef, Keyword, Measure, PerkId, Ref, Season,
};
use crate::sim::time::HOURS_PER_DAY;

/// The town-wide state that conditions read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ModifierContext {
    /// The current season.
    pub season: Season,
    /// Whether the current hour is one of the day's last `night_hours`.
    pub is_night: bool,
    /// The hour on the town's clock, from 0 to 23.
    pub clock_hour: u64,
    /// The active festival, if any.
    pub festival: Option<FestivalId>,
    /// The active perks.
    pub perks: BTreeSet<PerkId>,
    /// The town's named counters.
    pub counters: BTreeMap<Keyword, i64>,
    /// The values that are sampled on each hour.
    pub samples: HourlySamples,
}

/// The latest sample of each measure and each good's stock that a modifier or a condition reads.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct HourlySamples {
    /// In the unit of each measure.
    pub measures: BTreeMap<Measure, i64>,
    /// In units of each good.
    pub goods: BTreeMap<Ref<GoodDef>, i64>,
}

impl ModifierContext {
    /// Returns whether the current season and part of the day are in `periods`.
    pub fn is_during(&self, periods: PeriodSet) -> bool {
        periods.contains(self.season, self.is_night)
    }
}

/// A subset of the eight combinations of a season with day or night.
///
/// A condition evaluates to the set in which it holds, so one evaluation tells both whether a modifier applies
/// now and for how much of the year it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PeriodSet(u8);

impl PeriodSet {
    /// No period.
    pub const NEVER: Self = Self(0);
    /// Every period.
    pub const ALWAYS: Self = Self(u8::MAX);

    pub(super) fn from_bool(holds: bool) -> Self {
        if holds { Self::ALWAYS } else { Self::NEVER }
    }

    pub(super) fn from_season(season: Season) -> Self {
        Self(0b11 << (2 * season as u8))
    }

    pub(super) fn from_day_phase(phase: DayPhase) -> Self {
        Self(0b0101_0101 << u8::from(phase == DayPhase::Night))
    }

    /// Returns the periods of a key of an aura's `extra`.
    pub fn from_buff_period(period: BuffPeriod) -> Self {
        let season = Season::ALL.into_iter().find(|&season| period == season.into());
        season.map_or(Self::from_day_phase(DayPhase::Night), Self::from_season)
    }

    /// Returns how many hours of four days, one from each quarter of `calendar`, are in the set.
    pub fn count_hours_per_four_days(self, calendar: &CalendarRules) -> u64 {
        let night_hours = calendar.night_hours.get() as u64;
        let count_hours = |&season| {
            u64::from(self.contains(season, false)) * (HOURS_PER_DAY - night_hours)
                + u64::from(self.contains(season, true)) * night_hours
        };
        calendar.seasons.iter().map(count_hours).sum()
    }

    fn contains(self, season: Season, is_night: bool) -> bool {
        self.0 >> (2 * season as u8 + u8::from(is_night)) & 1 == 1
    }
}

impl BitAnd for PeriodSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for PeriodSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for PeriodSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}
