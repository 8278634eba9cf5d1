//! The town that a scenario file creates, and the scenarios that are rejected.

use serde_json::{Value, json};

use crate::cli_harness::{CliHarness, create_test_scenario};

fn list_anchors(report: &Value) -> Value {
    report["facilities"].as_array().unwrap().iter().map(|facility| facility["at"].clone()).collect()
}

#[test]
fn a_scenario_requires_only_a_map_and_starts_empty() {
    let report = CliHarness::new().with_file("town.json", r#"{ "map": ["."] }"#).simulate_scenario(120.0);
    assert_eq!(json!([report["gold"], report["characters"], report["facilities"]]), json!([0, [], []]));
}

#[test]
fn count_creates_identical_characters_with_distinct_names() {
    let report =
        CliHarness::with_scenario(json!({ "characters": [{ "home": [0, 0], "count": 2, "str": 7 }] }))
            .simulate_scenario(0.0);
    let [first, second] = [&report["characters"][0], &report["characters"][1]];
    assert_eq!([&first["str"], &second["str"], &second["spd"], &second["money"]], [7, 7, 10, 0]);
    assert_ne!(first["name"], second["name"]);
}

#[test]
fn script_steps_run_in_time_order_and_then_in_file_order() {
    let cli = CliHarness::with_scenario(json!({ "map": ["......"], "characters": [], "script": [
        { "time": 2, "move": { "from": [2, 0], "to": [5, 0] } },
        { "time": 1, "build": { "id": "test_statue", "at": [1, 0] } },
        { "time": 1, "move": { "from": [1, 0], "to": [2, 0] } },
        { "time": 3, "demolish": [3, 0] },
        { "time": 4, "undo": true },
    ] }));
    assert_eq!(
        list_anchors(&cli.simulate_scenario(1.0)),
        json!([[0, 0], [3, 0]]),
        "a step at the end time must not run"
    );
    assert_eq!(list_anchors(&cli.simulate_scenario(1.05)), json!([[0, 0], [2, 0], [3, 0]]));
    assert_eq!(
        cli.simulate_scenario(4.0)["gold"],
        1000 - 50 + 150,
        "an initial facility must be refunded as if it had been bought"
    );
    assert_eq!(list_anchors(&cli.simulate_scenario(5.0)), json!([[0, 0], [3, 0], [5, 0]]));
}

#[test]
fn a_rejected_step_is_reported_and_is_not_an_error_even_out_of_bounds() {
    let cli = CliHarness::with_scenario(json!({ "script": [
        { "time": 0.5, "build": { "id": "test_statue", "at": [65540, 0] } },
        { "time": 1, "demolish": [-1_000_000_000, 0] },
        { "time": 2, "undo": true },
    ] }));
    let report = cli.simulate_scenario(3.0);
    let times: Value =
        report["refused"].as_array().unwrap().iter().map(|step| step["time"].clone()).collect();
    assert_eq!(times, json!([0.5, 1.0, 2.0]));
    assert!(report["refused"][0]["reason"].as_str().unwrap().contains("off the map"));
}

#[test]
fn an_invalid_scenario_is_reported_with_its_location_and_cause() {
    let with_hut_at = |at: [i32; 2]| json!({ "facilities": [{ "id": "test_hut", "at": at }] });
    let with_character = |fields: Value| json!({ "characters": [fields] });
    for (overrides, phrase) in [
        (json!({ "map": [] }), "at least one tile"),
        (json!({ "map": [".....", "...."] }), "this row has 4 tiles"),
        (json!({ "map": ["..x.."] }), "unknown tile `x`"),
        (json!({ "glod": 1 }), "did you mean `gold`?"),
        (json!({ "config": { "facilites": {} } }), "did you mean `facilities`?"),
        (json!({ "facilities": [{ "id": "test_htu", "at": [0, 0] }] }), "did you mean `test_hut`?"),
        (with_hut_at([1, 0]), "`test_hut` doesn't fit"),
        (with_hut_at([65536, 0]), "off the map"),
        (with_character(json!({ "home": [4, 0] })), "no home at [4, 0]"),
        (with_character(json!({ "home": [3, 0] })), "`test_stall` at [3, 0] is not a home"),
        (with_character(json!({ "home": [0, 0], "count": 3 })), "overfull"),
        (with_character(json!({ "home": [0, 0], "count": 2, "name": "Ari" })), "not both"),
        (with_character(json!({ "home": [0, 0], "hp": 101 })), "more than `max_hp`"),
        (with_character(json!({ "name": "Ari" })), "`home` is missing"),
        (json!({ "gate": { "at": [0, 1], "visitors": [] } }), "road or grass"),
        (json!({ "gate": { "at": [1, 0], "visitors": ["test_flok"] } }), "did you mean `test_folk`?"),
        (json!({ "script": [{ "time": 1 }] }), "exactly one command"),
        (json!({ "script": [{ "time": 1, "undo": true, "demolish": [0, 0] }] }), "exactly one command"),
        (json!({ "script": [{ "time": -1, "undo": true }] }), "script.time"),
    ] {
        CliHarness::with_scenario(overrides).run("check town.json").expect_failure(&["town.json:", phrase]);
    }
}

#[test]
fn a_mods_scenarios_are_checked_with_it_and_run_by_name() {
    let cli = CliHarness::new().with_file("mod/scenarios/test_vale.json", create_test_scenario().to_string());
    assert_eq!(cli.run("simulate Test_Vale --seconds 0 --json --config mod").expect_json()["gold"], 1000);
    cli.run("simulate test_vael --seconds 0 --config mod").expect_failure(&["did you mean `test_vale`?"]);
    cli.with_file("mod/scenarios/torn.json", "{}")
        .check_mod()
        .expect_failure(&["torn.json:1:1", "`map` is missing"]);
}
