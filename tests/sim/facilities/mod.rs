//! Facility kinds, appeal and levels.

mod appeal;
mod kinds;
mod levels;
mod opening_hours;
