//! The camera, and conversions between the three coordinate spaces.
//!
//! *Ground* coordinates are in tiles. *World* coordinates are their isometric projection, in the art's
//! pixels. *Screen* coordinates are in egui points.

use egui::{Pos2, Vec2, pos2, vec2};

use super::platform::render_resolution::RenderResolution;
use crate::art::{TILE_HEIGHT, TILE_WIDTH};
use crate::grid::{Pos, Rect};

const HALF_TILE_SIZE: Vec2 = vec2(TILE_WIDTH as f32 / 2.0, TILE_HEIGHT as f32 / 2.0);
/// In physical pixels per world pixel. Integers and powers of two keep pixel art sharp.
const ZOOM_LEVELS: [f32; 13] = [1. / 64., 1. / 32., 1. / 16., 0.125, 0.25, 0.5, 1., 2., 3., 4., 6., 8., 12.];

/// Converts ground coordinates to world coordinates.
pub fn project_to_world(ground: Pos2) -> Pos2 {
    pos2((ground.x - ground.y) * HALF_TILE_SIZE.x, (ground.x + ground.y) * HALF_TILE_SIZE.y)
}

/// Converts world coordinates to ground coordinates.
pub fn unproject_to_ground(world: Pos2) -> Pos2 {
    let difference = world.x / HALF_TILE_SIZE.x;
    let sum = world.y / HALF_TILE_SIZE.y;
    pos2(sum + difference, sum - difference) / 2.0
}

/// Returns the back corner of `tile`, in ground coordinates.
pub fn get_tile_corner(tile: Pos) -> Pos2 {
    pos2(tile.x.into(), tile.y.into())
}

/// Returns the center of `area`, in ground coordinates.
pub fn get_area_center(area: Rect) -> Pos2 {
    get_tile_corner(area.min).lerp(get_tile_corner(area.max) + Vec2::splat(1.0), 0.5)
}

/// Returns the centroid of `footprints` in ground coordinates, or `None` if there are none. If no footprint
/// is near the centroid, as when it falls in a lake, returns the center of the nearest footprint instead.
pub fn find_town_center(footprints: &[Rect]) -> Option<Pos2> {
    const MAX_DISTANCE_TILES: f32 = 4.0;
    let centers = footprints.iter().map(|&footprint| get_area_center(footprint));
    let centroid = centers
        .clone()
        .zip(1..)
        .fold(Pos2::ZERO, |mean, (center, count)| mean.lerp(center, 1.0 / count as f32));
    let nearest =
        centers.min_by(|left, right| left.distance(centroid).total_cmp(&right.distance(centroid)))?;
    Some(if nearest.distance(centroid) <= MAX_DISTANCE_TILES { centroid } else { nearest })
}

/// Returns the tile that contains `ground`.
pub fn get_tile_at(ground: Pos2) -> Pos {
    Pos::new(ground.x.floor() as i16, ground.y.floor() as i16)
}

/// Returns the corners of `area` in world coordinates: back, right, front, left.
pub fn get_area_corners(area: Rect) -> [Pos2; 4] {
    let min = get_tile_corner(area.min);
    let max = get_tile_corner(area.max) + Vec2::splat(1.0);
    [min, pos2(max.x, min.y), max, pos2(min.x, max.y)].map(project_to_world)
}

/// The transform from world to screen coordinates, with animated zoom and pan.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// The world position at the center of the screen.
    center: Pos2,
    /// The target zoom, as an index into `ZOOM_LEVELS`.
    zoom_index: usize,
    /// The current zoom, which animates towards the target.
    zoom: f32,
    /// The screen position that stays fixed while the zoom animates.
    zoom_pivot: Pos2,
    /// The remaining distance of an animated pan, in points.
    pending_pan: Vec2,
    screen_rect: egui::Rect,
    pixels_per_point: f32,
    map_bounds: Rect,
}

impl Camera {
    /// Creates a camera centered on `ground_center`, at a scale of about two points per world pixel.
    pub fn new(
        map_bounds: Rect,
        ground_center: Pos2,
        screen_rect: egui::Rect,
        pixels_per_point: f32,
    ) -> Self {
        let zoom_index = ZOOM_LEVELS.iter().rposition(|&zoom| zoom <= 2.0 * pixels_per_point).unwrap_or(0);
        Self {
            center: project_to_world(ground_center),
            zoom_index,
            zoom: ZOOM_LEVELS[zoom_index],
            zoom_pivot: screen_rect.center(),
            pending_pan: Vec2::ZERO,
            screen_rect,
            pixels_per_point,
            map_bounds,
        }
    }

    /// Updates the screen's bounds and pixel density.
    pub fn set_screen(&mut self, screen_rect: egui::Rect, pixels_per_point: f32) {
        self.screen_rect = screen_rect;
        self.pixels_per_point = pixels_per_point;
    }

    /// Multiplies the zoom by `factor` and snaps it to the nearest level, without animation.
    pub fn multiply_zoom(&mut self, factor: f32) {
        let requested_zoom = self.get_target_zoom() * factor;
        let get_log_error =
            |&index: &usize| ((ZOOM_LEVELS[index] / requested_zoom).ln().abs() * 100.0) as u32;
        self.zoom_index = (0..ZOOM_LEVELS.len()).min_by_key(get_log_error).unwrap_or(self.zoom_index);
        self.zoom = self.get_target_zoom();
    }

    /// Returns the current zoom, in physical pixels per world pixel.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    fn get_target_zoom(&self) -> f32 {
        ZOOM_LEVELS[self.zoom_index]
    }

    /// Returns the zoom level at which to rasterize the ground: the highest that exceeds neither the current
    /// zoom nor the target. It doesn't vary continuously during an animation.
    pub fn get_ground_zoom(&self) -> f32 {
        ZOOM_LEVELS[ZOOM_LEVELS.iter().rposition(|&zoom| zoom <= self.zoom).unwrap_or(0).min(self.zoom_index)]
    }

    /// Returns whether an animated zoom or pan is in progress.
    pub fn is_animating(&self) -> bool {
        self.zoom != self.get_target_zoom() || self.pending_pan != Vec2::ZERO
    }

    /// Starts the shortest animated pan that moves `ground` out of the screen's margins, which are in points.
    pub fn pan_into_view(&mut self, ground: Pos2, [top_left_margin, bottom_right_margin]: [Vec2; 2]) {
        let position = self.to_screen(project_to_world(ground));
        let clamped = position
            .min(self.screen_rect.max - bottom_right_margin)
            .max(self.screen_rect.min + top_left_margin);
        self.pending_pan = position - clamped;
    }

    /// Advances the animated pan and zoom by `fraction` of what remains.
    pub fn advance_animation(&mut self, fraction: f32) {
        let pan_step =
            self.pending_pan * if self.pending_pan.length() < 2.0 { 1.0 } else { fraction.min(1.0) };
        self.pending_pan -= pan_step;
        self.pan(pan_step);
        let target_zoom = self.get_target_zoom();
        if self.zoom != target_zoom {
            let world_pivot = self.to_world(self.zoom_pivot);
            let remaining_ratio = (self.zoom / target_zoom).powf(1.0 - fraction.min(1.0));
            self.zoom =
                target_zoom * if (remaining_ratio - 1.0).abs() < 0.01 { 1.0 } else { remaining_ratio };
            self.pan(self.to_screen(world_pivot) - self.zoom_pivot);
        }
    }

    /// Returns the current zoom, in points per world pixel.
    pub fn scale(&self) -> f32 {
        self.zoom() / self.pixels_per_point
    }

    /// Returns the screen position of the world's origin, rounded to a physical pixel so that sprites don't
    /// shimmer.
    fn get_translation(&self) -> Vec2 {
        let unrounded = self.screen_rect.center() - self.center * self.scale();
        (unrounded * self.pixels_per_point).round() / self.pixels_per_point
    }

    /// Converts world coordinates to screen coordinates.
    pub fn to_screen(self, world: Pos2) -> Pos2 {
        world * self.scale() + self.get_translation()
    }

    /// Converts `world_rect` to screen coordinates.
    pub fn rect_to_screen(&self, world_rect: egui::Rect) -> egui::Rect {
        (world_rect * self.scale()).translate(self.get_translation())
    }

    /// Converts screen coordinates to world coordinates.
    pub fn to_world(self, screen: Pos2) -> Pos2 {
        (screen - self.get_translation()) / self.scale()
    }

    /// Returns the screen's bounds in world coordinates.
    pub fn world_view(&self) -> egui::Rect {
        egui::Rect::from_min_max(self.to_world(self.screen_rect.min), self.to_world(self.screen_rect.max))
    }

    /// Returns `Upscaled` if a world pixel covers several physical pixels and the camera isn't animating.
    pub fn get_render_resolution(&self) -> RenderResolution {
        // The size must not depend on the position, or panning would reallocate the render target.
        let size = (self.screen_rect.size() / self.scale()).ceil() + Vec2::splat(1.0);
        let screen_rect = self.rect_to_screen(egui::Rect::from_min_size(self.world_view().min.floor(), size));
        if self.zoom > 1.0 && !self.is_animating() {
            RenderResolution::Upscaled { screen_rect, target_size: [size.x as u32, size.y as u32] }
        } else {
            RenderResolution::Native
        }
    }

    /// Centers the camera on `ground`, clamped to the map.
    pub fn center_on(&mut self, ground: Pos2) {
        let Rect { min, max } = self.map_bounds;
        self.center =
            project_to_world(ground.clamp(get_tile_corner(min), get_tile_corner(max) + Vec2::splat(1.0)));
    }

    /// Returns the ground position at the center of the screen.
    pub fn ground_center(&self) -> Pos2 {
        unproject_to_ground(self.center)
    }

    /// Moves the camera by `delta` points, without animation.
    pub fn pan(&mut self, delta: Vec2) {
        if delta != Vec2::ZERO {
            self.center_on(unproject_to_ground(self.center + delta / self.scale()));
        }
    }

    /// Starts an animated zoom of `level_delta` levels around the screen position `pivot`. Zooming out stops
    /// once the whole map is visible.
    pub fn zoom_by(&mut self, level_delta: isize, pivot: Pos2) {
        let map_size = egui::Rect::from_points(&get_area_corners(self.map_bounds)).size();
        let shows_whole_map = |zoom: &f32| {
            (map_size * *zoom / self.screen_rect.size()).max_elem() <= self.pixels_per_point && *zoom <= 1.0
        };
        let min_index = ZOOM_LEVELS.iter().rposition(shows_whole_map).unwrap_or(0).min(self.zoom_index);
        self.zoom_index =
            self.zoom_index.saturating_add_signed(level_delta).clamp(min_index, ZOOM_LEVELS.len() - 1);
        self.zoom_pivot = pivot;
    }
}

/// Returns the bounding box of the tiles that `world_rect` overlaps. It isn't clipped to the map.
pub fn get_tile_bounds(world_rect: egui::Rect) -> Rect {
    let corner_tiles = [world_rect.right_top(), world_rect.right_bottom(), world_rect.left_bottom()]
        .map(unproject_to_ground)
        .map(get_tile_at);
    corner_tiles
        .into_iter()
        .fold(Rect::from_tile(get_tile_at(unproject_to_ground(world_rect.min))), Rect::expand_to)
}

/// Returns the tiles of `map_bounds` whose centers are inside `world_rect`, in row-major order.
pub fn iter_tiles_in_view(world_rect: egui::Rect, map_bounds: Rect) -> impl Iterator<Item = Pos> {
    // `left` and `right` bound a tile's `x - y`, and `top` and `bottom` its `x + y`.
    let left = world_rect.left() / HALF_TILE_SIZE.x;
    let right = world_rect.right() / HALF_TILE_SIZE.x;
    let top = world_rect.top() / HALF_TILE_SIZE.y - 1.0;
    let bottom = world_rect.bottom() / HALF_TILE_SIZE.y - 1.0;
    (map_bounds.min.y..=map_bounds.max.y).flat_map(move |y| {
        let row = f32::from(y);
        let min_x = (left + row).max(top - row).ceil() as i16;
        let max_x = (right + row).min(bottom - row).floor() as i16;
        (min_x.max(map_bounds.min.x)..=max_x.min(map_bounds.max.x)).map(move |x| Pos::new(x, y))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_camera(pixels_per_point: f32) -> Camera {
        let screen_rect = egui::Rect::from_min_size(Pos2::ZERO, vec2(1281.0, 721.0) / pixels_per_point);
        Camera::new(
            Rect::new(Pos::new(0, 0), [1024, 1024]),
            pos2(700.3, 311.7),
            screen_rect,
            pixels_per_point,
        )
    }

    #[test]
    fn tiles_round_trip_through_screen_coordinates_at_every_density_and_zoom() {
        for pixels_per_point in [1.0, 1.25, 1.5, 2.0] {
            for (zoom_index, zoom) in ZOOM_LEVELS.into_iter().enumerate() {
                let camera = Camera { zoom_index, zoom, ..create_camera(pixels_per_point) };
                for tile in Rect::new(Pos::new(695, 305), [12, 12]).tiles() {
                    let screen_position =
                        camera.to_screen(project_to_world(get_area_center(Rect::from_tile(tile))));
                    assert_eq!(get_tile_at(unproject_to_ground(camera.to_world(screen_position))), tile);
                }
            }
        }
    }

    #[test]
    fn iter_tiles_in_view_yields_the_tiles_whose_centers_are_in_the_rect() {
        let map_bounds = Rect::new(Pos::new(0, 0), [20, 12]);
        let viewport = egui::Rect::from_min_max(pos2(-100.0, 70.0), pos2(333.0, 401.0));
        let expected = map_bounds
            .tiles()
            .filter(|&tile| viewport.contains(project_to_world(get_area_center(Rect::from_tile(tile)))));
        assert_eq!(
            iter_tiles_in_view(viewport, map_bounds).collect::<Vec<_>>(),
            expected.collect::<Vec<_>>()
        );
    }

    #[test]
    fn pan_into_view_moves_the_minimum_distance_to_clear_the_margins() {
        for (start, expected) in [([1200.0, 90.0], [900.0, 200.0]), ([800.0, 300.0], [800.0, 300.0])] {
            let mut camera = create_camera(1.0);
            let ground = unproject_to_ground(camera.to_world(start.into()));
            camera.pan_into_view(ground, [vec2(0.0, 200.0), vec2(381.0, 0.0)]);
            while camera.is_animating() {
                camera.advance_animation(0.3);
            }
            assert!(camera.to_screen(project_to_world(ground)).distance(expected.into()) < 2.0);
        }
    }

    #[test]
    fn zooming_keeps_the_pivot_fixed() {
        let mut camera = create_camera(1.5);
        let pivot = pos2(100.0, 400.0);
        let world_pivot = camera.to_world(pivot);
        camera.zoom_by(2, pivot);
        while camera.is_animating() {
            camera.advance_animation(0.3);
        }
        assert!(camera.zoom() == 6.0 && camera.to_screen(world_pivot).distance(pivot) < 2.0);
    }

    #[test]
    fn the_town_center_is_the_centroid_unless_no_footprint_is_near_it() {
        let create_footprint = |x| Rect::from_tile(Pos::new(x, 0));
        let expected = Some(get_area_center(create_footprint(2)));
        assert_eq!(find_town_center(&[0, 4].map(create_footprint)), expected);
        assert_eq!(find_town_center(&[0, 2, 40].map(create_footprint)), expected);
        assert_eq!(find_town_center(&[]), None);
    }
}
