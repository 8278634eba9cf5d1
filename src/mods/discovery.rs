//! Finds the installed mods, and resolves the config directories to load.

use std::io;
use std::path::{Path, PathBuf};

use crate::content::directory::{self, FileRole};
use crate::content::{ConfigDirectories, Diagnostic, Diagnostics};
use crate::profile::UserPaths;

/// A config directory that is layered over the built-in config.
#[derive(Clone, Debug, PartialEq)]
pub struct Mod {
    /// The directory's name, which identifies the mod in `Settings::mods_off`.
    pub name: String,
    /// The directory.
    pub path: PathBuf,
    /// Whether the mod is loaded.
    pub is_enabled: bool,
}

impl Mod {
    /// Enables or disables the mod, and stores that in the settings.
    ///
    /// # Errors
    /// Fails if the settings can't be written. `is_enabled` is then unchanged.
    pub fn toggle_enabled(&mut self, user_paths: &UserPaths) -> io::Result<()> {
        user_paths.settings.update(|settings| {
            if self.is_enabled {
                settings.mods_off.insert(self.name.clone());
            } else {
                settings.mods_off.remove(&self.name);
            }
        })?;
        self.is_enabled = !self.is_enabled;
        Ok(())
    }

    /// Returns the paths of the mod's scenario files, ignoring any errors in its directory.
    pub fn list_scenario_paths(&self) -> Vec<PathBuf> {
        let files = directory::list_files(&self.path, &mut Diagnostics::default()).into_iter();
        files.filter(|file| file.role == FileRole::Scenario).map(|file| file.path).collect()
    }
}

/// Which mods the command line selects. It is resolved on each use, because mods can be added, removed and
/// toggled while the game runs.
#[derive(Clone, Debug)]
pub enum ModSelection {
    /// The `--config` directories, in the order given.
    Explicit(Vec<PathBuf>),
    /// The mods in the user's mods directory.
    Installed(UserPaths),
}

impl ModSelection {
    /// Selects `explicit_directories`, or the installed mods if that is empty and the user has a home directory.
    pub fn new(explicit_directories: Vec<PathBuf>) -> Self {
        match UserPaths::for_current_user() {
            Ok(user_paths) if explicit_directories.is_empty() => Self::Installed(user_paths),
            _ => Self::Explicit(explicit_directories),
        }
    }

    /// Returns the mods in load order, including the disabled ones.
    ///
    /// # Errors
    /// Fails if the mods directory is unreadable, or has a JSON file directly in it.
    pub fn list_mods(&self) -> Result<Vec<Mod>, Diagnostic> {
        match self {
            Self::Explicit(paths) => Ok(paths
                .iter()
                .map(|path| Mod { name: get_mod_name(path), path: path.clone(), is_enabled: true })
                .collect()),
            Self::Installed(user_paths) => {
                // Damaged settings must not prevent startup. The window reports them.
                let disabled_names =
                    user_paths.settings.load().unwrap_or_else(|error| error.recovered).mods_off;
                let to_mod = |path: PathBuf| {
                    let name = get_mod_name(&path);
                    Mod { is_enabled: !disabled_names.contains(&name), name, path }
                };
                Ok(list_mod_directories(&user_paths.mods_directory)?.into_iter().map(to_mod).collect())
            }
        }
    }

    /// Returns the config directories to load: the enabled mods and, in a source checkout, the built-in config.
    ///
    /// # Errors
    /// As for `list_mods`.
    pub fn resolve_directories(&self) -> Result<ConfigDirectories, Diagnostic> {
        let mods =
            self.list_mods()?.into_iter().filter(|entry| entry.is_enabled).map(|entry| entry.path).collect();
        Ok(ConfigDirectories { built_in: find_checkout_config(), mods })
    }
}

fn get_mod_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Returns the subdirectories of `mods_directory`, sorted case-insensitively.
fn list_mod_directories(mods_directory: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    if !mods_directory.exists() {
        return Ok(Vec::new());
    }
    let mut paths: Vec<PathBuf> = mods_directory
        .read_dir()
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .map_err(|error| Diagnostic::for_file(mods_directory.display(), error))?;
    paths.retain(|path| !directory::is_ignored_path(path));
    paths.sort_by_cached_key(|path| (path.to_string_lossy().to_lowercase(), path.clone()));
    let is_json =
        |path: &Path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    if let Some(json_path) = paths.iter().find(|path| is_json(path)) {
        let diagnostic = Diagnostic::for_file(json_path.display(), "nothing would read this file");
        return Err(diagnostic.with_help("a mod is a directory; `maeul init` makes one"));
    }
    paths.retain(|path| path.is_dir());
    Ok(paths)
}

/// Returns the source checkout's `config` directory, if Cargo runs the binary or it is still in `target`.
/// The working directory is ignored, so an installed binary never loads an unrelated `config` directory.
fn find_checkout_config() -> Option<PathBuf> {
    let checkout = Path::new(env!("CARGO_MANIFEST_DIR"));
    let is_run_by_cargo =
        std::env::var_os("CARGO_MANIFEST_DIR").is_some_and(|directory| directory == checkout);
    let is_in_target =
        std::env::current_exe().is_ok_and(|binary| binary.starts_with(checkout.join("target")));
    Some(checkout.join("config")).filter(|config| (is_run_by_cargo || is_in_target) && config.is_dir())
}
