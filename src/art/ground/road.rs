//! Colors roads: paving stones with an irregular boundary.

use super::super::noise::{sample_brick_pattern, sample_value_noise};
use super::colors::GroundColors;
use super::kind::GroundKind;
use super::sampler::{BoundaryStyle, GroundPoint, GroundSampler};
use crate::art::bitmap::Rgba;

const ROAD_BOUNDARY: BoundaryStyle = BoundaryStyle {
    kind: GroundKind::Road,
    blur_radius: 11.0,
    threshold_range: [0.52, 0.72],
    threshold_noise: sample_value_noise::<5>,
};

/// Returns the color of `point`, or `None` if it is neither on a road nor on its grass border.
pub fn sample_color(point: GroundPoint, sampler: &GroundSampler, colors: &GroundColors) -> Option<Rgba> {
    let is_road_below = |distance| sampler.is_inside(&ROAD_BOUNDARY, point.offset_down(distance));
    if !is_road_below(0) {
        return is_road_below(1).then_some(colors.grass_border);
    }
    if !is_road_below(-1) {
        return Some(colors.road_border);
    }
    let ([u, v], noise) = sample_brick_pattern(point.x, point.y, [8, 8]);
    Some(if u == 0 || v == 0 {
        colors.paving_joint
    } else {
        colors.paving[usize::from(noise > 0.3) + usize::from(noise > 0.8)]
    })
}
