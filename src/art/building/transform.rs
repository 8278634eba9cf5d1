//! Converts between recipe space, the voxel volume of a target footprint, and pixels.

use std::array::from_fn;
use std::ops::Range;

use super::super::TILE_VOXELS;
use super::solid::Vec3;

/// The maximum side length of a footprint, in tiles.
pub const MAX_FOOTPRINT_SIDE: u8 = 4;
/// Voxels further than this outside the footprint are clipped.
const CLIP_MARGIN: i32 = 32;
/// Voxels at or above this z are clipped.
const CLIP_HEIGHT: i32 = 128;

/// An axis-aligned box of voxels, as a range on each axis.
pub type VoxelBox = [Range<i32>; 3];

/// The rotation and scale that map a recipe onto the footprint that it is baked for.
#[derive(Clone, Copy)]
pub struct FootprintTransform {
    /// In tiles, after rotation.
    pub footprint_size: [i32; 2],
    /// The scale factor on each axis, after rotation.
    pub scale: Vec3,
    /// Whether the x and y axes are swapped.
    pub is_rotated: bool,
}

impl FootprintTransform {
    /// Both sizes are in tiles, before rotation. `target_size` is clamped to `1..=MAX_FOOTPRINT_SIDE`.
    pub fn new(recipe_size: [u8; 2], target_size: [u8; 2], is_rotated: bool) -> FootprintTransform {
        let target_size = target_size.map(|side| side.clamp(1, MAX_FOOTPRINT_SIDE));
        let [x_axis, y_axis] = if is_rotated { [1, 0] } else { [0, 1] };
        let get_scale = |axis: usize| f32::from(target_size[axis]) / f32::from(recipe_size[axis]);
        FootprintTransform {
            footprint_size: [target_size[x_axis].into(), target_size[y_axis].into()],
            scale: [get_scale(x_axis), get_scale(y_axis), 1.0],
            is_rotated,
        }
    }

    /// Converts `point` from recipe space to volume space.
    pub fn to_volume_space(self, point: Vec3) -> Vec3 {
        let point = self.apply_rotation(point);
        from_fn(|axis| point[axis] * self.scale[axis])
    }

    /// Converts the center of `voxel` to recipe space.
    pub fn to_recipe_space(self, voxel: [i32; 3]) -> Vec3 {
        self.apply_rotation(from_fn(|axis| (voxel[axis] as f32 + 0.5) / self.scale[axis]))
    }

    /// Rotates and normalizes a recipe-space `normal`. It ignores `scale`, which would flatten a roof until
    /// all its slopes had the same tone.
    pub fn transform_normal(&self, normal: Vec3) -> Vec3 {
        let normal = self.apply_rotation(normal);
        let length = normal.iter().map(|component| component * component).sum::<f32>().sqrt();
        normal.map(|component| component / length.max(f32::EPSILON))
    }

    /// Returns the box outside which voxels are clipped.
    pub fn clip_bounds(&self) -> VoxelBox {
        let [x_range, y_range] =
            self.footprint_size.map(|side| -CLIP_MARGIN..side * TILE_VOXELS + CLIP_MARGIN);
        [x_range, y_range, 0..CLIP_HEIGHT]
    }

    /// Returns the voxels of `clip_bounds` whose centers are inside the recipe-space box `[min, max]`.
    pub fn to_voxel_box(self, corners: [Vec3; 2]) -> VoxelBox {
        let [min, max] = corners.map(|corner| self.to_volume_space(corner));
        let clip_bounds = self.clip_bounds();
        from_fn(|axis| to_voxel_range(min[axis], max[axis], &clip_bounds[axis]))
    }

    /// Returns whether `voxel` is on or outside the footprint's border.
    pub fn is_on_border(&self, voxel: [i32; 3]) -> bool {
        (0..2).any(|axis| voxel[axis] <= 0 || voxel[axis] >= self.footprint_size[axis] * TILE_VOXELS - 1)
    }

    fn apply_rotation(&self, [x, y, z]: Vec3) -> Vec3 {
        if self.is_rotated { [y, x, z] } else { [x, y, z] }
    }
}

/// Returns the voxels of `clip_range` whose centers are greater than `min` and at most `max`.
pub fn to_voxel_range(min: f32, max: f32, clip_range: &Range<i32>) -> Range<i32> {
    let [start, end] =
        [min, max].map(|coordinate| round_to_voxel(coordinate).clamp(clip_range.start, clip_range.end));
    start..end.max(start)
}

/// Returns the first voxel whose center is greater than `coordinate`.
pub fn round_to_voxel(coordinate: f32) -> i32 {
    (coordinate + 0.5).floor() as i32
}

/// Returns the pixel that a voxel projects to, relative to the anchor.
pub fn project_voxel([x, y, z]: [i32; 3]) -> [i32; 2] {
    [x - y, ((x + y) >> 1) - z]
}
