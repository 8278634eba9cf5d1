//! Small dialogs: confirmations, the rename prompt and the progress bar.

use egui::{Key, TextEdit, vec2};

use super::modal;
use crate::app::input::action::Action;
use crate::app::style::{self, Skin, color};
use crate::app::ui::PanelContext;
use crate::sim::{Command, MAX_NAME_LENGTH, Subject, Town};
use crate::tr;

/// Returns the warning to confirm before `command`, or `None` unless it demolishes a home or an upgraded
/// facility.
pub fn format_demolition_warning(town: &Town, command: &Command) -> Option<String> {
    let &Command::Demolish(area) = command else { return None };
    let tile_map = town.tiles();
    let facility_ids = tile_map.find_facility_ids_in(area);
    let home_count = facility_ids.iter().filter(|&&id| tile_map.get_facility(id).is_home()).count();
    let upgraded_count = facility_ids
        .iter()
        .filter_map(|&id| tile_map.get_instance(id))
        .filter(|instance| instance.upgrade_count > 0)
        .count();
    let resident_count: usize = facility_ids.iter().map(|&id| town.iter_residents(id).count()).sum();
    let mut lines = Vec::new();
    if home_count > 0 {
        lines.push(tr!("demolish-homes", count = home_count, people = resident_count));
    }
    if upgraded_count > 0 {
        lines.push(tr!("demolish-levelled", count = upgraded_count));
    }
    (!lines.is_empty()).then(|| lines.join("\n"))
}

/// Shows `warning`, and issues `command` if the player confirms it.
pub fn show_demolition_confirmation(
    context: &egui::Context,
    panel: &mut PanelContext,
    warning: &str,
    command: &Command,
) {
    let answer = modal::show(context, &tr!("save-sure"), 420.0, |ui| {
        modal::add_confirmation(ui, warning, &tr!("action-demolish"), &tr!("save-keep"))
    });
    match answer {
        Some(true) => panel.actions.push(Action::ExecuteCommand(command.clone())),
        Some(false) => panel.actions.push(Action::SetDialog(None)),
        None => {}
    }
}

/// Shows a text field that edits `name`, and renames `subject` when the player submits it.
pub fn show_rename_prompt(
    context: &egui::Context,
    panel: &mut PanelContext,
    subject: Subject,
    name: &mut String,
) {
    modal::show(context, &tr!("action-rename"), 420.0, |ui| {
        style::add_focused_text_edit(
            ui,
            TextEdit::singleline(name)
                .char_limit(MAX_NAME_LENGTH)
                .margin(vec2(8.0, 7.0))
                .desired_width(f32::INFINITY),
            true,
        );
        style::add_note(ui, &tr!("rename-blank"), color::WOOD);
        ui.horizontal(|ui| {
            panel.add_close_button(ui);
            if style::add_button(ui, Skin::GREEN, &tr!("action-rename")).clicked()
                || ui.input(|input| input.key_pressed(Key::Enter))
            {
                panel.actions.push(Action::ExecuteCommand(Command::Rename(subject, name.clone())));
            }
        });
    });
}

/// Shows a progress bar that is filled to `fraction`, from 0 to 1.
pub fn show_progress(context: &egui::Context, title: &str, fraction: f32) {
    modal::show(context, title, 420.0, |ui| {
        style::add_meter(ui, &tr!("percent", percent = (fraction * 100.0).floor()), fraction, color::GAIN)
    });
}

/// The player's answer when a town can't be saved before leaving it.
#[derive(Clone, Copy)]
pub enum SaveFailureChoice {
    Retry,
    Stay,
    Discard,
}

/// Shows the "Not saved" dialog, in which Enter retries. Returns `None` until the player answers.
pub fn show_save_failure(
    context: &egui::Context,
    message: &str,
    is_quitting: bool,
) -> Option<SaveFailureChoice> {
    modal::show(context, &tr!("leave-not-saved"), 520.0, |ui| {
        ui.label(message);
        if is_quitting {
            style::add_note(ui, &tr!("leave-close-again"), color::WOOD);
        }
        let mut answer = ui.input(|input| input.key_pressed(Key::Enter)).then_some(SaveFailureChoice::Retry);
        ui.horizontal(|ui| {
            for (skin, key, choice) in [
                (Skin::GREEN, "leave-retry", SaveFailureChoice::Retry),
                (Skin::BUTTON, "leave-stay", SaveFailureChoice::Stay),
                (Skin::RED, "leave-anyway", SaveFailureChoice::Discard),
            ] {
                if style::add_button(ui, skin, &tr!(key)).clicked() {
                    answer = Some(choice);
                }
            }
        });
        answer
    })
}
