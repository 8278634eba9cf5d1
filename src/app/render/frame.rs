//! Composes each frame of the town, and keeps its quads for picking.

use std::collections::BTreeSet;

use egui::{Color32, Painter, Pos2, vec2};

use super::context::DrawContext;
use super::effects::{self, VisualEffects};
use super::floating_text::FloatingTextPool;
use super::ground_cache::GroundCache;
use super::render_groups::{Quad, RenderGroups};
use super::sky::Sky;
use super::sprite_cache::{SpriteCache, get_season};
use super::variation::hash_to_jitter;
use super::{actors, annotations, facilities, overlays, rasterizer, static_objects, weather};
use crate::app::camera::{self, Camera};
use crate::app::input::tool::ToolPreview;
use crate::app::overlay::{Overlay, OverlayValues};
use crate::app::style::color;
use crate::art::{Bitmap, Season};
use crate::content::Config;
use crate::grid::{Pos, Rect};
use crate::sim::{Event, FacilityId, Message, Reachability, Subject, Town};

/// With more visible tiles than this, the town is drawn in low detail: buildings from cached chunks, and
/// actors as dots.
const MAX_DETAILED_TILES: usize = 2600;
/// The same limit for visible tiles that hold a facility. It applies only to large towns.
const MAX_DETAILED_FACILITY_TILES: usize = 280;
/// A town with more facilities than this counts as large.
const LARGE_TOWN_FACILITY_COUNT: u32 = 1000;
/// The width and height of a save's thumbnail, in pixels.
const THUMBNAIL_SIZE: [usize; 2] = [256, 144];
/// The opacity of a facility that hides the tool's target tile, or a hovered or selected actor.
const OCCLUDER_OPACITY: f32 = 0.5;
/// The opacity of facilities while an overlay is shown.
const OVERLAY_FACILITY_OPACITY: f32 = 0.8;
/// A rich town can afford to upgrade everything, so only the highest-earning facilities show the icon.
const MAX_UPGRADE_ICONS: usize = 3;

/// The game and UI state that one frame is drawn from.
pub struct SceneFrame<'a> {
    pub town: &'a Town,
    /// The messages since the previous frame.
    pub messages: &'a [Message],
    /// The real time since the previous frame.
    pub delta_seconds: f32,
    /// Thousandths of a tick since the last tick.
    pub milliticks: u64,
    /// Whether the simulation advances. Ambient animation stops if not.
    pub is_running: bool,
    pub has_active_tool: bool,
    pub reduce_motion: bool,
    pub selected: Option<Subject>,
    /// The pointer position, in world pixels.
    pub pointer: Option<Pos2>,
    pub tool_preview: Option<&'a ToolPreview>,
    pub reachability: &'a Reachability,
    pub overlay: Option<(Overlay, &'a OverlayValues)>,
    /// The tile that the tutorial points at.
    pub tutorial_tile: Option<Pos>,
}

/// The rendering state that persists between frames.
pub struct Scene {
    pub sprites: SpriteCache,
    pub effects: VisualEffects,
    ground_cache: GroundCache,
    floating_texts: FloatingTextPool,
    groups: RenderGroups,
    /// The decals and objects of the previous frame, back to front.
    drawn_quads: Vec<Quad>,
    /// The clock of the ambient animations, which wraps every hour.
    ambient_seconds: f32,
    season: Season,
}

impl Scene {
    /// Creates a scene for `town`, with empty caches.
    pub fn new(egui_context: &egui::Context, town: &Town) -> Self {
        Self {
            sprites: SpriteCache::new(egui_context, town.catalog().clone()),
            effects: VisualEffects::default(),
            ground_cache: GroundCache::default(),
            floating_texts: FloatingTextPool::new(),
            groups: RenderGroups::default(),
            drawn_quads: Vec::new(),
            ambient_seconds: 0.0,
            season: get_season(town),
        }
    }

    /// Returns whether the scene needs another frame, even if the game is paused.
    pub fn is_animating(&self) -> bool {
        self.sprites.is_rebaking()
            || self.ground_cache.has_pending_chunks
            || !self.effects.is_empty()
            || self.floating_texts.has_visible_text()
    }

    /// Invalidates the ground, and drops all effects and floating text. Call it when `town` jumps to another
    /// tick, since no event reports those changes.
    pub fn invalidate_caches(&mut self, town: &Town) {
        self.ground_cache.invalidate_area(town.tiles().bounds(), true);
        self.floating_texts = FloatingTextPool::new();
        self.effects = VisualEffects::default();
    }

    /// Updates the caches for changes of season or `config`. Call it before each frame.
    pub fn sync_with_town(&mut self, town: &Town, config: &Config) {
        let has_season_changed = std::mem::replace(&mut self.season, get_season(town)) != self.season;
        if self.sprites.sync_with_town(town, &config.sprites) || has_season_changed {
            self.ground_cache.invalidate_area(town.tiles().bounds(), has_season_changed);
        }
    }

    /// Advances the animations, and draws one frame with `painter`.
    pub fn draw_frame(&mut self, painter: &Painter, camera: &Camera, input: SceneFrame) {
        let SceneFrame { town, delta_seconds, milliticks, reduce_motion, selected, tool_preview, .. } = input;
        let ambient_delta_seconds = if input.is_running && !reduce_motion { delta_seconds } else { 0.0 };
        // Wraps every hour, before an `f32` loses the precision that one frame needs.
        self.ambient_seconds = (self.ambient_seconds + ambient_delta_seconds) % 3600.0;
        let sky =
            if input.has_active_tool { Sky::from_town(town).to_brightened() } else { Sky::from_town(town) };
        let occluders = self.find_occluders(&input);
        let context = &mut DrawContext {
            town,
            camera,
            painter,
            sprites: &mut self.sprites,
            groups: &mut self.groups,
            sky,
            milliticks,
            ambient_seconds: self.ambient_seconds,
        };
        let viewport = camera.world_view();
        let is_low_detail = should_use_low_detail(town, viewport);
        for Message { event, .. } in input.messages {
            match *event {
                Event::TerrainChanged { position: tile } => {
                    self.ground_cache.invalidate_area(Rect::from_tile(tile), true)
                }
                Event::FacilityPlaced { instance, .. } | Event::FacilityRemoved { instance, .. } => {
                    self.ground_cache.invalidate_area(instance.footprint, false)
                }
                // Floating text would be confused with an overlay's numbers.
                _ if !is_low_detail && input.overlay.is_none() => {
                    self.floating_texts.handle_event(context, event)
                }
                _ => {}
            }
            if !reduce_motion {
                self.effects.handle_event(event, town);
            }
        }

        let actor_area = camera::get_tile_bounds(viewport).expand_by(2);
        self.ground_cache.add_visible_chunks(context, is_low_detail);
        if is_low_detail {
            actors::add_actor_dots(context, actor_area);
        } else {
            add_static_objects(context, &input, &occluders, &self.effects);
            actors::add_actors(context, actor_area, selected);
        }
        if !reduce_motion && !is_low_detail && context.is_detail_visible() {
            weather::add_weather(context);
            add_festival_fireworks(context);
        }
        if let Some((overlay, values)) = input.overlay {
            overlays::add_overlay(context, overlay, values);
        }
        self.effects.advance_and_add(context, delta_seconds);
        self.floating_texts.advance_and_add(context, delta_seconds, reduce_motion);
        if let Some(tile) = input.tutorial_tile {
            annotations::add_tutorial_arrow(context, tile);
        }
        match (tool_preview, selected) {
            (Some(tool_preview), _) => annotations::add_tool_preview(context, tool_preview),
            (None, Some(selected)) => annotations::add_selection(context, selected),
            (None, None) => {}
        }
        self.drawn_quads = self.groups.draw_and_clear(painter, camera, &mut self.sprites.atlas, sky.tint);
    }

    /// Returns the facilities that hid the tool's target tile, the hovered actor or the selected actor in the
    /// previous frame.
    fn find_occluders(&self, input: &SceneFrame) -> BTreeSet<FacilityId> {
        // Each target is a world position, and the index of the first quad that can be in front of it.
        let tile_target =
            input.tool_preview.filter(|tool_preview| tool_preview.fades_occluders).map(|tool_preview| {
                (
                    camera::project_to_world(camera::get_area_center(Rect::from_tile(
                        tool_preview.hovered_tile,
                    ))),
                    0,
                )
            });
        let hovered = input.pointer.and_then(|position| self.pick_subject(position));
        let actor_targets = [input.selected, hovered].into_iter().flatten().filter_map(|subject| {
            let index = self
                .drawn_quads
                .iter()
                .position(|quad| quad.subject == Some(subject) && matches!(subject, Subject::Actor(_)))?;
            Some((self.drawn_quads[index].world_rect.center(), index))
        });
        let occluding_quads =
            tile_target.into_iter().chain(actor_targets).flat_map(|(position, first_index)| {
                self.drawn_quads[first_index..].iter().filter(move |quad| self.is_visible_at(quad, position))
            });
        let target_facility_id = input
            .tool_preview
            .and_then(|tool_preview| input.town.tiles().get_facility_id_at(tool_preview.hovered_tile));
        occluding_quads
            .filter_map(|quad| match quad.subject? {
                Subject::Facility(facility_id) if Some(facility_id) != target_facility_id => {
                    Some(facility_id)
                }
                _ => None,
            })
            .collect()
    }

    /// Returns whether `quad` has a non-transparent pixel at `world_position`.
    fn is_visible_at(&self, quad: &Quad, world_position: Pos2) -> bool {
        quad.world_to_atlas(world_position).is_some_and(|texel| self.sprites.atlas.get_pixel(texel).a() > 0)
    }

    /// Returns the frontmost subject that was drawn at `world_position` in the previous frame.
    ///
    /// Actors are small and move, so an actor's whole bounding box counts as a hit, and the area around its
    /// center counts even behind a building.
    pub fn pick_subject(&self, world_position: Pos2) -> Option<Subject> {
        let is_actor = |quad: &Quad| matches!(quad.subject, Some(Subject::Actor(_)));
        let actor_center_hit = self
            .drawn_quads
            .iter()
            .rfind(|quad| is_actor(quad) && quad.world_rect.center().distance(world_position) < 4.0);
        let is_hit = |quad: &&Quad| match quad.subject {
            Some(Subject::Actor(_)) => quad.world_rect.contains(world_position),
            Some(_) => self.is_visible_at(quad, world_position),
            None => false,
        };
        actor_center_hit.or_else(|| self.drawn_quads.iter().rfind(is_hit))?.subject
    }

    /// Renders a save's thumbnail: the center of the viewport at half scale, without the UI. Returns `None`
    /// if that area is outside the map.
    pub fn render_thumbnail(&mut self, painter: &Painter, town: &Town, camera: &Camera) -> Option<Bitmap> {
        let context = &mut DrawContext {
            town,
            camera,
            painter,
            sprites: &mut self.sprites,
            groups: &mut RenderGroups::default(),
            sky: Sky::from_town(town),
            milliticks: 0,
            ambient_seconds: 0.0,
        };
        let [width, height] = THUMBNAIL_SIZE;
        let origin = (camera.world_view().center() - vec2(width as f32, height as f32)).round();
        let image = rasterizer::rasterize_area(context, origin, THUMBNAIL_SIZE, 2, true)?;
        Some(Bitmap { width, height, data: image.pixels().iter().map(Color32::to_array).collect() })
    }
}

fn should_use_low_detail(town: &Town, viewport: egui::Rect) -> bool {
    let map = town.tiles();
    let iter_visible_tiles = || camera::iter_tiles_in_view(viewport, map.bounds());
    let is_dense = || {
        iter_visible_tiles()
            .filter(|&tile| map.get_facility_id_at(tile).is_some())
            .nth(MAX_DETAILED_FACILITY_TILES)
            .is_some()
    };
    iter_visible_tiles().nth(MAX_DETAILED_TILES).is_some()
        || (map.counts().facility_count > LARGE_TOWN_FACILITY_COUNT && is_dense())
}

/// Adds the visible scenery, dens and facilities in full detail. `occluders` are drawn translucent.
fn add_static_objects(
    context: &mut DrawContext,
    input: &SceneFrame,
    occluders: &BTreeSet<FacilityId>,
    effects: &VisualEffects,
) {
    let viewport = context.camera.world_view();
    let instances: Vec<_> = static_objects::add_scenery_and_dens(context, viewport).collect();
    let has_overlay = input.overlay.is_some();
    let mut upgradable: Vec<_> = instances
        .iter()
        .filter(|(_, instance)| !has_overlay && facilities::can_upgrade(input.town, instance))
        .collect();
    upgradable.sort_by_key(|(_, instance)| std::cmp::Reverse(instance.previous_day.revenue));
    upgradable.truncate(MAX_UPGRADE_ICONS);
    for &(facility_id, instance) in &instances {
        let opacity = if occluders.contains(&facility_id) {
            OCCLUDER_OPACITY
        } else if has_overlay {
            OVERLAY_FACILITY_OPACITY
        } else {
            1.0
        };
        let tint = get_facility_tint(facility_id, input.tool_preview, opacity);
        facilities::add_facility(
            context,
            facility_id,
            instance,
            tint,
            effects.get_rise_progress(facility_id),
        );
        let is_upgradable = upgradable.iter().any(|(upgradable_id, _)| *upgradable_id == facility_id);
        facilities::add_status_icons(
            context,
            instance,
            input.reachability.is_facility_unreachable(facility_id),
            is_upgradable,
        );
    }
}

fn get_facility_tint(facility_id: FacilityId, tool_preview: Option<&ToolPreview>, opacity: f32) -> Color32 {
    match tool_preview {
        Some(tool_preview) if tool_preview.preview.removed_facilities.contains(&facility_id) => {
            color::BRIGHT_LOSS
        }
        Some(tool_preview) if tool_preview.relocated_facility_id == Some(facility_id) => {
            Color32::WHITE.gamma_multiply(0.35)
        }
        _ => Color32::WHITE.gamma_multiply(opacity),
    }
}

fn add_festival_fireworks(context: &mut DrawContext) {
    let is_festival_night = context.town.statistics().active_festival.is_some() && context.sky.darkness > 0.5;
    if !is_festival_night {
        return;
    }
    let viewport = context.camera.world_view();
    for firework_index in 0..3_u64 {
        let cycles = context.ambient_seconds * 1.1 + firework_index as f32 / 3.0;
        let seed = 3 * cycles as u64 + firework_index;
        let offset = vec2(hash_to_jitter(seed, "across") * 0.4, hash_to_jitter(seed, "up") * 0.2 - 0.15);
        effects::add_firework(context, viewport.center() + offset * viewport.size(), cycles.fract());
    }
}
