//! Loads the town that the window opens with.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use super::load_task::{self, LoadedGame};
use crate::app::input::action::LoadRequest;
use crate::content::{Diagnostics, LayerStack};
use crate::mods::ModSelection;
use crate::save::SaveStore;
use crate::scenario::ScenarioSource;

/// The files and directories that the game was launched with.
pub struct LaunchOptions {
    /// The save or scenario to open. `None` opens the title screen.
    pub path: Option<PathBuf>,
    pub mod_selection: ModSelection,
    pub save_store: SaveStore,
}

/// A loaded game, with the config layers that it was loaded under.
pub struct GameSetup {
    pub game: LoadedGame,
    pub layer_stack: Arc<LayerStack>,
}

impl LaunchOptions {
    /// Returns whether `path` or a mod directory doesn't exist.
    pub fn has_missing_path(&self) -> bool {
        let Ok(directories) = self.mod_selection.resolve_directories() else { return false };
        let is_missing = |path: &PathBuf| ScenarioSource::locate_file(path, &directories.load()).is_err();
        directories.mods.iter().any(|directory| !directory.is_dir())
            || self.path.as_ref().is_some_and(is_missing)
    }

    /// Loads the config and the first town, on this thread.
    ///
    /// # Errors
    /// Fails if the config or the file at `path` is missing or invalid.
    pub fn load_initial_game(&self) -> Result<GameSetup, Diagnostics> {
        let layer_stack = Arc::new(self.mod_selection.resolve_directories()?.load());
        let request = self.path.clone().map_or(LoadRequest::Title, LoadRequest::Open);
        let game = load_task::load_game(&request, &layer_stack, &self.save_store, &OnceLock::new())?;
        Ok(GameSetup { game, layer_stack })
    }
}
