//! The form that a journal has in a save file, and its validation.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::journal::{Checkpoint, Journal, JournalEntry, JournalPoint};
use crate::content::{TICKS_PER_SECOND, Ticks};
use crate::sim::{Snapshot, StateHash, Tick};

/// The limit on the time between two checkpoints. Each day ends with one, and lasts an hour at most. Without a
/// limit, one corrupt number would keep a replay running forever.
const MAX_SEGMENT_DURATION: Ticks = Ticks(4 * 3600 * TICKS_PER_SECOND);

#[derive(Serialize, Deserialize)]
pub(super) struct StoredHistory {
    /// The snapshot of the first checkpoint. That of the last is the body's.
    start: Arc<Snapshot>,
    entries: Vec<JournalEntry>,
    checkpoints: Vec<StoredCheckpoint>,
    /// Later than the last checkpoint only if a panic ended the game.
    end: Tick,
}

#[derive(Serialize, Deserialize)]
struct StoredCheckpoint {
    point: JournalPoint,
    game_version: String,
    hash: Option<StateHash>,
    /// Stored only where `game_version` changes, since a replay may be unable to get past that point.
    snapshot: Option<Arc<Snapshot>>,
}

impl StoredHistory {
    /// Returns `None` if `journal` holds nothing but one snapshot.
    pub fn from_journal(journal: &Journal) -> Option<Self> {
        if journal.start_point() == journal.end_point() {
            return None;
        }
        let checkpoints =
            journal.checkpoints.iter().enumerate().map(|(index, checkpoint)| StoredCheckpoint {
                point: checkpoint.point,
                game_version: checkpoint.game_version.clone(),
                hash: checkpoint.get_hash(),
                snapshot: checkpoint.snapshot.clone().filter(|_| journal.is_version_boundary(index)),
            });
        Some(Self {
            start: journal.checkpoints[0].snapshot.clone()?,
            entries: journal.entries.clone(),
            checkpoints: checkpoints.collect(),
            end: journal.end_tick,
        })
    }

    /// Returns the journal in `json`, which must end at `latest_snapshot`, or else the reason that it is invalid.
    pub fn parse(json: &RawValue, latest_snapshot: Arc<Snapshot>) -> Result<Journal, String> {
        let mut history: Self = serde_json::from_str(json.get()).map_err(|error| error.to_string())?;
        if let Some(last) = history.checkpoints.last_mut() {
            last.snapshot = Some(latest_snapshot);
        }
        if let Some(first) = history.checkpoints.first_mut() {
            first.snapshot.get_or_insert(history.start.clone());
        }
        if !history.has_consistent_ticks() {
            return Err("its ticks are inconsistent".into());
        }
        let checkpoints = history.checkpoints.into_iter().map(|stored| {
            Checkpoint::from_stored(stored.point, stored.game_version, stored.hash, stored.snapshot)
        });
        Ok(Journal::from_parts(checkpoints.collect(), history.entries, history.end))
    }

    fn has_consistent_ticks(&self) -> bool {
        let Self { start, entries, checkpoints, end } = self;
        let is_consistent = |StoredCheckpoint { point, snapshot, .. }: &StoredCheckpoint| {
            let Some((before, after)) = entries.split_at_checked(point.entry_count) else { return false };
            before.last().is_none_or(|entry| entry.tick <= point.tick)
                && after.first().is_none_or(|entry| entry.tick >= point.tick)
                && snapshot.as_ref().is_none_or(|snapshot| snapshot.now() == point.tick)
                && point.tick <= *end
        };
        let ticks: Vec<_> =
            checkpoints.iter().map(|checkpoint| checkpoint.point.tick).chain([*end]).collect();
        checkpoints
            .first()
            .is_some_and(|first| first.point == JournalPoint { tick: start.now(), entry_count: 0 })
            && entries.is_sorted_by_key(|entry| entry.tick)
            && entries.iter().all(|entry| entry.tick <= *end)
            && checkpoints.is_sorted_by(|checkpoint, next| checkpoint.point < next.point)
            && checkpoints.iter().all(is_consistent)
            && ticks.array_windows().all(|&[tick, next]| next - tick <= MAX_SEGMENT_DURATION)
    }
}
