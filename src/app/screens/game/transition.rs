//! The state machine for leaving a town: load the destination, save the town, and only then switch.

use std::sync::Arc;

use super::dialogs::DialogManager;
use super::save_coordinator::SaveCoordinator;
use super::timeline::Timeline;
use crate::app::input::action::LoadRequest;
use crate::app::loading::{GameSetup, LoadTask, LoadedGame};
use crate::app::rewind::PastState;
use crate::app::session::Session;
use crate::app::ui::dialogs::prompts::{self, SaveFailureChoice};
use crate::app::ui::notification_queue::Notifications;
use crate::content::LayerStack;
use crate::save::{JournalPoint, SaveSlot};
use crate::sim::Simulation;
use crate::stderr::print_to_stderr;
use crate::tr;

/// Why the game screen closes.
pub enum ScreenExit {
    /// `is_success` is false if a forced exit lost the town's progress.
    Quit {
        is_success: bool,
    },
    SwitchGame(Box<GameSetup>),
}

/// A request to leave the town.
pub enum TransitionRequest {
    Quit,
    Load(LoadRequest),
    QuickLoad,
    ResumeFromPast,
}

/// A step of a transition that the game screen must act on.
pub enum TransitionEvent {
    Exit(ScreenExit),
    /// The live town is displayed again while it is saved.
    TimelineClosed,
    /// The simulation, which is the town at the point, is to replace the live one.
    RestorePast(JournalPoint, Box<Simulation>),
}

/// The features that a transition uses, borrowed for one step.
pub struct TransitionContext<'a> {
    pub egui_context: &'a egui::Context,
    pub session: &'a Session,
    pub layer_stack: &'a Arc<LayerStack>,
    pub timeline: &'a mut Timeline,
    pub saves: &'a mut SaveCoordinator,
    pub dialogs: &'a mut DialogManager,
    pub notifications: &'a mut Notifications,
}

enum Destination {
    /// With `is_forced`, the game exits even if the save fails.
    Quit {
        is_forced: bool,
    },
    Game(Box<LoadedGame>),
    Past(JournalPoint, Box<Simulation>),
}

#[derive(Default)]
enum TransitionState {
    #[default]
    Idle,
    /// Waits for pending saves, one of which may be the file to load.
    Requested(TransitionRequest),
    Loading(Box<LoadTask>),
    Saving(Destination),
    /// The write to `slot` failed with `cause`. The player decides what happens next.
    SaveFailed {
        destination: Destination,
        slot: SaveSlot,
        cause: String,
    },
}

/// The progress of leaving the town. It is idle by default.
#[derive(Default)]
pub struct Transition {
    state: TransitionState,
}

impl Transition {
    pub fn is_active(&self) -> bool {
        !matches!(self.state, TransitionState::Idle)
    }

    /// Returns whether the transition needs further frames but no input.
    pub fn is_progressing(&self) -> bool {
        !matches!(self.state, TransitionState::Idle | TransitionState::SaveFailed { .. })
    }

    /// Returns whether the transition shows a dialog of its own, which hides any other.
    pub fn has_dialog(&self) -> bool {
        match &self.state {
            TransitionState::SaveFailed { .. } => true,
            TransitionState::Loading(task) => task.get_progress().is_some(),
            _ => false,
        }
    }

    /// Starts a transition. `request` is ignored if one is already active.
    pub fn enqueue_request(&mut self, request: TransitionRequest) {
        if !self.is_active() {
            self.state = TransitionState::Requested(request);
        }
    }

    /// Handles a request to close the window, which overrides any other destination. A request that arrives
    /// after the save for an earlier one has failed retries that save, and exits whatever the result.
    pub fn request_quit(&mut self, session: &Session, saves: &mut SaveCoordinator) {
        match self.state {
            TransitionState::SaveFailed { destination: Destination::Quit { .. }, .. } => {
                self.start_saving(Destination::Quit { is_forced: true }, session, saves);
            }
            TransitionState::Saving(Destination::Quit { .. }) => {}
            _ => self.state = TransitionState::Requested(TransitionRequest::Quit),
        }
    }

    /// Suspends a transition that is waiting for a save, since the write to `slot` failed with `cause`.
    pub fn handle_save_failure(&mut self, slot: &SaveSlot, cause: String) {
        self.state = match std::mem::take(&mut self.state) {
            TransitionState::Saving(destination) => {
                TransitionState::SaveFailed { destination, slot: slot.clone(), cause }
            }
            state => state,
        };
    }

    /// Cancels a transition that a failed save has suspended. In any other state it continues.
    pub fn cancel_if_save_failed(&mut self) {
        if matches!(self.state, TransitionState::SaveFailed { .. }) {
            self.state = TransitionState::Idle;
        }
    }

    /// Runs one step and draws its dialog, unless saves are pending.
    ///
    /// # Panics
    /// Panics if the load task did.
    pub fn advance(&mut self, context: TransitionContext) -> Option<TransitionEvent> {
        if context.saves.has_pending_saves() {
            return None;
        }
        match std::mem::take(&mut self.state) {
            TransitionState::Idle => None,
            TransitionState::Requested(request) => self.start_request(request, context),
            TransitionState::Loading(task) => {
                self.poll_load_task(task, context);
                None
            }
            TransitionState::Saving(destination) => Some(destination.into_event(context.layer_stack)),
            TransitionState::SaveFailed {
                destination: Destination::Quit { is_forced: true }, cause, ..
            } => {
                print_to_stderr(context.saves.format_failure(&cause));
                Some(TransitionEvent::Exit(ScreenExit::Quit { is_success: false }))
            }
            TransitionState::SaveFailed { destination, slot, cause } => {
                let is_quitting = matches!(destination, Destination::Quit { .. });
                let message = context.saves.format_failure(&cause);
                self.state = match prompts::show_save_failure(context.egui_context, &message, is_quitting) {
                    Some(SaveFailureChoice::Retry) => {
                        context.saves.request_save(slot);
                        TransitionState::Saving(destination)
                    }
                    Some(SaveFailureChoice::Discard) => {
                        return Some(destination.into_event(context.layer_stack));
                    }
                    Some(SaveFailureChoice::Stay) => TransitionState::Idle,
                    None => TransitionState::SaveFailed { destination, slot, cause },
                };
                None
            }
        }
    }

    fn start_request(
        &mut self,
        request: TransitionRequest,
        context: TransitionContext,
    ) -> Option<TransitionEvent> {
        let load_request = match request {
            TransitionRequest::Quit => {
                self.start_saving(Destination::Quit { is_forced: false }, context.session, context.saves);
                return None;
            }
            TransitionRequest::ResumeFromPast => return self.start_resume_from_past(context),
            TransitionRequest::Load(load_request) => load_request,
            TransitionRequest::QuickLoad => {
                let path = context.saves.save_store().get_quick_path(context.session.identity.town);
                if !path.exists() {
                    context.notifications.show_info(tr!("save-no-quick"));
                    return None;
                }
                LoadRequest::Open(path)
            }
        };
        let task =
            LoadTask::spawn(load_request, context.layer_stack.clone(), context.saves.save_store().clone());
        self.state = TransitionState::Loading(Box::new(task));
        None
    }

    /// Saves the abandoned branch to a named slot, which is never pruned. Does nothing without a past state.
    fn start_resume_from_past(&mut self, context: TransitionContext) -> Option<TransitionEvent> {
        let past = context.timeline.take_past()?;
        let base_title = tr!("save-before-rewind", town = context.session.format_name_and_time());
        let title = context.saves.save_store().find_unused_title(&base_title);
        context.saves.request_save(SaveSlot::Named(title));
        self.state = TransitionState::Saving(match past {
            PastState::Replayed(point, simulation) => Destination::Past(point, simulation),
            PastState::Autosave(_, opened) => Destination::Game(Box::new((*opened).into())),
        });
        Some(TransitionEvent::TimelineClosed)
    }

    fn poll_load_task(&mut self, mut task: Box<LoadTask>, context: TransitionContext) {
        match task.take_result() {
            None => {
                if let Some(fraction) = task.get_progress() {
                    prompts::show_progress(context.egui_context, &tr!("opening"), fraction);
                }
                self.state = TransitionState::Loading(task);
            }
            Some(Ok(game)) => {
                self.start_saving(Destination::Game(Box::new(game)), context.session, context.saves)
            }
            Some(Err(diagnostics)) => context.dialogs.show_load_error(&diagnostics),
        }
    }

    fn start_saving(&mut self, destination: Destination, session: &Session, saves: &mut SaveCoordinator) {
        saves.request_autosave_if_unsaved(session);
        self.state = TransitionState::Saving(destination);
    }
}

impl Destination {
    fn into_event(self, layer_stack: &Arc<LayerStack>) -> TransitionEvent {
        match self {
            Self::Quit { .. } => TransitionEvent::Exit(ScreenExit::Quit { is_success: true }),
            Self::Game(game) => {
                let setup = GameSetup { game: *game, layer_stack: layer_stack.clone() };
                TransitionEvent::Exit(ScreenExit::SwitchGame(Box::new(setup)))
            }
            Self::Past(point, simulation) => TransitionEvent::RestorePast(point, simulation),
        }
    }
}
