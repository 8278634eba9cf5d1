//! Maps ticks to dates. A change of the calendar rules alters the rate of the date, never the date itself.

use serde::{Deserialize, Serialize};

use super::tick::Tick;
use crate::content::{Rules, Season, Ticks};

/// Game hours in one day, whatever the `day_length` rule is.
pub const HOURS_PER_DAY: u64 = 24;
/// The clock hour at which each day starts.
const DAY_START_HOUR: u64 = 6;
const SEASONS_PER_YEAR: u64 = 4;

/// A point in calendar time, with the day and season lengths that apply at that point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CalendarTime {
    /// Days completed since the town was founded.
    pub elapsed_days: u64,
    /// Seasons completed since the town was founded.
    pub elapsed_seasons: u64,
    /// Zero-based, and less than `days_per_season`.
    pub day_of_season: u64,
    /// Ticks since 06:00, and less than `day_length`.
    pub tick_of_day: u64,
    /// The `day_length` rule.
    pub day_length: Ticks,
    /// The `days_per_season` rule.
    pub days_per_season: u64,
}

impl CalendarTime {
    /// Returns the one-based day number since the town was founded.
    pub fn day(self) -> u64 {
        self.elapsed_days.saturating_add(1)
    }

    /// Returns the one-based year.
    pub fn year(self) -> u64 {
        self.elapsed_seasons / SEASONS_PER_YEAR + 1
    }

    /// Returns the whole hours since 06:00, from 0 to 23.
    pub fn hour(self) -> u64 {
        self.tick_of_day * HOURS_PER_DAY / self.day_length.0
    }

    /// Returns the hour on the town's clock, from 0 to 23.
    pub fn clock_hour(self) -> u64 {
        (self.hour() + DAY_START_HOUR) % HOURS_PER_DAY
    }

    /// Returns the whole hours since the town was founded.
    pub fn elapsed_hours(self) -> u64 {
        self.elapsed_days.saturating_mul(HOURS_PER_DAY).saturating_add(self.hour())
    }

    /// Returns the elapsed part of the day, from 0 to 1. For display only.
    pub fn day_fraction(self) -> f64 {
        self.tick_of_day as f64 / self.day_length.0 as f64
    }

    /// Returns whether this is the first tick of a day.
    pub fn is_start_of_day(self) -> bool {
        self.tick_of_day == 0
    }

    /// Returns whether this is the first tick of a year.
    pub fn is_start_of_year(self) -> bool {
        self.is_start_of_day()
            && self.day_of_season == 0
            && self.elapsed_seasons.is_multiple_of(SEASONS_PER_YEAR)
    }

    fn advance_by(self, duration: Ticks) -> Self {
        let ticks = self.tick_of_day.saturating_add(duration.0);
        let day_count = ticks / self.day_length.0;
        let day_of_season = self.day_of_season + day_count;
        Self {
            elapsed_days: self.elapsed_days.saturating_add(day_count),
            elapsed_seasons: self.elapsed_seasons.saturating_add(day_of_season / self.days_per_season),
            day_of_season: day_of_season % self.days_per_season,
            tick_of_day: ticks % self.day_length.0,
            ..self
        }
    }

    /// Returns the same year, season, day and hour under `rules`. A day past the end of a shortened season
    /// becomes its last day.
    fn convert_to(self, rules: &Rules) -> Self {
        let (day_length, days_per_season) = get_lengths(rules);
        // Rounding down alone could re-enter the previous hour, whose hourly work has already run.
        let start_of_hour = (self.hour() * day_length.0).div_ceil(HOURS_PER_DAY);
        Self {
            day_of_season: self.day_of_season.min(days_per_season - 1),
            tick_of_day: (self.tick_of_day * day_length.0 / self.day_length.0).max(start_of_hour),
            day_length,
            days_per_season,
            ..self
        }
    }

    fn has_lengths_of(self, rules: &Rules) -> bool {
        (self.day_length, self.days_per_season) == get_lengths(rules)
    }
}

fn get_lengths(rules: &Rules) -> (Ticks, u64) {
    (rules.day_length.0, rules.calendar.days_per_season.get() as u64)
}

/// A range of ticks with constant calendar rules. It ends where the next epoch starts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct CalendarEpoch {
    start_tick: Tick,
    start_time: CalendarTime,
}

/// A town's calendar. It keeps past epochs, so that charts and the timeline keep their dates too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calendar {
    /// Sorted by `start_tick`. The first starts at tick 0.
    epochs: Vec<CalendarEpoch>,
}

impl Calendar {
    /// Returns a calendar in which tick 0 is 06:00 on day 1.
    pub(in crate::sim) fn new(rules: &Rules) -> Self {
        let (day_length, days_per_season) = get_lengths(rules);
        let start_time = CalendarTime {
            elapsed_days: 0,
            elapsed_seasons: 0,
            day_of_season: 0,
            tick_of_day: 0,
            day_length,
            days_per_season,
        };
        Self { epochs: vec![CalendarEpoch { start_tick: Tick(0), start_time }] }
    }

    /// Returns the calendar time at `tick`. A future tick assumes that the rules stay as they are.
    pub fn time_at(&self, tick: Tick) -> CalendarTime {
        let epoch = self.epochs[self.epochs.partition_point(|epoch| epoch.start_tick <= tick) - 1];
        epoch.start_time.advance_by(tick - epoch.start_tick)
    }

    /// Continues from the date at `now` with the day and season lengths of `rules`.
    pub(in crate::sim) fn set_rules(&mut self, now: Tick, rules: &Rules) {
        // Dropping an epoch of zero length makes a change and its reversal in one tick lossless.
        self.epochs.pop_if(|epoch| epoch.start_tick == now);
        if self.epochs.is_empty() {
            *self = Self::new(rules);
        }
        let time = self.time_at(now);
        if !time.has_lengths_of(rules) {
            self.epochs.push(CalendarEpoch { start_tick: now, start_time: time.convert_to(rules) });
        }
    }

    /// Returns the tick, at or after `now`, with the day and hour of `time`. `rules` are the current rules.
    pub(in crate::sim) fn find_tick(&self, time: CalendarTime, now: Tick, rules: &Rules) -> Tick {
        let current = self.time_at(now);
        let day_count = time.elapsed_days.saturating_sub(current.elapsed_days);
        let ticks =
            day_count.saturating_mul(current.day_length.0).saturating_add(time.convert_to(rules).tick_of_day);
        now + Ticks(ticks.saturating_sub(current.tick_of_day))
    }

    /// Returns whether a deserialized calendar satisfies its invariants at `now`, under `rules`.
    pub(in crate::sim) fn is_valid(&self, now: Tick, rules: &Rules) -> bool {
        let is_in_range = |time: CalendarTime| {
            (HOURS_PER_DAY..=u32::MAX.into()).contains(&time.day_length.0)
                && time.tick_of_day < time.day_length.0
                && time.day_of_season < time.days_per_season
                && time.days_per_season <= u32::MAX.into()
        };
        self.epochs.first().is_some_and(|first| first.start_tick == Tick(0))
            && self
                .epochs
                .last()
                .is_some_and(|last| last.start_tick <= now && last.start_time.has_lengths_of(rules))
            && self.epochs.is_sorted_by(|epoch, next| epoch.start_tick < next.start_tick)
            && self.epochs.iter().all(|epoch| is_in_range(epoch.start_time))
    }
}

/// A calendar time as the player sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    /// One-based.
    pub year: u64,
    /// The entry of the `seasons` rule for this quarter of the year.
    pub season: Season,
    /// The one-based day of the year.
    pub day: u64,
    /// Whole hours since 06:00.
    pub hour: u64,
    /// Whether `hour` is one of the day's last `night_hours`.
    pub is_night: bool,
}

impl Date {
    /// Returns the date at `time`, with the seasons and night hours of `rules`.
    pub fn new(time: CalendarTime, rules: &Rules) -> Self {
        let quarter = time.elapsed_seasons % SEASONS_PER_YEAR;
        Self {
            year: time.year(),
            season: rules.calendar.seasons[quarter as usize],
            day: quarter * time.days_per_season + time.day_of_season + 1,
            hour: time.hour(),
            is_night: time.hour() >= HOURS_PER_DAY - rules.calendar.night_hours.get() as u64,
        }
    }
}
