//! Lists the scenarios that the player can start.

use super::open::ScenarioSource;
use crate::content::json::{self, LayeredObject};
use crate::content::{CampaignDef, ContentFile, LayerStack};

/// What the scenario menu shows about one scenario.
pub struct ScenarioSummary {
    /// The name that `ScenarioSource::locate_file` resolves.
    pub id: String,
    /// The display name, or `id` if the file has no valid `name`.
    pub name: String,
    /// The key in `Records::best_times`. `None` if the file can't be read.
    pub record_key: Option<String>,
    /// `None` if the scenario has no valid `campaign`.
    pub campaign: Option<CampaignDef>,
}

/// Returns the scenarios of all layers: campaigns by their `order`, and then the others. An invalid scenario
/// is included, and reports its errors when it is opened.
pub fn list_scenario_summaries(stack: &LayerStack) -> Vec<ScenarioSummary> {
    let mut summaries: Vec<_> =
        stack.list_scenarios().into_iter().map(|(id, file)| read_summary(id, file, stack)).collect();
    summaries
        .sort_by_key(|summary| summary.campaign.as_ref().map_or(i64::MAX, |campaign| campaign.order.get()));
    summaries
}

fn read_summary(id: &str, file: &ContentFile, stack: &LayerStack) -> ScenarioSummary {
    let source = ScenarioSource::from_file(file, stack);
    let record_key = source.as_ref().ok().map(|source| source.get_record_key(stack));
    let root = source.and_then(|source| json::decode(id, &source.bytes)).and_then(json::parse);
    let fields = root.and_then(LayeredObject::from_file_root).ok();
    let get_field = |key| fields.as_ref()?.get(key);
    ScenarioSummary {
        id: id.to_owned(),
        name: get_field("name").and_then(|field| field.deserialize().ok()).unwrap_or_else(|| id.to_owned()),
        record_key,
        campaign: get_field("campaign").and_then(|field| field.deserialize().ok()),
    }
}
