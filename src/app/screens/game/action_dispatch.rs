//! Executes each `Action` by calling the features that it affects.

use super::config_reloader::ConfigReloader;
use super::dialogs::{self, Dialog, DialogManager};
use super::feedback::Feedback;
use super::hud::Hud;
use super::interaction::{self, InteractionState};
use super::map_view::MapView;
use super::save_coordinator::SaveCoordinator;
use super::timeline::{self, Timeline};
use super::transition::{Transition, TransitionRequest};
use crate::app::input::action::{Action, DialogId};
use crate::app::input::tool::Tool;
use crate::app::overlay::Overlay;
use crate::app::platform::Host;
use crate::app::profile::Profile;
use crate::app::session::Session;
use crate::app::ui::dialogs::prompts;
use crate::app::ui::hud::census::CensusPanel;
use crate::app::{camera, sounds};
use crate::audio::SoundEffect;
use crate::save::JournalPoint;
use crate::sim::{Command, CommandError, ManagementCommand, Subject};
use crate::tr;

/// The features of the game screen, borrowed while a frame's actions are executed.
pub struct ActionContext<'a> {
    pub session: &'a mut Session,
    pub timeline: &'a mut Timeline,
    pub map: &'a mut MapView,
    pub interaction: &'a mut InteractionState,
    pub hud: &'a mut Hud,
    pub dialogs: &'a mut DialogManager,
    pub feedback: &'a mut Feedback,
    pub saves: &'a mut SaveCoordinator,
    pub transition: &'a mut Transition,
    pub config: &'a ConfigReloader,
}

impl ActionContext<'_> {
    /// Executes `action`, or shows the player why it is rejected.
    pub fn dispatch_action(&mut self, action: Action, host: &mut Host, profile: &mut Profile) {
        if action.is_edit() && self.timeline.is_open() {
            self.feedback.notifications.show_command_error(tr!("refused-in-the-past"));
            return;
        }
        match action {
            Action::SubmitCommand(command) => {
                match prompts::format_demolition_warning(self.session.town(), &command) {
                    Some(question) => self.dialogs.active = Some(Dialog::Confirm(question, command)),
                    None => self.execute_command(command),
                }
            }
            Action::ExecuteCommand(command) => {
                self.dialogs.close_if(|dialog| matches!(dialog, Dialog::Confirm(..) | Dialog::Rename(..)));
                self.execute_command(command);
            }
            Action::Undo => self.undo_command(),
            Action::Redo => match self.session.redo() {
                Some(result) => self.feedback.report_command_result(result, self.session.town()),
                None => self.feedback.notifications.show_command_error(tr!("refused-nothing-to-redo")),
            },

            Action::SelectTool(tool) => self.toggle_tool(tool),
            Action::PickToolFromMap => {
                let tool = self.interaction.get_hovered_build_tool(self.session.town());
                self.interaction.tool = Tool::Inspect;
                self.toggle_tool(tool.unwrap_or(Tool::Inspect));
            }
            Action::Rotate => self.rotate_tool_or_selection(),
            Action::Upgrade => {
                if let Some(anchor) = self.interaction.get_selected_anchor(self.session.town()) {
                    self.execute_command(Command::Upgrade(anchor));
                }
            }
            Action::Select(subject) => {
                self.interaction.select_subject(subject, &mut self.session.simulation.dispatcher);
                let town = self.timeline.get_displayed_town(self.session);
                if let Some(area) = subject.and_then(|subject| interaction::get_subject_area(town, subject)) {
                    self.map.pan_clear_of_inspector(area);
                }
            }
            Action::FocusOn(subject) => self.focus_on_subject(subject),
            Action::ToggleFollow => self.interaction.toggle_following(),

            Action::CenterCamera(ground_position) => {
                self.map.camera.center_on(ground_position);
                self.interaction.set_following(false);
            }
            Action::Zoom(steps) => self.map.zoom_at_center(steps),
            Action::ToggleOverlay(overlay) => {
                let is_active = self.map.overlays.active_overlay() == Some(overlay);
                self.set_overlay((!is_active).then_some(overlay));
            }
            Action::NextOverlay => self.set_overlay(Overlay::get_next(
                self.map.overlays.active_overlay(),
                self.session.town().catalog(),
            )),

            Action::ToggleCensus => {
                self.hud.census =
                    (self.hud.census.is_none() && !self.timeline.is_open()).then(CensusPanel::new);
            }
            Action::ToggleMinimap => {
                let is_enabled = !profile.settings.minimap;
                profile.update_settings(|settings| settings.minimap = is_enabled);
            }
            Action::ToggleFullScreen => {
                profile.update_settings(|settings| settings.full_screen = !host.is_full_screen)
            }
            Action::TakeScreenshot => host.is_screenshot_requested = true,
            Action::SetDialog(dialog_id) => self.set_dialog(dialog_id),
            Action::Cancel => self.cancel_innermost_mode(),

            Action::TogglePause => self.session.is_paused ^= true,
            Action::SetSpeed(speed) => {
                self.session.speed = speed;
                self.session.is_paused = false;
            }
            Action::OpenTimeline(point) => self.open_timeline(point),
            Action::RewindBeforeCommand(tick) => {
                self.open_timeline(self.session.journal.find_point_before_command(tick))
            }
            Action::PreviewAutosave(path) => {
                if let Err(diagnostics) = self.timeline.preview_autosave(path, self.config.layer_stack()) {
                    self.dialogs.show_load_error(&diagnostics);
                }
            }

            Action::Save(slot) => self.saves.request_save(slot),
            Action::SaveDeleted => self.saves.mark_unsaved(),
            Action::Load(request) => self.transition.enqueue_request(TransitionRequest::Load(request)),
            Action::QuickLoad => self.transition.enqueue_request(TransitionRequest::QuickLoad),
            Action::ResumeFromPast => self.transition.enqueue_request(TransitionRequest::ResumeFromPast),
            Action::Quit => self.transition.request_quit(self.session, self.saves),
        }
    }

    fn execute_command(&mut self, command: Command) {
        let sound = sounds::get_command_sound(&command);
        let starts_festival = matches!(command, Command::Manage(ManagementCommand::StartFestival(_)));
        // The next lesson may require the inspect tool.
        if matches!(command, Command::Manage(ManagementCommand::SetTutorialProgress(_))) {
            self.interaction.tool = Tool::Inspect;
        }
        let mut result = self.session.apply_command(command);
        if let (Some(sound), Ok(())) = (sound, result) {
            self.feedback.play_sound(sound);
        }
        // The dialog would hide the festival.
        if starts_festival {
            self.dialogs.active = None;
        }
        if matches!(
            (self.interaction.tool, result),
            (Tool::Relocate { .. }, Ok(()) | Err(CommandError::NoChange))
        ) {
            self.interaction.tool = Tool::Inspect;
            result = Ok(());
        }
        self.feedback.report_command_result(result, self.session.town());
    }

    /// Undoes the last command. If it is too late for that, offers to rewind to before the command.
    fn undo_command(&mut self) {
        let result = self.session.undo();
        self.feedback.report_command_result(result, self.session.town());
        if let Err(
            CommandError::UndoExpired { command_tick: tick }
            | CommandError::UndoBlockedByRevenue { command_tick: tick, .. },
        ) = result
            && self.session.journal.find_point_before_command(tick).is_some()
        {
            let action = Action::RewindBeforeCommand(tick);
            self.feedback.notifications.show_with_button(tr!("undo-offer"), tr!("undo-offer-button"), action);
        }
    }

    /// Activates `tool`, or the inspect tool if `tool` is already active.
    fn toggle_tool(&mut self, tool: Tool) {
        self.interaction.tool = if tool == self.interaction.tool { Tool::Inspect } else { tool };
        self.feedback.notifications.clear_command_error();
        if let Tool::Build { prototype, .. } = self.interaction.tool {
            let town = self.session.town();
            self.feedback.report_command_result(town.get_build_cost(prototype).map(drop), town);
            self.hud.build_bar.scroll_to_facility(prototype, town.catalog());
        }
    }

    fn rotate_tool_or_selection(&mut self) {
        if let Some(rotated_tool) = self.interaction.tool.to_rotated() {
            self.interaction.tool = rotated_tool;
        } else if let Some(anchor) = self.interaction.get_selected_anchor(self.session.town()) {
            self.execute_command(Command::Rotate(anchor));
        }
    }

    fn focus_on_subject(&mut self, subject: Subject) {
        let town = self.timeline.get_displayed_town(self.session);
        let Some(area) = interaction::get_subject_area(town, subject) else { return };
        self.dialogs.close_if(|dialog| matches!(dialog, Dialog::TownHall(_)));
        self.map.camera.center_on(camera::get_area_center(area));
        self.interaction.select_subject(Some(subject), &mut self.session.simulation.dispatcher);
        self.interaction.set_following(true);
    }

    fn set_overlay(&mut self, overlay: Option<Overlay>) {
        self.map.set_overlay(overlay, self.timeline.get_displayed_town(self.session));
    }

    fn set_dialog(&mut self, dialog_id: Option<DialogId>) {
        let town = self.timeline.get_displayed_town(self.session);
        let selected = self.interaction.selected_subject().map(|subject| (town, subject));
        self.dialogs.active = dialog_id.and_then(|dialog_id| {
            dialogs::create_dialog(dialog_id, self.session, self.config, self.saves.save_store(), selected)
        });
        if self.dialogs.is_open() {
            self.feedback.play_sound(SoundEffect::Page);
        }
    }

    /// Closes the first of: dialog, timeline, tool, selection, census. If none is active, opens the menu.
    fn cancel_innermost_mode(&mut self) {
        if self.dialogs.is_open() || self.transition.is_active() {
            self.transition.cancel_if_save_failed();
            self.dialogs.active = None;
        } else if self.timeline.is_open() {
            self.timeline.close();
            timeline::reset_views(self.session.town(), self.map, self.interaction, self.hud);
        } else if self.interaction.tool != Tool::Inspect {
            self.toggle_tool(Tool::Inspect);
        } else if self.interaction.selection.is_some() {
            self.interaction.select_subject(None, &mut self.session.simulation.dispatcher);
        } else if self.hud.census.is_some() {
            self.hud.census = None;
        } else {
            self.dialogs.active = Some(Dialog::Menu);
        }
    }

    fn open_timeline(&mut self, point: Option<JournalPoint>) {
        self.dialogs.active = None;
        self.hud.census = None;
        self.interaction.tool = Tool::Inspect;
        self.feedback.notifications.clear_command_error();
        self.feedback.notifications.remove_actionable();
        self.session.finish_tick();
        self.timeline.open_at(point, self.session, self.saves.save_store());
    }
}
