//! Sound effects: their definitions and their rate limiting.

pub mod definition;
pub mod throttle;
