//! Colors grass: three tones selected by noise, with tufts, and flowers or fallen leaves.

use super::super::noise::{hash_point, sample_value_noise, sample_white_noise};
use super::colors::{GrassDetail, GroundColors};
use super::kind::{GroundKind, GroundKindSet};
use super::sampler::{BoundaryStyle, GroundPoint, GroundSampler};
use crate::art::bitmap::{Rgba, rgb};

const WILD_BOUNDARY: BoundaryStyle = BoundaryStyle {
    kind: GroundKind::Wild,
    blur_radius: 16.0,
    threshold_range: [0.2, 0.8],
    threshold_noise: |x, y| sample_value_noise::<9>(x, y) * 0.75 + sample_white_noise(x, y) * 0.25,
};
/// Nearly straight, so that the player can see which tiles are owned.
const UNOWNED_BOUNDARY: BoundaryStyle = BoundaryStyle {
    kind: GroundKind::Unowned,
    blur_radius: 5.0,
    threshold_range: [0.25, 0.75],
    threshold_noise: sample_white_noise,
};

const FLOWER_CENTER_COLOR: Rgba = rgb(0xe8a42c);
/// The pixels of a grass tuft, as offsets from its root. A small tuft omits the last.
pub const TUFT_OFFSETS: [[i32; 2]; 4] = [[0, 0], [-1, -1], [1, -1], [1, -2]];

/// Returns the color of the owned, wild or unowned grass at `point`.
pub fn sample_color(
    point: GroundPoint,
    nearby_kinds: GroundKindSet,
    sampler: &GroundSampler,
    colors: &GroundColors,
) -> Rgba {
    let [pixel_x, pixel_y] = point.pixel;
    let coarse_noise = sample_value_noise::<32>(point.x, point.y);
    let fine_noise = sample_value_noise::<8>(point.x, point.y);
    let brightness =
        coarse_noise * 0.75 + fine_noise * 0.17 + sample_white_noise(pixel_x >> 1, pixel_y) * 0.08;
    let tone = 2 + usize::from(brightness > 0.3) + usize::from(brightness > 0.58);
    let is_wild = nearby_kinds.contains(GroundKind::Wild) && sampler.is_inside(&WILD_BOUNDARY, point);
    // With no owned grass nearby, unowned grass extends to the boundary of the forest, road or water.
    let is_unowned = nearby_kinds.contains(GroundKind::Unowned)
        && (!nearby_kinds.contains(GroundKind::Grass) || sampler.is_inside(&UNOWNED_BOUNDARY, point));
    if is_unowned && !is_wild {
        return sample_tall_grass(point.pixel, colors).unwrap_or(colors.unowned_grass[tone]);
    }
    sample_detail(point.pixel, &colors.grass_detail).unwrap_or_else(|| {
        colors.grass
            [(tone - usize::from(is_wild)).saturating_add_signed(sample_tuft_tone_offset(point.pixel))]
    })
}

/// Divides the screen into `WIDTH` by `HEIGHT` cells, each with one random feature point away from its edges.
/// Returns the pixel's offset from its cell's feature point, and 16 random bits for that cell.
pub fn sample_jittered_grid<const WIDTH: i32, const HEIGHT: i32>(
    [pixel_x, pixel_y]: [i32; 2],
) -> ([i32; 2], u32) {
    let random_bits = hash_point(pixel_x.div_euclid(WIDTH), pixel_y.div_euclid(HEIGHT) + WIDTH * 1000);
    let feature_x = 1 + (random_bits & 0xff) as i32 % (WIDTH - 2);
    let feature_y = 2 + (random_bits >> 8 & 0xff) as i32 % (HEIGHT - 3);
    ([pixel_x.rem_euclid(WIDTH) - feature_x, pixel_y.rem_euclid(HEIGHT) - feature_y], random_bits >> 16)
}

/// Returns the tone offset of the tuft at `pixel`: 1 (lighter), -1 (darker), or 0 if there is none.
fn sample_tuft_tone_offset(pixel: [i32; 2]) -> isize {
    let (offset, random_bits) = sample_jittered_grid::<16, 16>(pixel);
    match TUFT_OFFSETS[..3 + (random_bits & 1) as usize].contains(&offset) {
        false => 0,
        true if random_bits.is_multiple_of(3) => 1,
        true => -1,
    }
}

/// Returns the color of the tall blade at the pixel, or `None` if there is none. Blades form clusters of up
/// to three, some with a lighter tip.
fn sample_tall_grass([pixel_x, pixel_y]: [i32; 2], colors: &GroundColors) -> Option<Rgba> {
    const CELL_SIZE: [i32; 2] = [11, 9];
    let column = pixel_x.div_euclid(CELL_SIZE[0]);
    // Each column of cells has its own vertical offset, so that the clusters don't form visible rows.
    let shifted_y = pixel_y + (hash_point(column, 0) & 7) as i32;
    let random_bits = hash_point(column, shifted_y.div_euclid(CELL_SIZE[1]));
    let dx = pixel_x.rem_euclid(CELL_SIZE[0]) - 2 - (random_bits & 0xff) as i32 % 7;
    let height = 5 + (random_bits >> 8 & 3) as i32 - shifted_y.rem_euclid(CELL_SIZE[1]);
    let dx = if random_bits >> 10 & 1 == 0 { dx } else { -dx };
    let [stem, tip] = colors.tall_grass;
    match (random_bits >> 11 & 7, dx, height) {
        (0..=1, 0, 4..=5) => Some(tip),
        (0..=1, 0, 0..=3) | (0..=1, -1 | 1, 0) | (0..=1, -2, 1..=2) | (0..=1, 2, 1..=3) => Some(stem),
        (2..=4, 0, 0..=2) | (2..=4, 2, 0..=1) | (2..=4, -2, 0) => Some(colors.unowned_grass[1]),
        (5, 0, 0..=2) | (5, 2, 0..=1) => Some(colors.unowned_grass[5]),
        _ => None,
    }
}

/// Returns the color of the flower, leaf or sparkle at `pixel`, or `None` if there is none.
fn sample_detail(pixel @ [pixel_x, pixel_y]: [i32; 2], detail: &GrassDetail) -> Option<Rgba> {
    let ([dx, dy], random_bits) = sample_jittered_grid::<8, 8>(pixel);
    if dx.abs() + dy.abs() > 1 || random_bits & 1 == 0 {
        return None;
    }
    // A coarser grid groups leaves into clusters, and flowers into clusters of one color.
    let cluster_hash = hash_point(pixel_x.div_euclid(24), pixel_y.div_euclid(16));
    match detail {
        GrassDetail::Flowers(petal_colors) => {
            let color = if [dx, dy] == [0, 0] {
                FLOWER_CENTER_COLOR
            } else {
                petal_colors[(cluster_hash >> 8) as usize % petal_colors.len()]
            };
            cluster_hash.is_multiple_of(11).then_some(color)
        }
        GrassDetail::Leaves(leaf_colors) => {
            let is_in_leaf_shape = dy <= 0 && dx != if random_bits & 2 == 0 { 1 } else { -1 };
            let has_leaf = cluster_hash.is_multiple_of(3) || random_bits & 0x70 == 0;
            (is_in_leaf_shape && has_leaf)
                .then_some(leaf_colors[(random_bits >> 8) as usize % leaf_colors.len()])
        }
        GrassDetail::Sparkles => (random_bits & 0x3e == 0).then_some(rgb(0xffffff)),
    }
}
