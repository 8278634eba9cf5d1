//! The player's records and settings survive corruption, newer versions and a second instance of the game.

use maeul::profile::{Records, UserPaths};
use maeul::sim::Tick;
use serde_json::{Value, json};

use crate::cli_harness::CliHarness;

fn record_combo(user_paths: &UserPaths, combo_id: &str) {
    user_paths.records.update(|records| _ = records.combos.insert(combo_id.into())).unwrap();
}

#[test]
fn two_instances_of_the_game_update_the_same_records() {
    let cli = CliHarness::new();
    let first_instance = cli.get_user_paths();
    let second_instance = cli.get_user_paths();
    assert_eq!(first_instance.records.load().unwrap(), Records::default());
    first_instance.records.update(|records| _ = records.best_times.insert("vale".into(), Tick(77))).unwrap();
    record_combo(&second_instance, "pair");
    let records = serde_json::to_value(first_instance.records.load().unwrap()).unwrap();
    assert_eq!(records, json!({ "best_times": { "vale": 77 }, "combos": ["pair"] }));
}

#[test]
fn damaged_records_are_reported_and_backed_up_before_an_update() {
    for contents in ["", "\0\0", "[]", r#"{ "combos": ["pa"#, r#"{ "best_times": { "vale": -1 } }"#] {
        let cli = CliHarness::new().with_file("records.json", contents);
        let user_paths = cli.get_user_paths();
        assert!(user_paths.records.load().is_err(), "{contents:?}");
        record_combo(&user_paths, "pair");
        assert_eq!(user_paths.records.load().unwrap().combos, ["pair".into()].into());
        assert_eq!(cli.read_file("records.json.damaged"), contents);
    }
}

#[test]
fn unknown_fields_are_preserved_by_an_update() {
    let newer_fields = json!({ "medals": [{ "gold": 1.5, "since": null }] });
    let cli = CliHarness::new()
        .with_file("records.json", newer_fields.to_string())
        .with_file("settings.json", newer_fields.to_string());
    record_combo(&cli.get_user_paths(), "pair");
    cli.get_user_paths().settings.update(|settings| settings.minimap = false).unwrap();
    for file in ["records.json", "settings.json"] {
        assert_eq!(cli.read_file(file).parse::<Value>().unwrap()["medals"], newer_fields["medals"], "{file}");
    }
    assert!(!cli.get_user_paths().settings.load().unwrap().minimap);
}

#[test]
fn an_invalid_setting_is_reported_and_only_it_reverts_to_its_default() {
    let valid_settings = json!({ "effects": 5, "mods_off": ["Mine"], "keys": { "pause": ["K"] } });
    let expected = CliHarness::new()
        .with_file("settings.json", valid_settings.to_string())
        .get_user_paths()
        .settings
        .load()
        .unwrap();
    for (field, invalid_value, expected_path) in [
        ("music", json!(500), "`music`"),
        ("minimap", json!("no"), "`minimap`"),
        ("language", json!({ "code": "ko" }), "`language`"),
        ("mods_off", json!([7, "Mine"]), "`mods_off`"),
        ("keys", json!({ "undo": [7], "redo": "Y", "pause": ["K"] }), "`keys.undo`"),
    ] {
        let mut stored_settings = valid_settings.clone();
        stored_settings[field] = invalid_value;
        let cli = CliHarness::new().with_file("settings.json", stored_settings.to_string());
        let error = cli.get_user_paths().settings.load().unwrap_err();
        assert_eq!(error.recovered, expected);
        assert!(
            error.diagnostic.summary().contains(&format!("settings.json: in {expected_path}")),
            "{}",
            error.diagnostic
        );

        cli.get_user_paths().settings.update(|_| ()).unwrap();
        assert_eq!(cli.get_user_paths().settings.load().unwrap(), expected);
        assert_eq!(cli.read_file("settings.json.damaged"), stored_settings.to_string());
    }
}

#[test]
fn records_preserve_any_number_of_keys_and_their_case() {
    let cli = CliHarness::new();
    let names = (0..300).map(|number| format!("Vale{number}")).chain(["vale0".into()]);
    let best_times: std::collections::BTreeMap<_, _> = names.map(|name| (name, Tick(7))).collect();
    cli.get_user_paths().records.update(|records| records.best_times = best_times.clone()).unwrap();
    assert_eq!(cli.get_user_paths().records.load().unwrap().best_times, best_times);
}
