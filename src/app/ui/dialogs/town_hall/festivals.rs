//! The festivals tab: each festival's effects, and its button or the reason that it is unavailable.

use egui::{Align, Layout, RichText, Ui};

use crate::app::style::{self, Skin, color};
use crate::app::ui::PanelContext;
use crate::sim::{Command, ManagementCommand};
use crate::{i18n, tr};

/// Shows a row for each festival, by ascending cost.
pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let town = panel.town;
    let catalog = town.catalog();
    let mut festivals: Vec<_> =
        catalog.festivals.iter().filter(|(_, festival)| !festival.is_retired).collect();
    festivals.sort_by_key(|(_, festival)| festival.def.cost.get());
    style::add_note(ui, &tr!("festivals-how"), color::WOOD);
    ui.label(tr!("festivals-gold", amount = town.gold().0));
    for (id, festival) in festivals {
        let def = &festival.def;
        let error = town.preview_command(&Command::Manage(ManagementCommand::StartFestival(id))).error;
        let end_tick =
            town.statistics().active_festival.filter(|&(active_id, _)| active_id == id).map(|(_, tick)| tick);
        let add_row = |ui: &mut Ui| {
            match (end_tick, error) {
                (Some(end_tick), _) => {
                    ui.label(tr!("festival-ends-in", seconds = (end_tick - town.now()).as_seconds().ceil()));
                }
                (_, None) => panel.add_command_button(
                    ui,
                    &tr!("festival-hold", amount = def.cost.get()),
                    ManagementCommand::StartFestival(id),
                ),
                (_, Some(error)) => {
                    let text = format!(
                        "{} · {}",
                        i18n::format_command_error(error, town),
                        i18n::format_gold(def.cost.to_gold())
                    );
                    ui.label(RichText::new(text).color(color::WOOD));
                }
            }
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                ui.add(
                    egui::Label::new(
                        RichText::new(i18n::get_festival_name(catalog, id)).font(style::get_bold_font(16.0)),
                    )
                    .truncate(),
                );
                style::add_note(
                    ui,
                    &tr!(
                        "festival-does",
                        seconds = def.lasts.0.as_seconds(),
                        visitors = def.visitors.get(),
                        happiness = def.happiness.get()
                    ),
                    color::INK,
                );
                let buffs = i18n::format_buffs(&def.buffs, catalog).collect::<Vec<_>>().join(", ");
                style::add_note(
                    ui,
                    &if def.only.is_empty() {
                        buffs
                    } else {
                        format!("{}: {buffs}", i18n::format_tags(&def.only))
                    },
                    color::GAIN,
                );
            });
        };
        let skin = if end_tick.is_some() { Skin::HINT } else { Skin::FLAT_TAN };
        style::add_frame(ui, skin, 8, |ui| {
            ui.allocate_ui_with_layout(
                egui::vec2(ui.available_width(), 56.0),
                Layout::right_to_left(Align::Center),
                add_row,
            )
        });
    }
}
