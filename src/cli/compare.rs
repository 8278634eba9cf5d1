//! `maeul compare`: runs a scenario with a baseline and a changed config, and reports the differences.

use std::path::PathBuf;

use indicatif::{ProgressBar, ProgressStyle};
use maeul::content::{ConfigDirectories, Diagnostic, Diagnostics, Ticks};
use maeul::lab::{self, Comparison, ComparisonPlan, MayorStrategy};
use maeul::mods::ModSelection;
use maeul::save;
use maeul::scenario::ScenarioSource;

use super::output;
use super::output_file::{OutputType, check_outputs};
use super::simulate::parse_seconds;

#[derive(clap::Args)]
pub struct CompareArgs {
    /// A scenario file, a built-in scenario's name, or a save
    file: PathBuf,
    /// A config directory with the change to test, loaded over the others for the second set of runs. May be repeated
    #[arg(long = "with", value_name = "DIR")]
    change_directories: Vec<PathBuf>,
    /// The number of runs with each config
    #[arg(long = "seeds", value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    seed_count: u32,
    /// The first seed
    #[arg(long = "seed", value_name = "N", default_value_t = 1)]
    first_seed: u32,
    /// Seconds of game time in each run
    #[arg(long = "seconds", value_name = "S", default_value = "1800", value_parser = parse_seconds)]
    duration: Ticks,
    /// The automatic mayor that plays
    #[arg(long, value_enum, default_value_t = MayorStrategy::Careful)]
    mayor: MayorStrategy,
    /// Write an HTML page with charts to FILE
    #[arg(long = "html", value_name = "FILE")]
    html_path: Option<PathBuf>,
    /// Print the comparison as JSON
    #[arg(long)]
    json: bool,
}

impl CompareArgs {
    /// Runs the subcommand.
    ///
    /// # Errors
    /// Returns the diagnostics of either config or the scenario, or the error from writing an output.
    pub fn run(self, mod_selection: &ModSelection) -> Result<(), Diagnostics> {
        let mut baseline_directories = mod_selection.resolve_directories()?;
        // A `--with` directory may be an installed mod, which would otherwise be in both configs.
        baseline_directories.mods.retain(|mod_directory| {
            self.change_directories.iter().all(|change_directory| {
                change_directory.canonicalize().ok() != mod_directory.canonicalize().ok()
                    || !mod_directory.exists()
            })
        });
        let changed_directories = ConfigDirectories {
            mods: [baseline_directories.mods.clone(), self.change_directories].concat(),
            ..baseline_directories.clone()
        };
        let layer_stacks = [baseline_directories.load(), changed_directories.load()];
        check_outputs(&[(self.html_path.as_deref(), OutputType::Html)])?;

        if let (Err(diagnostic), Ok(_)) = (
            ScenarioSource::locate_file(&self.file, &layer_stacks[0]),
            ScenarioSource::locate_file(&self.file, &layer_stacks[1]),
        ) {
            let help = "only the `--with` side has this scenario; pass its mod with `--config` alone, \
                and put the change in a separate directory";
            return Err(diagnostic.with_help(help).into());
        }

        let first_seed = u64::from(self.first_seed);
        let seed_count = u64::from(self.seed_count);
        let plan = ComparisonPlan {
            seeds: first_seed..first_seed + seed_count,
            duration: self.duration,
            strategy: self.mayor,
        };
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} runs, {eta} left");
        let progress_bar = ProgressBar::new(2 * seed_count).with_style(style.expect("the template is valid"));
        let open_game = |stack_index: usize, seed| {
            Ok(save::open_game(&self.file, &layer_stacks[stack_index], Some(seed))?.game)
        };
        let comparison = Comparison::run(&plan, open_game, || progress_bar.inc(1));
        progress_bar.finish_and_clear();
        let comparison = comparison?;

        if self.json {
            output::print_json(&comparison)?;
        } else {
            output::print_text(&comparison)?;
        }
        if let Some(path) = self.html_path {
            save::write_atomically(&path, lab::render_html_page(&comparison).as_bytes())
                .map_err(|error| Diagnostic::for_write_failure(&path, error))?;
        }
        Ok(())
    }
}
