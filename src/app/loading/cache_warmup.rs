//! Fills a large town's pathfinding caches on a background thread, before its first tick.

use super::launch::GameSetup;
use crate::app::background_task::BackgroundTask;
use crate::scenario::{ProgressTracker, warm_up_caches};

/// A smaller town runs at every speed with cold caches.
const MIN_POPULATION: usize = 20_000;

/// A cache warm-up in progress. It owns the game until it finishes.
pub struct CacheWarmupTask {
    task: BackgroundTask<GameSetup>,
    progress: ProgressTracker,
}

impl CacheWarmupTask {
    /// Returns whether the town in `setup` is large enough to need a warm-up.
    pub fn is_needed(setup: &GameSetup) -> bool {
        setup.game.town().character_count() >= MIN_POPULATION
    }

    /// Starts to warm up the town in `setup`.
    pub fn spawn(mut setup: GameSetup) -> Self {
        let progress = ProgressTracker::default();
        let task_progress = progress.clone();
        let task = BackgroundTask::spawn_nonblocking(move || {
            warm_up_caches(&mut setup.game.opened.game.simulation, &task_progress);
            setup
        });
        Self { task, progress }
    }

    /// Returns the progress, from 0 to 1.
    pub fn get_progress(&self) -> f32 {
        self.progress.fraction()
    }

    /// Returns the game, or `None` while the warm-up is running.
    ///
    /// # Panics
    /// Panics if the warm-up did, or if the game was already taken.
    pub fn take_result(&mut self) -> Option<GameSetup> {
        self.task.take_result()
    }
}
