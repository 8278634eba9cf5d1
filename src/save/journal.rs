//! A town's recent history: a snapshot, the commands since, and checkpoints to verify a replay against.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::divergence::Divergence;
use super::identity::BranchPosition;
use super::prefault::SnapshotPrefaulter;
use crate::content::{TICKS_PER_SECOND, Ticks};
use crate::sim::{Command, CommandError, Simulation, Snapshot, StateHash, Tick, Town};

/// The rules may differ between any two versions.
const GAME_VERSION: &str = env!("CARGO_PKG_VERSION");
/// The minimum history that `trim_expired` keeps: an hour of play at the fastest speed.
const MIN_HISTORY_DURATION: Ticks = Ticks(4 * 3600 * TICKS_PER_SECOND);
/// Intermediate snapshots only make rewinding fast, so a large town keeps fewer of them.
const SNAPSHOT_BUDGET_BYTES: usize = 256 << 20;

/// A position in a journal. While the game is paused, many share a tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct JournalPoint {
    /// The next tick to run.
    pub tick: Tick,
    /// How many of the journal's entries precede it.
    pub entry_count: usize,
}

/// A command that was applied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JournalEntry {
    /// The tick that it preceded.
    pub tick: Tick,
    /// The command itself.
    pub command: Command,
    /// The config id of the facility that it built, changed or demolished, for the timeline's marks.
    pub facility_key: Option<String>,
}

/// What is known about a segment: the history between two consecutive checkpoints.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SegmentStatus {
    /// This process has played or replayed it.
    Verified,
    /// It was read from a file, which may have been recorded under other rules.
    Unverified,
    /// The current rules don't reproduce it.
    Diverged(Divergence),
}

#[derive(Clone, Debug)]
pub(super) struct Checkpoint {
    pub point: JournalPoint,
    /// Always present in the first checkpoint.
    pub snapshot: Option<Arc<Snapshot>>,
    /// Computed on first use, which is usually on the thread that saves. A migrated checkpoint has none.
    hash: Arc<OnceLock<StateHash>>,
    /// The latest version that is known to produce the segment that ends here.
    pub game_version: String,
    /// The status of the segment that ends here.
    pub status: SegmentStatus,
    /// Whether it was taken only for a save. The next checkpoint replaces it, so saving doesn't add memory.
    is_temporary: bool,
}

impl Checkpoint {
    fn new(point: JournalPoint, snapshot: Arc<Snapshot>) -> Self {
        let stored = Self::from_stored(point, GAME_VERSION.into(), None, Some(snapshot));
        Self { status: SegmentStatus::Verified, ..stored }
    }

    pub fn from_stored(
        point: JournalPoint,
        game_version: String,
        hash: Option<StateHash>,
        snapshot: Option<Arc<Snapshot>>,
    ) -> Self {
        let hash = Arc::new(hash.map_or_default(OnceLock::from));
        Self { point, snapshot, hash, game_version, status: SegmentStatus::Unverified, is_temporary: false }
    }

    /// Returns the recorded hash or else that of the snapshot, or `None` if there is neither.
    pub fn get_hash(&self) -> Option<StateHash> {
        match &self.snapshot {
            Some(snapshot) => Some(*self.hash.get_or_init(|| snapshot.compute_hash())),
            None => self.hash.get().copied(),
        }
    }

    /// Returns whether a replay can be compared with it.
    pub fn is_verifiable(&self) -> bool {
        self.snapshot.is_some() || self.hash.get().is_some()
    }

    pub fn mark_verified(&mut self) {
        self.status = SegmentStatus::Verified;
        self.game_version = GAME_VERSION.into();
    }
}

/// The history of a town. A clone shares the snapshots, so it is cheap to send to another thread.
#[derive(Clone, Debug)]
pub struct Journal {
    /// Sorted by point, and never empty.
    pub(super) checkpoints: Vec<Checkpoint>,
    pub(super) entries: Vec<JournalEntry>,
    /// The tick that has been reached, or that the running tick leads to.
    pub(super) end_tick: Tick,
    prefaulter: SnapshotPrefaulter,
}

impl Journal {
    /// Returns a journal that starts at the current state of `town`.
    pub fn new(town: &Town) -> Self {
        Self::from_snapshot(Arc::new(town.to_snapshot()))
    }

    pub(super) fn from_snapshot(snapshot: Arc<Snapshot>) -> Self {
        let start = JournalPoint { tick: snapshot.now(), entry_count: 0 };
        Self::from_parts(vec![Checkpoint::new(start, snapshot)], Vec::new(), start.tick)
    }

    pub(super) fn from_parts(checkpoints: Vec<Checkpoint>, entries: Vec<JournalEntry>, end: Tick) -> Self {
        Self { checkpoints, entries, end_tick: end, prefaulter: SnapshotPrefaulter::default() }
    }

    /// Returns the earliest point.
    pub fn start_point(&self) -> JournalPoint {
        self.checkpoints[0].point
    }

    /// Returns the present.
    pub fn end_point(&self) -> JournalPoint {
        JournalPoint { tick: self.end_tick, entry_count: self.entries.len() }
    }

    /// Returns the last snapshot, and its point.
    pub(super) fn latest_snapshot(&self) -> (JournalPoint, &Arc<Snapshot>) {
        let mut checkpoints = self.checkpoints.iter().rev();
        checkpoints
            .find_map(|checkpoint| Some((checkpoint.point, checkpoint.snapshot.as_ref()?)))
            .expect("the first checkpoint has a snapshot")
    }

    /// Returns the commands, oldest first.
    pub fn entries(&self) -> &[JournalEntry] {
        &self.entries
    }

    /// Returns how many checkpoints a replay can be compared with.
    pub fn count_verifiable_checkpoints(&self) -> usize {
        self.checkpoints.iter().filter(|checkpoint| checkpoint.is_verifiable()).count()
    }

    /// Returns the segments that have diverged, or that another version recorded and no replay has verified.
    pub fn find_uncertain_segments(&self) -> impl Iterator<Item = (Range<Tick>, SegmentStatus)> {
        self.checkpoints
            .array_windows()
            .filter(|[_, end]| {
                matches!(end.status, SegmentStatus::Diverged(_)) || end.game_version != GAME_VERSION
            })
            .map(|[start, end]| (start.point.tick..end.point.tick, end.status))
    }

    /// Returns whether the segments before and after the checkpoint at `index` come from different versions.
    pub(super) fn is_version_boundary(&self, index: usize) -> bool {
        let next = self.checkpoints.get(index + 1);
        index > 0 && next.is_some_and(|next| next.game_version != self.checkpoints[index].game_version)
    }

    /// Converts `point` to a position that stays valid when old entries are trimmed.
    pub fn get_branch_position(&self, point: JournalPoint) -> BranchPosition {
        let first_index = self.entries.partition_point(|entry| entry.tick < point.tick);
        BranchPosition { tick: point.tick, commands_in_tick: point.entry_count.saturating_sub(first_index) }
    }

    /// Returns the point of the journal that is nearest to `tick`, after that tick's commands.
    pub fn get_point_at(&self, tick: Tick) -> JournalPoint {
        let tick = tick.clamp(self.start_point().tick, self.end_tick);
        JournalPoint { tick, entry_count: self.entries.partition_point(|entry| entry.tick <= tick) }
    }

    /// Returns the point just before the command that an undo would revert, which was applied at
    /// `command_tick`, or `None` if that precedes the journal.
    pub fn find_point_before_command(&self, command_tick: Tick) -> Option<JournalPoint> {
        let mut undo_depth = 0;
        let index = self.entries.iter().rposition(|entry| {
            if entry.command.is_construction() {
                undo_depth += if entry.command == Command::Undo { 1 } else { -1 };
            }
            undo_depth < 0
        });
        let point = match index.filter(|&index| self.entries[index].tick == command_tick) {
            Some(entry_count) => JournalPoint { tick: command_tick, entry_count },
            // A command with no entry was a step of the scenario's script.
            None => self.get_point_at(command_tick),
        };
        (command_tick >= self.start_point().tick).then_some(point)
    }

    /// Applies `command` and records it. It is recorded first, so that a replay has it even if it panics.
    ///
    /// # Errors
    /// Returns the simulation's error, and records nothing.
    pub fn apply_command(
        &mut self,
        simulation: &mut Simulation,
        command: Command,
    ) -> Result<(), CommandError> {
        let subject = find_subject_key(simulation.town(), &command);
        self.entries.push(JournalEntry {
            tick: self.end_tick,
            command: command.clone(),
            facility_key: subject,
        });
        let result = simulation.apply_command(&command);
        if result.is_err() {
            self.entries.pop();
        }
        result
    }

    /// Runs one tick. Returns whether it ended a day, in which case it has added a checkpoint.
    pub fn step(&mut self, simulation: &mut Simulation) -> bool {
        self.step_until(simulation, || false)
    }

    /// Like `step`, but `should_suspend` may suspend the tick, as in `Simulation::step_until`.
    pub fn step_until(&mut self, simulation: &mut Simulation, should_suspend: impl FnMut() -> bool) -> bool {
        self.end_tick = simulation.town().now() + Ticks(1);
        simulation.step_until(should_suspend);
        if simulation.is_mid_tick() {
            return false;
        }
        let time = simulation.town().calendar_time();
        let ticks_left = (time.day_length.0 - time.tick_of_day) % time.day_length.0;
        self.prefaulter.prefault_memory(ticks_left, || simulation.town().estimate_snapshot_size());
        if time.is_start_of_day() {
            self.push_checkpoint(simulation.town(), false);
        }
        time.is_start_of_day()
    }

    /// Makes the present the last checkpoint, as saving requires.
    pub fn add_checkpoint(&mut self, town: &Town) {
        if self.checkpoints.last().is_none_or(|last| last.point != self.end_point()) {
            self.push_checkpoint(town, true);
        }
    }

    fn push_checkpoint(&mut self, town: &Town, is_temporary: bool) {
        self.checkpoints.pop_if(|last| last.is_temporary);
        self.checkpoints.push(Checkpoint {
            is_temporary,
            ..Checkpoint::new(self.end_point(), Arc::new(town.to_snapshot()))
        });
        self.evict_snapshots();
    }

    /// Drops the history before the latest snapshot that is at least `MIN_HISTORY_DURATION` old.
    pub fn trim_expired(&mut self) {
        let is_expired = |checkpoint: &Checkpoint| {
            checkpoint.snapshot.is_some() && self.end_tick - checkpoint.point.tick >= MIN_HISTORY_DURATION
        };
        self.checkpoints.drain(..self.checkpoints.iter().rposition(is_expired).unwrap_or(0));
        let dropped_count = self.start_point().entry_count;
        self.entries.drain(..dropped_count);
        for checkpoint in &mut self.checkpoints {
            checkpoint.point.entry_count -= dropped_count;
        }
    }

    /// Drops everything after `point`, which must lie within the journal.
    pub fn truncate(&mut self, point: JournalPoint) {
        self.checkpoints.retain(|checkpoint| checkpoint.point <= point);
        self.entries.truncate(point.entry_count);
        self.end_tick = point.tick;
    }

    /// While over budget, drops the snapshot whose neighbors are closest together. The first, the last and
    /// those at a version boundary stay, since a replay may be unable to recreate them.
    pub(super) fn evict_snapshots(&mut self) {
        loop {
            let indexed = self.checkpoints.iter().enumerate();
            let snapshots: Vec<_> = indexed
                .filter_map(|(index, checkpoint)| Some((index, checkpoint.snapshot.as_ref()?)))
                .collect();
            if snapshots.iter().map(|(_, snapshot)| snapshot.estimate_size()).sum::<usize>()
                <= SNAPSHOT_BUDGET_BYTES
            {
                return;
            }
            let candidates =
                snapshots.array_windows().filter(|[_, (index, _), _]| !self.is_version_boundary(*index));
            let Some(&[_, (index, _), _]) =
                candidates.min_by_key(|[previous, _, next]| next.1.now() - previous.1.now())
            else {
                return;
            };
            // The hash has to outlive the snapshot that it is computed from.
            self.checkpoints[index].get_hash();
            self.checkpoints[index].snapshot = None;
        }
    }
}

/// Returns the config id of the facility that `command` acts on.
fn find_subject_key(town: &Town, command: &Command) -> Option<String> {
    let land = town.tiles();
    let prototype = match *command {
        Command::Build { prototype, .. } => prototype,
        Command::Move { from: at, .. }
        | Command::Rotate(at)
        | Command::Swap(at, _)
        | Command::Upgrade(at) => land.get_instance(land.get_facility_id_at(at)?)?.prototype,
        Command::Demolish(area) => land.get_instance(*land.find_facility_ids_in(area).first()?)?.prototype,
        _ => return None,
    };
    let facilities = &town.catalog().facilities;
    facilities.contains(prototype).then(|| facilities[prototype].key.clone())
}
