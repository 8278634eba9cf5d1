//! A scenario's goals, ranks, yearly review, relief and outcome.

mod evaluation;
mod goals;
mod state;

pub use evaluation::{CampaignContext, update_campaign};
pub use goals::{GoalProgress, TownMetrics, find_next_rank};
pub use state::{Campaign, ReviewMetrics, YearlyReview};
