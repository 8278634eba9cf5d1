//! Voxelizes a recipe into a dense three-dimensional array.

use std::array::from_fn;

use super::material::Material;
use super::recipe::Recipe;
use super::shape::ShapePrimitive;
use super::solid::Solid;
use super::transform::{FootprintTransform, VoxelBox, to_voxel_range};
use super::visibility::BuildingState;
use crate::art::letter_grid::Ink;

/// The content of a filled voxel.
#[derive(Clone, Copy)]
pub enum VoxelContent<'a> {
    Shape(&'a Solid, Material),
    Decal(Ink),
}

/// A one-based index into `VoxelVolume::contents`. The recipe's limits keep it within two bytes.
type ContentId = u16;
const EMPTY_VOXEL: ContentId = 0;

/// The voxels of one recipe, for one footprint and `BuildingState`.
pub struct VoxelVolume<'a> {
    bounds: VoxelBox,
    /// Ordered by x, then y, then z, so that each vertical column is contiguous.
    content_ids: Vec<ContentId>,
    contents: Vec<VoxelContent<'a>>,
}

impl<'a> VoxelVolume<'a> {
    /// Voxelizes the shapes and then the decals of `recipe` that are visible in `state`.
    pub fn from_recipe(
        recipe: &'a Recipe,
        transform: &FootprintTransform,
        state: BuildingState,
    ) -> VoxelVolume<'a> {
        let bounds = compute_bounds(recipe, transform, state);
        let content_ids = vec![EMPTY_VOXEL; bounds.iter().map(|range| range.len()).product()];
        let mut volume = VoxelVolume { bounds, content_ids, contents: Vec::new() };
        for primitive in state.filter_visible(&recipe.primitives) {
            volume.fill_primitive(primitive, transform);
        }
        for decal in state.filter_visible(&recipe.decals) {
            for (voxel, ink) in decal.voxelize(transform, |voxel| volume.is_filled(voxel)) {
                if let Some(index) = volume.index_of(voxel) {
                    volume.content_ids[index] = volume.add_content(VoxelContent::Decal(ink));
                }
            }
        }
        volume
    }

    pub fn bounds(&self) -> &VoxelBox {
        &self.bounds
    }

    /// Returns the content of `voxel`, or `None` if it is empty or out of bounds.
    pub fn get_content(&self, voxel: [i32; 3]) -> Option<VoxelContent<'a>> {
        let content_id = self.content_ids[self.index_of(voxel)?];
        (content_id != EMPTY_VOXEL).then(|| self.contents[usize::from(content_id) - 1])
    }

    pub fn is_filled(&self, voxel: [i32; 3]) -> bool {
        self.index_of(voxel).is_some_and(|index| self.content_ids[index] != EMPTY_VOXEL)
    }

    /// Calls `visit` for each filled voxel, after all the voxels that it occludes.
    pub fn visit_back_to_front(&self, mut visit: impl FnMut([i32; 3])) {
        let [x_range, y_range, z_range] = &self.bounds;
        let column_positions = x_range.clone().flat_map(|x| y_range.clone().map(move |y| (x, y)));
        for ((x, y), column) in column_positions.zip(self.content_ids.chunks_exact(z_range.len())) {
            for (z, _) in z_range.clone().zip(column).filter(|(_, content_id)| **content_id != EMPTY_VOXEL) {
                visit([x, y, z]);
            }
        }
    }

    fn index_of(&self, voxel: [i32; 3]) -> Option<usize> {
        self.bounds.iter().zip(voxel).try_fold(0, |index, (range, coordinate)| {
            range.contains(&coordinate).then(|| index * range.len() + (coordinate - range.start) as usize)
        })
    }

    fn add_content(&mut self, content: VoxelContent<'a>) -> ContentId {
        self.contents.push(content);
        self.contents.len() as ContentId
    }

    fn fill_primitive(
        &mut self,
        ShapePrimitive { solid, material }: &'a ShapePrimitive,
        transform: &FootprintTransform,
    ) {
        let content_id = match material {
            Some(material) => self.add_content(VoxelContent::Shape(solid, *material)),
            None => EMPTY_VOXEL,
        };
        let [x_range, y_range, z_range] = transform.to_voxel_box(solid.bounds());
        for (x, y) in x_range.flat_map(|x| y_range.clone().map(move |y| (x, y))) {
            let [recipe_x, recipe_y, _] = transform.to_recipe_space([x, y, 0]);
            let Some([bottom, top]) = solid.intersect_column([recipe_x, recipe_y]) else { continue };
            let filled_range = to_voxel_range(bottom, top, &z_range);
            if let Some(start) = self.index_of([x, y, filled_range.start]) {
                self.content_ids[start..start + filled_range.len()].fill(content_id);
            }
        }
    }
}

/// Returns the smallest box that contains the origin and all visible geometry, clipped to `clip_bounds`.
fn compute_bounds(recipe: &Recipe, transform: &FootprintTransform, state: BuildingState) -> VoxelBox {
    let shape_boxes = state
        .filter_visible(&recipe.primitives)
        .map(|primitive| transform.to_voxel_box(primitive.solid.bounds()));
    // Walls can be ignored: a decal only moves onto a wall, which is already inside `shape_boxes`.
    let decal_voxels =
        state.filter_visible(&recipe.decals).flat_map(|decal| decal.voxelize(transform, |_| false));
    let boxes =
        shape_boxes.chain(decal_voxels.map(|(voxel, _)| voxel.map(|coordinate| coordinate..coordinate + 1)));
    let clip_bounds = transform.clip_bounds();
    boxes.fold([0..1, 0..1, 0..1], |bounds, voxel_box| {
        from_fn(|axis| {
            let start = bounds[axis].start.min(voxel_box[axis].start).max(clip_bounds[axis].start);
            start..bounds[axis].end.max(voxel_box[axis].end).min(clip_bounds[axis].end)
        })
    })
}
