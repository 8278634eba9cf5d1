//! Finds, parses and generates scenarios, and builds their towns.

mod cache_warmup;
mod campaign;
mod config_layer;
mod format;
mod listing;
mod open;
mod procgen;
mod progress;
mod script;
mod selection;
mod town;

pub use cache_warmup::warm_up_caches;
pub use config_layer::{ScenarioConfig, merge_for_running_town};
pub use format::build_scenario_schema;
pub use listing::{ScenarioSummary, list_scenario_summaries};
pub use open::{Game, STARTER_SCENARIO_ID, ScenarioSource, start_game};
pub use procgen::{
    CityLayout, Difficulty, GeneratedScenario, GeneratorParams, SANDBOX_SIZE_RANGE, generate_city,
};
pub use progress::ProgressTracker;
