//! Runs the current screen, and switches between screens.

use std::ops::ControlFlow;

use egui::Ui;

use super::game::{GameScreen, ScreenExit};
use super::status::{self, LoadErrorScreen};
use crate::app::loading::{CacheWarmupTask, GameSetup, LaunchOptions};
use crate::app::platform::{AudioOutput, Host, Program};
use crate::app::profile::Profile;
use crate::app::{sounds, style};
use crate::audio::Volumes;
use crate::content::Diagnostics;
use crate::stderr::print_to_stderr;
use crate::tr;

enum Screen {
    CacheWarmup(Box<CacheWarmupTask>),
    /// Waits for the next frame, since a `GameScreen` needs the egui context.
    Ready(Box<GameSetup>),
    Game(Box<GameScreen>),
    LoadError(Box<LoadErrorScreen>),
    /// Holds the message for the player.
    Crash(String),
}

impl From<GameSetup> for Screen {
    fn from(setup: GameSetup) -> Self {
        if CacheWarmupTask::is_needed(&setup) {
            Self::CacheWarmup(Box::new(CacheWarmupTask::spawn(setup)))
        } else {
            Self::Ready(Box::new(setup))
        }
    }
}

/// The current screen, and the state that outlives it.
pub struct Application {
    options: LaunchOptions,
    screen: Screen,
    profile: Profile,
    audio_output: AudioOutput,
}

impl Application {
    /// Starts with the game in `load_result`, or with a screen that lists its diagnostics.
    pub fn new(
        options: LaunchOptions,
        load_result: Result<GameSetup, Diagnostics>,
        profile: Profile,
        audio_output: AudioOutput,
    ) -> Self {
        let screen = match load_result {
            Ok(setup) => setup.into(),
            Err(diagnostics) => Screen::LoadError(Box::new(LoadErrorScreen::new(&options, &diagnostics))),
        };
        Self { options, screen, profile, audio_output }
    }

    fn create_game_screen(&mut self, egui_context: &egui::Context, setup: GameSetup) -> Screen {
        if !setup.game.is_title_background {
            self.profile.update_records(setup.game.town(), &setup.game.opened.identity);
        }
        Screen::Game(Box::new(GameScreen::new(egui_context, setup, &self.options)))
    }

    /// Switches to the game screen if its town is loaded and its caches are warm.
    fn start_game_if_ready(&mut self, egui_context: &egui::Context) {
        // If this panics, `recover_from_panic` replaces the placeholder.
        self.screen = match std::mem::replace(&mut self.screen, Screen::Crash(String::new())) {
            Screen::Ready(setup) => self.create_game_screen(egui_context, *setup),
            Screen::CacheWarmup(mut task) => match task.take_result() {
                Some(setup) => self.create_game_screen(egui_context, setup),
                None => Screen::CacheWarmup(task),
            },
            screen => screen,
        };
    }
}

impl Program for Application {
    fn new_context() -> egui::Context {
        style::create_context()
    }

    fn run_frame(&mut self, ui: &mut Ui, host: &mut Host) -> ControlFlow<bool> {
        let is_close_requested = host.is_close_requested;
        host.is_full_screen = self.profile.settings.full_screen;
        self.profile.apply_language(ui.ctx());
        let is_scale_changing = self.profile.apply_ui_scale(ui.ctx(), host.window_size);
        if is_scale_changing && matches!(self.screen, Screen::Ready(_) | Screen::CacheWarmup(_)) {
            // The camera's initial zoom depends on the scale, which takes effect in the next frame.
            return ControlFlow::Continue(());
        }
        self.start_game_if_ready(ui.ctx());
        match &mut self.screen {
            Screen::Ready(_) => {}
            // The town hasn't run yet, so there is nothing to save.
            Screen::CacheWarmup(_) if is_close_requested => return ControlFlow::Break(true),
            Screen::CacheWarmup(task) => status::show_warmup_screen(ui, task.get_progress()),
            Screen::Game(game_screen) => {
                let exit = game_screen.run_frame(ui, host, &mut self.profile);
                update_audio(&mut self.audio_output, game_screen, &self.profile);
                match exit {
                    Some(ScreenExit::Quit { is_success }) => return ControlFlow::Break(is_success),
                    Some(ScreenExit::SwitchGame(setup)) => self.screen = (*setup).into(),
                    None => {}
                }
            }
            Screen::LoadError(error_screen) => {
                if error_screen.show(ui) || is_close_requested {
                    return ControlFlow::Break(false);
                }
                if let Some(setup) = error_screen.retry_if_files_changed(&self.options) {
                    self.screen = setup.into();
                }
            }
            Screen::Crash(message) => {
                if status::show_crash_screen(ui, message) || is_close_requested {
                    return ControlFlow::Break(false);
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn recover_from_panic(&mut self) {
        let message = match &self.screen {
            Screen::Game(game_screen) => game_screen.write_crash_replay(),
            _ => tr!("crash-no-town"),
        };
        print_to_stderr(&message);
        self.screen = Screen::Crash(message);
    }
}

fn update_audio(audio_output: &mut AudioOutput, game_screen: &mut GameScreen, profile: &Profile) {
    let settings = &profile.settings;
    let volumes = Volumes { music: settings.music.get() as u8, effects: settings.effects.get() as u8 };
    audio_output.set_parameters(
        sounds::get_audio_scene(game_screen.town()),
        volumes,
        !game_screen.is_running(),
    );
    for sound in game_screen.drain_sounds() {
        audio_output.play_effect(sound.effect, sound.pan);
    }
}
