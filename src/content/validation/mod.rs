//! Validation that spans more than one field or entry.

pub mod misplaced;
pub mod ranks;
pub mod reachable;
pub mod references;
