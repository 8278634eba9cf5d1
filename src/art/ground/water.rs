//! Colors water, which is drawn below ground level so that its far bank is visible.

use super::super::noise::{sample_value_noise, sample_white_noise};
use super::colors::GroundColors;
use super::kind::GroundKind;
use super::sampler::{BoundaryStyle, GroundPoint, GroundSampler};
use crate::art::bitmap::{Rgba, rgb};

const SOIL_COLOR: Rgba = rgb(0x9c6438);
const DARK_SOIL_COLOR: Rgba = rgb(0x633830);

const WATER_BOUNDARY: BoundaryStyle = BoundaryStyle {
    kind: GroundKind::Water,
    blur_radius: 16.0,
    threshold_range: [0.42, 0.73],
    threshold_noise: |x, y| sample_value_noise::<23>(x, y) * 0.85 + sample_value_noise::<7>(x, y) * 0.15,
};

/// Returns the color of `point`, or `None` if it is neither in water nor on its grass border.
pub fn sample_color(point: GroundPoint, sampler: &GroundSampler, colors: &GroundColors) -> Option<Rgba> {
    // No offset may exceed half a tile, or a pixel would depend on tiles beyond its tile's neighbors.
    let is_water_below = |distance| sampler.is_inside(&WATER_BOUNDARY, point.offset_down(distance));
    if !is_water_below(0) {
        return (is_water_below(1) || is_water_below(-1)).then_some(colors.grass_border);
    }
    let is_land_beside = |distance: i32| {
        [distance, -distance].iter().any(|dx| !sampler.is_inside(&WATER_BOUNDARY, point.offset_right(*dx)))
    };
    let [bank_shadow, deep, shallow, highlight, foam] = colors.water;
    // The bands below the far shore, as `(maximum distance in pixels, color)`.
    let far_bank_bands =
        [(1, DARK_SOIL_COLOR), (4, SOIL_COLOR), (5, DARK_SOIL_COLOR), (6, foam), (8, bank_shadow)];
    if let Some((_, color)) = far_bank_bands.iter().find(|(max_distance, _)| !is_water_below(-max_distance)) {
        return Some(*color);
    }
    let [pixel_x, pixel_y] = point.pixel;
    Some(if !is_water_below(1) || is_land_beside(1) {
        foam
    } else if sample_white_noise((pixel_x + pixel_y * 3).div_euclid(5), pixel_y) > 0.972 {
        highlight
    } else if is_water_below(-13) && is_water_below(5) && !is_land_beside(9) {
        deep
    } else {
        shallow
    })
}
