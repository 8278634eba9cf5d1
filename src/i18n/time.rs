//! Formats dates, times of day and elapsed game time.

use crate::content::{BuffPeriod, TICKS_PER_SECOND};
use crate::sim::{CalendarTime, Date, Tick};
use crate::tr;

/// Formats the year and the season.
pub fn format_date(date: Date) -> String {
    tr!("date", year = date.year, season = get_period_name(date.season.into()))
}

/// Returns the name of a season, or of another period in which a buff applies.
pub fn get_period_name(period: BuffPeriod) -> String {
    tr!(format!("when-{}", <&str>::from(period)))
}

/// Formats `time` as on the town's clock, whose days start at 06:00 and which advances in steps of ten minutes.
pub fn format_time_of_day(time: CalendarTime) -> String {
    let minutes = 6 * 60 + time.tick_of_day * 24 * 60 / time.day_length.0;
    format!("{:02}:{}0", minutes / 60 % 24, minutes % 60 / 10)
}

/// Formats the day number and the time of day.
pub fn format_day_and_time(time: CalendarTime) -> String {
    tr!("moment", day = time.day(), time = format_time_of_day(time))
}

/// Formats the game time from tick 0 to `tick`, as `4:05` or `1:04:05`.
pub fn format_elapsed_time(tick: Tick) -> String {
    let seconds = tick.0 / TICKS_PER_SECOND;
    match [seconds / 3600, seconds / 60 % 60, seconds % 60] {
        [0, minutes, seconds] => format!("{minutes}:{seconds:02}"),
        [hours, minutes, seconds] => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
