//! One card of the build bar: a button with a tool's image, name and cost.

use egui::{Align2, Rect, Response, Ui, Vec2, pos2, vec2};

use crate::app::input::action::Action;
use crate::app::input::tool::Tool;
use crate::app::style::{self, Skin, UiImage, color};
use crate::app::ui::layout::BOTTOM_BAR_HEIGHT;
use crate::app::ui::{PanelContext, facility_info};
use crate::content::Gold;
use crate::sim::CommandError;
use crate::{i18n, tr};

/// The size of a card, in points.
pub const CARD_SIZE: Vec2 = vec2(108.0, 112.0);

/// Adds the card for `tool`, and returns its rectangle. A click selects `tool`, or deselects it if `is_active`.
pub fn show(ui: &mut Ui, panel: &mut PanelContext, tool: Tool, is_active: bool) -> Rect {
    let town = panel.town;
    let rules = &town.catalog().rules.building;
    let mut describe_terrain_tool =
        |sprite_name, key: &str, cost| (panel.sprites.get_scenery_portrait(sprite_name), tr!(key), Ok(cost));
    let (image, name, cost) = match tool {
        Tool::BuildRoad => describe_terrain_tool("card_road", "card-road", rules.road_cost.to_gold()),
        Tool::BuyLand => describe_terrain_tool("card_land", "card-land", town.tile_price()),
        Tool::Build { prototype, .. } => (
            panel.sprites.get_facility_portrait(prototype),
            i18n::get_facility_type_name(town.catalog(), prototype),
            town.get_build_cost(prototype),
        ),
        _ => describe_terrain_tool("card_grass", "card-lift", Gold(0)),
    };
    let action = Action::SelectTool(if is_active { Tool::Inspect } else { tool });
    let response = add_card_button(ui, panel, image, &name, cost, is_active);
    // The gap keeps the tooltip above the tabs, whose clicks it would otherwise intercept.
    let mut tooltip = egui::Tooltip::for_enabled(&response);
    tooltip.popup = tooltip.popup.align(egui::RectAlign::TOP).gap(BOTTOM_BAR_HEIGHT - response.rect.height());
    let add_tooltip_contents = |ui: &mut Ui| {
        let text = match tool {
            Tool::Build { prototype, .. } => return facility_info::add_tooltip_contents(ui, town, prototype),
            Tool::BuildRoad => tr!("card-road-tip", bridge = rules.bridge_cost.get()),
            Tool::BuyLand => tr!("card-land-tip", side = rules.plot_size.get()),
            _ => tr!("card-lift-tip"),
        };
        ui.set_width(250.0);
        ui.label(panel.format_with_shortcut(ui.ctx(), &text, &action).unwrap_or(text));
    };
    // Without this check, egui keeps the tooltip open over a dialog, and while the pointer moves towards it.
    if response.hovered() {
        tooltip.show(add_tooltip_contents);
    }
    let rect = response.rect;
    panel.push_if_clicked(response, action);
    rect
}

fn add_card_button(
    ui: &mut Ui,
    panel: &mut PanelContext,
    image: UiImage,
    name: &str,
    cost: Result<Gold, CommandError>,
    is_active: bool,
) -> Response {
    let response =
        style::add_custom_button(ui, CARD_SIZE, if is_active { Skin::SELECTED } else { Skin::PAPER }, name);
    let painter = ui.painter();
    let image_rect = response.rect.shrink(4.0).with_max_y(response.rect.bottom() - 24.0);
    let fill_color = if is_active || response.hovered() { color::from_hex(0xfcecb0) } else { Skin::SKY.fill };
    painter.rect_filled(image_rect, 0.0, fill_color);
    image.paint(painter, image_rect.shrink(1.0), 2.0);
    let layout_name = |font_size| {
        style::layout_single_line(
            painter,
            name,
            style::get_regular_font(font_size),
            color::INK,
            CARD_SIZE.x - 8.0,
        )
    };
    let label = [14.0, 13.0]
        .into_iter()
        .map(layout_name)
        .find(|galley| !galley.elided)
        .unwrap_or_else(|| layout_name(12.0));
    painter.galley(
        pos2(image_rect.center().x - label.size().x / 2.0, image_rect.bottom() + 11.0 - label.size().y / 2.0),
        label,
        color::INK,
    );
    if let Err(CommandError::Locked { required_rank }) = cost {
        painter.rect_filled(image_rect, 0.0, color::OUTLINE.gamma_multiply(0.6));
        panel.sprites.get_icon_image("lock").paint(painter, image_rect.translate(vec2(0.0, -10.0)), 3.0);
        painter.text(
            image_rect.center_bottom(),
            Align2::CENTER_BOTTOM,
            "★".repeat(required_rank.into()),
            style::get_bold_font(15.0),
            color::GOLD,
        );
    }
    if let Ok(cost @ Gold(1..)) = cost {
        let text_color = if cost > panel.town.gold() { color::BRIGHT_LOSS } else { color::GOLD };
        let cost_galley = style::layout_single_line(
            painter,
            &i18n::format_compact_number(cost.0),
            style::get_bold_font(13.0),
            text_color,
            CARD_SIZE.x - 34.0,
        );
        let badge =
            Align2::RIGHT_BOTTOM.align_size_within_rect(vec2(cost_galley.size().x + 25.0, 19.0), image_rect);
        painter.add(Skin::DARK.to_shape(badge));
        panel.sprites.get_icon_image("coin").paint(painter, badge.with_max_x(badge.left() + 21.0), 1.0);
        painter.galley(badge.min + vec2(19.0, 2.0), cost_galley, text_color);
    }
    response
}
