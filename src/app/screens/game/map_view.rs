//! Controls the camera, and draws the town with its overlay.

use egui::{Painter, Pos2, Ui, Vec2, vec2};

use super::interaction::InteractionState;
use crate::app::camera::{self, Camera};
use crate::app::input::action::Action;
use crate::app::input::pointer::PointerContext;
use crate::app::input::selection::Selection;
use crate::app::input::tool::{Tool, ToolPreview};
use crate::app::overlay::{Overlay, OverlayCache, OverlayValues};
use crate::app::profile::Profile;
use crate::app::render::{self, FLOATING_TEXT_EVENT_KINDS, Scene, SceneFrame};
use crate::app::session::Session;
use crate::app::ui::inspector;
use crate::grid::{Pos, Rect};
use crate::save::ViewState;
use crate::sim::{EventKind, Listener, Message, Simulation, Subject, Town};

/// In points per second.
const KEY_PAN_SPEED: f32 = 700.0;
/// The fraction of the remaining zoom that the camera covers per second.
const ZOOM_RATE: f32 = 16.0;
/// The fraction of the distance to a followed actor that the camera covers per second.
const FOLLOW_RATE: f32 = 4.0;
/// The top-left and bottom-right margins around a lesson's tile, in points. They leave space for the panels,
/// and for a building and its label above the tile.
const TUTORIAL_TARGET_MARGINS: [Vec2; 2] = [vec2(260.0, 300.0), vec2(340.0, 150.0)];
const EDIT_EVENT_KINDS: &[EventKind] =
    &[EventKind::TerrainChanged, EventKind::FacilityPlaced, EventKind::FacilityRemoved];

/// The simulation's messages that the map view uses in one frame.
pub struct MapMessages {
    pub edits: Vec<Message>,
    pub floating_text: Vec<Message>,
    trips: Vec<Message>,
}

/// The state of other features that `MapView::draw_town` needs.
pub struct MapDrawInput<'a> {
    pub town: &'a Town,
    pub messages: MapMessages,
    pub delta_seconds: f32,
    /// Thousandths of a tick since the last tick.
    pub milliticks: u64,
    pub is_running: bool,
    pub reduce_motion: bool,
    pub interaction: &'a InteractionState,
    pub tool_preview: Option<&'a ToolPreview>,
}

/// The camera, and the caches from which the town is drawn.
pub struct MapView {
    pub camera: Camera,
    pub scene: Scene,
    pub overlays: OverlayCache,
    /// The `Profile::base_scale` that the zoom is adjusted to. `None` before the first frame.
    base_scale: Option<f32>,
    /// The tile that the current lesson highlights.
    tutorial_target: Option<Pos>,
    edit_listener: Listener,
    /// Disabled while the camera is zoomed out too far for the text to be legible.
    floating_text_listener: Listener,
    /// Enabled only for the footfall overlay.
    trip_listener: Listener,
}

impl MapView {
    /// Subscribes to `simulation`, and restores the camera from `view_state` or else centers it on the town.
    pub fn new(
        egui_context: &egui::Context,
        simulation: &mut Simulation,
        view_state: Option<ViewState>,
    ) -> Self {
        let edit_listener = simulation.dispatcher.subscribe(EDIT_EVENT_KINDS, None);
        let floating_text_listener = simulation.dispatcher.subscribe(FLOATING_TEXT_EVENT_KINDS, None);
        let trip_listener = simulation.dispatcher.subscribe(&[EventKind::TripStarted], None);
        let town = simulation.town();
        let mut camera = Camera::new(
            town.tiles().bounds(),
            find_initial_center(town),
            egui_context.content_rect(),
            egui_context.pixels_per_point(),
        );
        if let Some(view_state) = view_state {
            camera.center_on(view_state.looking_at.into());
            camera.multiply_zoom(view_state.scale / camera.scale());
        }
        Self {
            camera,
            scene: Scene::new(egui_context, town),
            overlays: OverlayCache::new(town),
            base_scale: None,
            tutorial_target: None,
            edit_listener,
            floating_text_listener,
            trip_listener,
        }
    }

    /// Returns whether an animation or a deferred update needs another frame.
    pub fn needs_repaint(&self) -> bool {
        self.overlays.is_reachability_stale() || self.scene.is_animating() || self.camera.is_animating()
    }

    /// Adapts the camera to the window's size and scale, and advances its animation.
    pub fn update_camera(&mut self, egui_context: &egui::Context, delta_seconds: f32, profile: &Profile) {
        self.camera.set_screen(egui_context.content_rect(), egui_context.pixels_per_point());
        if let Some(old_scale) = self.base_scale.replace(profile.base_scale)
            && old_scale != profile.base_scale
        {
            self.camera.multiply_zoom(profile.base_scale / old_scale);
        }
        self.camera.advance_animation(if profile.settings.less_motion {
            1.0
        } else {
            delta_seconds * ZOOM_RATE
        });
    }

    /// Moves the camera by the pan keys and the pointer, and appends the pointer's actions to `actions`.
    ///
    /// Returns the preview of the active tool, if it has one.
    pub fn read_input(
        &mut self,
        ui: &Ui,
        delta_seconds: f32,
        town: &Town,
        profile: &Profile,
        interaction: &mut InteractionState,
        actions: &mut Vec<Action>,
    ) -> Option<ToolPreview> {
        let pan_direction = if ui.ctx().egui_wants_keyboard_input() {
            Vec2::ZERO
        } else {
            ui.input(|input| profile.keymap.get_pan_direction(input))
        };
        self.camera.pan(pan_direction * KEY_PAN_SPEED * delta_seconds);
        let context = PointerContext {
            town,
            tool: interaction.tool,
            wheel_pans: profile.settings.wheel_pans,
            pick_subject: &|world_position| self.scene.pick_subject(world_position),
        };
        interaction.pointer.read_input(ui, &mut self.camera, context, actions)
    }

    /// Moves the camera towards a followed actor. Stops following if the player has moved the camera since
    /// `previous_camera`.
    pub fn follow_selection(
        &mut self,
        selection: &mut Selection,
        previous_camera: &Camera,
        town: &Town,
        milliticks: u64,
        delta_seconds: f32,
    ) {
        selection.is_followed &= self.camera.ground_center() == previous_camera.ground_center();
        if selection.is_followed
            && let Subject::Actor(actor_id) = selection.subject
            && let Some(actor) = town.get_actor(actor_id)
        {
            let (ground_position, _) = render::get_actor_position(&actor, town, milliticks);
            let fraction = (delta_seconds * FOLLOW_RATE).min(1.0);
            self.camera.center_on(self.camera.ground_center().lerp(ground_position, fraction));
        }
    }

    /// Highlights `target`. If it is a new tile, pans it into view and returns `true`.
    pub fn set_tutorial_target(&mut self, target: Option<Pos>) -> bool {
        let old_target = std::mem::replace(&mut self.tutorial_target, target);
        let Some(tile) = target.filter(|_| target != old_target) else { return false };
        self.camera.pan_into_view(camera::get_area_center(Rect::from_tile(tile)), TUTORIAL_TARGET_MARGINS);
        true
    }

    /// Pans so that the inspector doesn't cover the center of `area`.
    pub fn pan_clear_of_inspector(&mut self, area: Rect) {
        self.camera
            .pan_into_view(camera::get_area_center(area), [Vec2::ZERO, Vec2::X * (inspector::WIDTH + 70.0)]);
    }

    /// Zooms by `steps` levels around the center of the viewport. Positive values zoom in.
    pub fn zoom_at_center(&mut self, steps: isize) {
        self.camera.zoom_by(steps, self.camera.to_screen(self.camera.world_view().center()));
    }

    /// Activates `overlay`, or hides the active overlay for `None`.
    pub fn set_overlay(&mut self, overlay: Option<Overlay>, town: &Town) {
        self.overlays.set_overlay(overlay, town, camera::get_tile_bounds(self.camera.world_view()));
    }

    /// Launches fireworks across the viewport.
    pub fn spawn_fireworks(&mut self) {
        let viewport = self.camera.world_view();
        self.scene.effects.spawn_fireworks(viewport.center(), 24, viewport.width() / 2.2);
    }

    /// Enables the listeners that the current view needs, and drains all of them.
    pub fn drain_messages(&self, session: &mut Session) -> MapMessages {
        let shows_floating_text = render::is_detail_zoom(&self.camera) && !session.is_title_background;
        let dispatcher = &mut session.simulation.dispatcher;
        dispatcher.set_enabled(&self.floating_text_listener, shows_floating_text);
        dispatcher
            .set_enabled(&self.trip_listener, self.overlays.active_overlay() == Some(Overlay::Footfall));
        MapMessages {
            edits: dispatcher.drain(&self.edit_listener),
            floating_text: dispatcher.drain(&self.floating_text_listener),
            trips: dispatcher.drain(&self.trip_listener),
        }
    }

    /// Updates the overlay and draws the town. Returns the overlay's values.
    pub fn draw_town(&mut self, painter: &Painter, input: MapDrawInput) -> OverlayValues {
        let MapDrawInput { town, interaction, .. } = input;
        let MapMessages { edits: mut messages, floating_text, trips } = input.messages;
        messages.extend(floating_text);
        let visible_area = camera::get_tile_bounds(self.camera.world_view());
        self.overlays.update(town, &trips, visible_area);
        let overlay_values = self.overlays.compute_values(town, visible_area, interaction.tool);
        let scene_input = SceneFrame {
            town,
            messages: &messages,
            delta_seconds: input.delta_seconds,
            milliticks: input.milliticks,
            is_running: input.is_running,
            has_active_tool: interaction.tool != Tool::Inspect,
            reduce_motion: input.reduce_motion,
            selected: interaction.selected_subject(),
            pointer: interaction.pointer.world_position,
            tool_preview: input.tool_preview,
            reachability: &self.overlays.reachability,
            overlay: self.overlays.active_overlay().map(|overlay| (overlay, &overlay_values)),
            tutorial_tile: self.tutorial_target,
        };
        self.scene.draw_frame(painter, &self.camera, scene_input);
        overlay_values
    }
}

/// Returns the ground position amid the facilities and the gate, or the map's center if there are none.
fn find_initial_center(town: &Town) -> Pos2 {
    let tile_map = town.tiles();
    let gate_area = tile_map.gate().map(Rect::from_tile);
    let areas: Vec<_> =
        tile_map.instances().map(|(_, instance)| instance.footprint).chain(gate_area).collect();
    camera::find_town_center(&areas).unwrap_or(camera::get_area_center(tile_map.bounds()))
}
