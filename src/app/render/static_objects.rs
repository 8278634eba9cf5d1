//! Finds the scenery, dens and facilities that may overlap a viewport.

use egui::{Rect, vec2};

use super::context::DrawContext;
use super::{combat, scenery};
use crate::app::camera;
use crate::sim::{FacilityId, FacilityInstance};

/// Expands `viewport` to include the tiles whose sprites may overlap it. The bottom margin is the largest,
/// because sprites extend upwards from their tiles.
pub fn add_culling_margin(viewport: Rect) -> Rect {
    Rect::from_min_max(viewport.min - vec2(64.0, 64.0), viewport.max + vec2(64.0, 128.0))
}

/// Adds the scenery and dens near `viewport`. Returns the facilities near it in id order, without adding
/// them, so that the caller can choose their tints.
pub fn add_scenery_and_dens<'a>(
    context: &mut DrawContext<'a>,
    viewport: Rect,
) -> impl Iterator<Item = (FacilityId, &'a FacilityInstance)> + use<'a> {
    let map = context.town.tiles();
    let culling_rect = add_culling_margin(viewport);
    let mut facility_ids = Vec::new();
    for tile in camera::iter_tiles_in_view(culling_rect, map.bounds()) {
        scenery::add_tile_scenery(context, tile);
        if let Some(facility_id) = map.get_facility_id_at(tile) {
            facility_ids.push(facility_id);
        }
    }
    combat::add_dens(context, culling_rect);
    facility_ids.sort_unstable();
    facility_ids.dedup();
    facility_ids.into_iter().filter_map(|facility_id| Some((facility_id, map.get_instance(facility_id)?)))
}
