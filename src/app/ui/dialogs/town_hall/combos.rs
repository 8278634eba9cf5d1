//! The combos tab: the combos discovered in any of the player's towns, and a hint for each other one.

use egui::{Rect, RichText, Sense, Ui, Vec2, vec2};

use crate::app::style::{self, Skin, color};
use crate::app::ui::PanelContext;
use crate::content::ComboId;
use crate::{i18n, tr};

const PORTRAIT_WIDTH: f32 = 46.0;

/// Shows a card for each combo, ordered by the rank that its members require.
pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let town = panel.town;
    let catalog = town.catalog();
    let mut combos: Vec<_> = catalog.combos.iter().filter(|(_, combo)| !combo.is_retired).collect();
    let iter_members =
        |id: ComboId| catalog.combos[id].def.members.iter().filter_map(|key| catalog.facilities.find(key));
    combos.sort_by_key(|&(id, _)| {
        iter_members(id).map(|member| catalog.facilities[member].def.common.rank.get()).max()
    });
    let known_count =
        combos.iter().filter(|(_, combo)| panel.profile.records.combos.contains(&combo.key)).count();
    style::add_note(
        ui,
        &tr!(
            "combos-count",
            here = town.statistics().discovered_combos.len(),
            known = known_count,
            all = combos.len()
        ),
        color::WOOD,
    );
    for pair in combos.chunks(2) {
        ui.columns(2, |columns| {
            for (ui, &(id, _)) in columns.iter_mut().zip(pair) {
                let is_found_in_town = town.statistics().discovered_combos.contains(&id);
                let is_known = panel.is_combo_known(id);
                style::add_frame(ui, if is_found_in_town { Skin::HINT } else { Skin::FLAT_TAN }, 6, |ui| {
                    ui.set_min_size(vec2(ui.available_width(), 72.0));
                    ui.horizontal(|ui| {
                        ui.spacing_mut().item_spacing.x = 0.0;
                        for member in iter_members(id) {
                            let (rect, response) =
                                ui.allocate_exact_size(vec2(PORTRAIT_WIDTH, 72.0), Sense::hover());
                            if is_known {
                                panel.sprites.get_facility_portrait(member).paint(ui.painter(), rect, 1.0);
                                response.on_hover_text(i18n::get_facility_type_name(catalog, member));
                            } else {
                                let icon_rect = Rect::from_center_size(rect.center(), Vec2::splat(30.0));
                                panel.sprites.get_icon_image("question").paint(ui.painter(), icon_rect, 2.0);
                            }
                        }
                        ui.add_space(8.0);
                        ui.vertical(|ui| add_description(ui, panel, id, is_known));
                    });
                });
            }
        });
    }
}

fn add_description(ui: &mut Ui, panel: &PanelContext, id: ComboId, is_known: bool) {
    let catalog = panel.town.catalog();
    let def = &catalog.combos[id].def;
    let members: Vec<_> = def.members.iter().filter_map(|key| catalog.facilities.find(key)).collect();
    ui.spacing_mut().item_spacing.y = 0.0;
    if is_known {
        ui.add(
            egui::Label::new(
                RichText::new(i18n::get_combo_name(catalog, id)).font(style::get_bold_font(16.0)),
            )
            .truncate(),
        );
        let names: Vec<_> =
            members.iter().map(|&member| i18n::get_facility_type_name(catalog, member)).collect();
        style::add_note(
            ui,
            &tr!("combos-members", names = names.join(" + "), range = def.range.get()),
            color::INK,
        );
        style::add_note(
            ui,
            &i18n::format_buffs(&def.buffs, catalog).collect::<Vec<_>>().join(", "),
            color::GAIN,
        );
    } else {
        ui.add(egui::Label::new(i18n::get_combo_hint(catalog, id)).wrap());
        let last_unlocked_member = members.iter().max_by_key(|&&member| {
            (panel.town.get_build_cost(member).is_err(), catalog.facilities[member].def.common.rank.get())
        });
        if let Some(error) = last_unlocked_member.and_then(|&member| panel.town.get_build_cost(member).err())
        {
            style::add_note(ui, &i18n::format_command_error(error, panel.town), color::WOOD);
        }
    }
}
