//! Queues saves, hands them to the writer thread, and tracks whether the town has unsaved changes.

use std::path::PathBuf;

use egui::Painter;

use super::dialogs::DialogManager;
use super::map_view::MapView;
use crate::app::session::Session;
use crate::app::ui::notification_queue::Notifications;
use crate::save::{JournalPoint, SaveSlot, SaveStore, SaveWriter, ViewState, WriteResult};
use crate::tr;

/// Writes the saves of one town.
pub struct SaveCoordinator {
    save_store: SaveStore,
    writer: SaveWriter,
    /// The slots to write at the end of the frame.
    requested_slots: Vec<SaveSlot>,
    /// The end of the journal in the last save that was handed to `writer`. `None` if that save may not exist.
    saved_point: Option<JournalPoint>,
}

impl SaveCoordinator {
    /// Creates the coordinator for a town that has no unsaved changes up to `loaded_point`.
    ///
    /// `save_path` is the file that the town was loaded from, which becomes the one that "Continue" opens.
    pub fn new(save_store: SaveStore, save_path: Option<PathBuf>, loaded_point: JournalPoint) -> Self {
        let mut writer = SaveWriter::new(save_store.clone());
        if let Some(path) = save_path {
            writer.enqueue_mark_played(path);
        }
        Self { save_store, writer, requested_slots: Vec::new(), saved_point: Some(loaded_point) }
    }

    pub fn save_store(&self) -> &SaveStore {
        &self.save_store
    }

    /// Returns whether the writer thread has unfinished work.
    pub fn is_writing(&self) -> bool {
        self.writer.is_busy()
    }

    /// Returns whether a save is requested or being written.
    pub fn has_pending_saves(&self) -> bool {
        self.is_writing() || !self.requested_slots.is_empty()
    }

    /// Queues a save to `slot`, for the next call of `write_requested_saves`.
    pub fn request_save(&mut self, slot: SaveSlot) {
        self.requested_slots.push(slot);
    }

    /// Queues an autosave if `session` has unsaved changes. The title's background is never saved.
    pub fn request_autosave_if_unsaved(&mut self, session: &Session) {
        if !session.is_title_background && self.saved_point != Some(session.journal.end_point()) {
            self.request_save(SaveSlot::Auto);
        }
    }

    /// Treats the town as unsaved, since its last save may have been deleted.
    pub fn mark_unsaved(&mut self) {
        self.saved_point = None;
    }

    /// Starts to write each requested save, with the camera position and a thumbnail from `map`.
    pub fn write_requested_saves(&mut self, session: &mut Session, map: &mut MapView, painter: &Painter) {
        for slot in std::mem::take(&mut self.requested_slots) {
            let mut save = session.create_save();
            save.header.bookmark = Some(ViewState {
                looking_at: map.camera.ground_center().into(),
                scale: map.camera.scale(),
                speed: session.speed,
                is_paused: session.is_paused,
            });
            // The timeline may be showing a past state with another catalog.
            map.scene.sync_with_town(session.town(), &session.config);
            if let Some(thumbnail) = map.scene.render_thumbnail(painter, session.town(), &map.camera) {
                save.header.set_thumbnail(&thumbnail);
            }
            self.saved_point = Some(save.journal.end_point());
            self.writer.enqueue_save(save, slot);
        }
    }

    /// Returns the result of a finished write, if there is one. A failure marks the town as unsaved.
    pub fn poll_result(&mut self) -> Option<WriteResult> {
        let write_result = self.writer.poll_result()?;
        if write_result.result.is_err() {
            self.mark_unsaved();
        }
        Some(write_result)
    }

    /// Shows `write_result` to the player. A successful autosave is silent.
    pub fn announce_result(
        &self,
        write_result: WriteResult,
        dialogs: &mut DialogManager,
        notifications: &mut Notifications,
    ) {
        let error_text = write_result.result.err().map(|error| self.format_failure(&error.to_string()));
        dialogs.refresh_saves_page(error_text.clone());
        match (error_text, write_result.slot) {
            (Some(error_text), _) => notifications.show_warning(error_text),
            (None, SaveSlot::Named(title)) => notifications.show_info(tr!("save-done", title = title)),
            (None, SaveSlot::Quick) => notifications.show_info(tr!("save-quick-done")),
            (None, SaveSlot::Auto) => {}
        }
    }

    /// Returns the localized message for a write that failed with `cause`.
    pub fn format_failure(&self, cause: &str) -> String {
        tr!("save-failed", directory = self.save_store.directory().display().to_string(), cause = cause)
    }

    /// Writes a replay of `session` that ends at a panic, on this thread. Returns the message for the player.
    pub fn write_crash_replay(&self, session: &Session) -> String {
        let path = self.save_store.get_crash_path();
        match session.create_replay().write(&path) {
            Ok(()) => tr!("crash-replay", file = path.display().to_string()),
            Err(error) => self.format_failure(&error.to_string()),
        }
    }
}
