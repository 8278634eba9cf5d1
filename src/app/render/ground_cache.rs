//! Caches the ground as textured chunks until their tiles change. Low-detail chunks include the buildings.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use egui::{Pos2, Shape, TextureHandle, TextureOptions, Vec2, pos2, vec2};

use super::context::DrawContext;
use super::rasterizer::{self, BACKGROUND_COLOR};
use crate::app::camera;
use crate::grid::Rect;

/// In texture pixels.
const CHUNK_SIZE: [usize; 2] = [256, 128];
/// Smaller than `CHUNK_SIZE`, because a low-detail chunk takes much longer to rasterize.
const LOW_DETAIL_CHUNK_SIZE: [usize; 2] = [128, 64];
/// Above this count, chunks that are away from the viewport are evicted.
const MAX_CACHED_CHUNKS: usize = 600;
/// The most chunks that a single edit invalidates.
const MAX_STALE_CHUNKS_PER_EDIT: usize = 4;
/// The time per frame for rasterizing chunks, in the usual case.
const NORMAL_BUDGET: Duration = Duration::from_millis(2);
/// The budget while some chunks are missing or stale, or while another zoom level's chunks fill the gaps.
const CATCH_UP_BUDGET: Duration = Duration::from_millis(10);
/// The budget when most visible chunks are missing, as after a jump: a late frame is better than gaps.
const URGENT_BUDGET: Duration = Duration::from_millis(60);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct LevelOfDetail {
    /// World pixels per texture pixel.
    downscale: i32,
    /// Whether the chunks include the buildings.
    is_low_detail: bool,
}

impl LevelOfDetail {
    fn get_texture_size(self) -> [usize; 2] {
        if self.is_low_detail { LOW_DETAIL_CHUNK_SIZE } else { CHUNK_SIZE }
    }

    /// Returns a chunk's size in world pixels.
    fn get_world_size(self) -> Vec2 {
        Vec2::from(self.get_texture_size().map(|side| side as f32)) * self.downscale as f32
    }

    /// Returns the keys of the chunks that intersect `world_rect`.
    fn iter_chunk_keys(self, world_rect: egui::Rect) -> impl Iterator<Item = ChunkKey> {
        let [min, max] =
            [world_rect.min, world_rect.max].map(|corner| (corner.to_vec2() / self.get_world_size()).floor());
        (min.y as i32..=max.y as i32).flat_map(move |row| {
            (min.x as i32..=max.x as i32).map(move |column| ChunkKey { lod: self, column, row })
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ChunkKey {
    lod: LevelOfDetail,
    column: i32,
    row: i32,
}

impl ChunkKey {
    fn to_world_rect(self) -> egui::Rect {
        let size = self.lod.get_world_size();
        egui::Rect::from_min_size(pos2(self.column as f32 * size.x, self.row as f32 * size.y), size)
    }
}

struct GroundChunk {
    /// `None` if the chunk is outside the map.
    texture: Option<TextureHandle>,
    is_stale: bool,
}

/// The rasterized chunks, at every level of detail that has been shown.
#[derive(Default)]
pub struct GroundCache {
    chunks: HashMap<ChunkKey, GroundChunk>,
    /// The last level of detail for which no visible chunk was missing.
    last_complete_lod: Option<LevelOfDetail>,
    /// Whether the last frame's budget ran out with chunks left to rasterize.
    pub has_pending_chunks: bool,
}

impl GroundCache {
    /// Marks the chunks that show `area` as stale. Without `has_terrain_changed`, only buildings have
    /// changed, which affects only low-detail chunks.
    pub fn invalidate_area(&mut self, area: Rect, has_terrain_changed: bool) {
        let ground_bounds = egui::Rect::from_points(&camera::get_area_corners(area.expand_by(1)));
        let building_bounds = ground_bounds.with_min_y(ground_bounds.top() - 112.0);
        for (key, chunk) in &mut self.chunks {
            chunk.is_stale |= if key.lod.is_low_detail {
                key.to_world_rect().intersects(building_bounds)
            } else {
                has_terrain_changed && key.to_world_rect().intersects(ground_bounds)
            };
        }
    }

    /// Rasterizes missing and stale chunks within a time budget, and adds the visible chunks to the frame.
    pub fn add_visible_chunks(&mut self, context: &mut DrawContext, is_low_detail: bool) {
        let camera = context.camera;
        let viewport = camera.world_view();
        let lod = LevelOfDetail {
            downscale: (1.0 / camera.get_ground_zoom()).max(1.0).round() as i32,
            is_low_detail,
        };
        let mut visible_keys: Vec<_> = lod.iter_chunk_keys(viewport).collect();
        // Missing chunks first, and each group outwards from the center.
        visible_keys.sort_by_key(|key| {
            (self.chunks.contains_key(key), key.to_world_rect().center().distance(viewport.center()) as u32)
        });
        let missing_count = visible_keys.iter().filter(|key| !self.chunks.contains_key(key)).count();
        let stale_count = visible_keys
            .iter()
            .filter(|key| self.chunks.get(key).is_some_and(|chunk| chunk.is_stale))
            .count();
        let fallback_lod =
            self.last_complete_lod.filter(|&complete_lod| complete_lod != lod && missing_count > 0);
        let budget = match fallback_lod {
            Some(_) => CATCH_UP_BUDGET,
            None if 2 * missing_count > visible_keys.len() => URGENT_BUDGET,
            // A season change invalidates every chunk, and shows seams until they are all replaced.
            None if missing_count > 0 || stale_count > MAX_STALE_CHUNKS_PER_EDIT => CATCH_UP_BUDGET,
            None => NORMAL_BUDGET,
        };
        let deadline = Instant::now() + budget;
        let nearby_keys: Vec<_> = lod.iter_chunk_keys(viewport.expand2(lod.get_world_size())).collect();
        self.has_pending_chunks = false;
        // Any remaining budget prefetches the chunks around the viewport.
        for &key in visible_keys.iter().chain(nearby_keys.iter().filter(|_| missing_count == 0)) {
            if self.chunks.get(&key).is_none_or(|chunk| chunk.is_stale) {
                self.has_pending_chunks = Instant::now() > deadline;
                if self.has_pending_chunks {
                    break;
                }
                self.chunks.insert(key, rasterize_chunk(context, key));
            }
        }
        if missing_count == 0 {
            self.last_complete_lod = Some(lod);
            if self.chunks.len() > MAX_CACHED_CHUNKS.max(3 * nearby_keys.len()) {
                self.chunks.retain(|key, _| nearby_keys.contains(key));
            }
        }

        let full_uv = egui::Rect::from_min_size(Pos2::ZERO, vec2(1.0, 1.0));
        let tint = context.sky.tint;
        let create_background =
            |world_rect| Shape::rect_filled(camera.rect_to_screen(world_rect), 0.0, BACKGROUND_COLOR * tint);
        if missing_count > 0 {
            context.groups.ground.push(create_background(viewport));
        }
        let fallback_keys = self
            .chunks
            .keys()
            .filter(|key| Some(key.lod) == fallback_lod && key.to_world_rect().intersects(viewport));
        for key in fallback_keys.chain(&visible_keys) {
            let Some(chunk) = self.chunks.get(key) else { continue };
            context.groups.ground.push(match &chunk.texture {
                Some(texture) => {
                    Shape::image(texture.id(), camera.rect_to_screen(key.to_world_rect()), full_uv, tint)
                }
                None => create_background(key.to_world_rect()),
            });
        }
    }
}

fn rasterize_chunk(context: &mut DrawContext, key: ChunkKey) -> GroundChunk {
    let origin = key.to_world_rect().min;
    let lod = key.lod;
    let texture =
        rasterizer::rasterize_area(context, origin, lod.get_texture_size(), lod.downscale, lod.is_low_detail)
            .map(|image| context.painter.ctx().load_texture("ground", image, TextureOptions::NEAREST));
    GroundChunk { texture, is_stale: false }
}
