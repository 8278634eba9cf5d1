//! The mods dialog: a toggle and the scenarios for each mod, and the conflicts between mods.

use std::path::{Path, PathBuf};

use egui::{RichText, ScrollArea, Ui};

use super::modal;
use crate::app::input::action::{Action, LoadRequest};
use crate::app::style::{self, Skin, color};
use crate::app::ui::PanelContext;
use crate::content::{self, LayerStack, ValueProvenance};
use crate::mods::{Mod, ModSelection};
use crate::tr;

const MAX_CONFLICT_ROWS: usize = 100;

/// The state of the mods dialog.
pub struct ModsDialog {
    config_source: ModSelection,
    /// Each mod with the paths of its scenarios.
    mods: Vec<(Mod, Vec<PathBuf>)>,
    /// The config values that more than one mod sets.
    conflicts: Vec<ValueProvenance>,
    error_message: Option<String>,
}

impl ModsDialog {
    /// Lists the mods of `config_source`. There are no conflicts to show until `refresh` is called.
    pub fn new(config_source: &ModSelection) -> Self {
        let mut dialog = Self {
            config_source: config_source.clone(),
            mods: Vec::new(),
            conflicts: Vec::new(),
            error_message: None,
        };
        dialog.load_mod_list();
        dialog
    }

    /// Updates the mod list and the conflicts. Call this after the config is reloaded.
    pub fn refresh(&mut self, layers: &LayerStack) {
        self.conflicts = content::find_conflicts(&layers.mods);
        self.load_mod_list();
    }

    fn load_mod_list(&mut self) {
        let mods = match self.config_source.list_mods() {
            Ok(mods) => mods,
            Err(error) => {
                self.error_message = Some(error.to_string());
                Vec::new()
            }
        };
        self.mods =
            mods.into_iter().map(|mod_entry| (mod_entry.clone(), mod_entry.list_scenario_paths())).collect();
    }

    /// Shows the dialog.
    pub fn show(&mut self, context: &egui::Context, panel: &mut PanelContext) {
        modal::show(context, &tr!("menu-mods"), 720.0, |ui| {
            ui.label(
                RichText::new(match &self.config_source {
                    ModSelection::Installed(user_paths) => {
                        tr!("mods-directory", directory = user_paths.mods_directory.display().to_string())
                    }
                    ModSelection::Explicit(_) => tr!("mods-named"),
                })
                .color(color::WOOD),
            );
            ScrollArea::vertical()
                .max_height(modal::get_max_list_height(ui))
                .min_scrolled_height(modal::get_max_list_height(ui))
                .show(ui, |ui| {
                    self.add_mod_toggles(ui, panel.actions);
                    self.add_conflicts(ui);
                });
            panel.add_close_button(ui);
        });
    }

    /// Adds a toggle and the scenario buttons for each mod. A toggle takes effect through the config reload.
    pub fn add_mod_toggles(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        for (mod_entry, scenario_paths) in &mut self.mods {
            ui.horizontal(|ui| {
                let (skin, label) = if mod_entry.is_enabled {
                    (Skin::GREEN, tr!("mod-on"))
                } else {
                    (Skin::BUTTON, tr!("mod-off"))
                };
                if let ModSelection::Installed(user_paths) = &self.config_source
                    && style::add_button(ui, skin, &label).clicked()
                {
                    self.error_message = mod_entry
                        .toggle_enabled(user_paths)
                        .err()
                        .map(|error| tr!("settings-not-saved", cause = error.to_string()));
                }
                ui.add(
                    egui::Label::new(RichText::new(&mod_entry.name).font(style::get_bold_font(16.0)))
                        .truncate(),
                );
            });
            if scenario_paths.is_empty() {
                continue;
            }
            ui.horizontal_wrapped(|ui| {
                if !mod_entry.is_enabled {
                    ui.disable();
                }
                for path in scenario_paths.iter() {
                    if style::add_button(ui, Skin::BUTTON, &tr!("mod-play", name = get_file_stem(path)))
                        .clicked()
                    {
                        actions.push(Action::Load(LoadRequest::Open(path.clone())));
                    }
                }
            });
        }
        if let Some(error_message) = &self.error_message {
            ui.label(RichText::new(error_message).color(color::LOSS));
        }
    }

    fn add_conflicts(&self, ui: &mut Ui) {
        if !self.conflicts.is_empty() {
            style::add_heading(ui, &tr!("mods-overlaps"));
        }
        for ValueProvenance { path, assignments } in self.conflicts.iter().take(MAX_CONFLICT_ROWS) {
            ui.label(RichText::new(path).font(style::get_bold_font(15.0)));
            for (index, node) in assignments.iter().rev().enumerate() {
                let (key, text_color) =
                    if index == 0 { ("overlap-wins", color::GAIN) } else { ("overlap-loses", color::FADED) };
                let text = tr!(key, value = node.to_preview(), place = node.location().to_string());
                ui.label(RichText::new(text).font(style::get_regular_font(13.0)).color(text_color));
            }
        }
        if self.conflicts.len() > MAX_CONFLICT_ROWS {
            ui.label(tr!("and-more", count = self.conflicts.len() - MAX_CONFLICT_ROWS));
        }
    }
}

fn get_file_stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
