//! `maeul check`: validates the config and scenarios, and prints merged values or their origins.

use std::path::PathBuf;

use maeul::content::json::escape_control_chars;
use maeul::content::{Config, Diagnostics, LayerStack};
use maeul::mods::ModSelection;
use maeul::save;
use maeul::scenario::{self, ScenarioSource};

use super::output;

#[derive(clap::Args)]
pub struct CheckArgs {
    /// A scenario file, a built-in scenario's name, or a save
    file: Option<PathBuf>,
    /// Print the merged config
    #[arg(long)]
    json: bool,
    /// Print the file and line that set each value, or only the values whose path contains TEXT
    #[arg(long, value_name = "TEXT", num_args = 0..=1, default_missing_value = "", conflicts_with = "json")]
    origins: Option<String>,
}

impl CheckArgs {
    /// Runs the subcommand.
    ///
    /// # Errors
    /// Returns the diagnostics of the config and the scenarios, or the error from writing the output.
    pub fn run(self, mod_selection: &ModSelection) -> Result<(), Diagnostics> {
        let stack = mod_selection.resolve_directories()?.load();
        let config = match &self.file {
            Some(file) => save::open_game(file, &stack, None)?.game.config,
            None => check_config_and_scenarios(&stack)?,
        };
        if self.json {
            return output::print_json(&config.catalog.to_config_json());
        }
        if let Some(path_filter) = self.origins {
            return output::print_text(format_origins(&config, &path_filter));
        }
        let facility_count = config.catalog.facilities.iter().count();
        let class_count = config.catalog.classes.iter().count();
        output::print_text(format!("No errors: {facility_count} facilities, {class_count} classes.\n"))
    }
}

/// Merges the config, and checks that every scenario in `stack` starts.
fn check_config_and_scenarios(stack: &LayerStack) -> Result<Config, Diagnostics> {
    let config = stack.merge(None)?;
    let mut diagnostics = Diagnostics::default();
    for file in stack.list_scenarios().values() {
        if let Some(source) = diagnostics.record_errors(ScenarioSource::from_file(file, stack)) {
            diagnostics.record_errors(scenario::start_game(&source, stack, None));
        }
    }
    diagnostics.into_result(config)
}

/// Lists each value whose path contains `path_filter` with its location, followed by the values it overrides.
fn format_origins(config: &Config, path_filter: &str) -> String {
    let mut text = String::new();
    for provenance in
        config.list_provenance().iter().filter(|provenance| provenance.path.contains(path_filter))
    {
        for (index, node) in provenance.assignments.iter().rev().enumerate() {
            let prefix =
                if index == 0 { format!("{} =", provenance.path) } else { "    in place of".to_owned() };
            text += &escape_control_chars(&format!("{prefix} {}  {}", node.to_preview(), node.location()));
            text.push('\n');
        }
    }
    if text.is_empty() {
        format!("No layer sets a value whose path contains `{}`.\n", escape_control_chars(path_filter))
    } else {
        text
    }
}
