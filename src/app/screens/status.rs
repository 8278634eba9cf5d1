//! The screens without a town: cache warm-up, load errors and the crash message.

use std::time::SystemTime;

use egui::Ui;

use crate::app::loading::{GameSetup, LaunchOptions};
use crate::app::style::{self, Skin, color};
use crate::app::ui::dialogs::mods::ModsDialog;
use crate::app::ui::dialogs::{modal, prompts};
use crate::app::ui::hud::notifications;
use crate::content::Diagnostics;
use crate::mods::ConfigWatcher;
use crate::tr;

/// Lists the errors that prevented the first town from loading, until the player fixes the files.
pub struct LoadErrorScreen {
    error_text: String,
    config_watcher: ConfigWatcher<()>,
    /// The modification time of the file from the command line, at the last check.
    file_modified_time: Option<SystemTime>,
    mods_page: ModsDialog,
}

impl LoadErrorScreen {
    /// Creates the screen for `diagnostics`, and starts to watch the config files.
    pub fn new(options: &LaunchOptions, diagnostics: &Diagnostics) -> Self {
        Self {
            error_text: diagnostics.to_string(),
            config_watcher: ConfigWatcher::spawn(options.mod_selection.clone(), |_| Ok(()), || {}),
            file_modified_time: read_modified_time(options),
            mods_page: ModsDialog::new(&options.mod_selection),
        }
    }

    /// Draws the screen. Returns whether the player clicked "Quit".
    pub fn show(&mut self, ui: &Ui) -> bool {
        // The files are polled in each frame.
        ui.ctx().request_repaint();
        show_quit_dialog(ui, &tr!("cannot-open"), |ui| {
            ui.label(tr!("start-fix"));
            ui.scope(|ui| {
                notifications::add_diagnostics_view(
                    ui,
                    &self.error_text,
                    modal::get_max_list_height(ui) * 0.7,
                )
            });
            self.mods_page.add_mod_toggles(ui, &mut Vec::new());
        })
    }

    /// Loads the game again if a file has changed. Returns `None` if none has, or if errors remain.
    pub fn retry_if_files_changed(&mut self, options: &LaunchOptions) -> Option<GameSetup> {
        let old_modified_time = std::mem::replace(&mut self.file_modified_time, read_modified_time(options));
        if self.config_watcher.poll_result().is_none() && old_modified_time == self.file_modified_time {
            return None;
        }
        match options.load_initial_game() {
            Ok(setup) => Some(setup),
            Err(diagnostics) => {
                self.error_text = diagnostics.to_string();
                None
            }
        }
    }
}

/// Draws a progress bar at `fraction`, from 0 to 1, and requests the next frame.
pub fn show_warmup_screen(ui: &Ui, fraction: f32) {
    ui.ctx().request_repaint();
    paint_background(ui);
    prompts::show_progress(ui.ctx(), &tr!("warming-up"), fraction);
}

/// Draws `message` after a panic. Returns whether the player clicked "Quit".
pub fn show_crash_screen(ui: &Ui, message: &str) -> bool {
    show_quit_dialog(ui, &tr!("crash"), |ui| _ = ui.label(message))
}

/// Draws a dialog on a plain background. Returns whether the player clicked "Quit".
fn show_quit_dialog(ui: &Ui, title: &str, add_contents: impl FnOnce(&mut Ui)) -> bool {
    paint_background(ui);
    modal::show(ui.ctx(), title, 860.0, |ui| {
        add_contents(ui);
        style::add_button(ui, Skin::BUTTON, &tr!("quit")).clicked()
    })
}

fn paint_background(ui: &Ui) {
    ui.painter().rect_filled(ui.ctx().content_rect(), 0.0, color::from_hex(0x489450));
}

fn read_modified_time(options: &LaunchOptions) -> Option<SystemTime> {
    options.path.as_ref()?.metadata().ok()?.modified().ok()
}
