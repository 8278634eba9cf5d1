//! Opens built-in and generated scenarios.

use std::path::Path;

use maeul::content::{ConfigDirectories, LayerStack};
use maeul::scenario::GeneratorParams;
use maeul::sim::Simulation;
use maeul::{save, scenario};

/// Reads the built-in config layers, without mods.
pub fn read_built_in_layers() -> LayerStack {
    ConfigDirectories::default().load()
}

/// Opens the scenario `name` from `layers`, and panics if it is invalid.
pub fn open_scenario(layers: &LayerStack, name: &str) -> Simulation {
    save::open_game(Path::new(name), layers, None)
        .unwrap_or_else(|diagnostics| panic!("{diagnostics}"))
        .game
        .simulation
}

/// Generates and starts a scenario, and panics if it is invalid.
pub fn start_generated_scenario(params: GeneratorParams) -> Simulation {
    let game = scenario::start_game(&params.generate_source(), &read_built_in_layers(), None);
    game.unwrap_or_else(|diagnostics| panic!("{params:?}: {diagnostics}")).simulation
}

/// Returns the ids of the built-in scenarios that have win goals, including the tutorial.
pub fn list_winnable_scenarios() -> Vec<String> {
    scenario::list_scenario_summaries(&read_built_in_layers())
        .into_iter()
        .filter(|entry| entry.campaign.as_ref().is_some_and(|campaign| !campaign.win.is_empty()))
        .map(|entry| entry.id)
        .collect()
}
