//! The player's achievements across all towns.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::sim::{Outcome, Tick, Town};

/// The contents of `records.json`. The field names are its keys.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Records {
    /// The tick of the earliest win in each scenario, by record key.
    pub best_times: BTreeMap<String, Tick>,
    /// The config ids of the discovered combos.
    pub combos: BTreeSet<String>,
    /// Fields from a newer version, which are written back unchanged.
    #[serde(flatten)]
    unknown_fields: serde_json::Map<String, serde_json::Value>,
}

impl Records {
    /// Adds the combos that `town` has discovered. If it has won, also updates the best time of `record_key`.
    pub fn update_from_town(&mut self, town: &Town, record_key: Option<&str>) {
        let combo_ids = town.statistics().discovered_combos.iter();
        self.combos.extend(combo_ids.map(|&combo_id| town.catalog().combos[combo_id].key.clone()));
        if let Some(record_key) = record_key
            && let Some((Outcome::Won, win_tick)) = town.campaign().and_then(|campaign| campaign.outcome)
        {
            let best_tick = self.best_times.entry(record_key.into()).or_insert(win_tick);
            *best_tick = win_tick.min(*best_tick);
        }
    }
}
