//! The window: input, camera, rendering and panels. It is the only user of macroquad and egui.
//!
//! Data flows one way: input, action, command, simulation, events, view.

mod background_task;
mod camera;
mod input;
mod loading;
mod overlay;
mod platform;
mod profile;
mod render;
mod rewind;
mod screens;
mod session;
mod sounds;
mod style;
mod ui;

use std::path::PathBuf;
use std::process::ExitCode;

use self::loading::LaunchOptions;
use self::platform::AudioOutput;
pub use self::platform::{Host, Program};
use self::profile::Profile;
use self::screens::Application;
use crate::content::Diagnostics;
use crate::mods::ModSelection;
use crate::profile::UserPaths;
use crate::save::SaveStore;
use crate::stderr::print_to_stderr;

/// Opens a window with the save or scenario at `path`, or with the title screen. Returns when it has closed.
///
/// # Errors
/// Fails if `path` or a config directory doesn't exist, or if no window can be opened.
pub fn run(path: Option<PathBuf>, mod_selection: ModSelection) -> Result<ExitCode, Diagnostics> {
    let application =
        create_application(path, mod_selection, UserPaths::for_current_user()?, AudioOutput::open)?;
    let is_success = platform::run_window(application)?;
    Ok(if is_success { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Returns the game's user interface with no window or sound device, so that any egui backend can drive it.
///
/// # Errors
/// Fails if `path` or a config directory doesn't exist. Other errors are shown in the interface.
pub fn create_program(
    path: Option<PathBuf>,
    mod_selection: ModSelection,
    user_paths: UserPaths,
) -> Result<impl Program, Diagnostics> {
    create_application(path, mod_selection, user_paths, AudioOutput::default)
}

fn create_application(
    path: Option<PathBuf>,
    mod_selection: ModSelection,
    user_paths: UserPaths,
    open_audio: fn() -> AudioOutput,
) -> Result<Application, Diagnostics> {
    let options =
        LaunchOptions { path, mod_selection, save_store: SaveStore::new(user_paths.saves_directory.clone()) };
    let load_result = match options.load_initial_game() {
        // A mistyped argument can only be fixed on the command line, so no window opens.
        Err(diagnostics) if options.has_missing_path() => return Err(diagnostics),
        load_result => load_result,
    };
    if let Err(diagnostics) = &load_result {
        print_to_stderr(diagnostics);
    }
    Ok(Application::new(options, load_result, Profile::load(user_paths), open_audio()))
}
