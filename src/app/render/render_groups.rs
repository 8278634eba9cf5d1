//! Render groups: ordered lists that are filled, drawn and cleared in each frame.

use egui::emath::RectTransform;
use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape};

use super::atlas::{Atlas, AtlasRegion};
use crate::app::camera::{self, Camera};
use crate::app::platform::render_resolution::RenderResolution;
use crate::art::TILE_WIDTH;
use crate::grid;
use crate::sim::Subject;

/// A rectangle of the atlas, positioned in the world.
#[derive(Clone, Copy, Debug)]
pub struct Quad {
    pub world_rect: Rect,
    pub atlas_rect: Rect,
    pub tint: Color32,
    /// Whether it ignores the time-of-day tint.
    pub is_emissive: bool,
    /// The sort key: `x + y` of its ground position. A greater depth is drawn in front.
    pub depth: f32,
    /// What a click on it selects.
    pub subject: Option<Subject>,
}

impl Quad {
    /// Creates an untinted quad of `region`, with its anchor at the world position `anchor`.
    pub fn new(region: AtlasRegion, anchor: Pos2, depth: f32) -> Self {
        Self {
            world_rect: region.to_world_rect(anchor),
            atlas_rect: region.atlas_rect,
            tint: Color32::WHITE,
            is_emissive: false,
            depth,
            subject: None,
        }
    }

    /// Returns the atlas pixel that is drawn at `world_position`, or `None` outside the quad.
    pub fn world_to_atlas(&self, world_position: Pos2) -> Option<Pos2> {
        let is_inside = self.world_rect.contains(world_position)
            && world_position.x < self.world_rect.right()
            && world_position.y < self.world_rect.bottom();
        is_inside.then(|| self.atlas_rect.min + (world_position - self.world_rect.min))
    }

    /// Splits the quad into vertical strips half a tile wide, each with the depth of its frontmost tile in
    /// `footprint`. No single depth sorts a long building correctly against all the actors around it.
    pub fn split_into_strips(self, footprint: grid::Rect) -> impl Iterator<Item = Self> {
        const STRIP_WIDTH: f32 = TILE_WIDTH as f32 / 2.0;
        let [_, right, front, left] = camera::get_area_corners(footprint);
        let strip_count = ((right.x - left.x) / STRIP_WIDTH) as usize;
        let front_depth = get_tile_depth(footprint.max);
        (0..strip_count).filter_map(move |index| {
            let strip_left = left.x + index as f32 * STRIP_WIDTH;
            let tiles_from_front = ((strip_left + STRIP_WIDTH / 2.0 - front.x).abs() / STRIP_WIDTH).floor();
            // The first and last strips include any overhang beyond the footprint.
            let min_x = if index == 0 { f32::MIN } else { strip_left };
            let max_x = if index + 1 == strip_count { f32::MAX } else { strip_left + STRIP_WIDTH };
            let world_rect =
                self.world_rect.intersect(Rect::from_x_y_ranges(min_x..=max_x, self.world_rect.y_range()));
            let atlas_rect = world_rect.translate(self.atlas_rect.min - self.world_rect.min);
            let depth = front_depth - tiles_from_front;
            world_rect.is_positive().then_some(Self { world_rect, atlas_rect, depth, ..self })
        })
    }
}

/// Returns the depth of the center of `tile`.
pub fn get_tile_depth(tile: grid::Pos) -> f32 {
    f32::from(tile.x) + f32::from(tile.y) + 1.0
}

/// The groups, in draw order. The UI is drawn after all of them. A `Shape` is in screen coordinates.
#[derive(Default)]
pub struct RenderGroups {
    pub ground: Vec<Shape>,
    /// Highlights of buff ranges.
    pub ranges: Vec<Shape>,
    /// Flat sprites, sorted by depth: bridges, tracks and, above those, shadows.
    pub decals: Vec<Quad>,
    /// Tile highlights, overlay colors and dots.
    pub markers: Vec<Shape>,
    /// Upright sprites, sorted by depth.
    pub objects: Vec<Quad>,
    pub lights: Vec<Quad>,
    pub effects: Vec<Quad>,
    /// Text, tags and health bars, which are drawn at the screen's resolution.
    pub labels: Vec<Shape>,
}

impl RenderGroups {
    /// Removes the decals and objects outside `viewport`, and sorts the rest back to front.
    pub fn cull_and_sort(&mut self, viewport: Rect) {
        for quads in [&mut self.decals, &mut self.objects] {
            quads.retain(|quad| quad.world_rect.intersects(viewport));
            quads.sort_by(|left, right| left.depth.total_cmp(&right.depth));
        }
    }

    /// Draws and clears every group. Returns the decals and objects in draw order. `ambient_light` tints
    /// those that aren't emissive.
    pub fn draw_and_clear(
        &mut self,
        painter: &Painter,
        camera: &Camera,
        atlas: &mut Atlas,
        ambient_light: Color32,
    ) -> Vec<Quad> {
        self.cull_and_sort(camera.world_view());
        let mut build_mesh = |quads: &[Quad], light: Color32| {
            let mut mesh = Mesh::with_texture(atlas.texture_id());
            for quad in quads {
                let tint = if quad.is_emissive { quad.tint } else { quad.tint * light };
                let trimmed = atlas.trim_transparent(quad.atlas_rect);
                if trimmed.is_positive() {
                    let world_rect =
                        RectTransform::from_to(quad.atlas_rect, quad.world_rect).transform_rect(trimmed);
                    mesh.add_rect_with_uv(
                        camera.rect_to_screen(world_rect),
                        Atlas::pixels_to_uv(trimmed),
                        tint,
                    );
                }
            }
            mesh
        };
        painter.add(camera.get_render_resolution());
        painter.extend(self.ground.drain(..));
        painter.extend(self.ranges.drain(..));
        painter.add(build_mesh(&self.decals, ambient_light));
        painter.extend(self.markers.drain(..));
        painter.add(build_mesh(&self.objects, ambient_light));
        painter.add(build_mesh(&std::mem::take(&mut self.lights), Color32::WHITE));
        painter.add(build_mesh(&std::mem::take(&mut self.effects), Color32::WHITE));
        painter.add(RenderResolution::Native);
        painter.extend(self.labels.drain(..));
        self.decals.drain(..).chain(self.objects.drain(..)).collect()
    }
}

#[cfg(test)]
mod tests {
    use egui::{Vec2, vec2};

    use super::*;

    #[test]
    fn an_adjacent_actor_sorts_above_a_strip_only_when_in_front_of_the_footprint() {
        for size in [[1, 1], [2, 2], [3, 2], [1, 4]] {
            let footprint = grid::Rect::new(grid::Pos::new(5, 7), size);
            let world_rect = Rect::from_points(&camera::get_area_corners(footprint)).expand(6.0);
            let quad = Quad {
                world_rect,
                atlas_rect: world_rect,
                tint: Color32::WHITE,
                is_emissive: false,
                depth: 0.0,
                subject: None,
            };
            let strips: Vec<_> = quad.split_into_strips(footprint).collect();
            assert_eq!(strips.iter().map(|strip| strip.world_rect.width()).sum::<f32>(), world_rect.width());
            for tile in footprint.adjacent_tiles() {
                let is_in_front = tile.x > footprint.max.x || tile.y > footprint.max.y;
                for offset in
                    [Vec2::ZERO, vec2(0.45, 0.0), vec2(-0.45, 0.0), vec2(0.0, 0.45), vec2(0.0, -0.45)]
                {
                    let position = camera::get_area_center(grid::Rect::from_tile(tile)) + offset;
                    let world_x = camera::project_to_world(position).x;
                    for strip in strips.iter().filter(|strip| strip.world_rect.x_range().contains(world_x)) {
                        assert_eq!(
                            position.x + position.y > strip.depth,
                            is_in_front,
                            "size {size:?}, position {position}"
                        );
                    }
                }
            }
        }
    }
}
