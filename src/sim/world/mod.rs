//! The map together with the actors on it, and the transitions between activities that `population`,
//! `combat` and `ai` are built from.

mod state;
pub mod transitions;

pub use state::{ActivityCounts, World};
