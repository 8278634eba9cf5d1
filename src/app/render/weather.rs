//! Ambient particles: rain, snow, petals, leaves, fireflies and birds.

use egui::{Color32, Pos2, Vec2, vec2};

use super::context::DrawContext;
use super::render_groups::Quad;
use super::sky::Sky;
use super::variation::{hash_to_index, hash_to_jitter};
use crate::content::Season;

/// Particles repeat with this period in world pixels, so that they don't move with the camera.
const PATTERN_SIZE: Vec2 = vec2(640.0, 360.0);

struct ParticleLayer {
    /// The animation frames.
    icon_names: &'static [&'static str],
    /// The number of particles in each `PATTERN_SIZE`.
    count: f32,
    /// In world pixels per second.
    velocity: Vec2,
    /// The amplitude of horizontal oscillation, in world pixels.
    sway_amplitude: f32,
    /// Whether the particles ignore the time-of-day tint.
    is_emissive: bool,
}

impl ParticleLayer {
    fn new(icon_names: &'static [&'static str], count: f32, velocity: Vec2, sway_amplitude: f32) -> Self {
        Self { icon_names, count, velocity, sway_amplitude, is_emissive: false }
    }

    fn into_emissive(self) -> Self {
        Self { is_emissive: true, ..self }
    }
}

/// Adds the particles for the current season, rain and darkness.
pub fn add_weather(context: &mut DrawContext) {
    let Sky { rain_intensity: rain, darkness, .. } = context.sky;
    let season = context.town.date().season;
    let seasonal_layer = match season {
        Season::Spring => ParticleLayer::new(&["petal1", "petal2"], 22.0, vec2(-14.0, 11.0), 7.0),
        Season::Summer => {
            ParticleLayer::new(&["firefly"], 26.0 * darkness, vec2(2.0, -1.5), 12.0).into_emissive()
        }
        Season::Autumn => ParticleLayer::new(&["leaf1", "leaf2"], 20.0, vec2(-18.0, 14.0), 9.0),
        Season::Winter => {
            ParticleLayer::new(&["snow1", "snow2"], 110.0, vec2(-5.0, 19.0), 5.0).into_emissive()
        }
    };
    let bird_count = if season == Season::Winter { 0.0 } else { 3.0 * (1.0 - darkness) * (1.0 - rain) };
    for layer in [
        seasonal_layer,
        ParticleLayer::new(&["rain"], 130.0 * rain, vec2(-40.0, 260.0), 0.0),
        ParticleLayer::new(&["bird1", "bird2", "bird3", "bird2"], bird_count, vec2(42.0, -9.0), 4.0),
    ] {
        add_particle_layer(context, &layer);
    }
}

fn add_particle_layer(context: &mut DrawContext, layer: &ParticleLayer) {
    let viewport = context.camera.world_view();
    let seconds = context.ambient_seconds;
    let salt = layer.icon_names[0];
    let repeat_counts = (viewport.size() / PATTERN_SIZE).ceil();
    let frames_per_second = if layer.icon_names.len() > 2 { 7.0 } else { 1.0 };
    let tint = if layer.is_emissive { Color32::WHITE } else { context.sky.tint };
    for index in 0..layer.count as u64 {
        let speed_factor = 1.0 + 0.3 * hash_to_jitter(index, "pace");
        let sway = vec2((seconds * speed_factor * 1.3 + index as f32).sin() * layer.sway_amplitude, 0.0);
        let start = vec2(
            hash_to_index(index, salt, PATTERN_SIZE.x as usize) as f32,
            hash_to_index(index + 999, salt, PATTERN_SIZE.y as usize) as f32,
        );
        let offset = start + layer.velocity * speed_factor * seconds + sway - viewport.min.to_vec2();
        let first_position: Pos2 =
            viewport.min + vec2(offset.x.rem_euclid(PATTERN_SIZE.x), offset.y.rem_euclid(PATTERN_SIZE.y));
        let frame = index as usize + (seconds * speed_factor * frames_per_second) as usize;
        let region = context.sprites.get_icon_region(layer.icon_names[frame % layer.icon_names.len()]);
        for row in 0..repeat_counts.y as i32 {
            for column in 0..repeat_counts.x as i32 {
                let position = first_position + vec2(column as f32, row as f32) * PATTERN_SIZE;
                context.groups.effects.push(Quad { tint, ..Quad::new(region, position, 0.0) });
            }
        }
    }
}
