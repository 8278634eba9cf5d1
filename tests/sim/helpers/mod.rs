//! Helpers that several features of this suite share.

mod character;
mod den;
mod event_log;

pub use character::*;
pub use den::*;
pub use event_log::*;
