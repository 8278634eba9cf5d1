//! Computes the color of a visible voxel from sunlight, shadows, ambient occlusion and its material.

use std::array::from_fn;
use std::sync::LazyLock;

use super::super::palette::{DEEP_TONE, HIGHLIGHT_TONE, LIT_TONE, Ramp, SHADE_TONE};
use super::material::{Material, Texel};
use super::snow::{SNOW_RAMP, is_snow_covered};
use super::solid::Vec3;
use super::transform::{FootprintTransform, round_to_voxel};
use super::volume::{VoxelContent, VoxelVolume};
use crate::art::letter_grid::Ink;
use crate::season::Season;

/// The unit vector towards the sun, which is high on the left.
const SUN_DIRECTION: Vec3 = [-0.38, 0.56, 0.74];
/// A surface gains one tone for each threshold that `dot(normal, SUN_DIRECTION)` exceeds.
const TONE_THRESHOLDS: [f32; 3] = [-0.5, 0.22, 0.7];
/// In voxels.
const MAX_SHADOW_RAY_LENGTH: i32 = 40;

static WHITE_RAMP: LazyLock<Ramp> = LazyLock::new(|| Ramp::from_known_name("white"));

/// Returns the ink of `voxel`, or `None` if it is empty.
///
/// `is_behind_edge` darkens a voxel at a depth discontinuity, which draws a sprite's interior outlines.
pub fn shade_voxel(
    volume: &VoxelVolume,
    transform: &FootprintTransform,
    voxel: [i32; 3],
    is_behind_edge: bool,
    season: Season,
) -> Option<Ink> {
    let (solid, material @ Material { ramp, pattern }) = match volume.get_content(voxel)? {
        VoxelContent::Decal(ink) => return Some(ink),
        VoxelContent::Shape(solid, material) => (solid, material),
    };
    let normal = transform.transform_normal(solid.compute_normal(transform.to_recipe_space(voxel)));
    let diffuse_light: f32 = (0..3).map(|axis| normal[axis] * SUN_DIRECTION[axis]).sum();
    let max_tone = if pattern.allows_highlight() { HIGHLIGHT_TONE } else { LIT_TONE };
    let mut tone = max_tone
        .min(DEEP_TONE + TONE_THRESHOLDS.iter().filter(|threshold| diffuse_light > **threshold).count());
    if tone > SHADE_TONE && is_in_shadow(volume, voxel, normal) {
        tone -= 1;
    }
    let texel = Texel::new(voxel, normal);
    let is_darkened = is_behind_edge || has_ambient_occlusion(volume, voxel, normal);
    if season == Season::Winter && is_snow_covered(volume, voxel, normal, solid, material) {
        // Only a pattern's grooves are visible through snow, and only on a slope.
        let is_groove = pattern.sample_tone_offset(texel) < 0 && normal[2] < 0.99;
        let tone = (tone + 1).min(HIGHLIGHT_TONE) - usize::from(is_darkened || is_groove);
        return Some(Ink { ramp: *SNOW_RAMP, tone });
    }
    Some(Ink {
        ramp: if pattern.is_white_at(texel) { *WHITE_RAMP } else { ramp },
        tone: tone
            .saturating_add_signed(pattern.sample_tone_offset(texel) - isize::from(is_darkened))
            .clamp(DEEP_TONE, HIGHLIGHT_TONE),
    })
}

/// Returns the ground pixel on which a voxel casts its shadow. Shadows are shorter than `SUN_DIRECTION`
/// implies, so that they don't cover the neighboring buildings.
pub fn project_shadow([x, y, z]: [i32; 3]) -> [i32; 2] {
    [x - y + z / 2, (x + y + z / 20) >> 1]
}

/// Returns whether a ray from `voxel` towards the sun hits a filled voxel.
fn is_in_shadow(volume: &VoxelVolume, voxel: [i32; 3], normal: Vec3) -> bool {
    let ray_origin: Vec3 = from_fn(|axis| voxel[axis] as f32 + normal[axis] * 1.5);
    (1..MAX_SHADOW_RAY_LENGTH).any(|step| {
        volume.is_filled(from_fn(|axis| round_to_voxel(ray_origin[axis] + SUN_DIRECTION[axis] * step as f32)))
    })
}

/// Returns whether most of eight samples in front of `voxel` are filled.
fn has_ambient_occlusion(volume: &VoxelVolume, voxel: [i32; 3], normal: Vec3) -> bool {
    let [x, y, z] = from_fn(|axis| round_to_voxel(voxel[axis] as f32 + normal[axis] * 2.0));
    let samples =
        [[-1, -1], [-1, 1], [1, -1], [1, 1]].map(|[dx, dy]| [[x + dx, y + dy, z], [x + dx, y + dy, z + 2]]);
    samples.as_flattened().iter().filter(|sample| volume.is_filled(**sample)).count() >= 5
}
