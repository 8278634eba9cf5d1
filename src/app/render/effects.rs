//! Short real-time visual effects: a facility rising, dust, a buff wave and fireworks.

use egui::{Color32, Pos2, Shape, Stroke, vec2};

use super::context::DrawContext;
use super::render_groups::Quad;
use super::variation::hash_to_jitter;
use crate::app::camera::{get_area_center, get_area_corners, project_to_world};
use crate::app::style::color;
use crate::grid::Rect;
use crate::sim::{self, Event, FacilityId, Town};

const RISE_SECONDS: f32 = 0.35;
const BUFF_WAVE_SECONDS: f32 = 1.1;
/// The duration of dust and of a firework.
const BURST_SECONDS: f32 = 0.7;
const MAX_EFFECTS: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum VisualEffect {
    /// A facility rises out of the ground.
    Rise(FacilityId),
    /// Dust spreads from a footprint.
    Dust(Rect),
    /// A wave spreads over a decoration's range.
    BuffWave(FacilityId),
    /// A firework bursts at a world position.
    Firework(Pos2),
}

impl VisualEffect {
    fn get_duration_seconds(self) -> f32 {
        match self {
            Self::Rise(_) => RISE_SECONDS,
            Self::BuffWave(_) => BUFF_WAVE_SECONDS,
            Self::Dust(_) | Self::Firework(_) => BURST_SECONDS,
        }
    }
}

/// The active effects, each with its age in seconds. A negative age delays the start.
#[derive(Default)]
pub struct VisualEffects(Vec<(VisualEffect, f32)>);

impl VisualEffects {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Starts the effects for `event`, up to `MAX_EFFECTS` in total.
    pub fn handle_event(&mut self, event: &Event, town: &Town) {
        let instance = event.facility().and_then(|facility_id| town.tiles().get_instance(facility_id));
        match (event, instance) {
            (
                &Event::FacilityPlaced { facility: facility_id, .. }
                | &Event::LevelChanged { facility: facility_id, .. },
                Some(instance),
            ) => {
                self.0.push((VisualEffect::Rise(facility_id), 0.0));
                self.0.push((VisualEffect::Dust(instance.footprint), 0.0));
                if town.tiles().get_facility(facility_id).aura().is_some() {
                    self.0.push((VisualEffect::BuffWave(facility_id), -0.15));
                }
            }
            (Event::FacilityRemoved { instance, .. }, _) => {
                self.0.push((VisualEffect::Dust(instance.footprint), 0.0));
            }
            (Event::ComboFound { .. }, Some(instance)) => {
                self.spawn_fireworks(project_to_world(get_area_center(instance.footprint)), 7, 45.0);
            }
            _ => {}
        }
        self.0.truncate(MAX_EFFECTS);
    }

    /// Starts `count` staggered fireworks above `center`, up to `spread` world pixels to either side.
    pub fn spawn_fireworks(&mut self, center: Pos2, count: u64, spread: f32) {
        for index in 0..count {
            let offset = vec2(
                hash_to_jitter(index, "across") * spread,
                hash_to_jitter(index, "up") * spread / 2.5 - 55.0,
            );
            self.0.push((VisualEffect::Firework(center + offset), -0.22 * index as f32));
        }
    }

    /// Returns the fraction of the facility that is above the ground: 1 unless it is rising.
    pub fn get_rise_progress(&self, facility_id: FacilityId) -> f32 {
        let progress = self
            .0
            .iter()
            .find(|(effect, _)| *effect == VisualEffect::Rise(facility_id))
            .map_or(1.0, |(_, age)| age / RISE_SECONDS);
        egui::emath::easing::cubic_out(progress.clamp(0.0, 1.0))
    }

    /// Ages the effects by `delta_seconds`, adds the running ones to the frame, and drops the finished ones.
    pub fn advance_and_add(&mut self, context: &mut DrawContext, delta_seconds: f32) {
        self.0.retain_mut(|(effect, age)| {
            *age += delta_seconds;
            let progress = *age / effect.get_duration_seconds();
            match *effect {
                _ if !(0.0..1.0).contains(&progress) => {}
                VisualEffect::Rise(_) => {}
                VisualEffect::Dust(area) => add_dust(context, area, progress),
                VisualEffect::BuffWave(facility_id) => add_buff_wave(context, facility_id, progress),
                VisualEffect::Firework(position) => add_firework(context, position, progress),
            }
            progress < 1.0
        });
    }
}

fn add_dust(context: &mut DrawContext, area: Rect, progress: f32) {
    let center = project_to_world(get_area_center(area));
    let [_, right, front, left] = get_area_corners(area);
    let region = context.sprites.get_icon_region(["puff1", "puff2", "puff3"][(progress * 3.0) as usize]);
    let tint = Color32::WHITE.gamma_multiply(1.0 - progress.powi(3));
    for edge_point in [left, left.lerp(front, 0.5), front, front.lerp(right, 0.5), right] {
        let position = center.lerp(edge_point, 0.8 + 0.5 * progress) - vec2(0.0, 8.0 * progress);
        context.groups.effects.push(Quad { tint, ..Quad::new(region, position, 0.0) });
    }
}

/// Adds a firework centered on the world position `center`. `progress` is from 0 to 1.
pub fn add_firework(context: &mut DrawContext, center: Pos2, progress: f32) {
    let icon_name = ["firework1", "firework2", "firework3"][(progress * 3.0) as usize % 3];
    let region = context.sprites.get_icon_region(icon_name);
    context.groups.effects.push(Quad::new(region, center + vec2(0.0, region.atlas_rect.height() / 2.0), 0.0));
}

/// Adds a wave over the tiles in range of `source_id`, and a spark that arcs to each venue in range.
fn add_buff_wave(context: &mut DrawContext, source_id: FacilityId, progress: f32) {
    let map = context.town.tiles();
    let Some((source, aura)) = map.get_instance(source_id).zip(map.get_facility(source_id).aura()) else {
        return;
    };
    let aura_area = sim::get_aura_area(source.footprint, aura).intersection(map.bounds());
    let range = aura.range.get() as f32;
    let is_penalty = aura.buffs.values().all(|amount| amount.get() < 0);
    let wave_color = if is_penalty { color::BRIGHT_LOSS } else { color::GOLD };
    for tile in aura_area.tiles().filter(|&tile| !source.footprint.contains(tile)) {
        let phase = progress * (range + 2.5) - source.footprint.distance_to_tile(tile) as f32 * 0.6;
        let opacity = (1.0 - (phase - 0.6).abs()).max(0.0) * (1.0 - progress * progress);
        if opacity > 0.0 {
            let corners =
                get_area_corners(Rect::from_tile(tile)).map(|corner| context.camera.to_screen(corner));
            let fill = wave_color.gamma_multiply(opacity);
            context.groups.markers.push(Shape::convex_polygon(corners.into(), fill, Stroke::NONE));
        }
    }
    let start = project_to_world(get_area_center(source.footprint));
    let spark = context.sprites.get_icon_region("twinkle");
    let arc_offset = vec2(0.0, -18.0 - 120.0 * progress * (1.0 - progress));
    let venues = map
        .find_facility_ids_in(aura_area)
        .into_iter()
        .filter(|&facility_id| facility_id != source_id && map.get_facility(facility_id).offer().is_some())
        .filter_map(|facility_id| map.get_instance(facility_id));
    for venue in venues {
        let position = start.lerp(project_to_world(get_area_center(venue.footprint)), progress) + arc_offset;
        context.groups.effects.push(Quad::new(spark, position, 0.0));
    }
}
