//! Loads a town and prepares it for the game screen.

mod cache_warmup;
mod launch;
mod load_task;

pub use cache_warmup::CacheWarmupTask;
pub use launch::{GameSetup, LaunchOptions};
pub use load_task::{LoadTask, LoadedGame};
