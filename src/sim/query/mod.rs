//! The read-only view of a `Town` for code outside `sim`. Its methods delegate to the features.

mod characters;
mod facilities;
mod monsters;
mod overview;
mod reachability;

pub use characters::ActorView;
pub use reachability::Reachability;
