//! Shares the progress of a background task with the thread that displays it.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

/// The completed fraction of a task, stored as the bits of an `f32`. Clones share one value.
#[derive(Clone, Default)]
pub struct ProgressTracker(Arc<AtomicU32>);

impl ProgressTracker {
    /// Returns the completed fraction, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        f32::from_bits(self.0.load(Ordering::Relaxed))
    }

    pub(super) fn set(&self, completed_count: usize, total_count: usize) {
        self.0.store((completed_count as f32 / total_count as f32).to_bits(), Ordering::Relaxed);
    }
}
