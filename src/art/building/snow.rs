//! Computes snow cover from geometry alone, so that every recipe has a winter variant.

use std::sync::LazyLock;

use super::super::noise::sample_value_noise;
use super::super::palette::Ramp;
use super::material::{Material, SurfacePattern};
use super::solid::{Solid, Vec3};
use super::transform::{project_voxel, round_to_voxel};
use super::volume::VoxelVolume;

/// Floors below this z get no snow, so that yards, tracks and bridges stay distinguishable.
const MIN_SNOW_Z: i32 = 3;
/// How far to search upwards for geometry that blocks the snow, in voxels.
const MAX_OCCLUDER_DISTANCE: i32 = 40;
/// A surface whose normal has a lower z component is too steep for snow.
const MIN_NORMAL_Z: f32 = 0.4;

pub static SNOW_RAMP: LazyLock<Ramp> = LazyLock::new(|| Ramp::from_known_name("snow"));
/// Water and lights melt snow, and gold stays visible because it indicates a building's level.
static SNOW_FREE_RAMPS: LazyLock<[Ramp; 5]> =
    LazyLock::new(|| ["water", "glass", "lamp", "dark", "gold"].map(Ramp::from_known_name));
/// The ramp of lawns, which get snow even below `MIN_SNOW_Z`.
static LAWN_RAMP: LazyLock<Ramp> = LazyLock::new(|| Ramp::from_known_name("leaf"));

/// Returns whether snow covers `voxel`, which belongs to `solid` and has the unit `normal`.
pub fn is_snow_covered(
    volume: &VoxelVolume,
    voxel: [i32; 3],
    normal: Vec3,
    solid: &Solid,
    material: Material,
) -> bool {
    let [x, y, z] = voxel;
    let [pixel_x, pixel_y] = project_voxel(voxel);
    let is_foliage = matches!(material.pattern, SurfacePattern::Leaf | SurfacePattern::Needle);
    let is_floor = z < MIN_SNOW_Z && material.ramp != *LAWN_RAMP && !matches!(solid, Solid::Ellipsoid(_));
    if normal[2] < MIN_NORMAL_Z || is_floor || SNOW_FREE_RAMPS.contains(&material.ramp) {
        return false;
    }
    let noise = sample_value_noise::<4>(pixel_x, pixel_y);
    let is_empty_above =
        |distances: std::ops::Range<i32>| !distances.into_iter().any(|dz| volume.is_filled([x, y, z + dz]));
    match solid {
        Solid::Ellipsoid(_) => {
            normal[2] > 0.52 + noise * 0.22
                && is_empty_above(3..if is_foliage { 5 } else { MAX_OCCLUDER_DISTANCE })
        }
        // Thatch is modeled as tiers that are too short for a snow-free margin on each.
        _ if material.pattern == SurfacePattern::Straw => is_empty_above(3..MAX_OCCLUDER_DISTANCE),
        _ if is_foliage => !is_near_eaves(volume, voxel, normal, 1.0 + noise * 3.5),
        _ => {
            is_empty_above(3..MAX_OCCLUDER_DISTANCE)
                && !is_near_eaves(volume, voxel, normal, 2.0 + noise * 3.5)
        }
    }
}

/// Returns whether the slope ends within `margin` voxels downhill. A snow-free margin there keeps each
/// roof's color visible.
fn is_near_eaves(volume: &VoxelVolume, [x, y, z]: [i32; 3], normal: Vec3, margin: f32) -> bool {
    let horizontal_length = normal[0].hypot(normal[1]);
    if horizontal_length < 0.1 {
        return false;
    }
    let [x, y] = [(x, 0), (y, 1)].map(|(coordinate, axis)| {
        round_to_voxel(coordinate as f32 + normal[axis] / horizontal_length * margin)
    });
    let descent = round_to_voxel(margin * horizontal_length / normal[2]);
    !(z - descent - 2..=z).any(|z| volume.is_filled([x, y, z]))
}
