//! The perks tab: what each active perk does, and for how long.

use egui::Ui;

use crate::app::style::{self, Skin, color};
use crate::app::ui::PanelContext;
use crate::{i18n, tr};

/// Shows a row for each active perk.
pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let town = panel.town;
    for (&perk, end_tick) in &town.incidents().perks {
        let duration = match *end_tick {
            Some(end_tick) => tr!("festival-ends-in", seconds = (end_tick - town.now()).as_seconds().ceil()),
            None => tr!("perk-permanent"),
        };
        style::add_frame(ui, Skin::FLAT_TAN, 8, |ui| {
            style::add_value_row(ui, &i18n::get_perk_name(town.catalog(), perk), &duration);
            style::add_note(ui, &i18n::format_perk_modifiers(town.catalog(), perk), color::INK);
        });
    }
}
