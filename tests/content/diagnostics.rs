//! A config error is reported with its location, its cause and, where possible, a suggestion.

use maeul::content::ConfigDirectories;
use serde_json::json;

use crate::cli_harness::{CliHarness, FACILITIES_FILE};

#[test]
fn an_error_gives_the_file_line_and_column_and_underlines_its_span() {
    let cli =
        CliHarness::with_facilities("{\n  \"test_stall\": {\n    \"kind\": \"sell\", \"prise\": 5\n  }\n}");
    let stderr = cli.check_mod().expect_failure(&[
        "mod/facilities/mine.json:3:21",
        "test_stall",
        "did you mean `price`?",
    ]);
    let find_column = |text| stderr.lines().find_map(|line| line.find(text)).expect(text);
    assert_eq!(find_column("^^^^^^^"), find_column("\"prise\""));
}

#[test]
fn an_error_has_no_secondary_location_without_a_file_name() {
    let stderr = CliHarness::with_facilities(r#"{ "x": 1 }"#).check_mod().expect_failure(&[]);
    assert!(stderr.lines().all(|line| line.trim() != ":::"), "{stderr}");
}

#[test]
fn a_value_of_the_wrong_type_is_reported_instead_of_the_value_it_overrides() {
    let cli = CliHarness::new().with_file("mod/rules.json", r#"{ "errands": { "most": 5 } }"#);
    cli.check_mod().expect_failure(&["mod/rules.json:1:14", "a whole number"]);
}

#[test]
fn columns_count_characters_and_not_bytes() {
    CliHarness::with_facilities(r#"{ "빵집": { "kind": 5 } }"#)
        .check_mod()
        .expect_failure(&["mine.json:1:19", "빵집.kind"]);
}

#[test]
fn a_misspelled_kind_field_ability_buff_or_tag_gets_a_suggestion() {
    for (entry, suggestion) in [
        (json!({ "kind": "sel" }), "sell"),
        (json!({ "knid": "sell" }), "kind"),
        (json!({ "kind": "gym", "ability": "spdd" }), "spd"),
        (json!({ "kind": "deco", "buffs": { "envri": 1 } }), "envir"),
        (json!({ "kind": "deco", "tags": ["test_snack"], "only": ["test_snak"] }), "test_snack"),
    ] {
        let cli = CliHarness::with_facilities(json!({ "x": entry }).to_string());
        cli.check_mod().expect_failure(&["mine.json:1:", &format!("did you mean `{suggestion}`?")]);
    }
}

#[test]
fn a_misspelled_id_in_an_override_gets_a_suggestion() {
    let cli =
        CliHarness::with_facilities(r#"{ "test_stall": { "kind": "sell" }, "test_stal": { "price": 5 } }"#);
    cli.check_mod().expect_failure(&["needs a `kind`", "did you mean `test_stall`?"]);
}

#[test]
fn a_misspelled_directory_or_file_name_gets_a_suggestion() {
    CliHarness::new()
        .with_file("mod/facilites/a.json", "{}")
        .check_mod()
        .expect_failure(&["did you mean `facilities`?"]);
    CliHarness::new()
        .with_file("mod/rule.json", "{}")
        .check_mod()
        .expect_failure(&["did you mean `rules.json`?"]);
    CliHarness::new()
        .with_file("mods/rules.json", "{}")
        .check_mod()
        .expect_failure(&["did you mean `mods`?"]);
    CliHarness::new()
        .with_file("mod/rules.json.txt", "{}")
        .check_mod()
        .expect_failure(&["named `rules.json`"]);
    CliHarness::new()
        .with_file("mod", "{}")
        .check_mod()
        .expect_failure(&["is a file, not a config directory"]);
}

#[test]
fn a_field_of_another_kind_is_reported_with_that_kind() {
    let cli = CliHarness::with_facilities(r#"{ "x": { "kind": "gym", "price": 5 } }"#);
    cli.check_mod().expect_failure(&["`price` is a field of the kind `sell`, not of `gym`"]);
}

#[test]
fn a_duplicate_field_or_id_is_reported_with_both_locations() {
    let duplicate_field =
        CliHarness::with_facilities("{ \"x\": { \"kind\": \"sell\",\n\"cost\": 1,\n\"Cost\": 2 } }");
    duplicate_field.check_mod().expect_failure(&["given twice", "mine.json:2:1", "mine.json:3:1"]);
    let entry = r#"{ "x": { "kind": "sell" } }"#;
    let duplicate_id = CliHarness::with_facilities(entry).with_file("mod/facilities/more.json", entry);
    duplicate_id.check_mod().expect_failure(&["used twice", "mine.json:1:3", "more.json:1:3"]);
}

#[test]
fn an_empty_file_is_an_error() {
    for text in ["", " \n", "// to do"] {
        CliHarness::with_facilities(text).check_mod().expect_failure(&["mine.json:1:1", "empty"]);
    }
}

#[test]
fn one_run_reports_every_invalid_entry_and_file() {
    let cli = CliHarness::with_facilities(
        r#"{ "a": { "kind": "sell", "price": -1 }, "b": { "kind": "deco", "range": 0 } }"#,
    )
    .with_file("mod/facilities/torn.json", r#"{ "c": "#)
    .with_file("mod/classes/a.json", r#"{ "d": { "purse": 5 } }"#)
    .with_file("mod/rules.json", r#"{ "erands": 1 }"#);
    cli.check_mod().expect_failure(&["a.price", "b.range", "torn.json:1:", "d.purse", "`erands`"]);
}

#[test]
fn an_error_is_reported_even_if_a_later_layer_overrides_the_value() {
    let cli = CliHarness::with_facilities(r#"{ "x": { "kind": "sell", "price": "cheap" } }"#)
        .with_file("top/facilities/a.json", r#"{ "x": { "price": 1 } }"#);
    cli.run("check --config mod --config top").expect_failure(&["mine.json:1:35"]);
}

#[test]
fn a_failed_load_does_not_affect_the_next() {
    let valid_text = r#"{ "x": { "kind": "sell" } }"#;
    let cli = CliHarness::with_facilities(valid_text);
    let directories = ConfigDirectories { built_in: None, mods: vec![cli.get_path("mod")] };
    let load_catalog = || {
        directories
            .load()
            .merge(None)
            .map(|config| config.catalog)
            .map_err(|diagnostics| diagnostics.to_string())
    };
    let initial_catalog = load_catalog().unwrap();
    cli.write_file(FACILITIES_FILE, r#"{ "x": { "kind": "sell", "price": -1 }, "y": { "kind": "gym" } }"#);
    assert_eq!(load_catalog().unwrap_err(), load_catalog().unwrap_err());
    cli.write_file(FACILITIES_FILE, valid_text);
    assert_eq!(load_catalog(), Ok(initial_catalog));
}

#[test]
fn control_characters_from_a_file_never_reach_the_terminal() {
    let is_printable =
        |text: &str| text.chars().all(|character| character == '\n' || !character.is_control());
    for control in ['\u{1b}', '\u{7}', '\u{9b}'] {
        let name = format!("a{control}[2Jb");
        let cli = CliHarness::with_scenario(json!({ "characters": [{ "name": name, "home": [0, 0] }] }));
        let summary = cli.run("simulate town.json --seconds 0 --full").expect_success();
        assert!(is_printable(&summary) && summary.contains("[2Jb"), "{summary:?}");
        assert_eq!(cli.simulate_scenario(0.0)["characters"][0]["name"], name);

        cli.write_file(FACILITIES_FILE, format!("/* {name} */ {}", json!({ &name: { "kind": name } })));
        let stderr = cli.check_mod().expect_failure(&["[2Jb"]);
        assert!(is_printable(&stderr), "{stderr:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_symlink_must_resolve_within_its_mod() {
    use std::os::unix::fs::symlink;

    let cli = CliHarness::with_facilities("{}")
        .with_file("mod/notes.txt", "{}")
        .with_file("diary.txt", "dear diary");
    symlink("notes.txt", cli.get_path("mod/rules.json")).unwrap();
    cli.check_mod().expect_json();
    symlink(cli.get_path("diary.txt"), cli.get_path("mod/facilities/link.json")).unwrap();
    let stderr = cli.check_mod().expect_failure(&["link.json", "leads outside"]);
    assert!(!stderr.contains("dear diary"));
}
