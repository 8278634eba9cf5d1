//! Rasterizes part of the town on the CPU, for ground chunks and save thumbnails.

use egui::{Color32, ColorImage, Pos2, Vec2, vec2};

use super::atlas::to_color_image;
use super::context::DrawContext;
use super::render_groups::RenderGroups;
use super::sky::Sky;
use super::sprite_cache::get_season;
use super::{facilities, static_objects};
use crate::app::camera::{self, get_tile_at, unproject_to_ground};
use crate::app::style::color;
use crate::art::{self, GroundKind};
use crate::grid::Pos;
use crate::sim::Terrain;

/// The sky color that is shown outside the map.
pub const BACKGROUND_COLOR: Color32 = color::from_hex(0xa8d8e8);

/// Returns an image of `size` pixels whose top left is at the world position `origin`, or `None` if no tile
/// can overlap it. `downscale` is the number of world pixels per image pixel.
pub fn rasterize_area(
    context: &mut DrawContext,
    origin: Pos2,
    size: [usize; 2],
    downscale: i32,
    include_buildings: bool,
) -> Option<ColorImage> {
    let terrain = context.town.tiles().terrain();
    let pixel_size = downscale as f32;
    let world_rect = egui::Rect::from_min_size(origin, vec2(size[0] as f32, size[1] as f32) * pixel_size);
    camera::iter_tiles_in_view(static_objects::add_culling_margin(world_rect), terrain.bounds()).next()?;

    // Coordinates are clamped to the map, so that a river keeps its banks up to the waterfall at the edge.
    let max_tile = terrain.bounds().max;
    let get_ground = |x: i32, y: i32| {
        let tile = Pos::new(x.clamp(0, max_tile.x.into()) as i16, y.clamp(0, max_tile.y.into()) as i16);
        match terrain[tile] {
            Terrain::Grass | Terrain::Rock => GroundKind::Grass,
            Terrain::Meadow => GroundKind::Unowned,
            Terrain::Forest => GroundKind::Wild,
            Terrain::Wilds | Terrain::Lair => GroundKind::Dirt,
            Terrain::Road => GroundKind::Road,
            Terrain::Water | Terrain::Bridge => GroundKind::Water,
        }
    };
    let mut image = to_color_image(&art::render_ground(
        [origin.x as i32, origin.y as i32],
        size,
        downscale,
        get_season(context.town),
        get_ground,
    ));
    let pixel_to_world = |x: usize, y: usize| origin + vec2(x as f32, y as f32) * pixel_size;
    let iter_pixels = |min: [usize; 2], max: [usize; 2]| {
        (min[1]..max[1]).flat_map(move |y| (min[0]..max[0]).map(move |x| (x, y)))
    };
    let tile_bounds = camera::get_tile_bounds(world_rect);
    if tile_bounds.intersection(terrain.bounds()) != tile_bounds {
        for (x, y) in iter_pixels([0; 2], size) {
            if terrain
                .get(get_tile_at(unproject_to_ground(pixel_to_world(x, y) + Vec2::splat(0.5))))
                .is_none()
            {
                image[(x, y)] = BACKGROUND_COLOR;
            }
        }
    }
    if !include_buildings {
        return Some(image);
    }

    // The image is unlit: the time-of-day tint is applied when it is drawn.
    let mut groups = RenderGroups::default();
    let unlit_context = &mut DrawContext {
        sprites: context.sprites,
        groups: &mut groups,
        sky: Sky { darkness: 0.0, ..context.sky },
        ambient_seconds: 0.0,
        ..*context
    };
    for (facility_id, instance) in static_objects::add_scenery_and_dens(unlit_context, world_rect) {
        facilities::add_facility(unlit_context, facility_id, instance, Color32::WHITE, 1.0);
    }
    groups.cull_and_sort(world_rect);
    for quad in groups.decals.iter().chain(&groups.objects) {
        let [min, max] = [quad.world_rect.min, quad.world_rect.max]
            .map(|corner| ((corner - origin) / pixel_size).ceil())
            .map(|pixel| [(pixel.x as usize).min(size[0]), (pixel.y as usize).min(size[1])]);
        for (x, y) in iter_pixels(min, max) {
            let color = quad
                .world_to_atlas(pixel_to_world(x, y))
                .map_or(Color32::TRANSPARENT, |texel| context.sprites.atlas.get_pixel(texel));
            image[(x, y)] = image[(x, y)].blend(color);
        }
    }
    Some(image)
}
