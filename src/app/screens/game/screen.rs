//! Owns the features of the game screen, and runs them in a fixed order in each frame.

use std::vec::Drain;

use egui::Ui;

use super::action_dispatch::ActionContext;
use super::config_reloader::{self, ConfigReloader};
use super::dialogs::DialogManager;
use super::feedback::Feedback;
use super::hud::{self, Hud, HudInput};
use super::interaction::InteractionState;
use super::map_view::{MapDrawInput, MapView};
use super::save_coordinator::SaveCoordinator;
use super::timeline::{self, Timeline};
use super::transition::{ScreenExit, Transition, TransitionContext, TransitionEvent};
use super::{campaign, screenshot};
use crate::app::input::{self, action::Action, tool::ToolPreview};
use crate::app::loading::{GameSetup, LaunchOptions};
use crate::app::overlay::OverlayValues;
use crate::app::platform::Host;
use crate::app::profile::Profile;
use crate::app::session::Session;
use crate::app::sounds::PannedSound;
use crate::app::ui::PanelContext;
use crate::app::ui::hud::notifications;
use crate::save::SaveSlot;
use crate::sim::Town;

// Each stage limits its time step, so that a stall doesn't make it jump.
const MAX_INPUT_STEP_SECONDS: f32 = 0.05;
const MAX_ANIMATION_STEP_SECONDS: f32 = 0.1;
const MAX_NOTIFICATION_STEP_SECONDS: f32 = 0.25;

/// A town with its map view, panels and dialogs.
pub struct GameScreen {
    session: Session,
    timeline: Timeline,
    map: MapView,
    interaction: InteractionState,
    hud: Hud,
    dialogs: DialogManager,
    feedback: Feedback,
    saves: SaveCoordinator,
    transition: Transition,
    config: ConfigReloader,
}

impl GameScreen {
    /// Creates the screen for `setup`, and starts to watch the config files.
    pub fn new(egui_context: &egui::Context, setup: GameSetup, options: &LaunchOptions) -> Self {
        let GameSetup { game, layer_stack } = setup;
        let view_state = game.opened.view_state;
        let save_path = game.opened.save_path.clone();
        let mut session = Session::new(game.opened, game.is_title_background);
        Self {
            timeline: Timeline::default(),
            feedback: Feedback::new(&mut session.simulation.dispatcher, game.warnings),
            map: MapView::new(egui_context, &mut session.simulation, view_state),
            interaction: InteractionState::default(),
            hud: Hud::new(session.town()),
            dialogs: DialogManager::new(session.town()),
            saves: SaveCoordinator::new(options.save_store.clone(), save_path, session.journal.end_point()),
            transition: Transition::default(),
            config: ConfigReloader::start(egui_context, options.mod_selection.clone(), layer_stack, &session),
            session,
        }
    }

    /// Runs one frame. Returns `Some` when the screen is to close.
    pub fn run_frame(&mut self, ui: &mut Ui, host: &mut Host, profile: &mut Profile) -> Option<ScreenExit> {
        let delta_seconds = ui.input(|input| input.unstable_dt);
        let mut actions = Vec::new();
        if std::mem::take(&mut host.is_close_requested) {
            actions.push(Action::Quit);
        }

        self.reload_config();
        self.advance_time(ui, delta_seconds, profile);
        self.handle_events(profile);
        self.sync_views();

        let tool_preview =
            self.read_input(ui, delta_seconds.min(MAX_INPUT_STEP_SECONDS), profile, &mut actions);
        let tool_preview = tool_preview.as_ref();
        let overlay_values =
            self.draw_map(ui, delta_seconds.min(MAX_ANIMATION_STEP_SECONDS), profile, tool_preview);
        self.draw_panels(ui.ctx(), profile, tool_preview, &overlay_values, &mut actions);

        if !self.timeline.is_open()
            && let Some(action) =
                campaign::get_lesson_completion_action(&self.session, self.interaction.selected_subject())
        {
            actions.push(action);
        }
        self.feedback.play_click_sound(ui.ctx());
        self.dispatch_actions(actions, host, profile);

        if let Some(bitmap) = host.screenshot.take() {
            screenshot::save_screenshot(
                &bitmap,
                &profile.user_paths.screenshots_directory,
                &mut self.feedback.notifications,
            );
        }
        if self.needs_repaint() {
            ui.ctx().request_repaint();
        }
        self.poll_save_result();
        let exit = self.advance_transition(ui.ctx());
        self.saves.write_requested_saves(&mut self.session, &mut self.map, ui.painter());
        exit
    }

    /// Returns the live town, even while the timeline shows a past state.
    pub fn town(&self) -> &Town {
        self.session.town()
    }

    /// Returns whether the simulation advances.
    pub fn is_running(&self) -> bool {
        self.session.is_title_background
            || !(self.session.is_paused || self.is_modal() || self.timeline.is_open())
    }

    /// Removes and returns the sound effects that were queued since the last call.
    pub fn drain_sounds(&mut self) -> Drain<'_, PannedSound> {
        self.feedback.drain_sounds()
    }

    /// Writes a replay that reproduces a panic. Returns the message for the player.
    pub fn write_crash_replay(&self) -> String {
        self.saves.write_crash_replay(&self.session)
    }

    /// Returns whether a dialog or a transition blocks input to the map.
    fn is_modal(&self) -> bool {
        self.dialogs.is_open() || self.transition.is_active()
    }

    fn needs_repaint(&self) -> bool {
        self.is_running()
            || self.saves.is_writing()
            || self.transition.is_progressing()
            || self.timeline.is_seeking()
            || self.map.needs_repaint()
            || !self.feedback.notifications.is_empty()
    }

    fn reload_config(&mut self) {
        // A reload appends to the journal, which would move the end of an open timeline.
        if self.timeline.is_open() {
            return;
        }
        let Some(config) = self.config.poll_config() else { return };
        self.dialogs.refresh_mods_page(self.config.layer_stack());
        let notifications = &mut self.feedback.notifications;
        if let Some(old_catalog) = self.config.apply_config(config, &mut self.session, notifications) {
            self.map.overlays.invalidate();
            let town = self.session.town();
            config_reloader::announce_changes(town, &old_catalog, &mut self.hud.build_bar, notifications);
        }
    }

    fn advance_time(&mut self, ui: &Ui, delta_seconds: f32, profile: &mut Profile) {
        let is_interacting = input::has_recent_input(ui) || self.map.camera.is_animating();
        self.feedback.notifications.advance_timers(delta_seconds.min(MAX_NOTIFICATION_STEP_SECONDS));
        for warning in profile.pending_warnings.drain(..) {
            self.feedback.notifications.show_warning(warning);
        }
        if self.timeline.advance_seek(&mut self.session.journal) {
            self.reset_views();
        }
        if self.is_running() {
            let has_day_ended = self.session.run_due_ticks(delta_seconds, is_interacting);
            if has_day_ended && !self.session.is_title_background {
                self.saves.request_save(SaveSlot::Auto);
            }
        }
    }

    fn handle_events(&mut self, profile: &mut Profile) {
        let messages = self.feedback.drain_messages(&mut self.session.simulation.dispatcher);
        if !self.session.is_title_background {
            let town = self.session.town();
            for event in messages.iter().map(|message| &message.event) {
                self.feedback.announce_event(event, town);
                self.dialogs.enqueue_campaign_dialog(event);
                if campaign::affects_records(event) {
                    profile.update_records(town, &self.session.identity);
                }
                if campaign::should_launch_fireworks(event, town) && !profile.settings.less_motion {
                    self.map.spawn_fireworks();
                }
            }
        }
        if self.session.is_title_background {
            self.dialogs.open_title_if_idle(self.saves.save_store());
        } else if !self.timeline.is_open() {
            self.dialogs.open_campaign_dialog_if_idle();
        }
    }

    /// Updates the view state that depends on the displayed town.
    fn sync_views(&mut self) {
        let town = self.timeline.get_displayed_town(&self.session);
        self.map.scene.sync_with_town(town, &self.session.config);
        if self.map.set_tutorial_target(campaign::get_current_lesson(town).and_then(|lesson| lesson.tile())) {
            self.interaction.set_following(false);
        }
        self.interaction.revalidate(&mut self.session, &self.timeline);
    }

    fn reset_views(&mut self) {
        let town = self.timeline.get_displayed_town(&self.session);
        timeline::reset_views(town, &mut self.map, &mut self.interaction, &mut self.hud);
    }

    /// Moves the camera and appends to `actions`. Returns the preview of the active tool, if it has one.
    fn read_input(
        &mut self,
        ui: &Ui,
        delta_seconds: f32,
        profile: &Profile,
        actions: &mut Vec<Action>,
    ) -> Option<ToolPreview> {
        self.map.update_camera(ui.ctx(), delta_seconds, profile);
        if self.dialogs.is_capturing_key() {
            return None;
        }
        input::read_shortcuts(ui, &profile.keymap, self.is_modal(), actions);
        if self.is_modal() {
            self.interaction.pointer.world_position = None;
            return None;
        }
        let town = self.timeline.get_displayed_town(&self.session);
        let previous_camera = self.map.camera;
        let tool_preview =
            self.map.read_input(ui, delta_seconds, town, profile, &mut self.interaction, actions);
        if let Some(selection) = &mut self.interaction.selection {
            let milliticks = self.session.get_milliticks();
            self.map.follow_selection(selection, &previous_camera, town, milliticks, delta_seconds);
        }
        if self.map.camera.world_view() != previous_camera.world_view() {
            ui.ctx().request_repaint();
        }
        tool_preview
    }

    /// Draws the displayed town. Returns the values of the active overlay, for its legend.
    fn draw_map(
        &mut self,
        ui: &Ui,
        delta_seconds: f32,
        profile: &Profile,
        tool_preview: Option<&ToolPreview>,
    ) -> OverlayValues {
        let messages = self.map.drain_messages(&mut self.session);
        if let Some(selection) = &mut self.interaction.selection {
            selection.collect_messages(&mut self.session.simulation.dispatcher);
        }
        if !messages.edits.is_empty() {
            self.map.overlays.invalidate();
            self.hud.minimap.invalidate_texture();
        }
        let town = self.timeline.get_displayed_town(&self.session);
        self.feedback.play_positional_sounds(&messages.floating_text, town, &self.map.camera);
        let input = MapDrawInput {
            town,
            messages,
            delta_seconds,
            milliticks: self.session.get_milliticks(),
            is_running: self.is_running(),
            reduce_motion: profile.settings.less_motion,
            interaction: &self.interaction,
            tool_preview,
        };
        self.map.draw_town(ui.painter(), input)
    }

    fn draw_panels(
        &mut self,
        egui_context: &egui::Context,
        profile: &mut Profile,
        tool_preview: Option<&ToolPreview>,
        overlay_values: &OverlayValues,
        actions: &mut Vec<Action>,
    ) {
        let panel = &mut PanelContext {
            town: self.timeline.get_displayed_town(&self.session),
            record_key: self.session.identity.record_key.as_deref(),
            reachability: &self.map.overlays.reachability,
            profile,
            sprites: &mut self.map.scene.sprites,
            actions,
        };
        let notifications = &self.feedback.notifications;
        let message_area = if self.session.is_title_background {
            hud::get_title_message_area(egui_context)
        } else {
            let input = HudInput {
                session: &self.session,
                rewind: self.timeline.rewind(),
                interaction: &self.interaction,
                camera: &self.map.camera,
                tool_preview,
                overlay: self.map.overlays.active_overlay(),
                overlay_values,
                command_error: notifications.command_error(),
            };
            self.hud.show_panels(egui_context, panel, &input)
        };
        notifications::show(
            egui_context,
            notifications,
            self.config.error_text(),
            message_area,
            panel.actions,
        );
        if let Some(dialog) = &mut self.dialogs.active
            && !self.transition.has_dialog()
        {
            dialog.show(egui_context, panel, &self.session.get_town_name());
        }
    }

    fn dispatch_actions(&mut self, actions: Vec<Action>, host: &mut Host, profile: &mut Profile) {
        let Self { session, timeline, map, interaction, hud, dialogs, feedback, saves, transition, config } =
            self;
        let mut context = ActionContext {
            session,
            timeline,
            map,
            interaction,
            hud,
            dialogs,
            feedback,
            saves,
            transition,
            config,
        };
        for action in actions {
            context.dispatch_action(action, host, profile);
        }
    }

    fn poll_save_result(&mut self) {
        let Some(write_result) = self.saves.poll_result() else { return };
        if let Err(error) = &write_result.result {
            self.transition.handle_save_failure(&write_result.slot, error.to_string());
        }
        self.saves.announce_result(write_result, &mut self.dialogs, &mut self.feedback.notifications);
    }

    fn advance_transition(&mut self, egui_context: &egui::Context) -> Option<ScreenExit> {
        let event = self.transition.advance(TransitionContext {
            egui_context,
            session: &self.session,
            layer_stack: self.config.layer_stack(),
            timeline: &mut self.timeline,
            saves: &mut self.saves,
            dialogs: &mut self.dialogs,
            notifications: &mut self.feedback.notifications,
        })?;
        match event {
            TransitionEvent::Exit(exit) => return Some(exit),
            TransitionEvent::TimelineClosed => self.reset_views(),
            TransitionEvent::RestorePast(point, simulation) => {
                self.interaction.select_subject(None, &mut self.session.simulation.dispatcher);
                self.hud.census = None;
                self.dialogs.clear_campaign_dialogs();
                self.session.restore_past(point, *simulation);
                self.reset_views();
                // Otherwise the latest save would be the abandoned branch.
                self.saves.request_save(SaveSlot::Auto);
            }
        }
        None
    }
}
