//! Colors dirt: bare earth with scattered pebbles and dry grass tufts.

use super::super::noise::{sample_value_noise, sample_white_noise};
use super::colors::GroundColors;
use super::grass::{TUFT_OFFSETS, sample_jittered_grid};
use super::kind::GroundKind;
use super::sampler::{BoundaryStyle, GroundPoint, GroundSampler};
use crate::art::bitmap::{Rgba, rgb};

const DRY_TUFT_COLORS: [Rgba; 2] = [rgb(0x8c9448), rgb(0xdcc880)];
/// The pixels of a pebble, as `(offset, color)`.
const PEBBLE_PIXELS: [([i32; 2], Rgba); 5] = [
    ([0, -1], rgb(0xe4dccc)),
    ([1, -1], rgb(0xbcb8b8)),
    ([-1, 0], rgb(0x9c7c58)),
    ([0, 0], rgb(0x908ca0)),
    ([1, 0], rgb(0x7c7488)),
];

const DIRT_BOUNDARY: BoundaryStyle = BoundaryStyle {
    kind: GroundKind::Dirt,
    blur_radius: 16.0,
    threshold_range: [0.1, 0.9],
    threshold_noise: |x, y| {
        sample_value_noise::<13>(x, y) * 0.55
            + sample_value_noise::<4>(x, y) * 0.35
            + sample_white_noise(x, y) * 0.1
    },
};

/// Returns the color of `point`, or `None` if it is neither on dirt nor on its grass border.
pub fn sample_color(point: GroundPoint, sampler: &GroundSampler, colors: &GroundColors) -> Option<Rgba> {
    if !sampler.is_inside(&DIRT_BOUNDARY, point) {
        return sampler.is_inside(&DIRT_BOUNDARY, point.offset_down(1)).then_some(colors.grass_border);
    }
    Some(sample_detail(point.pixel, colors).unwrap_or_else(|| sample_base_color(point, colors)))
}

/// Returns the color of the pebble, tuft or speck at `pixel`, or `None` if there is none.
fn sample_detail(pixel: [i32; 2], colors: &GroundColors) -> Option<Rgba> {
    let (offset, random_bits) = sample_jittered_grid::<18, 12>(pixel);
    match random_bits % 8 {
        0 => {
            PEBBLE_PIXELS.iter().find(|(pebble_offset, _)| *pebble_offset == offset).map(|(_, color)| *color)
        }
        1 => TUFT_OFFSETS
            .contains(&offset)
            .then_some(DRY_TUFT_COLORS[(random_bits >> 3) as usize % DRY_TUFT_COLORS.len()]),
        2..=5 => matches!(offset, [0 | 1, 0]).then_some(colors.dirt_speck),
        _ => None,
    }
}

fn sample_base_color(point: GroundPoint, colors: &GroundColors) -> Rgba {
    let [pixel_x, pixel_y] = point.pixel;
    let brightness =
        sample_value_noise::<19>(point.x, point.y) * 0.85 + sample_white_noise(pixel_x >> 1, pixel_y) * 0.15;
    colors.dirt[usize::from(brightness > 0.33) + usize::from(brightness > 0.66)]
}
