//! The stack of config layers that a game uses, and the directories that it is loaded from.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::art_library::ArtLibrary;
use super::diagnostic::Diagnostics;
use super::directory::{self, ListedFile};
use super::layer::{ConfigLayer, ContentFile};
use crate::content::Config;

/// The directories that config layers are loaded from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ConfigDirectories {
    /// Replaces the config that is embedded in the binary.
    pub built_in: Option<PathBuf>,
    /// Each overrides those before it.
    pub mods: Vec<PathBuf>,
}

impl ConfigDirectories {
    /// Loads every layer, validating against `art`. Errors are deferred to `LayerStack::merge`.
    pub fn load_with_art(&self, art: &'static dyn ArtLibrary) -> LayerStack {
        let built_in = match &self.built_in {
            Some(path) => ConfigLayer::from_directory(path, art),
            None => ConfigLayer::built_in_with_art(art),
        };
        let mods = self.mods.iter().map(|path| ConfigLayer::from_directory(path, art)).collect();
        LayerStack { built_in, mods, art }
    }

    /// Returns a value that changes whenever the result of loading the directories may have changed.
    pub fn compute_fingerprint(&self) -> ConfigFingerprint {
        let mut diagnostics = Diagnostics::default();
        let paths = self.built_in.iter().chain(&self.mods);
        let files = paths.flat_map(|path| directory::list_files(path, &mut diagnostics)).collect();
        ConfigFingerprint { directories: self.clone(), files, listing_errors: diagnostics.to_string() }
    }
}

/// The file metadata of a `ConfigDirectories` at one time, for change detection.
#[derive(Clone, Debug, PartialEq)]
pub struct ConfigFingerprint {
    directories: ConfigDirectories,
    files: Vec<ListedFile>,
    listing_errors: String,
}

/// Every config layer except a scenario's.
#[derive(Clone, Debug)]
pub struct LayerStack {
    /// The lowest layer: the embedded config, or the directory that replaces it.
    pub built_in: ConfigLayer,
    /// The layers above `built_in`. Each overrides those before it.
    pub mods: Vec<ConfigLayer>,
    art: &'static dyn ArtLibrary,
}

impl LayerStack {
    /// Merges the layers, with `scenario_layer` on top.
    ///
    /// # Errors
    /// Returns the diagnostics of every invalid file and entry.
    pub fn merge(&self, scenario_layer: Option<&ConfigLayer>) -> Result<Config, Diagnostics> {
        Config::merge_with_art(&self.layers().chain(scenario_layer).collect::<Vec<_>>(), self.art)
    }

    /// Returns the scenarios of all layers by name. One in a later layer shadows one with the same name.
    pub fn list_scenarios(&self) -> BTreeMap<&str, &ContentFile> {
        self.layers().flat_map(|layer| &layer.scenarios).map(|(name, file)| (name.as_str(), file)).collect()
    }

    fn layers(&self) -> impl Iterator<Item = &ConfigLayer> {
        [&self.built_in].into_iter().chain(&self.mods)
    }
}
