//! How characters decide: the daily routine, choosing a facility, hunting, and replanning after map changes.

mod choice;
mod hunting;
mod prefetching;
mod replanning;
mod routine;

pub use choice::{Candidate, RejectionReason, get_current_need, list_candidates};
pub use replanning::{ReplanResult, replan_characters};
pub use routine::{AiContext, update_due_characters};
