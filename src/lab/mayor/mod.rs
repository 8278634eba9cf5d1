//! The automatic mayor: a bot that plays through the same commands as the player.
//!
//! It reads only what the UI shows: prices, previews, goals, combat odds and the classes of visitors.

mod candidates;
mod decisions;
mod income_model;
mod placement;
mod planner;
mod supply_model;
mod valuation;

pub use income_model::IncomeModel;
pub use placement::choose_roadside_build;
pub use planner::{Mayor, MayorStrategy};
