//! `maeul replay`: replays a save's journal, and verifies its checkpoints.

use std::path::PathBuf;

use maeul::content::{Diagnostic, Diagnostics, Ticks};
use maeul::lab::Report;
use maeul::save::{self, Divergence, Journal, Replayer, Save};
use maeul::sim::Simulation;

use super::output::{self, GameTimeProgressBar};

#[derive(clap::Args)]
pub struct ReplayArgs {
    /// A save from the game, or a file from `simulate --replay`
    file: PathBuf,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl ReplayArgs {
    /// Runs the subcommand. It loads no config, because the journal contains every config that was used.
    ///
    /// # Errors
    /// Fails if the file is not a valid save, its history is damaged, or the replay diverges.
    pub fn run(self) -> Result<(), Diagnostics> {
        let create_error = |cause: String| Diagnostic::for_file(self.file.display(), cause);
        if self.file.exists() && !save::is_save(&self.file) {
            return Err(create_error("is not a save".into())
                .with_help("`maeul simulate --replay FILE` makes one")
                .into());
        }
        let Save { mut journal, history_error, .. } =
            Save::read(&self.file).map_err(|error| create_error(error.to_string()))?;
        if let Some(message) = history_error {
            return Err(create_error(message).with_help("it still opens as a save").into());
        }
        let simulation = replay_journal(&mut journal).map_err(|divergence| {
            create_error(divergence.to_string()).with_help(
                "it was made by a version with other rules, or has been edited; it still opens as a save",
            )
        })?;
        let report = Report::from_town(simulation.town(), Vec::new(), false);
        if self.json {
            return output::print_json(&report);
        }
        let command_count = journal.entries().len();
        let checkpoint_count = journal.count_verifiable_checkpoints();
        output::print_text(format!(
            "{report}Replayed    {command_count} commands; {checkpoint_count} of {checkpoint_count} checkpoints match\n"
        ))
    }
}

fn replay_journal(journal: &mut Journal) -> Result<Simulation, Divergence> {
    let mut replayer = Replayer::from_start(journal)?;
    let (_, total_ticks) = replayer.progress_ticks();
    let progress_bar = GameTimeProgressBar::new(Ticks(total_ticks));
    while !replayer.advance(journal)? {
        let (replayed_ticks, _) = replayer.progress_ticks();
        progress_bar.set_position(Ticks(replayed_ticks));
    }
    replayer.into_simulation()
}
