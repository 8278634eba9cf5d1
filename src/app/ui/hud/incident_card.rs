//! The decision card of the pending incident that times out first.

use egui::{Margin, Rect, RichText, ScrollArea, Ui};

use crate::app::input::action::Action;
use crate::app::style::{self, Skin, color};
use crate::app::ui::PanelContext;
use crate::app::ui::layout::show_area;
use crate::content::{ChoiceDef, IncidentId};
use crate::sim::Command;
use crate::{i18n, tr};

const MAX_WIDTH: f32 = 480.0;

/// Shows the card, if an incident is pending, at the top of `available_rect`. Returns the y coordinate at which
/// the next panel can start.
pub fn show(context: &egui::Context, panel: &mut PanelContext, available_rect: Rect) -> f32 {
    let town = panel.town;
    let catalog = town.catalog();
    let pending = &town.incidents().pending;
    let Some((&incident, &deadline)) = pending.iter().min_by_key(|&(_, deadline)| deadline) else {
        return available_rect.top();
    };
    let def = &catalog.incidents[incident].def;
    let add_contents = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(i18n::get_incident_name(catalog, incident)).font(style::get_bold_font(17.0)));
        ScrollArea::vertical().id_salt(incident.index()).max_height(available_rect.height() - 70.0).show(
            ui,
            |ui| {
                ui.label(i18n::get_incident_text(catalog, incident));
                for (choice, choice_def) in &def.choices {
                    style::add_frame(ui, Skin::FLAT_TAN, 4, |ui| {
                        add_choice(ui, panel, incident, choice, choice_def)
                    });
                }
            },
        );
        let footer = tr!(
            "incident-timeout",
            choice = i18n::get_choice_text(catalog, incident, &def.default),
            seconds = (deadline - town.now()).as_seconds().ceil(),
            more = pending.len() - 1
        );
        style::add_note(ui, &footer, color::WOOD);
    };
    let rect = available_rect.with_max_x(available_rect.right().min(available_rect.left() + MAX_WIDTH));
    let frame = show_area(context, "incident", rect, |ui| {
        style::add_frame(ui, Skin::PAPER, Margin::symmetric(12, 8), add_contents)
    });
    frame.response.rect.bottom() + 4.0
}

/// Adds the button of `choice`, its effects and, if the town can't pay for it, the reason.
fn add_choice(ui: &mut Ui, panel: &mut PanelContext, incident: IncidentId, choice: &str, def: &ChoiceDef) {
    let town = panel.town;
    let command = Command::Choose { incident, choice: choice.to_owned() };
    let error = town.preview_command(&command).error;
    ui.set_width(ui.available_width());
    ui.horizontal_wrapped(|ui| {
        let skin = if error.is_some() { Skin::BUTTON } else { Skin::GREEN };
        panel.add_button(
            ui,
            skin,
            &i18n::get_choice_text(town.catalog(), incident, choice),
            Action::SubmitCommand(command),
        );
        let effects: Vec<_> =
            def.effects.iter().filter_map(|effect| i18n::format_effect(effect, town.catalog())).collect();
        style::add_note(ui, &effects.join(" · "), color::INK);
    });
    if let Some(error) = error {
        style::add_note(ui, &i18n::format_command_error(error, town), color::LOSS);
    }
}
