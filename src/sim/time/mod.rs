//! Game time: ticks, and the calendar that converts them to dates.

mod calendar;
mod tick;

pub use calendar::{Calendar, CalendarTime, Date, HOURS_PER_DAY};
pub use tick::Tick;
