//! Replays a journal one step at a time, and verifies it against the recorded checkpoints.

use std::sync::Arc;

use super::divergence::Divergence;
use super::journal::{Journal, JournalPoint, SegmentStatus};
use crate::sim::{Simulation, Snapshot, Tick};

/// A replay up to a target point, which can be spread over many frames.
pub struct Replayer {
    simulation: Simulation,
    position: JournalPoint,
    start_tick: Tick,
    target: JournalPoint,
    /// At or after `target`. The replay continues to here, to verify that it reached `target` correctly.
    end: JournalPoint,
    target_snapshot: Option<Snapshot>,
    next_checkpoint_index: usize,
    /// The first checkpoint that this replay hasn't matched yet. Checkpoints with no hash are passed
    /// unmatched, and are verified by the next one that has a hash.
    first_unmatched_index: usize,
}

impl Replayer {
    /// Starts a replay of all of `journal`, which compares every checkpoint.
    ///
    /// # Errors
    /// Fails if the first snapshot is invalid.
    pub fn from_start(journal: &Journal) -> Result<Self, Divergence> {
        Self::new(journal, 0, journal.end_point(), journal.end_point())
    }

    /// Starts a replay from the last snapshot at or before `target`.
    ///
    /// # Errors
    /// Fails if that snapshot is invalid, or if `target` lies in a segment that is known to diverge.
    pub fn seek(journal: &Journal, target: JournalPoint) -> Result<Self, Divergence> {
        let checkpoints = &journal.checkpoints;
        let start_index = checkpoints
            .iter()
            .rposition(|checkpoint| checkpoint.point <= target && checkpoint.snapshot.is_some())
            .unwrap_or(0);
        let mut later = checkpoints.iter().filter(|checkpoint| checkpoint.point >= target).peekable();
        let end = match later.peek().map(|next| next.status) {
            // A snapshot is the real state, whatever rules produced it.
            _ if checkpoints[start_index].point == target => target,
            Some(SegmentStatus::Diverged(divergence)) => return Err(divergence),
            Some(SegmentStatus::Unverified) => later
                .find(|checkpoint| checkpoint.is_verifiable())
                .map_or(target, |checkpoint| checkpoint.point),
            Some(SegmentStatus::Verified) | None => target,
        };
        let replayer = Self::new(journal, start_index, target, end)?;
        Ok(Self {
            next_checkpoint_index: start_index + 1,
            first_unmatched_index: start_index + 1,
            ..replayer
        })
    }

    fn new(
        journal: &Journal,
        start_index: usize,
        target: JournalPoint,
        end: JournalPoint,
    ) -> Result<Self, Divergence> {
        let start = &journal.checkpoints[start_index];
        let snapshot = start.snapshot.as_ref().expect("a replay starts at a checkpoint with a snapshot");
        Ok(Self {
            simulation: Simulation::new(snapshot.restore().map_err(Divergence::InvalidSnapshot)?),
            position: start.point,
            start_tick: start.point.tick,
            target,
            end,
            target_snapshot: None,
            next_checkpoint_index: start_index,
            first_unmatched_index: start_index,
        })
    }

    /// Returns the number of ticks replayed, and the number to replay in all.
    pub fn progress_ticks(&self) -> (u64, u64) {
        ((self.position.tick - self.start_tick).0, (self.end.tick - self.start_tick).0)
    }

    /// Replays one command or one tick, and returns whether the replay is complete. It stores verified
    /// snapshots and each segment's status in `journal`.
    ///
    /// # Errors
    /// Fails at the first difference from the recorded history.
    pub fn advance(&mut self, journal: &mut Journal) -> Result<bool, Divergence> {
        let result = self.verify_checkpoint(journal).and_then(|()| self.replay_next(journal));
        if let Err(divergence) = result {
            // Nothing can be reached from here up to the next snapshot.
            for checkpoint in journal.checkpoints.iter_mut().skip(self.first_unmatched_index) {
                checkpoint.status = SegmentStatus::Diverged(divergence);
                if checkpoint.snapshot.is_some() {
                    break;
                }
            }
        }
        result
    }

    fn verify_checkpoint(&mut self, journal: &mut Journal) -> Result<(), Divergence> {
        let index = self.next_checkpoint_index;
        let Some(checkpoint) = journal.checkpoints.get(index).filter(|next| next.point == self.position)
        else {
            return Ok(());
        };
        self.next_checkpoint_index += 1;
        if !checkpoint.is_verifiable() && checkpoint.status != SegmentStatus::Verified {
            return Ok(());
        }
        let snapshot = self.simulation.town().to_snapshot();
        let replayed = snapshot.compute_hash();
        // The history must lead to the snapshot that the save opens with, as well as to the recorded hash.
        let recorded = match checkpoint.snapshot.as_deref() {
            Some(stored) if *stored != snapshot => stored.compute_hash(),
            _ => checkpoint.get_hash().unwrap_or(replayed),
        };
        if recorded != replayed {
            return Err(Divergence::Checkpoint { index, tick: self.position.tick, recorded, replayed });
        }
        for checkpoint in &mut journal.checkpoints[self.first_unmatched_index..=index] {
            checkpoint.mark_verified();
        }
        self.first_unmatched_index = index + 1;
        journal.checkpoints[index].snapshot = Some(Arc::new(snapshot));
        journal.evict_snapshots();
        Ok(())
    }

    fn replay_next(&mut self, journal: &Journal) -> Result<bool, Divergence> {
        if self.position >= self.end {
            return Ok(true);
        }
        if self.position == self.target {
            self.target_snapshot = Some(self.simulation.town().to_snapshot());
        }
        let tick = self.position.tick;
        match journal.entries.get(self.position.entry_count).filter(|entry| entry.tick <= tick) {
            Some(entry) => {
                self.simulation
                    .apply_command(&entry.command)
                    .map_err(|error| Divergence::CommandRejected { tick, error })?;
                self.position.entry_count += 1;
            }
            None => {
                self.simulation.step();
                self.position.tick = self.simulation.town().now();
            }
        }
        Ok(false)
    }

    /// Returns the simulation at the target. Call it after `advance` has returned `true`.
    ///
    /// # Errors
    /// Fails if the snapshot taken at the target is invalid.
    pub fn into_simulation(self) -> Result<Simulation, Divergence> {
        match self.target_snapshot {
            Some(snapshot) => snapshot.restore().map(Simulation::new).map_err(Divergence::InvalidSnapshot),
            None => Ok(self.simulation),
        }
    }
}
