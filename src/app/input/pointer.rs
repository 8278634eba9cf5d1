//! Translates pointer input on the map into camera movement, actions and a tool preview.

use egui::{Event, InputState, PointerButton, Pos2, Sense, Ui, Vec2, vec2};

use super::action::Action;
use super::tool::{Tool, ToolPreview, ToolTarget};
use crate::app::camera::{Camera, get_tile_at, unproject_to_ground};
use crate::grid::Pos;
use crate::sim::{FacilityId, Subject, Town};

/// In points per wheel notch.
const WHEEL_PAN_DISTANCE: f32 = 40.0;

/// Returns the mouse wheel's movement in this frame, in notches.
pub fn get_wheel_delta(input: &InputState) -> Vec2 {
    let mut total_delta = Vec2::ZERO;
    for event in &input.events {
        if let Event::MouseWheel { delta, .. } = event {
            total_delta += *delta;
        }
    }
    total_delta
}

/// The state that determines what pointer input does.
pub struct PointerContext<'a> {
    pub town: &'a Town,
    pub tool: Tool,
    /// The wheel pans instead of zooming, unless Ctrl is held.
    pub wheel_pans: bool,
    /// Returns the subject that is drawn at a world position.
    pub pick_subject: &'a dyn Fn(Pos2) -> Option<Subject>,
}

/// The pointer's state on the map.
#[derive(Default)]
pub struct MapPointer {
    /// `None` while the pointer is on a panel.
    pub world_position: Option<Pos2>,
    pub hovered_facility_id: Option<FacilityId>,
    /// The tile on which the primary button was pressed, and the tool that was active then.
    last_press: Option<(Pos, Tool)>,
    /// The tile and tool of the last build. A failing preview there would only report that the tile is
    /// occupied, so it is hidden until the pointer leaves.
    last_build: Option<(Pos, Tool)>,
    /// In notches. A touchpad scrolls in fractions of a notch.
    zoom_accumulator: f32,
}

impl MapPointer {
    /// Moves `camera`, appends the actions of a click or a drag to `actions`, and returns the tool preview.
    ///
    /// The map is a widget beneath the panels, so egui gives it no click that began or ended on a panel.
    pub fn read_input(
        &mut self,
        ui: &Ui,
        camera: &mut Camera,
        context: PointerContext,
        actions: &mut Vec<Action>,
    ) -> Option<ToolPreview> {
        let PointerContext { town, tool, wheel_pans, pick_subject } = context;
        let response =
            ui.interact(ui.ctx().content_rect(), ui.scope_id().with("map"), Sense::CLICK | Sense::DRAG);
        let is_drag_released = response.drag_stopped_by(PointerButton::Primary);
        let is_dragging_tool =
            tool.is_draggable() && (response.dragged_by(PointerButton::Primary) || is_drag_released);
        if response.dragged() && !is_dragging_tool {
            camera.pan(-response.drag_delta());
        }
        // Near a panel's edge, egui reports the map as hovered too.
        let is_on_map = ui.rect_contains_pointer(response.rect) && (response.hovered() || is_dragging_tool);
        self.world_position = None;
        self.hovered_facility_id = None;
        let screen_position = ui.ctx().pointer_latest_pos().filter(|_| is_on_map)?;
        let should_pan = wheel_pans && !ui.input(|input| input.modifiers.command);
        self.apply_scroll(ui.input(get_wheel_delta), should_pan, screen_position, camera);

        let world_position = camera.to_world(screen_position);
        self.world_position = Some(world_position);
        let ground_position = unproject_to_ground(world_position);
        let hovered_tile = get_tile_at(ground_position);
        let picked_subject = pick_subject(world_position);
        if ui.input(|input| input.pointer.primary_pressed()) {
            self.last_press = Some((hovered_tile, tool));
        }
        if response.secondary_clicked()
            || (is_dragging_tool && ui.input(|input| input.pointer.secondary_pressed()))
        {
            actions.push(if tool == Tool::Inspect {
                Action::Select(None)
            } else {
                Action::SelectTool(Tool::Inspect)
            });
        }
        let tile_facility_id = town.tiles().get_facility_id_at(hovered_tile);
        self.hovered_facility_id = match picked_subject {
            Some(Subject::Facility(facility_id)) => Some(facility_id),
            _ => tile_facility_id,
        };
        let drag_start = self
            .last_press
            .filter(|&(_, press_tool)| is_dragging_tool && press_tool == tool)
            .map(|(tile, _)| tile);
        let target = ToolTarget { ground_position, facility_id: self.hovered_facility_id, drag_start };
        let tool_preview = tool.create_preview(town, target);
        let is_valid = tool_preview.as_ref().is_some_and(|tool_preview| tool_preview.preview.error.is_none());

        if response.clicked() || (drag_start.is_some() && is_drag_released) {
            if let Some(tool_preview) = &tool_preview {
                actions.push(Action::SubmitCommand(tool_preview.command.clone()));
            } else if tool != Tool::Move {
                actions.push(Action::Select(picked_subject.or(tile_facility_id.map(Subject::Facility))));
            } else if let Some(facility_id) = self.hovered_facility_id {
                actions.push(Action::SelectTool(Tool::Relocate { facility_id, toggles_rotation: false }));
            }
            let is_build_tool =
                matches!(tool, Tool::Build { .. } | Tool::BuildRoad | Tool::RemoveRoad | Tool::BuyLand);
            self.last_build = (is_build_tool && is_valid).then_some((hovered_tile, tool));
        }
        if self.last_build != Some((hovered_tile, tool)) {
            self.last_build = None;
        }
        tool_preview.filter(|_| is_valid || self.last_build.is_none())
    }

    /// Pans by the horizontal `notches`. The vertical ones pan too if `should_pan`, and otherwise zoom.
    fn apply_scroll(&mut self, notches: Vec2, should_pan: bool, screen_position: Pos2, camera: &mut Camera) {
        camera.pan(-WHEEL_PAN_DISTANCE * if should_pan { notches } else { vec2(notches.x, 0.0) });
        if !should_pan {
            self.zoom_accumulator += notches.y;
        }
        if self.zoom_accumulator.abs() >= 1.0 {
            camera.zoom_by(self.zoom_accumulator as isize, screen_position);
            self.zoom_accumulator = self.zoom_accumulator.fract();
        }
    }
}
