//! Opens and closes the timeline, and so decides whether the live town or a past state is displayed.

use std::path::PathBuf;

use super::hud::Hud;
use super::interaction::InteractionState;
use super::map_view::MapView;
use crate::app::rewind::{PastState, Rewind};
use crate::app::session::Session;
use crate::content::{Diagnostics, LayerStack};
use crate::save::{self, Journal, JournalPoint, SaveStore};
use crate::sim::Town;

/// The timeline, which is closed by default. While it is open, the town is paused and read-only.
#[derive(Default)]
pub struct Timeline {
    rewind: Option<Rewind>,
}

impl Timeline {
    /// Returns `None` while the timeline is closed.
    pub fn rewind(&self) -> Option<&Rewind> {
        self.rewind.as_ref()
    }

    pub fn is_open(&self) -> bool {
        self.rewind.is_some()
    }

    pub fn is_seeking(&self) -> bool {
        self.rewind().is_some_and(|rewind| rewind.get_seek_progress().is_some())
    }

    /// Returns the past state that is being viewed, or else the live town of `session`.
    pub fn get_displayed_town<'a>(&'a self, session: &'a Session) -> &'a Town {
        self.rewind().and_then(Rewind::town).unwrap_or(session.town())
    }

    /// Opens the timeline if it is closed, and starts to seek to `point` if that is `Some`.
    pub fn open_at(&mut self, point: Option<JournalPoint>, session: &Session, save_store: &SaveStore) {
        let rewind =
            self.rewind.get_or_insert_with(|| Rewind::new(&session.journal, &session.identity, save_store));
        if let Some(point) = point {
            rewind.start_seek(&session.journal, point);
        }
    }

    pub fn close(&mut self) {
        self.rewind = None;
    }

    /// Closes the timeline and returns its past state. Returns `None`, and stays open, if it shows the present.
    pub fn take_past(&mut self) -> Option<PastState> {
        let past = self.rewind.as_mut()?.past.take()?;
        self.close();
        Some(past)
    }

    /// Runs one frame's share of a seek. Returns whether the displayed town was replaced since the last call.
    pub fn advance_seek(&mut self, journal: &mut Journal) -> bool {
        self.rewind.as_mut().is_some_and(|rewind| rewind.advance_seek(journal))
    }

    /// Loads the autosave at `path`, and displays it if the timeline is open.
    ///
    /// # Errors
    /// Fails if the autosave can't be loaded.
    pub fn preview_autosave(&mut self, path: PathBuf, layer_stack: &LayerStack) -> Result<(), Diagnostics> {
        let opened = save::open_game(&path, layer_stack, None)?;
        if let Some(rewind) = &mut self.rewind {
            rewind.set_past(Some(PastState::Autosave(path, Box::new(opened))));
        }
        Ok(())
    }
}

/// Discards the view state that was derived from another town than `displayed_town`. No event reports that change.
pub fn reset_views(
    displayed_town: &Town,
    map: &mut MapView,
    interaction: &mut InteractionState,
    hud: &mut Hud,
) {
    map.scene.invalidate_caches(displayed_town);
    // The messages may refer to entities that don't exist in `displayed_town`.
    if let Some(selection) = &mut interaction.selection {
        selection.recent_messages.clear();
    }
    map.overlays.invalidate();
    hud.minimap.invalidate_texture();
}
