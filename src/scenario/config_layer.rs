//! A scenario's config layer, which stays on top of the stack for the town's lifetime.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::json::JsonNode;
use crate::content::{Catalog, Config, ConfigLayer, Diagnostics, LayerStack};

/// Bounds the padding that a corrupt `line` in a save can allocate.
const MAX_LINE: u32 = 1 << 24;

/// The text and the origin of a scenario's `config` object. Its JSON is part of the save format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ScenarioConfig {
    file: String,
    /// The 1-based line of `file` on which `json` starts.
    line: u32,
    json: String,
}

impl ScenarioConfig {
    pub(super) fn from_node(node: &JsonNode) -> Self {
        let location = node.location();
        Self {
            file: location.source.name.clone(),
            line: location.line() as u32,
            json: node.as_json().to_owned(),
        }
    }

    /// Parses the text as a config layer.
    pub fn to_layer(&self) -> ConfigLayer {
        // Leading blank lines give each value the line number that it has in the scenario file.
        let padding = "\n".repeat(self.line.clamp(1, MAX_LINE) as usize - 1);
        ConfigLayer::from_text(&self.file, &(padding + &self.json))
    }
}

/// Merges `stack` and `scenario_layer` for a town that is already running with `current_catalog`.
///
/// `scenario_layer` may depend on a mod that has been removed, and the player can't edit a layer in a save.
/// If it fails to merge, the entries and rules that it sets keep their values from `current_catalog`.
///
/// # Errors
/// If `stack` is invalid by itself.
pub fn merge_for_running_town(
    stack: &LayerStack,
    scenario_layer: Option<&ConfigLayer>,
    current_catalog: &Catalog,
) -> Result<Config, Diagnostics> {
    let Some(scenario_layer) = scenario_layer else { return stack.merge(None) };
    if let Ok(config) = stack.merge(Some(scenario_layer)) {
        return Ok(config);
    }
    let mut config = stack.merge(None)?;
    let mut catalog = current_catalog
        .with_updates_except(&config.catalog, |section, id| scenario_layer.entries[section].contains_key(id));
    if scenario_layer.rules.is_some() {
        catalog.rules = current_catalog.rules.clone();
    }
    config.catalog = Arc::new(catalog);
    Ok(config)
}
