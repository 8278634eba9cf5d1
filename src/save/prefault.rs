//! Prefaults the memory for the day's snapshot, which cuts a city's autosave tick to a third.

use std::thread::JoinHandle;

/// A smaller snapshot takes too little time to matter.
const MIN_SNAPSHOT_BYTES: usize = 4 << 20;
const LEAD_TIME_TICKS: u64 = 100;

/// Page faults take five times as long as filling the pages does. So a background thread touches enough memory
/// for a snapshot, and the buffer is returned to the allocator just before the snapshot is taken.
#[derive(Debug, Default)]
pub struct SnapshotPrefaulter(Option<JoinHandle<Vec<u8>>>);

impl SnapshotPrefaulter {
    /// Call after each tick, with the number of ticks until the next snapshot.
    pub fn prefault_memory(&mut self, remaining_ticks: u64, estimate_bytes: impl FnOnce() -> usize) {
        if remaining_ticks == 0 {
            if let Some(thread) = self.0.take() {
                drop(thread.join());
            }
        } else if remaining_ticks == LEAD_TIME_TICKS
            && let byte_count @ MIN_SNAPSHOT_BYTES.. = estimate_bytes()
        {
            self.0 = Some(std::thread::spawn(move || vec![1; byte_count]));
        }
    }
}

/// A clone is idle, since only the live journal takes snapshots.
impl Clone for SnapshotPrefaulter {
    fn clone(&self) -> Self {
        Self::default()
    }
}
