//! Renders the vertical edge of the map: grass above soil strata, or a waterfall.
//!
//! The samplers take a `column` along the tile's side and a `row` down from the surface, both in pixels.

use std::f32::consts::{PI, TAU};

use super::super::TILE_VOXELS;
use super::super::noise::{hash_point, sample_white_noise};
use super::colors::GroundColors;
use crate::art::bitmap::{Rgba, Sprite, rgb};
use crate::season::Season;

const BOTTOM_ROW: i32 = 28;
/// The period of the waterfall animation, in values of `variant`.
pub const WATERFALL_FRAME_COUNT: u32 = 4;

/// The soil layers, as `(first row, [top color, base color, speck color])`.
const STRATA: [(f32, [Rgba; 3]); 4] = [
    (0.0, [rgb(0x8c5838), rgb(0x8c5838), rgb(0x744430)]),
    (10.0, [rgb(0xd0a064), rgb(0xb87c48), rgb(0xa06840)]),
    (16.0, [rgb(0x844c38), rgb(0x9c6040), rgb(0xb87c48)]),
    (22.0, [rgb(0x8c7c84), rgb(0x6c5c70), rgb(0x584860)]),
];
/// The shadow below the grass and below stones.
const SOIL_SHADOW_COLOR: Rgba = rgb(0x583028);
const BOTTOM_ROW_COLOR: Rgba = rgb(0x3c2c44);
const STONE_COLORS: [Rgba; 3] = [rgb(0xd4ccc0), rgb(0xa8a0a4), rgb(0x787088)];

/// One of the two edges of the map that face the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CliffSide {
    /// Faces +y.
    Left,
    /// Faces +x.
    Right,
}

/// Renders the cliff face under one `side` of a tile, anchored at the tile's top (far) corner.
///
/// Any two variants join without a seam. If `is_water`, the face is a waterfall and `variant` is its frame.
pub fn render_cliff(side: CliffSide, season: Season, is_water: bool, variant: u32) -> Sprite {
    let colors = GroundColors::from_season(season);
    let positions = (0..TILE_VOXELS).flat_map(|column| (0..=BOTTOM_ROW).map(move |row| (column, row)));
    Sprite::from_pixels(positions.map(|(column, row)| {
        let color = if is_water {
            sample_waterfall(column, row, colors, variant)
        } else {
            sample_grass(column, row, season, variant as i32)
                .unwrap_or_else(|| sample_soil(column, row, variant as i32))
        };
        // Row 0 overlaps the tile's last pixel, so that there is no gap however the ground is clipped.
        match side {
            CliffSide::Left => ([column - TILE_VOXELS, TILE_VOXELS / 2 - 1 + (column + 1) / 2 + row], color),
            CliffSide::Right => ([column, TILE_VOXELS - 1 - (column + 1) / 2 + row], darken_color(color)),
        }
    }))
}

fn darken_color([red, green, blue, alpha]: Rgba) -> Rgba {
    let scale_channel = |channel: u8, factor: f32| (f32::from(channel) * factor) as u8;
    [scale_channel(red, 0.76), scale_channel(green, 0.76), scale_channel(blue, 0.86), alpha]
}

/// Returns the vertical displacement of a layer, from about -1 to 1. It is zero at both ends of a tile, so
/// that variants join.
fn sample_displacement(column: i32, seed: i32, layer: i32) -> f32 {
    let fraction = (column as f32 + 0.5) / TILE_VOXELS as f32;
    (fraction * PI).sin() * (fraction * TAU * 0.8 + sample_white_noise(seed, layer) * TAU).sin()
}

/// Returns the color of the overhanging grass, its shadow or an icicle, or `None` below them.
fn sample_grass(column: i32, row: i32, season: Season, seed: i32) -> Option<Rgba> {
    const EDGE_OFFSETS: [i32; 8] = [0, 1, 2, 2, 1, 0, 1, 0];
    let grass = &GroundColors::from_season(season).grass;
    let edge_row = 3
        + EDGE_OFFSETS[column as usize % EDGE_OFFSETS.len()]
        + sample_displacement(column, seed, 9).round() as i32;
    let has_icicle = season == Season::Winter && hash_point(column, seed).is_multiple_of(7);
    match row - edge_row {
        _ if row == 0 => Some(grass[4]),
        ..0 => Some(grass[2]),
        0 => Some(grass[1]),
        1..=3 if has_icicle => Some(grass[3]),
        1 => Some(SOIL_SHADOW_COLOR),
        _ => None,
    }
}

fn sample_soil(column: i32, row: i32, seed: i32) -> Rgba {
    if row == BOTTOM_ROW {
        return BOTTOM_ROW_COLOR;
    }
    let get_depth_in_layer = |layer: usize| {
        row - (STRATA[layer].0 + sample_displacement(column, seed, layer as i32) * 2.0).round() as i32
    };
    let layer = (1..STRATA.len()).rfind(|layer| get_depth_in_layer(*layer) >= 0).unwrap_or(0);
    let [top_color, base_color, speck_color] = STRATA[layer].1;
    let is_speck = sample_white_noise(column >> 1, row.wrapping_add(seed.wrapping_mul(BOTTOM_ROW))) < 0.09;
    sample_stone(column, row, seed).unwrap_or(match get_depth_in_layer(layer) {
        0 => top_color,
        _ if is_speck => speck_color,
        _ => base_color,
    })
}

/// Returns the color of a stone or its shadow, or `None` if there is neither. Each half of a tile has at most
/// one stone, away from its ends.
fn sample_stone(column: i32, row: i32, seed: i32) -> Option<Rgba> {
    let random_bits = hash_point(seed, column / 16 + 77);
    let radius = [0.0, 1.8, 2.6, 3.6][random_bits as usize & 3];
    let x = (column % 16 - 4 - (random_bits >> 2 & 7) as i32) as f32;
    // Scaling y makes a stone wider than it is high.
    let y = (row - 11 - (random_bits >> 5 & 0xff) as i32 % 12) as f32 * 1.35;
    if x.hypot(y) < radius {
        return Some(
            STONE_COLORS[usize::from(y + x * 0.4 > -radius * 0.4) + usize::from(y + x * 0.4 > radius * 0.4)],
        );
    }
    (x.hypot(y - 1.35) < radius).then_some(SOIL_SHADOW_COLOR)
}

fn sample_waterfall(column: i32, row: i32, colors: &GroundColors, variant: u32) -> Rgba {
    const PERIOD_ROWS: i32 = 16;
    let [dark, deep, shallow, highlight, foam] = colors.water;
    let frame = (variant % WATERFALL_FRAME_COUNT) as i32;
    let column_hash = hash_point(column >> 1, 5);
    let phase = (row - frame * PERIOD_ROWS / WATERFALL_FRAME_COUNT as i32 + (column_hash & 0xff) as i32)
        .rem_euclid(PERIOD_ROWS);
    let spray_row = BOTTOM_ROW - 2 - [0, 1, 2, 2, 1, 0, 1, 1][(column + frame * 2) as usize % 8];
    match phase {
        _ if row > spray_row || row == 1 => foam,
        _ if row == spray_row || row <= 2 + (column_hash >> 8 & 1) as i32 => highlight,
        0..=3 if column & 1 == 0 => highlight,
        4 if column & 1 == 0 => foam,
        0..=7 => shallow,
        _ if column_hash >> 9 & 3 == 0 => dark,
        _ => deep,
    }
}

#[cfg(test)]
mod tests {
    use super::super::sampler::GroundPoint;
    use super::*;

    #[test]
    fn cliff_overlaps_its_tile_by_one_row() {
        for (side, axis, columns) in [(CliffSide::Left, 1, -32..0), (CliffSide::Right, 0, 0..32)] {
            let sprite = render_cliff(side, Season::Spring, false, u32::MAX);
            for column in columns {
                let pixels = Vec::from_iter(
                    sprite.iter_opaque_pixels().map(|(pixel, _)| pixel).filter(|pixel| pixel[0] == column),
                );
                assert_eq!(pixels.len(), BOTTOM_ROW as usize + 1);
                assert_eq!(
                    [pixels[0], pixels[1]].map(|pixel| GroundPoint::from_pixel(pixel).to_tile()[axis]),
                    [0, 1],
                    "{side:?} {column}"
                );
            }
        }
    }

    #[test]
    fn waterfall_animation_loops() {
        let render_waterfall = |variant| render_cliff(CliffSide::Left, Season::Summer, true, variant);
        assert_ne!(render_waterfall(0), render_waterfall(1));
        assert_eq!(render_waterfall(1), render_waterfall(1 + WATERFALL_FRAME_COUNT));
    }
}
