//! Draws facilities, with their smoke and status icons.

use egui::{Color32, Pos2, vec2};

use super::context::DrawContext;
use super::render_groups::Quad;
use super::variation::hash_to_index;
use crate::app::camera::{get_area_center, get_tile_corner, project_to_world};
use crate::sim::{FacilityId, FacilityInstance, Subject, Town};

const SMOKE_FRAMES: [&str; 3] = ["puff1", "puff2", "puff3"];
/// The lifetime of a smoke particle, in game time.
const SMOKE_LIFETIME_MILLIS: u64 = 2700;

/// Adds `instance` with its shadow and smoke. `rise_progress` is the fraction of it that is above the ground.
pub fn add_facility(
    context: &mut DrawContext,
    facility_id: FacilityId,
    instance: &FacilityInstance,
    tint: Color32,
    rise_progress: f32,
) {
    let mut sprite = *context.sprites.get_facility_sprite(instance, context.get_ambient_frame());
    let anchor = project_to_world(get_tile_corner(instance.footprint.min));
    context.add_building_shadow(&sprite, anchor);
    if rise_progress < 1.0 && !sprite.is_flat {
        sprite.body = sprite.body.crop_bottom(1.0 - rise_progress);
        sprite.glow = None;
    }
    let is_closed = instance.closed_until.is_some();
    let tint = if is_closed { tint * Color32::from_gray(150) } else { tint };
    context.add_building_body(
        &sprite,
        anchor,
        instance.footprint,
        tint,
        Some(Subject::Facility(facility_id)),
    );
    if context.is_detail_visible() && !is_closed {
        for offset in sprite.chimney_offsets.into_iter().flatten() {
            add_smoke(context, anchor + offset);
        }
    }
}

/// Returns whether `instance` has enough visits, and `town` enough gold, for the facility's next level.
pub fn can_upgrade(town: &Town, instance: &FacilityInstance) -> bool {
    instance.get_next_level(town.catalog()).is_some_and(|level| {
        instance.visit_count >= level.visits.get() as u64 && town.gold() >= level.cost.to_gold()
    })
}

/// Adds the first icon that applies to `instance`, of closed, unreachable and upgradable, and its level
/// stars.
pub fn add_status_icons(
    context: &mut DrawContext,
    instance: &FacilityInstance,
    is_unreachable: bool,
    is_upgradable: bool,
) {
    let icon_name = if instance.closed_until.is_some() {
        Some("closed")
    } else if is_unreachable {
        Some("no_way")
    } else {
        is_upgradable.then_some("upgrade")
    };
    if let Some(icon_name) = icon_name {
        let bounce_offset = vec2(0.0, (context.ambient_seconds * 4.0).sin() * 1.5 - 2.0);
        let position = get_roof_position(context, instance) + bounce_offset;
        context.add_icon(icon_name, position);
    }
    // A mod's sprite may be identical at every level, in which case stars show the level.
    if instance.upgrade_count > 0 && !context.sprites.get_facility_sprite(instance, 0).has_level_variants {
        let roof_position = get_roof_position(context, instance);
        let star_count = instance.upgrade_count.min(5);
        for index in 0..star_count {
            let offset_x = (f32::from(index) - f32::from(star_count - 1) / 2.0) * 10.0;
            context.add_icon("star", roof_position + vec2(offset_x, 12.0));
        }
    }
}

fn add_smoke(context: &mut DrawContext, chimney_position: Pos2) {
    let phase_offset =
        hash_to_index(chimney_position.x.to_bits().into(), "smoke", SMOKE_LIFETIME_MILLIS as usize);
    let elapsed_millis = context.get_game_millis() + phase_offset as u64;
    for index in 0..3 {
        let age_millis = (elapsed_millis + index * SMOKE_LIFETIME_MILLIS / 3) % SMOKE_LIFETIME_MILLIS;
        let progress = age_millis as f32 / SMOKE_LIFETIME_MILLIS as f32;
        let region = context.sprites.get_icon_region(SMOKE_FRAMES[(progress * 3.0) as usize % 3]);
        let tint = context.sky.tint.gamma_multiply((3.0 * (1.0 - progress)).min(0.9));
        let position = chimney_position + vec2(9.0 * progress * progress, -20.0 * progress);
        context.groups.effects.push(Quad { tint, ..Quad::new(region, position, 0.0) });
    }
}

/// Returns the top center of the roof of `instance`, in world pixels.
pub fn get_roof_position(context: &mut DrawContext, instance: &FacilityInstance) -> Pos2 {
    let anchor = project_to_world(get_tile_corner(instance.footprint.min));
    let bounds = context.sprites.get_facility_sprite(instance, 0).body.to_world_rect(anchor);
    egui::pos2(project_to_world(get_area_center(instance.footprint)).x, bounds.top() + bounds.height() / 8.0)
}
