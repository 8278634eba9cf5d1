//! Draws annotations over the town: the tool preview, buff ranges, the selection and the tutorial's arrow.

use egui::text::LayoutJob;
use egui::{Align, Color32, Pos2, Shape, Stroke, Vec2, vec2};

use super::context::DrawContext;
use super::facilities::get_roof_position;
use super::render_groups::Quad;
use crate::app::camera::{get_area_center, get_area_corners, get_tile_corner, project_to_world};
use crate::app::input::tool::ToolPreview;
use crate::app::style::{self, Skin, color};
use crate::grid::{Pos, Rect};
use crate::sim::facility::to_benefit;
use crate::sim::{
    self, Activity, FacilityEffect, FacilityInstance, NoEffectReason, Subject, evaluate_facility, facility,
};
use crate::{i18n, tr};

const RANGE_COLOR: Color32 = Color32::from_rgba_premultiplied(166, 140, 62, 166);
const VALID_COLOR: Color32 = Color32::from_rgba_premultiplied(96, 179, 120, 204);
const INVALID_COLOR: Color32 = Color32::from_rgba_premultiplied(163, 60, 50, 178);
const UNCHANGED_COLOR: Color32 = Color32::from_rgba_premultiplied(50, 50, 50, 50);
/// More tags than this would overlap.
const MAX_TAGS: usize = 40;
/// The limit for tags that explain why a facility is unaffected.
const MAX_NO_EFFECT_TAGS: usize = 2;

/// Returns an outlined polygon over the part of `area` that is on the map, or `None` if that part is empty.
fn create_area_shape(context: &DrawContext, area: Rect, fill_color: Color32) -> Option<Shape> {
    let area = area.intersection(context.town.tiles().bounds());
    area.tiles().next()?;
    let corners = get_area_corners(area).map(|corner| context.camera.to_screen(corner));
    Some(Shape::convex_polygon(corners.into(), fill_color, Stroke::new(2.0, Color32::WHITE)))
}

fn add_area_highlight(context: &mut DrawContext, area: Rect, fill_color: Color32) {
    if let Some(shape) = create_area_shape(context, area, fill_color) {
        context.groups.markers.push(shape);
    }
}

/// Highlights the buff range of `instance`, with grid lines, if it has one.
fn add_buff_range(context: &mut DrawContext, instance: &FacilityInstance) {
    let facility = facility::create_facility(&context.town.catalog().facilities[instance.prototype].def, &[]);
    let Some(aura) = facility.aura() else { return };
    let area = sim::get_aura_area(instance.footprint, aura).intersection(context.town.tiles().bounds());
    let Some(shape) = create_area_shape(context, area, RANGE_COLOR) else { return };
    context.groups.ranges.push(shape);
    let min = get_tile_corner(area.min);
    let max = get_tile_corner(area.max) + Vec2::splat(1.0);
    let column_lines =
        (area.min.x + 1..=area.max.x).map(f32::from).map(|x| [Pos2::new(x, min.y), Pos2::new(x, max.y)]);
    let row_lines =
        (area.min.y + 1..=area.max.y).map(f32::from).map(|y| [Pos2::new(min.x, y), Pos2::new(max.x, y)]);
    for endpoints in column_lines.chain(row_lines) {
        let points = endpoints.map(|endpoint| context.camera.to_screen(project_to_world(endpoint)));
        context.groups.ranges.push(Shape::line_segment(points, Stroke::new(1.5, color::PAPER)));
    }
}

/// Highlights `selected`: a facility's footprint and range, a den's footprint, or an actor's remaining route.
pub fn add_selection(context: &mut DrawContext, selected: Subject) {
    match selected {
        Subject::Facility(facility_id) => {
            let Some(instance) = context.town.tiles().get_instance(facility_id) else { return };
            add_buff_range(context, instance);
            add_area_highlight(context, instance.footprint, VALID_COLOR);
        }
        Subject::Den(den_id) => {
            add_area_highlight(context, context.town.get_den(den_id).footprint, INVALID_COLOR)
        }
        Subject::Actor(actor_id) => {
            let Some(activity @ Activity::Walking { route, .. }) =
                context.town.get_actor(actor_id).map(|actor| actor.activity)
            else {
                return;
            };
            let current_index = activity
                .get_route_position(context.town.now(), context.milliticks)
                .map_or(0, |position| position.tile_index);
            let waypoints = route
                .tiles()
                .skip(current_index)
                .map(|tile| project_to_world(get_area_center(Rect::from_tile(tile))));
            for waypoint in waypoints.filter(|&waypoint| context.camera.world_view().contains(waypoint)) {
                let center = context.camera.to_screen(waypoint);
                context.groups.markers.push(Shape::ellipse_filled(center, vec2(8.0, 5.0), color::OUTLINE));
                context.groups.markers.push(Shape::ellipse_filled(center, vec2(6.0, 3.0), color::GOLD));
            }
        }
    }
}

/// Adds a bouncing arrow above `tile`, and highlights the tile if it has no facility.
pub fn add_tutorial_arrow(context: &mut DrawContext, tile: Pos) {
    let facility_id = context.town.tiles().get_facility_id_at(tile);
    if facility_id.is_none() {
        add_area_highlight(context, Rect::from_tile(tile), RANGE_COLOR);
    }
    let bounce_offset = vec2(0.0, -8.0 - 5.0 * (context.ambient_seconds * 5.0).sin().abs());
    let target = match facility_id.and_then(|facility_id| context.town.tiles().get_instance(facility_id)) {
        Some(instance) => get_roof_position(context, instance),
        None => project_to_world(get_area_center(Rect::from_tile(tile))),
    };
    context.add_icon("pointer_down", target + bounce_offset);
}

/// Adds the preview of the active tool: its tiles, the facility to be placed, and its effects on others.
pub fn add_tool_preview(context: &mut DrawContext, tool_preview: &ToolPreview) {
    let is_rejected = tool_preview.preview.error.is_some();
    if let Some(instance) = &tool_preview.instance {
        add_buff_range(context, instance);
    }
    for &area in &tool_preview.target_areas {
        let will_change =
            tool_preview.instance.is_some() || tool_preview.preview.changed_tiles.contains(&area.min);
        let fill_color = if is_rejected || !tool_preview.preview.removed_facilities.is_empty() {
            INVALID_COLOR
        } else if will_change {
            VALID_COLOR
        } else {
            UNCHANGED_COLOR
        };
        add_area_highlight(context, area, fill_color);
    }
    if let Some(instance) = &tool_preview.instance {
        let tint = if is_rejected {
            color::BRIGHT_LOSS.gamma_multiply(0.6)
        } else {
            Color32::WHITE.gamma_multiply(0.85)
        };
        let anchor = project_to_world(get_tile_corner(instance.footprint.min)) - vec2(0.0, 3.0);
        let region = context.sprites.get_facility_sprite(instance, 0).body;
        context.groups.effects.push(Quad { tint, ..Quad::new(region, anchor, 0.0) });
    }
    add_effect_tags(context, tool_preview);
}

/// Adds a tag above each facility that `ghost` affects. A tag moves up until it overlaps no other.
fn add_effect_tags(context: &mut DrawContext, tool_preview: &ToolPreview) {
    let mut occupied_rects = Vec::new();
    // Tags also avoid the target footprint.
    if let Some(instance) = &tool_preview.instance {
        let bounds =
            context.camera.rect_to_screen(egui::Rect::from_points(&get_area_corners(instance.footprint)));
        occupied_rects.push(bounds.scale_from_center(0.6));
    }
    let mut tags: Vec<_> = tool_preview
        .preview
        .effects
        .iter()
        .filter_map(|effect| Some((effect, format_effect(context, effect)?)))
        .collect();
    // Front to back, so that the tags at the back are the ones that move up.
    tags.sort_by_key(|(effect, _)| {
        (
            effect.no_effect_reason.is_some(),
            -(effect.instance.footprint.max.x + effect.instance.footprint.max.y),
        )
    });
    let changed_count = tags.iter().filter(|(effect, _)| effect.no_effect_reason.is_none()).count();
    for (effect, (text, skin)) in tags.into_iter().take(MAX_TAGS.min(changed_count + MAX_NO_EFFECT_TAGS)) {
        let galley = context.painter.layout_job(LayoutJob {
            halign: Align::Center,
            ..LayoutJob::simple(text, style::get_bold_font(13.0), skin.text, f32::INFINITY)
        });
        let tip = context.camera.to_screen(get_roof_position(context, &effect.instance));
        let size = galley.size() + vec2(16.0, 10.0);
        let mut rect = egui::Rect::from_min_size(tip - vec2(size.x / 2.0, size.y + 6.0), size);
        while let Some(occupied) = occupied_rects.iter().find(|occupied| occupied.intersects(rect)) {
            rect = rect.translate(vec2(0.0, occupied.top() - rect.bottom() - 1.0));
        }
        occupied_rects.push(rect);
        let arrow =
            vec![tip, rect.center_bottom() + vec2(-5.0, -1.0), rect.center_bottom() + vec2(5.0, -1.0)];
        context.groups.labels.insert(0, Shape::convex_polygon(arrow, color::OUTLINE, Stroke::NONE));
        context.groups.labels.push(style::create_text_box(rect, galley, skin));
    }
}

/// Returns the text and skin of the tag for `effect`: its stat changes, or the reason that it has none.
/// Returns `None` for an unchanged facility that has no capacity, such as another decoration.
fn format_effect(context: &DrawContext, effect: &FacilityEffect) -> Option<(String, Skin)> {
    let town = context.town;
    let facility = town.tiles().get_facility(effect.facility);
    let format_change = |name, field, from: i64, to: i64| {
        let [from_text, to_text] = [from, to].map(|value| i18n::format_stat_value(field, value));
        (tr!("preview-change", stat = name, from = from_text, to = to_text), to_benefit(field, to - from))
    };
    let catalog = town.catalog();
    let current_envir = town.get_envir(effect.facility);
    let home_change = (current_envir != effect.envir && facility.is_home())
        .then(|| format_change(tr!("facility-home-fame"), "fame", current_envir, effect.envir));
    let stat_changes = effect.changes.iter().map(|change| {
        format_change(i18n::get_stat_name(change.field, change.ability), change.field, change.from, change.to)
    });
    let (mut lines, mut deltas): (Vec<_>, Vec<_>) = home_change.into_iter().chain(stat_changes).unzip();
    if let Some(instance) =
        town.tiles().get_instance(effect.facility).filter(|_| facility.usage_params().is_some())
    {
        let has_stat_change = !lines.is_empty();
        let current_buffs = evaluate_facility(town.tiles(), instance, catalog).buffs;
        for buff in catalog.iter_custom_buffs() {
            let [from, to] = [&current_buffs, &effect.evaluation.buffs].map(|buffs| buffs.get_points(buff));
            if from != to {
                let (line, delta) = format_change(i18n::get_buff_name(catalog, buff), "", from, to);
                lines.push(line);
                // More of a buff, such as noise, may be harmful, so a stat decides the color where one changes.
                deltas.push(if has_stat_change { 0 } else { delta });
            }
        }
    }
    if lines.is_empty() {
        facility.usage_params()?;
        let key = match effect.no_effect_reason? {
            NoEffectReason::BuffNotAccepted => "no-effect-takes-none",
            NoEffectReason::TagMismatch => "no-effect-not-served",
            NoEffectReason::StackLimitReached => "no-effect-stack-full",
            NoEffectReason::ConditionUnmet => "no-effect-not-now",
            NoEffectReason::Unchanged => "no-effect-already",
            NoEffectReason::ClampedToZero => "no-effect-at-zero",
        };
        return Some((tr!(key), Skin::SLATE));
    }
    let is_too_expensive =
        effect.offer.is_some_and(|offer| i18n::format_overpricing_warning(offer, town.catalog()).is_some());
    if is_too_expensive {
        lines.push(tr!("preview-outruns"));
    }
    let skin = match deltas.iter().any(|&delta| delta > 0) {
        true if !effect.new_combos.is_empty() => Skin::SELECTED,
        true if is_too_expensive => Skin::ORANGE,
        true => Skin::GREEN,
        false => Skin::RED,
    };
    Some((lines.join("\n"), skin))
}
