//! Entries that inherit from other entries through `extends`.

use serde_json::json;

use crate::cli_harness::CliHarness;

#[test]
fn an_entry_inherits_omitted_fields_from_all_its_ancestors() {
    let cli = CliHarness::with_facilities(
        r#"{ "child":  { "extends": "parent", "price": 3 },
             "parent": { "extends": "elder", "price": 2, "fame": 2 },
             "elder":  { "kind": "sell", "price": 1, "fame": 1, "cost": 1 } }"#,
    );
    let child = cli.get_merged_facility("child");
    assert_eq!([&child["cost"], &child["fame"], &child["price"]], [1, 2, 3]);
}

#[test]
fn name_and_enabled_are_not_inherited() {
    let cli = CliHarness::with_facilities(
        r#"{ "base": { "kind": "sell", "name": "Base", "enabled": false }, "copy": { "extends": "base" } }"#,
    );
    let copy = cli.get_merged_facility("copy");
    assert_eq!(json!([copy["name"], copy["enabled"]]), json!(["copy", true]));
}

#[test]
fn a_later_layers_change_to_a_base_applies_to_derived_entries() {
    let cli = CliHarness::with_facilities(r#"{ "base": { "kind": "sell" }, "copy": { "extends": "base" } }"#)
        .with_file("top/facilities/a.json", r#"{ "base": { "price": 7 } }"#);
    assert_eq!(
        cli.run("check --json --config mod --config top").expect_json()["facilities"]["copy"]["price"],
        7
    );
}

#[test]
fn an_inheritance_cycle_is_reported_with_its_path() {
    let cli = CliHarness::with_facilities(
        r#"{ "a": { "extends": "b" }, "b": { "extends": "a" }, "c": { "extends": "c" } }"#,
    );
    cli.check_mod().expect_failure(&["cycle", "a -> b -> a", "c -> c"]);
}

#[test]
fn an_unknown_base_gets_a_location_and_a_suggestion() {
    let cli = CliHarness::with_facilities(
        "{ \"test_base\": { \"kind\": \"sell\" },\n\"a\": { \"extends\": \"test_bsae\" } }",
    );
    cli.check_mod().expect_failure(&["mine.json:2:19", "`test_bsae`", "did you mean `test_base`?"]);
}

#[test]
fn an_overlong_inheritance_chain_is_rejected() {
    let chain: String =
        (1..100).map(|index| format!(r#""e{index}": {{ "extends": "e{}" }},"#, index - 1)).collect();
    let cli = CliHarness::with_facilities(format!(r#"{{ {chain} "e0": {{ "kind": "sell" }} }}"#));
    cli.check_mod().expect_failure(&["entries in a line"]);
}
