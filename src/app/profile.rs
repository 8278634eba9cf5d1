//! Holds the player's settings and records, which persist from one town to the next.

use std::sync::LazyLock;

use egui::Vec2;

use super::input::keymap::Keymap;
use super::platform::MIN_UI_SIZE;
use super::style;
use crate::i18n::{self, Language};
use crate::profile::{Records, Settings, UserPaths};
use crate::save::TownIdentity;
use crate::sim::Town;
use crate::tr;

/// At a UI scale of 100%, the scale grows in steps of 0.5 to keep the window about this many points high.
const REFERENCE_HEIGHT: f32 = 720.0;

/// The settings and records, with the state that is derived from them.
pub struct Profile {
    pub user_paths: UserPaths,
    pub settings: Settings,
    pub records: Records,
    pub keymap: Keymap,
    /// Localized warnings about files and fonts, until a screen shows them.
    pub pending_warnings: Vec<String>,
    /// Pixels per point at a UI scale of 100%. It depends on the window's size.
    pub base_scale: f32,
    /// The effective UI scale in percent, or `None` if the window is large enough for the selected one.
    pub reduced_scale_percent: Option<i64>,
    /// The code of the last requested language. English is active instead if it has no font.
    requested_language_code: Option<&'static str>,
}

impl Profile {
    /// Loads the settings and records. For a damaged file, uses the recovered values and queues a warning.
    pub fn load(user_paths: UserPaths) -> Self {
        let mut pending_warnings = Vec::new();
        let settings = user_paths.settings.load().unwrap_or_else(|error| {
            pending_warnings.push(tr!("settings-damaged", reason = error.diagnostic.summary()));
            error.recovered
        });
        let records = user_paths.records.load().unwrap_or_else(|error| {
            pending_warnings.push(tr!("settings-damaged", reason = error.diagnostic.summary()));
            error.recovered
        });
        Self {
            user_paths,
            keymap: Keymap::new(&settings.keys),
            settings,
            records,
            pending_warnings,
            base_scale: 1.0,
            reduced_scale_percent: None,
            requested_language_code: None,
        }
    }

    /// Applies `update` to the settings in memory and on disk. If the write fails, the change lasts
    /// until the game exits.
    pub fn update_settings(&mut self, update: impl Fn(&mut Settings)) {
        update(&mut self.settings);
        self.keymap = Keymap::new(&self.settings.keys);
        self.warn_on_write_error(self.user_paths.settings.update(update));
    }

    /// Merges the achievements of `town` into the records, and writes them if they changed.
    pub fn update_records(&mut self, town: &Town, identity: &TownIdentity) {
        let record_key = identity.record_key.as_deref();
        let old_records = self.records.clone();
        self.records.update_from_town(town, record_key);
        if self.records != old_records {
            self.warn_on_write_error(
                self.user_paths.records.update(|records| records.update_from_town(town, record_key)),
            );
        }
    }

    /// Activates the language from the settings, or else the system's. Falls back to English.
    pub fn apply_language(&mut self, egui_context: &egui::Context) {
        static SYSTEM_LOCALE: LazyLock<Option<String>> = LazyLock::new(sys_locale::get_locale);
        let locale = self.settings.language.as_ref().or(SYSTEM_LOCALE.as_ref());
        let language_code = locale.and_then(|locale| locale.split('-').next());
        let languages = i18n::list_languages();
        let english = &languages[0];
        let language =
            languages.iter().find(|language| Some(language.code) == language_code).unwrap_or(english);
        if self.requested_language_code.replace(language.code) == Some(language.code) {
            return;
        }
        if has_font_for(egui_context, language) {
            language.set_as_current();
        } else {
            english.set_as_current();
            let [_, english_name] = language.get_display_names();
            self.pending_warnings.push(tr!("setting-no-font", language = english_name));
        }
    }

    /// Sets the UI scale for `window_size`, in pixels. Returns whether it will change in the next frame.
    pub fn apply_ui_scale(&mut self, egui_context: &egui::Context, window_size: Vec2) -> bool {
        let native_scale = egui_context.native_pixels_per_point().unwrap_or(1.0);
        self.base_scale = native_scale.max((2.0 * window_size.y / REFERENCE_HEIGHT).floor() / 2.0);
        let requested_percent = self.settings.ui_scale.get();
        let requested_scale = self.base_scale * requested_percent as f32 / 100.0;
        let zoom_factor = requested_scale.min((window_size / MIN_UI_SIZE).min_elem()).max(0.5) / native_scale;
        let effective_percent = (zoom_factor * native_scale / self.base_scale * 100.0).round() as i64;
        self.reduced_scale_percent = (effective_percent < requested_percent).then_some(effective_percent);
        egui_context.set_zoom_factor(zoom_factor);
        zoom_factor != egui_context.zoom_factor()
    }

    fn warn_on_write_error(&mut self, result: std::io::Result<()>) {
        if let Err(error) = result {
            self.pending_warnings.push(tr!("settings-not-saved", cause = error.to_string()));
        }
    }
}

/// Returns whether the loaded fonts can display the native name of `language`.
pub fn has_font_for(egui_context: &egui::Context, language: &Language) -> bool {
    let [native_name, _] = language.get_display_names();
    egui_context.fonts_mut(|fonts| fonts.has_glyphs(&style::get_regular_font(15.0), &native_name))
}
