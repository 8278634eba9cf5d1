//! Opens whatever a player can name: a save, a scenario file or a scenario's name.

use std::path::{Path, PathBuf};

use super::format::{Save, is_save};
use super::header::ViewState;
use super::identity::TownIdentity;
use super::journal::Journal;
use crate::content::{Config, Diagnostic, Diagnostics, LayerStack};
use crate::scenario::{self, Game, ScenarioConfig, ScenarioSource};
use crate::sim::{Command, Simulation};

/// A game that is ready to play.
pub struct OpenedGame {
    /// The simulation and its config.
    pub game: Game,
    /// The town, on a new branch of its history.
    pub identity: TownIdentity,
    /// The save that it was read from. `None` for a new town.
    pub save_path: Option<PathBuf>,
    /// The save's history. `None` for a new town.
    pub journal: Option<Journal>,
    /// Why the save opened without its history.
    pub history_error: Option<String>,
    /// The view that the save was made with.
    pub view_state: Option<ViewState>,
}

impl OpenedGame {
    /// Starts a new town from a scenario. `seed` overrides the scenario's.
    ///
    /// # Errors
    /// Returns the diagnostics of the config and the scenario.
    pub fn from_scenario(
        source: &ScenarioSource,
        stack: &LayerStack,
        seed: Option<u64>,
    ) -> Result<Self, Diagnostics> {
        let game = scenario::start_game(source, stack, seed)?;
        let mut identity = TownIdentity::new(&game.name);
        identity.record_key = game.simulation.town().campaign().map(|_| source.get_record_key(stack));
        Ok(Self { game, identity, save_path: None, journal: None, history_error: None, view_state: None })
    }

    fn from_save(path: &Path, stack: &LayerStack, seed: Option<u64>) -> Result<Self, Diagnostics> {
        let locate_error = |cause: String| Diagnostic::for_file(path.display(), cause);
        let Save { header, scenario_config, mut journal, history_error } =
            Save::read(path).map_err(|error| locate_error(error.to_string()))?;
        let (point, snapshot) = journal.latest_snapshot();
        let town = snapshot
            .restore()
            .map_err(|part| locate_error(format!("this save is damaged: inconsistent {part}")))?;
        journal.truncate(point);
        let scenario_layer = scenario_config.as_ref().map(ScenarioConfig::to_layer);
        let config = scenario::merge_for_running_town(stack, scenario_layer.as_ref(), town.catalog())?;

        let mut simulation = Simulation::new(town);
        if let Some(seed) = seed {
            journal
                .apply_command(&mut simulation, Command::Reseed(seed))
                .expect("`Reseed` is never rejected");
        }
        journal.apply_config(&mut simulation, &config);
        let mut identity = header.identity.clone();
        identity.start_branch(header.branch_position());
        Ok(Self {
            game: Game { name: identity.name.clone(), simulation, config, scenario_config },
            identity,
            save_path: Some(path.to_owned()),
            journal: Some(journal),
            history_error,
            view_state: header.bookmark,
        })
    }
}

/// Opens a save or a scenario. `seed` overrides a scenario's seed, or reseeds a save.
///
/// # Errors
/// Returns the diagnostics of the file and the config.
pub fn open_game(
    file_or_name: &Path,
    stack: &LayerStack,
    seed: Option<u64>,
) -> Result<OpenedGame, Diagnostics> {
    if is_save(file_or_name) {
        return OpenedGame::from_save(file_or_name, stack, seed);
    }
    OpenedGame::from_scenario(
        &ScenarioSource::from_file(&ScenarioSource::locate_file(file_or_name, stack)?, stack)?,
        stack,
        seed,
    )
}

impl Journal {
    /// Applies and records a `Reconfigure` command if `config` differs from the town's. Returns whether it did.
    pub fn apply_config(&mut self, simulation: &mut Simulation, config: &Config) -> bool {
        let catalog = simulation.town().catalog();
        catalog.with_updates(&config.catalog) != **catalog
            && self.apply_command(simulation, Command::Reconfigure(config.catalog.clone())).is_ok()
    }
}
