//! Input at a limit is accepted, and input beyond it is rejected with a clear error.

use serde_json::{Value, json};

use crate::cli_harness::{CliHarness, FACILITIES_FILE};

#[test]
fn facility_fields_are_accepted_at_their_limits_and_rejected_beyond() {
    const BILLION: i64 = 1_000_000_000;
    let limits = [
        ("deco", "range", json!([1, 16]), json!([0, 17])),
        ("sell", "size", json!([[1, 1], [4, 4]]), json!([[0, 1], [4, 5], [1], [1, 1, 1]])),
        ("sell", "price", json!([0, BILLION]), json!([-1, BILLION + 1, u64::MAX, 1e300])),
        ("sell", "use_time", json!([0.05, 3600]), json!([0, 0.04, 3600.5])),
        ("sell", "capacity", json!([1, BILLION]), json!([0, BILLION + 1])),
        ("etc", "recovery", json!([1]), json!([0])),
        ("deco", "buffs", json!([{ "price": -BILLION }]), json!([{ "price": -BILLION - 1 }])),
    ];
    for (kind, field, valid_values, invalid_values) in limits {
        let check_values = |values: &Value| {
            let to_entry = |(index, value)| (format!("x{index}"), json!({ "kind": kind, field: value }));
            let entries: Value = values.as_array().unwrap().iter().enumerate().map(to_entry).collect();
            CliHarness::with_facilities(format!("{entries:#}")).check_mod()
        };
        check_values(&valid_values).expect_json();
        let stderr = check_values(&invalid_values).expect_failure(&[]);
        for index in 0..invalid_values.as_array().unwrap().len() {
            assert!(
                stderr.contains(&format!("x{index}.{field}")),
                "{} was accepted as {field}",
                invalid_values[index]
            );
        }
    }
}

#[test]
fn max_trip_is_at_most_ten_million() {
    let check_max_trip = |max_trip| {
        CliHarness::new().with_file("mod/rules.json", json!({ "max_trip": max_trip }).to_string()).check_mod()
    };
    check_max_trip(10_000_000).expect_json();
    check_max_trip(10_000_001).expect_failure(&["max_trip", "10000000"]);
}

#[test]
fn a_map_is_at_most_1024_by_1024_tiles() {
    let check_map_size = |width, height| {
        let map = json!({ "map": vec![".".repeat(width); height] });
        CliHarness::new().with_file("town.json", map.to_string()).run("check town.json")
    };
    check_map_size(1024, 1024).expect_success();
    check_map_size(1025, 1).expect_failure(&["1024 by 1024"]);
    check_map_size(1, 1025).expect_failure(&["1024 by 1024"]);
}

#[test]
fn a_town_holds_at_most_two_million_characters() {
    for counts in [[0, 2_000_001], [1, 2_000_000]] {
        let characters = counts.map(|count| json!({ "home": [0, 0], "count": count }));
        let cli = CliHarness::with_scenario(json!({ "characters": characters }));
        cli.run("check town.json").expect_failure(&["count", "2000000"]);
    }
}

#[test]
fn a_file_over_128_mb_is_rejected_without_being_read() {
    let cli = CliHarness::with_facilities("");
    std::fs::File::create(cli.get_path(FACILITIES_FILE)).unwrap().set_len((128 << 20) + 1).unwrap();
    cli.check_mod().expect_failure(&["mine.json", "128 MB"]);
    cli.run(&format!("check {FACILITIES_FILE}")).expect_failure(&["mine.json", "128 MB"]);
}

#[test]
fn deep_nesting_is_rejected_with_a_short_message_and_no_stack_overflow() {
    for opening_token in ["[", r#"{"a":"#] {
        let stderr = CliHarness::with_facilities(opening_token.repeat(200_000))
            .check_mod()
            .expect_failure(&["nested"]);
        assert!(stderr.len() < 1000);
    }
}

#[test]
fn reporting_stops_after_1000_errors() {
    let entries: Value = (0..1500).map(|index| (format!("x{index}"), 1)).collect();
    CliHarness::with_facilities(format!("{entries:#}"))
        .check_mod()
        .expect_failure(&["Stopped after 1000 errors"]);
}
