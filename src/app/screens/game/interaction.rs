//! Holds the active tool, the pointer's state on the map, and the selection.

use super::timeline::Timeline;
use crate::app::input::pointer::MapPointer;
use crate::app::input::selection::Selection;
use crate::app::input::tool::Tool;
use crate::app::session::Session;
use crate::grid::{Pos, Rect};
use crate::sim::{EventDispatcher, Subject, Town};

/// What the player is doing on the map.
#[derive(Default)]
pub struct InteractionState {
    pub tool: Tool,
    pub pointer: MapPointer,
    /// Replace it only through `select_subject`, which unsubscribes its listener.
    pub selection: Option<Selection>,
}

impl InteractionState {
    pub fn selected_subject(&self) -> Option<Subject> {
        self.selection.as_ref().map(|selection| selection.subject)
    }

    /// Returns the anchor tile of the selected facility, or `None` if no facility of `town` is selected.
    pub fn get_selected_anchor(&self, town: &Town) -> Option<Pos> {
        let Subject::Facility(facility_id) = self.selected_subject()? else { return None };
        Some(town.tiles().get_instance(facility_id)?.footprint.min)
    }

    /// Returns the tool that builds a copy of the facility under the pointer, if there is one.
    pub fn get_hovered_build_tool(&self, town: &Town) -> Option<Tool> {
        let instance = town.tiles().get_instance(self.pointer.hovered_facility_id?)?;
        Some(Tool::Build { prototype: instance.prototype, is_rotated: instance.is_rotated })
    }

    /// Selects `subject`, or clears the selection for `None`. Reselecting a subject keeps its state.
    pub fn select_subject(&mut self, subject: Option<Subject>, dispatcher: &mut EventDispatcher) {
        if self.selected_subject() == subject {
            return;
        }
        if let Some(old_selection) = self.selection.take() {
            old_selection.unsubscribe(dispatcher);
        }
        self.selection = subject.map(|subject| Selection::new(subject, dispatcher));
    }

    /// Sets whether the camera follows the selection.
    pub fn set_following(&mut self, is_followed: bool) {
        if let Some(selection) = &mut self.selection {
            selection.is_followed = is_followed;
        }
    }

    pub fn toggle_following(&mut self) {
        if let Some(selection) = &mut self.selection {
            selection.is_followed ^= true;
        }
    }

    /// Refreshes the selection, and drops a tool or selection that is invalid in the displayed town.
    pub fn revalidate(&mut self, session: &mut Session, timeline: &Timeline) {
        let town = timeline.get_displayed_town(session);
        if !self.tool.is_usable(town) {
            self.tool = Tool::Inspect;
        }
        if let Some(selection) = &mut self.selection
            && !selection.refresh(town, session.journal.entries().len())
        {
            self.select_subject(None, &mut session.simulation.dispatcher);
        }
    }
}

/// Returns the tiles that `subject` occupies, or `None` if it isn't in `town`.
pub fn get_subject_area(town: &Town, subject: Subject) -> Option<Rect> {
    match subject {
        Subject::Facility(facility_id) => {
            town.tiles().get_instance(facility_id).map(|instance| instance.footprint)
        }
        Subject::Den(den_id) => Some(town.get_den(den_id).footprint),
        Subject::Actor(actor_id) => {
            town.get_actor(actor_id).map(|actor| Rect::from_tile(town.get_actor_tile(&actor)))
        }
    }
}
