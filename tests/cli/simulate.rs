//! `maeul simulate`: its report, its event log and its exit code.

use serde_json::{Value, json};

use crate::cli_harness::{CliHarness, create_test_scenario};

fn create_harness() -> CliHarness {
    CliHarness::with_scenario(json!({}))
}

#[test]
fn the_full_report_lists_the_facilities_the_characters_and_the_buffed_tiles() {
    let build = json!({ "time": 0, "build": { "id": "test_statue", "at": [4, 0] } });
    let report = CliHarness::with_scenario(json!({ "script": [build] })).simulate_scenario(1.5);
    for (pointer, expected) in [
        ("", json!({ "tick": 30, "gold": 1000 - 50 + 120, "refused": [] })),
        ("/totals", json!({ "characters": 1, "trips": 1, "route_tiles": 2, "visits": 1 })),
        ("/facilities/1", json!({ "id": "test_stall", "at": [3, 0], "price": 120, "fame": 10, "visits": 1 })),
        ("/characters/0", json!({ "name": "Ari", "home": [0, 0], "money": 30, "hp": 100 })),
        ("/characters/0", json!({ "str": 10, "spd": 10, "at": [3, 0], "inside": true })),
        ("/tiles/0", json!({ "at": [3, 0], "envir": 10, "price": 20 })),
    ] {
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(&report.pointer(pointer).unwrap()[field], value, "{pointer}/{field}");
        }
    }
    assert_eq!(report["tiles"].as_array().unwrap().len(), 3);
}

#[test]
fn full_enables_the_lists_and_json_replaces_the_summary() {
    assert_eq!(
        create_harness().run("simulate town.json --seconds 5 --json").expect_json().get("characters"),
        None
    );
    assert!(create_harness().run("simulate town.json --seconds 5").expect_success().contains("1,100"));
}

#[test]
fn seconds_are_rounded_to_a_tick() {
    assert_eq!(
        [0.0, 0.02, 0.03, 2.5].map(|seconds| create_harness().simulate_scenario(seconds)["tick"].take()),
        [0, 0, 1, 50]
    );
}

#[test]
fn the_same_seed_gives_the_same_report_whether_or_not_events_are_written() {
    let get_report = |options| {
        create_harness().run(&format!("simulate town.json --seconds 9 --json {options}")).expect_json()
    };
    assert_eq!(get_report("--seed 1"), get_report("--events log.jsonl"));
    assert_ne!(get_report("--seed 1")["hash"], get_report("--seed 2")["hash"]);
}

#[test]
fn events_are_written_in_order_as_json_lines() {
    let cli = create_harness();
    cli.run("simulate town.json --seconds 4 --events log.jsonl").expect_success();
    let events: Vec<Value> = cli.read_file("log.jsonl").lines().map(|line| line.parse().unwrap()).collect();
    let expected = [
        json!({ "tick": 0, "event": "visit_ended", "character": "Ari", "at": [0, 0] }),
        json!({ "tick": 0, "event": "trip_started", "character": "Ari", "to": [3, 0], "route": [[1, 0], [2, 0]] }),
        json!({ "tick": 20, "event": "visit_started", "character": "Ari", "at": [3, 0], "paid": 100 }),
        json!({ "tick": 40, "event": "visit_ended", "character": "Ari", "at": [3, 0] }),
        json!({ "tick": 40, "event": "trip_started", "character": "Ari", "to": [0, 0], "route": [[2, 0], [1, 0]] }),
        json!({ "tick": 60, "event": "visit_started", "character": "Ari", "at": [0, 0], "paid": 0 }),
    ];
    assert_eq!(events, expected);
}

#[test]
fn the_event_log_never_overwrites_the_input_file() {
    let file = "mod/scenarios/test_vale.json";
    let text = create_test_scenario().to_string();
    for input in [&format!("./{file}"), "test_vale"] {
        let cli = CliHarness::new().with_file(file, &text);
        let output = cli.run(&format!("simulate {input} --seconds 1 --config mod --events {file}"));
        assert!(cli.read_file(file) == text, "running `{input}` overwrote it");
        output.expect_failure(&["overwritten"]);
    }
}

#[test]
fn an_invalid_scenario_leaves_an_existing_event_log_unchanged() {
    let cli = CliHarness::with_scenario(json!({ "map": [] })).with_file("log.jsonl", "earlier");
    cli.run("simulate town.json --seconds 1 --events log.jsonl").expect_failure(&["town.json"]);
    assert_eq!(cli.read_file("log.jsonl"), "earlier");
}

#[test]
fn a_missing_file_or_directory_exits_with_code_1() {
    for options in ["gone.json", "town.json --config gone", "town.json --events gone/log.jsonl"] {
        create_harness().run(&format!("simulate --seconds 1 {options}")).expect_failure(&["gone"]);
    }
}

#[test]
fn invalid_arguments_exit_with_code_2() {
    for options in ["--json", "--seconds=-1", "--seconds NaN", "--seconds 1e99", "--seconds 1 --seed x"] {
        let output = create_harness().run(&format!("simulate town.json {options}"));
        assert_eq!((output.exit_code, &*output.stdout), (Some(2), ""), "{options}");
    }
}
