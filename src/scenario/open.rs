//! Locates a scenario, merges its config over the other layers, and starts its game.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use same_file::is_same_file;
use xxhash_rust::xxh3::xxh3_64;

use super::config_layer::ScenarioConfig;
use super::progress::ProgressTracker;
use super::town;
use crate::content::json::{self, LayeredObject};
use crate::content::{Config, ConfigLayer, ContentFile, Diagnostic, Diagnostics, Keyword, LayerStack};
use crate::sim::Simulation;

/// The built-in scenario that runs behind the title screen.
pub const STARTER_SCENARIO_ID: &str = "starter";

/// A simulation, and the config that it runs with.
pub struct Game {
    /// The town's display name.
    pub name: String,
    /// The running town.
    pub simulation: Simulation,
    /// The merge of all layers, including `scenario_config`.
    pub config: Config,
    /// The scenario's `config` field, if it has one.
    pub scenario_config: Option<ScenarioConfig>,
}

/// An unparsed scenario.
pub struct ScenarioSource {
    /// The file name that diagnostics show.
    pub name: String,
    /// The contents of the file.
    pub bytes: Cow<'static, [u8]>,
    /// Whether the scenario belongs to the built-in layer.
    pub is_built_in: bool,
    /// The fraction of `bytes` that `start_game` has processed.
    pub progress: ProgressTracker,
}

impl ScenarioSource {
    /// Resolves `file_or_name` as a path or, if that is no file, as the name of a scenario in `stack`.
    ///
    /// # Errors
    /// Fails if it names no scenario, and is a directory or an inaccessible path.
    pub fn locate_file(file_or_name: &Path, stack: &LayerStack) -> Result<ContentFile, Diagnostic> {
        let name = Keyword::from(file_or_name.to_string_lossy().into_owned());
        let scenarios = stack.list_scenarios();
        match (scenarios.get(&*name), file_or_name.metadata()) {
            (Some(&file), _) if !file_or_name.is_file() => Ok(file.clone()),
            (_, Ok(metadata)) if metadata.is_dir() => Err(Diagnostic::for_file(
                file_or_name.display(),
                "can't be read: it is a directory, not a scenario or a save",
            )
            .with_help("pass a mod's directory with `--config`")),
            (_, Ok(_)) => Ok(ContentFile::from_path(file_or_name)),
            (_, Err(error)) => {
                Err(Diagnostic::for_file(file_or_name.display(), format!("can't be read: {error}"))
                    .with_suggestion(name.trim_suffix(".json"), scenarios.keys().copied()))
            }
        }
    }

    /// Reads `file`. `stack` determines whether it is built in.
    ///
    /// # Errors
    /// Fails if the file is unreadable or exceeds the size limit.
    pub fn from_file(file: &ContentFile, stack: &LayerStack) -> Result<Self, Diagnostic> {
        let is_built_in = stack.built_in.scenarios.values().any(|built_in| built_in.path == file.path);
        Ok(Self {
            name: file.path.display().to_string(),
            bytes: file.read_bytes()?,
            is_built_in,
            progress: ProgressTracker::default(),
        })
    }

    /// Returns the key under which a win of this scenario is recorded.
    ///
    /// A scenario's name is the key only for the lowest layer that provides it. Any other file of that name, such
    /// as a standalone file or a mod's replacement, is a different scenario, and is keyed by its contents too.
    pub fn get_record_key(&self, stack: &LayerStack) -> String {
        let path = Path::new(&self.name);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = Keyword::from(stem.into_owned());
        let original =
            [&stack.built_in].into_iter().chain(&stack.mods).find_map(|layer| layer.scenarios.get(&*name));
        if original.is_some_and(|file| file.path == path || is_same_file(&file.path, path).unwrap_or(false)) {
            name.to_string()
        } else {
            format!("{}@{:016x}", &*name, xxh3_64(&self.bytes))
        }
    }
}

/// Parses `source` and builds its town. `seed` overrides the scenario's seed.
///
/// # Errors
/// Returns the diagnostics of the config and the scenario.
pub fn start_game(
    source: &ScenarioSource,
    stack: &LayerStack,
    seed: Option<u64>,
) -> Result<Game, Diagnostics> {
    let root = json::decode(&source.name, &source.bytes).and_then(json::parse);
    let mut fields = root.and_then(LayeredObject::from_file_root).map_err(|diagnostic| {
        let mut diagnostics = stack.merge(None).err().unwrap_or_default();
        diagnostics.push(diagnostic);
        diagnostics
    })?;
    let config_node = fields.take_field("config").map(|field| field.value.top_node().clone());
    let scenario_layer = config_node.as_ref().map(ConfigLayer::from_object);
    let scenario_config = config_node.as_ref().map(ScenarioConfig::from_node);
    let config = stack.merge(scenario_layer.as_ref())?;

    // A built-in scenario assumes the built-in footprints. Its town is built with the unmodded facilities and
    // dens and then reconfigured like a running town, so that no mod can make its layout invalid.
    let mut initial_catalog = config.catalog.clone();
    if source.is_built_in && !stack.mods.is_empty() {
        let unmodded_layers: Vec<_> = [&stack.built_in].into_iter().chain(&scenario_layer).collect();
        let unmodded_config = Config::merge(&unmodded_layers)?;
        let catalog = Arc::make_mut(&mut initial_catalog);
        catalog.facilities = unmodded_config.catalog.facilities.clone();
        catalog.dens = unmodded_config.catalog.dens.clone();
    }
    let report_progress = |byte_offset: usize| source.progress.set(byte_offset, source.bytes.len());
    let file_stem = Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let (town, name) = town::build_town(fields, &initial_catalog, seed, &file_stem, &report_progress)?;
    let mut simulation = Simulation::new(town);
    simulation.apply_config(&config.catalog);
    Ok(Game { name: name.unwrap_or(file_stem), simulation, config, scenario_config })
}
