//! How config layers are ordered and merged.

use maeul::content::{ConfigDirectories, ConfigLayer};
use maeul::scenario::{self, ScenarioSource};
use serde_json::json;

use crate::cli_harness::{CliHarness, FACILITIES_FILE, create_test_scenario};

const STALL: &str = r#"{ "test_stall": { "kind": "sell", "price": 1, "fame": 1, "cost": 1 } }"#;

#[test]
fn the_built_in_config_and_its_scenarios_have_no_errors() {
    assert!(CliHarness::new().run("check").expect_success().starts_with("No errors"));
}

#[test]
fn only_kind_is_required_and_the_other_fields_have_defaults() {
    let cli = CliHarness::with_facilities(
        r#"{ "a": { "kind": "sell" }, "b": { "kind": "gym" }, "c": { "kind": "deco" }, "d": { "kind": "etc" } }"#,
    );
    let merged = cli.check_mod().expect_json();
    for (id, defaults) in [
        ("a", json!({ "name": "a", "cost": 0, "size": [1, 1], "use_time": 4.0, "capacity": 1 })),
        ("a", json!({ "price": 100, "fame": 0 })),
        ("b", json!({ "ability": "str", "gain": 20, "fee": 0 })),
        ("c", json!({ "range": 1, "buffs": {} })),
        ("d", json!({ "recovery": 10 })),
    ] {
        for (field, default) in defaults.as_object().unwrap() {
            assert_eq!(&merged["facilities"][id][field], default, "{id}.{field}");
        }
    }
}

#[test]
fn directories_apply_in_command_line_order_and_the_scenario_config_applies_last() {
    let cli = CliHarness::new()
        .with_file("z/facilities/a.json", STALL)
        .with_file("a/facilities/a.json", r#"{ "test_stall": { "price": 2, "fame": 2 } }"#)
        .with_file(
            "town.json",
            r#"{ "map": ["."], "config": { "facilities": { "test_stall": { "price": 3 } } } }"#,
        );
    let merged = cli.run("--config z check town.json --json --config a").expect_json();
    let stall = &merged["facilities"]["test_stall"];
    assert_eq!([&stall["cost"], &stall["fame"], &stall["price"]], [1, 2, 3]);
}

#[test]
fn an_override_changes_only_the_fields_it_sets_at_any_depth() {
    let cli =
        CliHarness::with_facilities(r#"{ "x": { "kind": "deco", "buffs": { "envir": 1, "price": 2 } } }"#)
            .with_file("top/facilities/a.json", r#"{ "x": { "buffs": { "price": -9 } } }"#)
            .with_file("top/rules.json", r#"{ "walking": { "max_speed": 777 } }"#);
    let mut rules = cli.check_mod().expect_json()["rules"].take();
    rules["walking"]["max_speed"] = 777.into();
    let merged = cli.run("check --json --config mod --config top").expect_json();
    assert_eq!(merged["facilities"]["x"]["buffs"], json!({ "envir": 1, "price": -9 }));
    assert_eq!(merged["rules"], rules);
}

#[test]
fn a_later_layer_can_change_the_kind_and_keeps_the_shared_fields() {
    let cli = CliHarness::with_facilities(STALL)
        .with_file("top/facilities/a.json", r#"{ "test_stall": { "kind": "gym" } }"#);
    let merged = cli.run("check --json --config mod --config top").expect_json();
    let gym = &merged["facilities"]["test_stall"];
    assert_eq!(json!([gym["kind"], gym["cost"], gym["fame"], gym["price"]]), json!(["gym", 1, 1, null]));
}

#[test]
fn a_later_layer_can_restore_a_removed_component() {
    let cli = CliHarness::new()
        .with_file("mod/classes/a.json", r#"{ "test_ghost": { "health": null } }"#)
        .with_file("top/classes/a.json", r#"{ "test_ghost": { "health": { "max_hp": 5 } } }"#);
    let merged = cli.run("check --json --config mod --config top").expect_json();
    assert_eq!(merged["classes"]["test_ghost"]["health"], json!({ "max_hp": 5 }));
}

#[test]
fn a_disabled_facility_still_operates_but_cannot_be_built() {
    let cli = CliHarness::with_scenario(
        json!({ "script": [{ "time": 0, "build": { "id": "test_stall", "at": [4, 0] } }] }),
    )
    .with_file(FACILITIES_FILE, r#"{ "test_stall": { "kind": "sell", "enabled": false } }"#);
    let report = cli.run("simulate town.json --seconds 5 --json --config mod").expect_json();
    assert_eq!((report["refused"].as_array().unwrap().len(), &report["totals"]["visits"]), (1, &json!(1)));
}

#[test]
fn the_output_of_check_json_round_trips_as_config() {
    let cli = CliHarness::with_facilities(STALL);
    let merged = cli.check_mod().expect_json();
    cli.write_file("town.json", json!({ "map": ["."], "config": merged }).to_string());
    assert_eq!(cli.run("check town.json --json").expect_json(), merged);
}

#[test]
fn origins_lists_the_location_of_a_value_and_of_the_values_it_overrides() {
    let cli = CliHarness::with_facilities(STALL)
        .with_file("top/facilities/a.json", "{\n\"test_stall\": {\"price\": 2} }");
    let origins = cli.run("check --config mod --config top --origins test_stall.price").expect_success();
    let expected = [
        "facilities.test_stall.price = 2  top/facilities/a.json:2:25",
        "    in place of 1  mod/facilities/mine.json:1:44",
    ];
    assert_eq!(Vec::from_iter(origins.replace('\\', "/").lines()), expected);
}

/// Starts the test scenario as if it and its config were built in, with `mod_config` as the only mod.
fn start_built_in_town_with_mod(mod_config: serde_json::Value) -> maeul::sim::Simulation {
    let mut stack = ConfigDirectories::default().load();
    let mut test_scenario = create_test_scenario();
    let built_in_layer = ConfigLayer::from_text("built in", &test_scenario["config"].to_string());
    for (section, entries) in built_in_layer.entries.iter() {
        stack.built_in.entries[section].extend(entries.clone());
    }
    stack.mods.push(ConfigLayer::from_text("mod", &mod_config.to_string()));
    test_scenario["config"] = json!({ "rules": test_scenario["config"]["rules"] });
    let source = ScenarioSource {
        name: "town".into(),
        bytes: test_scenario.to_string().into_bytes().into(),
        is_built_in: true,
        progress: Default::default(),
    };
    scenario::start_game(&source, &stack, None).unwrap().simulation
}

#[test]
fn a_mod_that_enlarges_a_footprint_does_not_invalidate_a_built_in_town() {
    let simulation =
        start_built_in_town_with_mod(json!({ "facilities": { "test_hut": { "size": [4, 4] } } }));
    assert_eq!(simulation.town().find_pending_resizes().count(), 1);
}

#[test]
fn a_mods_change_to_a_class_applies_to_the_characters_of_a_built_in_town() {
    let simulation =
        start_built_in_town_with_mod(json!({ "classes": { "test_folk": { "abilities": { "spd": 77 } } } }));
    assert_eq!(simulation.town().actors().next().unwrap().abilities.unwrap().spd, 77);
}

#[test]
fn a_config_directory_in_the_working_directory_is_ignored() {
    CliHarness::new().with_file("config/rules.json", "not JSON").run("check").expect_success();
}

/// Other platforms ignore the XDG variables that the harness sets.
#[cfg(target_os = "linux")]
mod installed_mods {
    use super::*;

    fn install_two_mods() -> CliHarness {
        CliHarness::new()
            .with_file("data/maeul/mods/apple/facilities/a.json", STALL)
            .with_file("data/maeul/mods/Berry/facilities/a.json", r#"{ "test_stall": { "price": 2 } }"#)
    }

    fn get_stall_price(cli: &CliHarness, command_line: &str) -> serde_json::Value {
        cli.run(command_line).expect_json()["facilities"]["test_stall"]["price"].take()
    }

    #[test]
    fn mods_load_in_case_insensitive_name_order() {
        assert_eq!(get_stall_price(&install_two_mods(), "check --json"), 2);
    }

    #[test]
    fn a_disabled_mod_is_not_loaded() {
        let cli =
            install_two_mods().with_file("settings/maeul/settings.json", r#"{ "mods_off": ["Berry"] }"#);
        assert_eq!(get_stall_price(&cli, "check --json"), 1);
    }

    #[test]
    fn mods_load_when_the_settings_are_damaged() {
        assert_eq!(
            get_stall_price(
                &install_two_mods().with_file("settings/maeul/settings.json", "{ oops"),
                "check --json"
            ),
            2
        );
    }

    #[test]
    fn explicit_config_directories_replace_the_installed_mods() {
        assert!(
            get_stall_price(
                &install_two_mods().with_file("mod/rules.json", "{}"),
                "check --json --config mod"
            )
            .is_null()
        );
    }

    #[test]
    fn a_json_file_in_the_mods_directory_is_an_error() {
        install_two_mods()
            .with_file("data/maeul/mods/a.json", STALL)
            .run("check")
            .expect_failure(&["a.json", "a mod is a directory"]);
    }
}
