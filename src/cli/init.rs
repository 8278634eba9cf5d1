//! `maeul init`: creates a mod from the template.

use std::path::{Path, PathBuf};

use maeul::content::Diagnostics;
use maeul::content::json::escape_control_chars;
use maeul::mods;
use maeul::profile::UserPaths;

use super::output;

#[derive(clap::Args)]
pub struct InitArgs {
    /// The directory to create the mod in. By default, a new one in your mods directory
    #[arg(value_name = "DIR")]
    directory: Option<PathBuf>,
}

impl InitArgs {
    /// Runs the subcommand.
    ///
    /// # Errors
    /// Fails if a file can't be written, or if no directory is given and the user has no home directory.
    pub fn run(self) -> Result<(), Diagnostics> {
        let mod_directory = match &self.directory {
            Some(directory) => directory.clone(),
            None => mods::find_unused_mod_directory(&UserPaths::for_current_user()?.mods_directory),
        };
        let mut text = format!("Your mod is in {}\n\n", format_path(&mod_directory));
        for file in mods::create_mod(&mod_directory)? {
            let status = if file.was_created { "made" } else { "kept" };
            let relative_path = file.path.strip_prefix(&mod_directory).unwrap_or(&file.path);
            text += &format!("  {status}  {}\n", format_path(relative_path));
        }
        let config_option =
            self.directory.map_or_default(|directory| format!(" --config \"{}\"", format_path(&directory)));
        output::print_text(format!(
            "{text}\nStart `maeul{config_option}`, then edit facilities/example.json and save it.\n"
        ))
    }
}

fn format_path(path: &Path) -> String {
    escape_control_chars(&path.display().to_string())
}
