//! The settings dialog and the key bindings dialog.

use egui::{Key, ScrollArea, Slider, Ui};

use super::modal;
use crate::app::input::action::{Action, DialogId};
use crate::app::input::keymap;
use crate::app::profile;
use crate::app::style::{self, Skin, color};
use crate::app::ui::PanelContext;
use crate::app::ui::widgets::add_option_buttons;
use crate::content::BoundedInt;
use crate::profile::{Settings, Volume};
use crate::{i18n, tr};

type SettingAccessor<T> = fn(&mut Settings) -> &mut T;

/// Shows the settings. Each change is applied and saved immediately.
pub fn show_settings(context: &egui::Context, panel: &mut PanelContext) {
    modal::show(context, &tr!("menu-settings"), 620.0, |ui| {
        add_language_selector(ui, panel);
        let volumes: [(_, SettingAccessor<Volume>); 2] = [
            ("setting-music", |settings| &mut settings.music),
            ("setting-effects", |settings| &mut settings.effects),
        ];
        for (key, get_field) in volumes {
            let mut volume = get_field(&mut panel.profile.settings).get();
            let slider =
                style::add_labelled_row(ui, &tr!(key), |ui| ui.add(Slider::new(&mut volume, 0..=100)));
            // The volume is applied during the drag, but saved only on release.
            *get_field(&mut panel.profile.settings) = BoundedInt::new(volume);
            if slider.drag_stopped() || (slider.changed() && !slider.dragged()) {
                panel.profile.update_settings(|settings| *get_field(settings) = BoundedInt::new(volume));
            }
        }
        let mut scale = panel.profile.settings.ui_scale.get();
        if style::add_labelled_row(ui, &tr!("setting-ui-scale"), |ui| {
            add_option_buttons(
                ui,
                &mut scale,
                [75, 100, 125, 150, 200].map(|percent| (percent, tr!("percent", percent = percent))),
            )
        }) {
            panel.profile.update_settings(|settings| settings.ui_scale = BoundedInt::new(scale));
        }
        if let Some(percent) = panel.profile.reduced_scale_percent {
            style::add_note(ui, &tr!("setting-no-room", percent = percent), color::LOSS);
        }
        let toggles: [(_, SettingAccessor<bool>); 4] = [
            ("action-full-screen", |settings| &mut settings.full_screen),
            ("action-minimap", |settings| &mut settings.minimap),
            ("setting-less-motion", |settings| &mut settings.less_motion),
            ("setting-wheel-pans", |settings| &mut settings.wheel_pans),
        ];
        for (key, get_field) in toggles {
            let mut is_on = *get_field(&mut panel.profile.settings);
            if style::add_labelled_row(ui, &tr!(key), |ui| {
                add_option_buttons(ui, &mut is_on, [(false, tr!("mod-off")), (true, tr!("mod-on"))])
            }) {
                panel.profile.update_settings(|settings| *get_field(settings) = is_on);
            }
        }
        ui.horizontal(|ui| {
            panel.add_close_button(ui);
            panel.add_button(ui, Skin::BUTTON, &tr!("action-help"), Action::SetDialog(Some(DialogId::Help)));
        });
    });
}

fn add_language_selector(ui: &mut Ui, panel: &mut PanelContext) {
    let (available_languages, languages_without_font): (Vec<_>, Vec<_>) =
        i18n::list_languages().iter().partition(|language| profile::has_font_for(ui.ctx(), language));
    let mut code = i18n::get_current_language().code;
    if style::add_labelled_row(ui, &tr!("setting-language"), |ui| {
        add_option_buttons(
            ui,
            &mut code,
            available_languages
                .iter()
                .map(|language| (language.code, language.get_display_names()[0].clone())),
        )
    }) {
        panel.profile.update_settings(|settings| settings.language = Some(code.into()));
    }
    for language in languages_without_font {
        style::add_note(
            ui,
            &tr!("setting-no-font", language = language.get_display_names()[1].as_str()),
            color::LOSS,
        );
    }
}

/// Shows the controls. A click on an action stores its name in `rebinding_action`, and the next key press
/// rebinds it, or cancels if the key is Escape.
pub fn show_key_bindings(
    context: &egui::Context,
    panel: &mut PanelContext,
    rebinding_action: &mut Option<&'static str>,
) {
    if let Some((name, (shortcut, _))) =
        rebinding_action.zip(context.input(|input| keymap::iter_key_presses(input).next()))
    {
        let changes = panel.profile.keymap.get_rebind_overrides(name, shortcut);
        if shortcut.logical_key != Key::Escape {
            panel.profile.update_settings(|settings| settings.keys.extend(changes.clone()));
        }
        *rebinding_action = None;
    }
    modal::show(context, &tr!("action-help"), 860.0, |ui| {
        let height = modal::get_max_list_height(ui) + 90.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(24.0, 2.0);
            let fixed_rows = ["pan", "zoom", "select", "put-down", "swap", "back"]
                .map(|name| (None, tr!(format!("help-{name}")), tr!(format!("help-{name}-how"))));
            let binding_rows = panel.profile.keymap.0.iter().map(|binding| {
                let input_label = if *rebinding_action == Some(binding.name) {
                    tr!("help-press-a-key")
                } else {
                    let shortcuts =
                        binding.shortcuts.iter().map(|shortcut| context.format_shortcut(shortcut));
                    shortcuts.collect::<Vec<_>>().join(", ")
                };
                (Some(binding.name), tr!(format!("action-{}", binding.name)), input_label)
            });
            let rows: Vec<_> = fixed_rows.into_iter().chain(binding_rows).collect();
            ui.columns(2, |columns| {
                for (ui, column_rows) in columns.iter_mut().zip(rows.chunks(rows.len().div_ceil(2))) {
                    for (action_name, label, input_label) in column_rows {
                        let value_color = if action_name.is_some() { color::GAIN } else { color::INK };
                        if style::add_key_value_row(ui, None, label, input_label, value_color).clicked() {
                            *rebinding_action = *action_name;
                        }
                    }
                }
            });
        });
        ui.horizontal(|ui| {
            panel.add_close_button(ui);
            if style::add_button(ui, Skin::BUTTON, &tr!("help-reset")).clicked() {
                panel.profile.update_settings(|settings| settings.keys.clear());
            }
            style::add_note(ui, &tr!("help-rebind"), color::WOOD);
        });
    });
}
