//! Draws terrain objects: trees, rocks, bridges, the gate, and the cliffs at the map's edge.

use egui::{Color32, Pos2, vec2};

use super::context::DrawContext;
use super::render_groups::{Quad, get_tile_depth};
use super::sprite_cache::get_season;
use super::variation::{hash_to_index, hash_to_jitter};
use crate::app::camera::{get_area_center, get_tile_at, get_tile_corner, project_to_world};
use crate::grid::{Pos, Rect};
use crate::sim::Terrain;

const TREE_SPRITES: [&str; 4] = ["oak", "oak2", "fir", "fir2"];

/// Adds the scenery of `tile`, which must be on the map.
pub fn add_tile_scenery(context: &mut DrawContext, tile: Pos) {
    let map = context.town.tiles();
    let get_terrain = |dx, dy| map.terrain().get(tile.offset(dx, dy)).copied().unwrap_or(Terrain::Forest);
    let is_paved = |dx, dy| get_terrain(dx, dy).to_unpaved().is_some();
    let get_road_axes = || [is_paved(1, 0) || is_paved(-1, 0), is_paved(0, 1) || is_paved(0, -1)];
    let seed = u64::from(tile.x as u16) << 16 | u64::from(tile.y as u16);
    let anchor = project_to_world(get_tile_corner(tile));
    let is_rotated = || hash_to_index(seed, "turn", 2) == 0;
    match get_terrain(0, 0) {
        Terrain::Forest => {
            // A tree would hide the walkable tiles behind it, so a forest's edge has bushes there.
            let has_walkable_behind = [(-1, 0), (0, -1), (-1, -1)]
                .iter()
                .any(|&(dx, dy)| get_terrain(dx, dy).to_nav_cell().cost().is_some());
            let is_interior = [(1, 0), (0, 1), (-1, 0), (0, -1)]
                .iter()
                .all(|&(dx, dy)| get_terrain(dx, dy) == Terrain::Forest);
            let sprite_name = match hash_to_index(seed, "plant", 10) {
                _ if has_walkable_behind => Some("bush"),
                0..4 if is_interior => None,
                hash => Some(TREE_SPRITES[hash % TREE_SPRITES.len()]),
            };
            if let Some(sprite_name) = sprite_name {
                let plant = context.sprites.get_scenery_sprite(sprite_name, is_rotated(), 0);
                let anchor =
                    anchor + vec2(hash_to_jitter(seed, "across") * 9.0, hash_to_jitter(seed, "down") * 4.0);
                context.groups.objects.push(Quad::new(plant.body, anchor, get_tile_depth(tile)));
                if !is_interior {
                    context.add_building_shadow(&plant, anchor);
                }
            }
        }
        Terrain::Rock => {
            add_scenery_sprite(context, ["rock", "rock2"][hash_to_index(seed, "rock", 2)], is_rotated(), tile)
        }
        Terrain::Bridge => match get_road_axes() {
            [true, true] => add_scenery_sprite(context, "bridge_deck", false, tile),
            [is_along_x, _] => add_scenery_sprite(context, "bridge", is_along_x, tile),
        },
        Terrain::Water if context.is_detail_visible() => {
            add_water_ripple(context, seed, project_to_world(get_area_center(Rect::from_tile(tile))));
        }
        Terrain::Meadow if has_for_sale_sign(context, tile) => {
            add_scenery_sprite(context, "for_sale", false, tile)
        }
        Terrain::Road
            if context.town.statistics().active_festival.is_some() && hash_to_index(seed, "pole", 9) == 0 =>
        {
            let pole =
                context.sprites.get_scenery_sprite("festival_pole", false, context.get_ambient_frame());
            context.groups.objects.push(Quad::new(
                pole.body,
                anchor - vec2(0.0, 13.0),
                get_tile_depth(tile) - 0.8,
            ));
        }
        _ => {}
    }
    if map.gate() == Some(tile) {
        add_scenery_sprite(context, "gate", get_road_axes() == [true, false], tile);
    }
    let max_tile = map.bounds().max;
    for (faces_left, is_at_edge) in [(true, tile.y == max_tile.y), (false, tile.x == max_tile.x)] {
        if is_at_edge {
            let is_water = matches!(get_terrain(0, 0), Terrain::Water | Terrain::Bridge);
            let variant =
                if is_water { context.get_ambient_frame() } else { hash_to_index(seed, "cliff", 64) as u32 };
            let region =
                context.sprites.get_cliff_region(faces_left, get_season(context.town), is_water, variant);
            context.groups.decals.push(Quad::new(region, anchor, f32::MIN));
        }
    }
}

/// Returns whether `tile` is the center of a plot that borders the town's own grass.
fn has_for_sale_sign(context: &DrawContext, tile: Pos) -> bool {
    let plot = context.town.get_plot(tile);
    let terrain = context.town.tiles().terrain();
    get_tile_at(get_area_center(plot)) == tile
        && plot.adjacent_tiles().any(|neighbor| terrain.get(neighbor) == Some(&Terrain::Grass))
}

/// Adds a looping ripple that moves across the world position `center` and fades.
fn add_water_ripple(context: &mut DrawContext, seed: u64, center: Pos2) {
    // The ripple is hidden while `phase` is 1 or more.
    let phase =
        (context.ambient_seconds / 2.4 + hash_to_index(seed, "glint", 100) as f32 / 100.0).fract() * 1.6;
    if let Some(icon_name) = ["ripple1", "ripple2", "ripple3", "ripple2"].get((phase * 4.0) as usize) {
        let offset = vec2(
            hash_to_jitter(seed, "across") * 6.0 + 8.0 * phase - 4.0,
            hash_to_jitter(seed, "down") * 2.0 + 4.0 * phase,
        );
        context.groups.decals.push(Quad::new(
            context.sprites.get_icon_region(icon_name),
            center + offset,
            f32::MIN,
        ));
    }
}

/// Adds the one-tile sprite called `name` on `tile`, with its shadow.
fn add_scenery_sprite(context: &mut DrawContext, name: &'static str, is_rotated: bool, tile: Pos) {
    let sprite = context.sprites.get_scenery_sprite(name, is_rotated, 0);
    let anchor = project_to_world(get_tile_corner(tile));
    context.add_building_shadow(&sprite, anchor);
    context.add_building_body(&sprite, anchor, Rect::from_tile(tile), Color32::WHITE, None);
}
