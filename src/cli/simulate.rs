//! `maeul simulate`: runs a town headless, and writes its report, events and saves.

use std::fs::File;
use std::path::{Path, PathBuf};

use maeul::content::{Diagnostic, Diagnostics, ScenarioTime, Ticks};
use maeul::lab::{self, EventLog, Mayor, MayorStrategy, Report};
use maeul::mods::ModSelection;
use maeul::save::{self, Journal, OpenedGame, Save};
use same_file::is_same_file;
use serde::Deserialize;
use serde::de::value::{Error, F64Deserializer};

use super::output::{self, GameTimeProgressBar};
use super::output_file::{OutputType, check_outputs};

#[derive(clap::Args)]
pub struct SimulateArgs {
    /// A scenario file, a built-in scenario's name, or a save
    file: PathBuf,
    /// Seconds of game time to run for, rounded to a tick
    #[arg(long = "seconds", value_name = "S", value_parser = parse_seconds)]
    duration: Ticks,
    /// Use this seed instead of the file's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Let an automatic mayor play
    #[arg(long, value_enum, default_value_t = MayorStrategy::Idle)]
    mayor: MayorStrategy,
    /// Save the town to FILE at the end
    #[arg(long = "save", value_name = "FILE")]
    save_path: Option<PathBuf>,
    /// Like --save, but include the whole run, for `maeul replay`
    #[arg(long = "replay", value_name = "FILE")]
    replay_path: Option<PathBuf>,
    /// Write every event to FILE, as JSON Lines
    #[arg(long = "events", value_name = "FILE")]
    events_path: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    /// Add every facility, character and buffed tile to the report
    #[arg(long)]
    full: bool,
}

/// Parses a number of seconds, and rounds it to ticks.
///
/// # Errors
/// Fails if `text` is not a number, or is outside the range of `ScenarioTime`.
pub fn parse_seconds(text: &str) -> Result<Ticks, String> {
    let seconds = text.parse().map_err(|_| "expected a number of seconds, such as 90 or 2.5")?;
    ScenarioTime::deserialize(F64Deserializer::<Error>::new(seconds))
        .map(|time| time.0)
        .map_err(|error| error.to_string())
}

impl SimulateArgs {
    /// Runs the subcommand.
    ///
    /// # Errors
    /// Returns the diagnostics of the config and the input file, or the error from writing an output.
    pub fn run(self, mod_selection: &ModSelection) -> Result<(), Diagnostics> {
        let stack = mod_selection.resolve_directories()?.load();
        let OpenedGame { mut game, identity, save_path: input_path, journal: input_journal, .. } =
            save::open_game(&self.file, &stack, self.seed)?;
        check_outputs(&[
            (self.events_path.as_deref(), OutputType::EventLog),
            (self.save_path.as_deref(), OutputType::Save),
            (self.replay_path.as_deref(), OutputType::Save),
        ])?;
        let events_path = self.events_path.as_deref();
        let events_file = events_path
            .map(|path| File::create(path).map_err(|error| Diagnostic::for_write_failure(path, error)))
            .transpose()?;
        let is_input =
            |path: &Path| input_path.as_ref().is_some_and(|input| is_same_file(input, path).unwrap_or(false));
        // An output that replaces the save being run extends its history, which would otherwise be lost.
        let save_extends_history = self.save_path.as_deref().is_some_and(is_input)
            && input_journal.as_ref().is_some_and(|journal| journal.start_point() != journal.end_point());
        let mut journal = if save_extends_history || self.replay_path.as_deref().is_some_and(is_input) {
            input_journal
        } else {
            drop(input_journal);
            self.replay_path.as_ref().map(|_| Journal::new(game.simulation.town()))
        };

        let progress_bar = GameTimeProgressBar::new(self.duration);
        let mayor = Mayor::new(self.mayor);
        let report_progress = move |simulated| progress_bar.set_position(simulated);
        let rejected_steps = lab::run_headless(
            &mut game.simulation,
            self.duration,
            mayor,
            events_file.map(EventLog::new),
            journal.as_mut(),
            report_progress,
        )
        .map_err(|error| Diagnostic::for_write_failure(events_path.unwrap_or(&self.file), error))?;

        let town = game.simulation.town();
        if let Some(journal) = &mut journal {
            journal.add_checkpoint(town);
        }
        for (path, includes_history) in [(&self.save_path, save_extends_history), (&self.replay_path, true)] {
            let Some(path) = path else { continue };
            let journal = journal.clone().filter(|_| includes_history).unwrap_or_else(|| Journal::new(town));
            let mut save = Save::new(identity.clone(), game.scenario_config.clone(), journal);
            if is_input(path)
                && let Ok(header) = save::read_header(path)
            {
                save.header.inherit_presentation(header);
            }
            save.write(path).map_err(|error| Diagnostic::for_write_failure(path, error))?;
        }
        let report = Report::from_town(town, rejected_steps, self.full);
        if self.json { output::print_json(&report) } else { output::print_text(report) }
    }
}
