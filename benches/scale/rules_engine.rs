//! How the cost of modifiers and incidents grows with their number.

use std::path::Path;

use maeul::content::Ticks;
use serde_json::{Value, json};

use crate::{load_scenario, measure_ms};

/// Returns a town of 2,500 shops with `modifier_count` modifiers each, and `incident_count` incidents that every
/// upkeep bill triggers.
fn create_scenario(modifier_count: usize, incident_count: usize) -> Value {
    let modifier = json!({ "stat": "price", "add": 1, "per": { "terrain": "open", "range": 2 }, "when": [{ "time": "night" }] });
    let incident = json!({ "pools": ["all"], "trigger": "upkeep_paid", "chance": 1, "timeout": 1, "default": "ok",
        "choices": { "ok": { "effects": [{ "gold": 1 }] } } });
    let repeat =
        |entry: &Value, count| Value::from_iter((0..count).map(|index| (format!("e{index}"), entry.clone())));
    json!({
        "gold": 1_000_000,
        "map": vec![".".repeat(100); 100],
        "facilities": Vec::from_fn(2500, |index| json!({ "id": "b_shop", "at": [index % 50 * 2, index / 50 * 2] })),
        "incidents": ["pool:all"],
        "config": {
            "facilities": { "b_shop": { "kind": "sell", "upkeep": 1, "modifiers": repeat(&modifier, modifier_count) } },
            "incidents": repeat(&incident, incident_count),
        },
    })
}

/// Prints the time to simulate 10 days with each count, and with 10 times as many.
pub fn bench_rule_counts(temp_directory: &Path) {
    for (label, counts) in
        [("6 and 60 modifiers", [(6, 1), (60, 1)]), ("100 and 1,000 incidents", [(0, 100), (0, 1000)])]
    {
        let [small_ms, large_ms] = counts.map(|(modifier_count, incident_count)| {
            let (mut opened, _) =
                load_scenario(temp_directory, &create_scenario(modifier_count, incident_count).to_string());
            measure_ms(|| opened.game.simulation.run_ticks(Ticks::from_seconds(900.0))).1
        });
        println!("{label}: {small_ms:.0} ms and {large_ms:.0} ms, {:.1} times", large_ms / small_ms);
    }
}
