//! Voxelizes decals, such as doors, windows and signs: letter grids with one voxel per letter.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::super::palette::DEEP_TONE;
use super::material::is_emissive;
use super::solid::Vec3;
use super::transform::{FootprintTransform, round_to_voxel};
use crate::art::letter_grid::{Ink, LetterGrid, SHARED_INKS};
use crate::text;

/// Decal grids by name.
pub type DecalTable = BTreeMap<String, Arc<LetterGrid>>;

/// The decals of `assets/decals.txt`, which are predefined for every recipe.
pub static SHARED_DECALS: LazyLock<DecalTable> = LazyLock::new(|| {
    let grids =
        text::parse_embedded_asset!("decals.txt", |source| LetterGrid::parse_all(source, &SHARED_INKS));
    grids.into_iter().map(|(name, grid)| (name, Arc::new(grid))).collect()
});

/// The plane that a decal lies in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DecalPlane {
    LeftWall,
    RightWall,
    /// Faces the camera.
    Billboard,
}

pub const DECAL_PLANE_KEYWORDS: [(&str, DecalPlane); 3] =
    [("left", DecalPlane::LeftWall), ("right", DecalPlane::RightWall), ("face", DecalPlane::Billboard)];

/// A letter grid that is positioned in a recipe.
#[derive(Clone, Debug, PartialEq)]
pub struct Decal {
    pub grid: Arc<LetterGrid>,
    pub plane: DecalPlane,
    /// The minimum corner of a wall decal, or the bottom center of a billboard.
    pub position: Vec3,
}

impl Decal {
    /// Returns the decal's voxels and their inks. `is_filled` tests a voxel for shapes, which locates the
    /// surface of a scaled wall.
    pub fn voxelize(
        &self,
        transform: &FootprintTransform,
        is_filled: impl Fn([i32; 3]) -> bool,
    ) -> Vec<([i32; 3], Ink)> {
        match (self.plane, transform.is_rotated) {
            (DecalPlane::Billboard, _) => self.voxelize_billboard(transform),
            (DecalPlane::LeftWall, false) | (DecalPlane::RightWall, true) => {
                self.voxelize_on_wall(0, transform, is_filled)
            }
            (DecalPlane::RightWall, false) | (DecalPlane::LeftWall, true) => {
                self.voxelize_on_wall(1, transform, is_filled)
            }
        }
    }

    fn get_row_z(&self, row: i32) -> i32 {
        round_to_voxel(self.position[2]) + self.grid.height - 1 - row
    }

    fn voxelize_billboard(&self, transform: &FootprintTransform) -> Vec<([i32; 3], Ink)> {
        let [x, y, _] = transform.to_volume_space(self.position).map(round_to_voxel);
        // If `x + y` were odd, every second column would project one pixel lower.
        let x = x - ((x + y) & 1);
        let to_voxel = |[column, row]: [i32; 2]| {
            let column_offset = column - self.grid.width / 2;
            [x + ((column_offset + 1) >> 1), y - (column_offset >> 1), self.get_row_z(row)]
        };
        self.grid.cells.iter().map(|&(cell, ink)| (to_voxel(cell), ink)).collect()
    }

    /// Voxelizes the decal on a wall parallel to `wall_axis`. On either axis, it reads from left to right.
    fn voxelize_on_wall(
        &self,
        wall_axis: usize,
        transform: &FootprintTransform,
        is_filled: impl Fn([i32; 3]) -> bool,
    ) -> Vec<([i32; 3], Ink)> {
        let depth_axis = 1 - wall_axis;
        let min_corner = transform.to_volume_space(self.position);
        let width = self.grid.width as f32;
        let midpoint = min_corner[wall_axis] + width / 2.0 * transform.scale[wall_axis];
        // A decal keeps its width on a lengthened wall, but must shrink with a shortened one.
        let column_step = transform.scale[wall_axis].min(1.0) * if wall_axis == 0 { 1.0 } else { -1.0 };
        let to_voxel = |[column, row]: [i32; 2], depth: i32| {
            let mut voxel = [depth, depth, self.get_row_z(row)];
            voxel[wall_axis] = (midpoint + (column as f32 + 0.5 - width / 2.0) * column_step).floor() as i32;
            voxel
        };

        // Scaling maps the decal's layer to several layers of voxels. Use the one on the wall's surface.
        let front_depth = round_to_voxel(min_corner[depth_axis] + transform.scale[depth_axis]) - 1;
        let back_depth = round_to_voxel(min_corner[depth_axis]).min(front_depth);
        let center_cell = [self.grid.width / 2, self.grid.height / 2];
        let surface_depth = (back_depth..=front_depth)
            .rev()
            .find(|depth| is_filled(to_voxel(center_cell, *depth)))
            .unwrap_or(back_depth);

        // The right wall is one tone darker, except for emissive ramps.
        let shade_ink = |ink: Ink| {
            let is_darkened = wall_axis == 1 && ink.tone > DEEP_TONE && !is_emissive(ink.ramp);
            Ink { tone: ink.tone - usize::from(is_darkened), ..ink }
        };
        self.grid.cells.iter().map(|&(cell, ink)| (to_voxel(cell, surface_depth), shade_ink(ink))).collect()
    }
}
