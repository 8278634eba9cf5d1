//! Loads a town on a background thread, since a large one takes seconds.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use crate::app::background_task::BackgroundTask;
use crate::app::input::action::LoadRequest;
use crate::content::{Diagnostic, Diagnostics, LayerStack};
use crate::save::{self, Journal, OpenedGame, SaveStore};
use crate::scenario::{ProgressTracker, STARTER_SCENARIO_ID};
use crate::sim::Town;
use crate::tr;

/// A shorter load shows no progress bar, which would only flicker.
const PROGRESS_BAR_DELAY: Duration = Duration::from_millis(200);

/// A town that is ready to run.
pub struct LoadedGame {
    pub opened: OpenedGame,
    /// The town only runs behind the title dialog, and is never saved.
    pub is_title_background: bool,
    /// Localized warnings to show once the town is on screen.
    pub warnings: Vec<String>,
}

impl LoadedGame {
    pub fn town(&self) -> &Town {
        self.opened.game.simulation.town()
    }
}

impl From<OpenedGame> for LoadedGame {
    fn from(mut opened: OpenedGame) -> Self {
        // The journal starts with a snapshot, which for a city would block the UI thread for a second.
        opened.journal.get_or_insert_with(|| Journal::new(opened.game.simulation.town()));
        let mut warnings = Vec::new();
        if let Some(reason) = &opened.history_error {
            warnings.push(tr!("save-without-history", reason = reason.as_str()));
        }
        Self { opened, is_title_background: false, warnings }
    }
}

/// A load in progress.
pub struct LoadTask {
    task: BackgroundTask<Result<LoadedGame, Diagnostics>>,
    start_time: Instant,
    /// Set once a generated town starts to build. Other loads don't report progress.
    progress: Arc<OnceLock<ProgressTracker>>,
}

impl LoadTask {
    /// Starts to load `request`.
    pub fn spawn(request: LoadRequest, layer_stack: Arc<LayerStack>, save_store: SaveStore) -> Self {
        let progress = Arc::new(OnceLock::new());
        let task_progress = progress.clone();
        let task = BackgroundTask::spawn_nonblocking(move || {
            load_game(&request, &layer_stack, &save_store, &task_progress)
        });
        Self { task, start_time: Instant::now(), progress }
    }

    /// Returns the progress from 0 to 1, or `None` during `PROGRESS_BAR_DELAY`.
    ///
    /// The last tenth is reserved for setting the town up.
    pub fn get_progress(&self) -> Option<f32> {
        (self.start_time.elapsed() > PROGRESS_BAR_DELAY)
            .then(|| self.progress.get().map_or(0.0, |tracker| 0.1 + 0.8 * tracker.fraction()))
    }

    /// Returns the result, or `None` while the load is running.
    ///
    /// # Panics
    /// Panics if the load did, or if the result was already taken.
    pub fn take_result(&mut self) -> Option<Result<LoadedGame, Diagnostics>> {
        self.task.take_result()
    }
}

/// Loads `request` on this thread. Sets `progress` if the town is generated.
///
/// # Errors
/// Fails if the save, the scenario or the config is missing or invalid.
pub fn load_game(
    request: &LoadRequest,
    layer_stack: &LayerStack,
    save_store: &SaveStore,
    progress: &OnceLock<ProgressTracker>,
) -> Result<LoadedGame, Diagnostics> {
    match request {
        LoadRequest::Open(path) => Ok(save::open_game(path, layer_stack, None)?.into()),
        LoadRequest::Title => {
            let game = save::open_game(Path::new(STARTER_SCENARIO_ID), layer_stack, None)?.into();
            Ok(LoadedGame { is_title_background: true, ..game })
        }
        LoadRequest::Generate(params) => {
            let source = params.generate_source();
            progress.get_or_init(|| source.progress.clone());
            Ok(OpenedGame::from_scenario(&source, layer_stack, None)?.into())
        }
        LoadRequest::Continue => load_last_played(layer_stack, save_store),
    }
}

/// Loads the most recently played save that is valid, with a warning for each that was skipped.
fn load_last_played(layer_stack: &LayerStack, save_store: &SaveStore) -> Result<LoadedGame, Diagnostics> {
    let mut failures = Vec::<Diagnostics>::new();
    for entry in save_store.iter_last_played() {
        match save::open_game(&entry.path, layer_stack, None).map(LoadedGame::from) {
            Ok(mut game) => {
                for diagnostics in &failures {
                    game.warnings.push(tr!("continue-passed-over", reason = diagnostics.summary()));
                }
                return Ok(game);
            }
            Err(diagnostics) => failures.push(diagnostics),
        }
    }
    Err(failures.into_iter().next().unwrap_or_else(|| Diagnostic::new("there is no save").into()))
}
