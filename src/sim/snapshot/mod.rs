//! Snapshots of a town, for hashing and saving, and their validation on loading.

mod record;
mod restore;

pub use record::{Snapshot, StateHash, estimate_size};
pub use restore::SnapshotError;
