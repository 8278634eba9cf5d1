//! Projects a voxel volume into body, shadow and glow sprites.

use std::ops::Range;

use super::super::palette::{OUTLINE_TONE, Ramp, SHADE_TONE};
use super::light_sources::find_light_positions;
use super::material::is_emissive;
use super::shading::{project_shadow, shade_voxel};
use super::transform::{FootprintTransform, VoxelBox, project_voxel};
use super::volume::VoxelVolume;
use crate::art::bitmap::{NEIGHBOR_OFFSETS, SHADOW_COLOR, Sprite};
use crate::art::letter_grid::Ink;
use crate::season::Season;

/// A neighboring pixel that is nearer to the camera by more than this belongs to another surface.
const EDGE_DEPTH_THRESHOLD: i32 = 9;

/// The output of `render_volume`. The fields match those of `BakedBuilding`.
pub struct RenderedVolume {
    pub body: Sprite,
    pub shadow: Sprite,
    pub glow: Sprite,
    pub light_positions: Vec<[i32; 2]>,
}

/// Renders `volume`. If `is_seamless`, the outline is omitted along the footprint's border, where the sprite
/// joins the adjacent one.
pub fn render_volume(
    volume: &VoxelVolume,
    transform: &FootprintTransform,
    is_seamless: bool,
    season: Season,
) -> RenderedVolume {
    let mut visible_voxels = PixelBuffer::from_bounds(volume.bounds());
    let mut shadow = PixelBuffer::from_bounds(volume.bounds());
    volume.visit_back_to_front(|voxel| {
        visible_voxels.set(project_voxel(voxel), voxel);
        shadow.set(project_shadow(voxel), SHADOW_COLOR);
    });
    visible_voxels.fill_gaps();
    shadow.fill_gaps();

    let mut outline = Vec::new();
    let mut interior = Vec::<([i32; 2], Ink)>::new();
    // Depth increases towards the camera.
    let get_depth = |voxel: [i32; 3]| voxel.iter().sum::<i32>();
    for ([x, y], voxel) in visible_voxels.iter() {
        let neighbors = NEIGHBOR_OFFSETS.map(|[dx, dy]| [x + dx, y + dy]);
        let is_behind_edge = neighbors
            .iter()
            .filter_map(|pixel| visible_voxels.get(*pixel))
            .any(|neighbor| get_depth(neighbor) - get_depth(voxel) > EDGE_DEPTH_THRESHOLD);
        let Some(ink) = shade_voxel(volume, transform, voxel, is_behind_edge, season) else { continue };
        interior.push(([x, y], ink));
        if !(is_seamless && transform.is_on_border(voxel)) {
            let empty_neighbors = neighbors.into_iter().filter(|pixel| visible_voxels.get(*pixel).is_none());
            outline.extend(empty_neighbors.map(|pixel| (pixel, ink.ramp.get_tone(OUTLINE_TONE))));
        }
    }

    let lamp_ramp = Ramp::from_known_name("lamp");
    let emissive_pixels = interior.iter().filter(|(_, ink)| is_emissive(ink.ramp));
    RenderedVolume {
        light_positions: find_light_positions(
            emissive_pixels.clone().filter_map(|(pixel, _)| visible_voxels.get(*pixel)),
        ),
        body: Sprite::from_pixels(
            outline.into_iter().chain(interior.iter().map(|(pixel, ink)| (*pixel, ink.color()))),
        ),
        shadow: Sprite::from_pixels(shadow.iter()),
        glow: Sprite::from_pixels(
            emissive_pixels.map(|(pixel, ink)| (*pixel, lamp_ramp.get_tone(ink.tone.max(SHADE_TONE)))),
        ),
    }
}

/// An optional value for each pixel of a screen rectangle.
struct PixelBuffer<T> {
    columns: Range<i32>,
    rows: Range<i32>,
    cells: Vec<Option<T>>,
}

impl<T: Copy> PixelBuffer<T> {
    /// Creates an empty buffer that covers the projections of a voxel box and of its shadow.
    fn from_bounds([x_range, y_range, z_range]: &VoxelBox) -> PixelBuffer<T> {
        let left = x_range.start - y_range.end;
        let right = project_shadow([x_range.end, y_range.start, z_range.end])[0];
        let top = project_voxel([x_range.start, y_range.start, z_range.end])[1];
        let bottom = project_shadow([x_range.end, y_range.end, z_range.end])[1];
        let columns = left..right;
        let rows = top..bottom;
        PixelBuffer { cells: vec![None; columns.len() * rows.len()], columns, rows }
    }

    fn index_of(&self, [x, y]: [i32; 2]) -> Option<usize> {
        let is_in_bounds = self.columns.contains(&x) && self.rows.contains(&y);
        is_in_bounds
            .then(|| (y - self.rows.start) as usize * self.columns.len() + (x - self.columns.start) as usize)
    }

    fn get(&self, pixel: [i32; 2]) -> Option<T> {
        self.cells[self.index_of(pixel)?]
    }

    /// Sets the value at `pixel`, unless it is out of bounds.
    fn set(&mut self, pixel: [i32; 2], value: T) {
        if let Some(index) = self.index_of(pixel) {
            self.cells[index] = Some(value);
        }
    }

    /// Iterates over the pixels that have a value, in row-major order.
    fn iter(&self) -> impl Iterator<Item = ([i32; 2], T)> {
        let pixels = self.rows.clone().flat_map(|y| self.columns.clone().map(move |x| [x, y]));
        pixels.zip(&self.cells).filter_map(|(pixel, cell)| Some((pixel, (*cell)?)))
    }

    /// Fills horizontal gaps of one pixel, which would make curved silhouettes jagged.
    fn fill_gaps(&mut self) {
        for row in self.cells.chunks_exact_mut(self.columns.len()) {
            for x in 1..row.len() - 1 {
                if row[x].is_none() && row[x + 1].is_some() {
                    row[x] = row[x - 1];
                }
            }
        }
    }
}
