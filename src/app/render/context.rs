//! The per-frame state that is passed to every drawing function.

use egui::{Color32, Painter, Pos2};

use super::building_cache::BuildingSprite;
use super::render_groups::{Quad, RenderGroups, get_tile_depth};
use super::sky::Sky;
use super::sprite_cache::SpriteCache;
use crate::app::camera::Camera;
use crate::content::TICKS_PER_SECOND;
use crate::grid::Rect;
use crate::sim::{Subject, Town};

/// Sorts shadows above every other decal.
pub const SHADOW_DEPTH: f32 = f32::MAX;
/// Below this camera scale, smoke, weather and floating text are too small to make out.
const MIN_DETAIL_SCALE: f32 = 0.75;
/// The frame rate of ambient animations, such as sails and running water.
const AMBIENT_FRAMES_PER_SECOND: f32 = 7.0;

/// The inputs of one frame, and the render groups that receive its output.
pub struct DrawContext<'a> {
    pub town: &'a Town,
    pub camera: &'a Camera,
    pub painter: &'a Painter,
    pub sprites: &'a mut SpriteCache,
    pub groups: &'a mut RenderGroups,
    pub sky: Sky,
    /// Thousandths of a tick since the last tick, for interpolating movement.
    pub milliticks: u64,
    /// The clock for ambient animations. It stops while the game is paused, but ignores the game speed.
    pub ambient_seconds: f32,
}

/// Returns whether `camera` is zoomed in far enough for smoke, weather and floating text.
pub fn is_detail_zoom(camera: &Camera) -> bool {
    camera.scale() >= MIN_DETAIL_SCALE
}

impl DrawContext<'_> {
    /// Returns the game time in milliseconds. Actor animations use it, so they follow the game speed.
    pub fn get_game_millis(&self) -> u64 {
        (self.town.now().0 * 1000 + self.milliticks) / TICKS_PER_SECOND
    }

    /// Returns the frame counter of ambient animations.
    pub fn get_ambient_frame(&self) -> u32 {
        (self.ambient_seconds * AMBIENT_FRAMES_PER_SECOND) as u32
    }

    /// Returns whether the camera is zoomed in far enough for smoke, weather and floating text.
    pub fn is_detail_visible(&self) -> bool {
        is_detail_zoom(self.camera)
    }

    /// Adds the icon called `name` above all objects, with its anchor at the world position `anchor`.
    pub fn add_icon(&mut self, name: &str, anchor: Pos2) {
        self.groups.effects.push(Quad::new(self.sprites.get_icon_region(name), anchor, 0.0));
    }

    /// Adds the body of `sprite` at the world position `anchor` and, after dark, its glow and lamp light.
    pub fn add_building_body(
        &mut self,
        sprite: &BuildingSprite,
        anchor: Pos2,
        footprint: Rect,
        tint: Color32,
        subject: Option<Subject>,
    ) {
        let body = Quad { tint, subject, ..Quad::new(sprite.body, anchor, get_tile_depth(footprint.min)) };
        let light_tint = Color32::WHITE.gamma_multiply(self.sky.darkness * f32::from(tint.a()) / 255.0);
        let glow = sprite.glow.filter(|_| self.sky.darkness > 0.0).map(|region| Quad {
            tint: light_tint,
            is_emissive: true,
            ..Quad::new(region, anchor, body.depth)
        });
        for quad in [body].into_iter().chain(glow) {
            if sprite.is_flat {
                self.groups.decals.push(quad);
            } else {
                self.groups.objects.extend(quad.split_into_strips(footprint));
            }
        }
        if glow.is_some() {
            for offset in sprite.lamp_offsets.into_iter().flatten() {
                let light = Quad::new(self.sprites.get_lamp_light_region(), anchor + offset, 0.0);
                self.groups.lights.push(Quad { tint: light_tint, ..light });
            }
        }
    }

    /// Adds the shadow of `sprite` at the world position `anchor`. It fades out as darkness rises.
    pub fn add_building_shadow(&mut self, sprite: &BuildingSprite, anchor: Pos2) {
        let depth = if sprite.is_flat { f32::MIN } else { SHADOW_DEPTH };
        let tint = Color32::WHITE.gamma_multiply(1.0 - self.sky.darkness);
        if tint.a() > 0 {
            self.groups.decals.push(Quad { tint, ..Quad::new(sprite.shadow, anchor, depth) });
        }
    }
}
