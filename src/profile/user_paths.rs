//! The platform's standard locations for the user's files.

use std::path::PathBuf;

use directories::ProjectDirs;

use super::json_store::JsonStore;
use super::records::Records;
use super::settings::Settings;
use crate::content::Diagnostic;

/// The locations of one user's files. None of them need exist yet.
#[derive(Clone, Debug)]
pub struct UserPaths {
    /// Contains one directory for each installed mod.
    pub mods_directory: PathBuf,
    /// The directory of the `SaveStore`.
    pub saves_directory: PathBuf,
    /// The directory that screenshots are written to.
    pub screenshots_directory: PathBuf,
    /// `settings.json`, in the config directory.
    pub settings: JsonStore<Settings>,
    /// `records.json`, in the data directory.
    pub records: JsonStore<Records>,
}

impl UserPaths {
    /// Returns the paths for the current user, without accessing them.
    ///
    /// # Errors
    /// Fails if the user has no home directory.
    pub fn for_current_user() -> Result<Self, Diagnostic> {
        let directories = ProjectDirs::from("", "", "maeul")
            .ok_or_else(|| Diagnostic::new("this user has no home directory"))?;
        Ok(Self {
            mods_directory: directories.data_dir().join("mods"),
            saves_directory: directories.data_dir().join("saves"),
            screenshots_directory: directories.data_dir().join("screenshots"),
            settings: JsonStore::new(directories.config_dir().join("settings.json")),
            records: JsonStore::new(directories.data_dir().join("records.json")),
        })
    }
}
