//! Reconstructs a past state of the town, which the player can view before resuming from it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::save::{
    Divergence, Journal, JournalPoint, OpenedGame, Replayer, SaveEntry, SaveStore, TownIdentity,
};
use crate::sim::{Simulation, Town};

/// The maximum real time that a seek replays for in one frame.
const SEEK_BUDGET: Duration = Duration::from_millis(30);

/// An earlier state of the town.
pub enum PastState {
    /// Replayed from the journal up to the point.
    Replayed(JournalPoint, Box<Simulation>),
    /// Loaded from the autosave at the path.
    Autosave(PathBuf, Box<OpenedGame>),
}

/// The state of the open timeline.
pub struct Rewind {
    /// The position of the timeline's slider.
    pub target: JournalPoint,
    /// The seek to `target`, while it is in progress.
    replayer: Option<Replayer>,
    /// `None` while the present is displayed.
    pub past: Option<PastState>,
    /// This branch's autosaves from before the start of its journal, oldest first.
    pub older_autosaves: Vec<SaveEntry>,
    /// Why the last seek failed, if it did.
    pub divergence: Option<Divergence>,
    /// Whether `past` was replaced since the last `advance_seek`.
    has_past_changed: bool,
}

impl Rewind {
    /// Starts at the end of `journal`, and lists the older autosaves in `save_store`.
    pub fn new(journal: &Journal, identity: &TownIdentity, save_store: &SaveStore) -> Self {
        let mut older_autosaves = save_store.list_autosaves(identity.town);
        older_autosaves.retain(|entry| {
            entry.header.as_ref().is_ok_and(|header| {
                identity.descends_from(&header.identity, header.branch_position())
                    && header.tick < journal.start_point().tick
            })
        });
        Self {
            target: journal.end_point(),
            replayer: None,
            past: None,
            older_autosaves,
            divergence: None,
            has_past_changed: false,
        }
    }

    /// Returns the past town, or `None` while the present is displayed.
    pub fn town(&self) -> Option<&Town> {
        self.past.as_ref().map(|past| match past {
            PastState::Replayed(_, simulation) => simulation.town(),
            PastState::Autosave(_, opened) => opened.game.simulation.town(),
        })
    }

    /// Returns whether an autosave is displayed, and no seek is about to replace it.
    pub fn is_showing_autosave(&self) -> bool {
        matches!(self.past, Some(PastState::Autosave(..))) && self.replayer.is_none()
    }

    /// Starts to replay `journal` up to `target`, which replaces any seek in progress.
    pub fn start_seek(&mut self, journal: &Journal, target: JournalPoint) {
        self.target = target;
        self.divergence = None;
        self.replayer = None;
        if target == journal.end_point() {
            return self.set_past(None);
        }
        match Replayer::seek(journal, target) {
            Ok(replayer) => self.replayer = Some(replayer),
            Err(divergence) => self.divergence = Some(divergence),
        }
    }

    /// Displays `past`, or the present for `None`, and cancels any seek.
    pub fn set_past(&mut self, past: Option<PastState>) {
        self.past = past;
        self.replayer = None;
        self.has_past_changed = true;
    }

    /// Returns the progress of the seek from 0 to 1, or `None` if none is running.
    pub fn get_seek_progress(&self) -> Option<f32> {
        let (completed_ticks, total_ticks) = self.replayer.as_ref()?.progress_ticks();
        Some(completed_ticks as f32 / total_ticks.max(1) as f32)
    }

    /// Continues the seek for up to `SEEK_BUDGET`. Returns whether `past` was replaced since the last call.
    pub fn advance_seek(&mut self, journal: &mut Journal) -> bool {
        if let Err(divergence) = self.run_replayer(journal) {
            self.set_past(None);
            self.divergence = Some(divergence);
        }
        std::mem::take(&mut self.has_past_changed)
    }

    fn run_replayer(&mut self, journal: &mut Journal) -> Result<(), Divergence> {
        let Some(mut replayer) = self.replayer.take() else { return Ok(()) };
        let deadline = Instant::now() + SEEK_BUDGET;
        while !replayer.advance(journal)? {
            if Instant::now() > deadline {
                self.replayer = Some(replayer);
                return Ok(());
            }
        }
        self.set_past(Some(PastState::Replayed(self.target, Box::new(replayer.into_simulation()?))));
        Ok(())
    }
}
