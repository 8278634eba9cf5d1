//! Draws a data overlay: a color and a number for each tile, and a tag for each building.

use egui::{Align2, Color32, Mesh, Pos2, Shape, vec2};

use super::context::DrawContext;
use crate::app::camera::{Camera, get_area_center, get_area_corners, project_to_world};
use crate::app::overlay::{Overlay, OverlayValues};
use crate::app::style::{self, Skin, color};
use crate::grid::Rect;
use crate::i18n;

/// The colors of the value bands, lowest first. Their lightness increases, so they are distinct without hue.
pub const OVERLAY_BAND_COLORS: [Color32; 5] = [
    color::from_hex(0x443983),
    color::from_hex(0x31688e),
    color::from_hex(0x21918c),
    color::from_hex(0x7ad151),
    color::from_hex(0xfde725),
];
/// The color of a negative value or an unreachable tile. It is always paired with a minus sign or a cross.
pub const OVERLAY_WARNING_COLOR: Color32 = color::from_hex(0xd55e00);
/// Below this camera scale, a number doesn't fit on a tile.
const MIN_LABEL_SCALE: f32 = 0.9;

/// Returns the minimum value of each band, dividing `1..=max_value` evenly.
pub fn get_band_thresholds(max_value: i64) -> [i64; OVERLAY_BAND_COLORS.len()] {
    std::array::from_fn(|index| {
        1 + (max_value.max(0) as i128 * index as i128 / OVERLAY_BAND_COLORS.len() as i128) as i64
    })
}

/// Adds the visible part of `values`, formatted for `overlay`.
pub fn add_overlay(context: &mut DrawContext, overlay: Overlay, values: &OverlayValues) {
    add_tile_values(context, overlay, values);
    if context.camera.scale() >= MIN_LABEL_SCALE {
        add_building_tags(context, overlay, values);
    }
}

fn add_tile_values(context: &mut DrawContext, overlay: Overlay, values: &OverlayValues) {
    let camera = context.camera;
    let band_minimums = get_band_thresholds(values.max_tile_value);
    let mut mesh = Mesh::default();
    for &(area, value) in &values.tiles {
        let Some(center) = get_visible_center(camera, area) else { continue };
        let band_index = band_minimums
            .iter()
            .rposition(|&minimum| value >= minimum)
            .filter(|_| overlay != Overlay::Unreachable);
        let fill_color =
            band_index.map_or(OVERLAY_WARNING_COLOR, |index| OVERLAY_BAND_COLORS[index]).gamma_multiply(0.85);
        let first_vertex = mesh.vertices.len() as u32;
        for corner in get_area_corners(area) {
            mesh.colored_vertex(camera.to_screen(corner.lerp(center, 0.05)), fill_color);
        }
        mesh.indices.extend([0, 1, 2, 0, 2, 3].map(|offset| first_vertex + offset));
        if camera.scale() >= MIN_LABEL_SCALE && context.town.tiles().get_facility_id_at(area.min).is_none() {
            let text = match overlay {
                Overlay::Unreachable => "×".into(),
                Overlay::Footfall => i18n::format_compact_number(value),
                _ => format_signed_compact(value),
            };
            let text_color = if band_index >= Some(3) { color::OUTLINE } else { Color32::WHITE };
            let galley = context.painter.layout_no_wrap(text, style::get_bold_font(13.0), text_color);
            let top_left = camera.to_screen(center) - galley.size() / 2.0;
            context.groups.labels.push(Shape::galley(top_left, galley, text_color));
        }
    }
    context.groups.markers.push(mesh.into());
}

fn add_building_tags(context: &mut DrawContext, overlay: Overlay, values: &OverlayValues) {
    let camera = context.camera;
    for &(area, value) in &values.buildings {
        let Some(center) = get_visible_center(camera, area) else { continue };
        let (text, skin, height) = match overlay {
            Overlay::BestTiles => (format!("★ {}", format_signed_compact(value)), Skin::SELECTED, 0.0),
            _ => (i18n::format_compact_number(value), Skin::DARK, 22.0),
        };
        let galley = context.painter.layout_no_wrap(text, style::get_bold_font(14.0), skin.text);
        let rect = Align2::CENTER_CENTER
            .anchor_size(camera.to_screen(center - vec2(0.0, height)), galley.size() + vec2(14.0, 8.0));
        context.groups.labels.push(style::create_text_box(rect, galley, skin));
    }
}

/// Returns the center of `area` in world pixels, or `None` if it is off screen.
fn get_visible_center(camera: &Camera, area: Rect) -> Option<Pos2> {
    let center = project_to_world(get_area_center(area));
    camera.world_view().expand(32.0 / camera.scale().min(1.0)).contains(center).then_some(center)
}

fn format_signed_compact(value: i64) -> String {
    format!("{}{}", if value < 0 { "−" } else { "+" }, i18n::format_compact_number(value.saturating_abs()))
}
