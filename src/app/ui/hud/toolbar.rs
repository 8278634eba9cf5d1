//! The buttons for the town hall, the overlays and the minimap, and the active overlay's legend.

use egui::scroll_area::ScrollBarVisibility;
use egui::{Align2, Color32, Margin, Rect, Sense, Ui, pos2, vec2};

use super::minimap;
use crate::app::input::action::{Action, DialogId, TownHallTab};
use crate::app::overlay::{Overlay, OverlayValues};
use crate::app::render::{OVERLAY_BAND_COLORS, OVERLAY_WARNING_COLOR, get_band_thresholds};
use crate::app::style::{self, Skin, color};
use crate::app::ui::PanelContext;
use crate::app::ui::layout::{BOTTOM_BAR_HEIGHT, show_area};
use crate::app::ui::widgets::get_toggle_skin;
use crate::content::Catalog;
use crate::{i18n, tr};

/// The width that the legend gains for each buff type of a mod.
const CUSTOM_TAB_WIDTH: f32 = 84.0;
/// Keeps a widened legend clear of the inspector.
const RIGHT_MARGIN: f32 = 300.0;
const LEGEND_SIZE: egui::Vec2 = vec2(530.0, 74.0);

/// Shows the toolbar. With an `active_overlay`, also shows the overlay selector and a legend for `values`.
pub fn show(
    context: &egui::Context,
    panel: &mut PanelContext,
    active_overlay: Option<Overlay>,
    values: &OverlayValues,
) {
    let top = context.content_rect().bottom() - BOTTOM_BAR_HEIGHT;
    show_area(context, "side bar", Rect::from_min_size(pos2(8.0, top), vec2(300.0, 32.0)), |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (icon_name, tab) in [
                ("ledger", TownHallTab::Buildings),
                ("book", TownHallTab::Combos),
                ("festival", TownHallTab::Festivals),
            ] {
                let skin = get_toggle_skin(
                    tab == TownHallTab::Festivals && panel.town.statistics().active_festival.is_some(),
                );
                panel.add_icon_button(ui, icon_name, skin, Action::SetDialog(Some(DialogId::TownHall(tab))));
            }
            panel.add_icon_button(
                ui,
                "layers",
                get_toggle_skin(active_overlay.is_some()),
                Action::NextOverlay,
            );
            let minimap_skin = get_toggle_skin(panel.profile.settings.minimap);
            panel.add_icon_button(ui, "map", minimap_skin, Action::ToggleMinimap);
        })
    });
    let Some(active_overlay) = active_overlay else { return };
    let left = if panel.profile.settings.minimap { minimap::SIZE.x + 12.0 } else { 8.0 };
    let catalog = panel.town.catalog();
    let custom_count =
        Overlay::list_all(catalog).iter().filter(|overlay| matches!(overlay, Overlay::Buff(_))).count();
    let max_width = (context.content_rect().right() - RIGHT_MARGIN - left).max(LEGEND_SIZE.x);
    let size = vec2((LEGEND_SIZE.x + CUSTOM_TAB_WIDTH * custom_count as f32).min(max_width), LEGEND_SIZE.y);
    let legend_rect = Rect::from_min_size(pos2(left, top - size.y - 4.0), size);
    show_area(context, "legend", legend_rect, |ui| {
        style::add_frame(ui, Skin::PAPER, Margin::same(7), |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                // Mods can add any number of buff types.
                egui::ScrollArea::horizontal().scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden).show(
                    ui,
                    |ui| {
                        for overlay in Overlay::list_all(catalog) {
                            let name = match overlay {
                                Overlay::Buff(buff) => i18n::get_buff_name(catalog, buff),
                                _ => tr!(format!("overlay-{}", <&str>::from(overlay))),
                            };
                            let left = ui.cursor().left();
                            panel.add_button(
                                ui,
                                get_toggle_skin(overlay == active_overlay),
                                &name,
                                Action::ToggleOverlay(overlay),
                            );
                            if overlay == active_overlay {
                                ui.scroll_to_rect(ui.min_rect().with_min_x(left), None);
                            }
                        }
                    },
                );
            });
            ui.horizontal(|ui| add_legend(ui, active_overlay, values, catalog));
        })
    });
}

fn add_legend(ui: &mut Ui, overlay: Overlay, values: &OverlayValues, catalog: &Catalog) {
    ui.spacing_mut().item_spacing.x = 0.0;
    if overlay == Overlay::Unreachable {
        add_swatch(ui, OVERLAY_WARNING_COLOR, "×", Color32::WHITE);
    } else if values.tiles.iter().any(|&(_, value)| value < 0) {
        add_swatch(ui, OVERLAY_WARNING_COLOR, "< 0", Color32::WHITE);
    }
    if overlay != Overlay::Unreachable && values.max_tile_value > 0 {
        let minimums = get_band_thresholds(values.max_tile_value);
        for (index, fill_color) in OVERLAY_BAND_COLORS.into_iter().enumerate() {
            let is_empty_band = minimums.get(index + 1) == Some(&minimums[index]);
            if !is_empty_band {
                let text_color = if index >= 3 { color::OUTLINE } else { Color32::WHITE };
                add_swatch(
                    ui,
                    fill_color,
                    &format!("{}+", i18n::format_compact_number(minimums[index])),
                    text_color,
                );
            }
        }
    }
    ui.add_space(8.0);
    let text = match (values.unavailable_reason_key, overlay) {
        (Some(key), _) => tr!(key),
        // A past town on the timeline may predate the buff type.
        (None, Overlay::Buff(buff)) if !catalog.buffs.contains(buff) => String::new(),
        (None, Overlay::Buff(buff)) => {
            let modifiers = catalog.buffs[buff].def.modifiers.values();
            let effects: Vec<_> =
                modifiers.map(|modifier| i18n::format_modifier(modifier, catalog)).collect();
            tr!("overlay-buff-about", count = effects.len(), effects = effects.join("; "))
        }
        (None, _) => tr!(format!("overlay-{}-about", <&str>::from(overlay))),
    };
    let description = egui::RichText::new(text).font(style::get_regular_font(13.0));
    ui.add(egui::Label::new(description.color(color::WOOD)).truncate());
}

fn add_swatch(ui: &mut Ui, fill_color: Color32, label: &str, text_color: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(46.0, 22.0), Sense::hover());
    ui.painter().rect_filled(rect, 0.0, fill_color);
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, label, style::get_bold_font(12.0), text_color);
}
