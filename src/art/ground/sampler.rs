//! Tests which ground kind covers a point, interpolating between tiles so that boundaries are curved.

use std::array::from_fn;
use std::cell::OnceCell;

use super::super::TILE_VOXELS;
use super::super::noise::lerp;
use super::kind::{GroundKind, GroundKindSet};

/// A world pixel, and the ground coordinates `x` and `y`, in voxels, that project to it.
#[derive(Clone, Copy)]
pub struct GroundPoint {
    pub pixel: [i32; 2],
    pub x: i32,
    pub y: i32,
}

impl GroundPoint {
    pub fn from_pixel(pixel @ [pixel_x, pixel_y]: [i32; 2]) -> GroundPoint {
        GroundPoint { pixel, x: pixel_y + ((pixel_x + 1) >> 1), y: pixel_y + (-pixel_x >> 1) }
    }

    /// Returns the point `distance` pixels further down the screen.
    pub fn offset_down(self, distance: i32) -> GroundPoint {
        GroundPoint::from_pixel([self.pixel[0], self.pixel[1] + distance])
    }

    /// Returns the point `distance` pixels further right on the screen.
    pub fn offset_right(self, distance: i32) -> GroundPoint {
        GroundPoint::from_pixel([self.pixel[0] + distance, self.pixel[1]])
    }

    /// Returns the coordinates of the tile that contains the point.
    pub fn to_tile(self) -> [i32; 2] {
        [self.x, self.y].map(|coordinate| coordinate.div_euclid(TILE_VOXELS))
    }
}

/// The parameters that shape the boundary of one ground kind.
///
/// A point is inside if the blurred coverage of `kind` there exceeds a threshold. A threshold of 0.5 follows
/// straight tile edges and rounds the corners; a higher one moves the boundary inwards.
pub struct BoundaryStyle {
    pub kind: GroundKind,
    /// In voxels, and at most half a tile.
    pub blur_radius: f32,
    /// The minimum and maximum coverage threshold.
    pub threshold_range: [f32; 2],
    /// Returns a value from 0 to 1 for each point, which interpolates `threshold_range`.
    pub threshold_noise: fn(i32, i32) -> f32,
}

/// One bit per point of a patch, with one element per row.
type CoverageMask = [u32; TILE_VOXELS as usize];

/// The square of ground between the centers of four tiles.
struct GroundPatch {
    /// The kinds of the far, right, left and near tile.
    corner_kinds: [GroundKind; 4],
    kind_set: GroundKindSet,
    /// The points that each ground kind covers. Cached, because each pixel tests about a dozen points.
    masks: [OnceCell<Box<CoverageMask>>; 6],
}

/// Answers coverage queries for the ground under one chunk.
pub struct GroundSampler {
    /// The far tile of the first patch.
    origin_tile: [i32; 2],
    column_count: usize,
    /// In row-major order.
    patches: Vec<GroundPatch>,
}

impl GroundSampler {
    /// Creates a sampler for the world pixels between two corners, plus a margin of half a tile.
    /// `get_ground_kind` takes tile coordinates.
    pub fn new(
        [left, top]: [i32; 2],
        [right, bottom]: [i32; 2],
        get_ground_kind: impl Fn(i32, i32) -> GroundKind,
    ) -> GroundSampler {
        let to_tile = |pixel_x, pixel_y| GroundPoint::from_pixel([pixel_x, pixel_y]).to_tile();
        let x_range = to_tile(left, top)[0] - 1..to_tile(right, bottom)[0] + 1;
        let y_range = to_tile(right, top)[1] - 1..to_tile(left, bottom)[1] + 1;
        let origin_tile = [x_range.start, y_range.start];
        let column_count = x_range.len();
        let patches = y_range.flat_map(|y| x_range.clone().map(move |x| (x, y))).map(|(x, y)| {
            let corner_kinds = [
                get_ground_kind(x, y),
                get_ground_kind(x + 1, y),
                get_ground_kind(x, y + 1),
                get_ground_kind(x + 1, y + 1),
            ];
            GroundPatch {
                corner_kinds,
                kind_set: GroundKindSet::from_kinds(corner_kinds),
                masks: Default::default(),
            }
        });
        GroundSampler { origin_tile, column_count, patches: patches.collect() }
    }

    /// Returns the kinds of the four tiles nearest to `point`.
    #[inline]
    pub fn get_nearby_kinds(&self, point: GroundPoint) -> GroundKindSet {
        self.find_patch(point).0.kind_set
    }

    /// Returns whether `point` is inside `boundary`. Masks are cached by kind, so each kind must always be
    /// queried with the same style.
    #[inline]
    pub fn is_inside(&self, boundary: &BoundaryStyle, point: GroundPoint) -> bool {
        let (patch, [x, y]) = self.find_patch(point);
        let compute_mask = || Box::new(boundary.compute_mask(patch.corner_kinds, [point.x - x, point.y - y]));
        patch.masks[boundary.kind as usize].get_or_init(compute_mask)[y as usize] >> x & 1 == 1
    }

    /// Returns the patch that contains `point`, and the point's coordinates within it.
    fn find_patch(&self, point: GroundPoint) -> (&GroundPatch, [i32; 2]) {
        let x = point.x - TILE_VOXELS / 2;
        let y = point.y - TILE_VOXELS / 2;
        let column = x.div_euclid(TILE_VOXELS) - self.origin_tile[0];
        let row = y.div_euclid(TILE_VOXELS) - self.origin_tile[1];
        let patch = &self.patches[row as usize * self.column_count + column as usize];
        (patch, [x.rem_euclid(TILE_VOXELS), y.rem_euclid(TILE_VOXELS)])
    }
}

impl BoundaryStyle {
    /// Computes the mask of the patch whose far corner is at `patch_origin`, in voxels.
    fn compute_mask(&self, corner_kinds: [GroundKind; 4], patch_origin: [i32; 2]) -> CoverageMask {
        let corner_matches = corner_kinds.map(|kind| kind == self.kind);
        if corner_matches == [corner_matches[0]; 4] {
            return [if corner_matches[0] { u32::MAX } else { 0 }; _];
        }
        let [far, right, left, near] = corner_matches.map(f32::from);
        let [min_threshold, max_threshold] = self.threshold_range;
        let weights: [f32; TILE_VOXELS as usize] = from_fn(|offset| self.compute_blend_weight(offset));
        let is_inside = |x: usize, y: usize| {
            let coverage = lerp(lerp(far, right, weights[x]), lerp(left, near, weights[x]), weights[y]);
            let sample_noise =
                || (self.threshold_noise)(patch_origin[0] + x as i32, patch_origin[1] + y as i32);
            coverage > max_threshold
                || (coverage > min_threshold && coverage > lerp(min_threshold, max_threshold, sample_noise()))
        };
        from_fn(|y| (0..weights.len()).map(|x| u32::from(is_inside(x, y)) << x).sum())
    }

    /// Returns the weight of the second of two adjacent tiles, `offset` voxels from the center of the first.
    fn compute_blend_weight(&self, offset: usize) -> f32 {
        let edge_distance =
            ((offset as f32 + 0.5 - TILE_VOXELS as f32 / 2.0) / self.blur_radius).clamp(-1.0, 1.0);
        // Easing towards both ends makes a rounded corner join the straight edge smoothly.
        0.5 + edge_distance * (0.8 - 0.3 * edge_distance.abs())
    }
}
