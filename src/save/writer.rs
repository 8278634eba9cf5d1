//! Writes to the save store on a background thread, so that the game never waits for the disk.

use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;
use std::thread::JoinHandle;

use super::format::Save;
use super::store::{SaveSlot, SaveStore};

/// The outcome of one write.
pub struct WriteResult {
    /// The slot that was written.
    pub slot: SaveSlot,
    /// As returned by `SaveStore::write`.
    pub result: io::Result<()>,
}

enum WriterJob {
    Write(Box<Save>, SaveSlot),
    MarkPlayed(PathBuf),
}

/// Runs one job at a time, in order. It queues at most one save for each slot, which bounds its memory.
pub struct SaveWriter {
    store: SaveStore,
    running_job: Option<JoinHandle<Option<WriteResult>>>,
    queue: VecDeque<WriterJob>,
}

impl SaveWriter {
    /// Returns an idle writer.
    pub fn new(store: SaveStore) -> Self {
        Self { store, running_job: None, queue: VecDeque::new() }
    }

    /// Queues `save`, replacing a queued save for the same `slot`.
    pub fn enqueue_save(&mut self, save: Save, slot: SaveSlot) {
        self.queue.retain(|job| !matches!(job, WriterJob::Write(_, queued_slot) if *queued_slot == slot));
        self.queue.push_back(WriterJob::Write(Box::new(save), slot));
        self.start_next_job();
    }

    /// Queues `SaveStore::mark_played` for `path`.
    pub fn enqueue_mark_played(&mut self, path: PathBuf) {
        self.queue.push_back(WriterJob::MarkPlayed(path));
        self.start_next_job();
    }

    /// Returns whether a job is running or queued.
    pub fn is_busy(&self) -> bool {
        self.running_job.is_some()
    }

    /// Returns the result of a write that has ended, and starts the next job. Call it regularly while `is_busy`.
    ///
    /// # Panics
    /// Resumes a panic of the background thread.
    pub fn poll_result(&mut self) -> Option<WriteResult> {
        let finished_job = self.running_job.take_if(|job| job.is_finished())?;
        self.start_next_job();
        finished_job.join().unwrap_or_else(|payload| std::panic::resume_unwind(payload))
    }

    fn start_next_job(&mut self) {
        if self.running_job.is_none()
            && let Some(job) = self.queue.pop_front()
        {
            let store = self.store.clone();
            self.running_job = Some(std::thread::spawn(move || match job {
                WriterJob::Write(save, slot) => Some(WriteResult { result: store.write(*save, &slot), slot }),
                WriterJob::MarkPlayed(path) => {
                    store.mark_played(&path);
                    None
                }
            }));
        }
    }
}

/// Completes the running and queued jobs, so that a panic elsewhere loses no save that was requested.
impl Drop for SaveWriter {
    fn drop(&mut self) {
        while let Some(job) = self.running_job.take() {
            _ = job.join();
            self.start_next_job();
        }
    }
}
