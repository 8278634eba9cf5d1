//! The state that every panel receives, and the widgets that need it.

use egui::{Response, Ui, vec2};

use crate::app::input::action::Action;
use crate::app::input::keymap;
use crate::app::profile::Profile;
use crate::app::render::SpriteCache;
use crate::app::style::{self, Skin};
use crate::content::{ComboId, GearId};
use crate::sim::{Command, ManagementCommand, Reachability, Town};
use crate::{i18n, tr};

/// The inputs and the output queue of the panels, for one frame.
pub struct PanelContext<'a> {
    /// The displayed town, which is a past state during a rewind.
    pub town: &'a Town,
    /// The key of the town's scenario in the player's records, or `None` if it has no records.
    pub record_key: Option<&'a str>,
    /// Which facilities are unreachable.
    pub reachability: &'a Reachability,
    pub profile: &'a mut Profile,
    pub sprites: &'a mut SpriteCache,
    /// The actions that the player triggered in this frame.
    pub actions: &'a mut Vec<Action>,
}

impl PanelContext<'_> {
    /// Queues `action` if `response` was clicked.
    pub fn push_if_clicked(&mut self, response: Response, action: Action) {
        if response.clicked() {
            self.actions.push(action);
        }
    }

    /// Adds a text button for `action`. If `action` has a keyboard shortcut, a tooltip shows it.
    pub fn add_button(&mut self, ui: &mut Ui, skin: Skin, label: &str, action: Action) {
        let mut response = style::add_button(ui, skin, label);
        if let Some(tooltip) = self.format_with_shortcut(ui.ctx(), label, &action) {
            response = response.on_hover_text(tooltip);
        }
        self.push_if_clicked(response, action);
    }

    /// Adds a green button that issues `command`.
    pub fn add_command_button(&mut self, ui: &mut Ui, label: &str, command: ManagementCommand) {
        self.add_button(ui, Skin::GREEN, label, Action::SubmitCommand(Command::Manage(command)));
    }

    /// Adds a button for each distinct treasure in the town's chest for which `get_command` returns `Some`.
    pub fn add_treasure_buttons(
        &mut self,
        ui: &mut Ui,
        get_command: impl Fn(GearId) -> Option<ManagementCommand>,
    ) {
        let treasures = self.town.treasure_inventory();
        let catalog = self.town.catalog();
        for (index, &treasure) in treasures.iter().enumerate() {
            if let Some(command) = get_command(treasure)
                && !treasures[..index].contains(&treasure)
            {
                let label = tr!("give-treasure", name = i18n::get_gear_name(catalog, treasure));
                self.add_command_button(ui, &label, command);
            }
        }
    }

    /// Adds an icon button whose tooltip shows the name and the keyboard shortcut of `action`.
    pub fn add_icon_button(&mut self, ui: &mut Ui, icon_name: &str, skin: Skin, action: Action) {
        let binding_name = self.profile.keymap.find_binding(&action).map_or("close", |binding| binding.name);
        let label = tr!(format!("action-{binding_name}"));
        let response = style::add_custom_button(ui, vec2(40.0, 32.0), skin, &label);
        self.sprites.get_icon_image(icon_name).paint(ui.painter(), response.rect.shrink(2.0), 2.0);
        let tooltip = self.format_with_shortcut(ui.ctx(), &label, &action).unwrap_or(label);
        self.push_if_clicked(response.on_hover_text(tooltip), action);
    }

    /// Appends the first keyboard shortcut of `action` to `label`. Returns `None` if `action` has none.
    pub fn format_with_shortcut(
        &self,
        context: &egui::Context,
        label: &str,
        action: &Action,
    ) -> Option<String> {
        let shortcut = self.profile.keymap.find_binding(action)?.shortcuts.first()?;
        Some(tr!("with-key", name = label, key = context.format_shortcut(shortcut)))
    }

    /// Returns whether the player has discovered the combo, in this town or in an earlier one.
    pub fn is_combo_known(&self, id: ComboId) -> bool {
        self.town.statistics().discovered_combos.contains(&id)
            || self.profile.records.combos.contains(&self.town.catalog().combos[id].key)
    }

    /// Adds a button that closes the current dialog.
    pub fn add_close_button(&mut self, ui: &mut Ui) {
        self.add_button(ui, Skin::BUTTON, &tr!("action-close"), Action::SetDialog(None));
    }

    /// Adds a full-width button for each message key and action in `entries`. The first is the default
    /// button: it is highlighted, and Enter activates it.
    pub fn add_menu_buttons(
        &mut self,
        ui: &mut Ui,
        entries: impl IntoIterator<Item = (&'static str, Action)>,
    ) {
        let is_enter = |(shortcut, is_repeat): (egui::KeyboardShortcut, bool)| {
            shortcut.logical_key == egui::Key::Enter && shortcut.modifiers.is_none() && !is_repeat
        };
        ui.vertical_centered_justified(|ui| {
            for (index, (key, action)) in entries.into_iter().enumerate() {
                if index == 0 && ui.input(|input| keymap::iter_key_presses(input).any(is_enter)) {
                    self.actions.push(action.clone());
                }
                self.add_button(ui, if index == 0 { Skin::GREEN } else { Skin::BUTTON }, &tr!(key), action);
            }
        });
    }

    /// Adds `total_count` stars, each `size` points wide, of which the first `filled_count` are filled.
    pub fn add_stars(&mut self, ui: &mut Ui, filled_count: i64, total_count: i64, size: f32) {
        let (rect, _) = ui.allocate_exact_size(vec2(size * total_count as f32, size), egui::Sense::hover());
        for index in 0..total_count {
            let star_rect =
                egui::Rect::from_min_size(rect.min + vec2(size * index as f32, 0.0), vec2(size, size));
            let icon = self.sprites.get_icon_image(if index < filled_count { "star" } else { "star_empty" });
            icon.paint(ui.painter(), star_rect, (size / 11.0).round());
        }
    }
}
