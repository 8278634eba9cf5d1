//! Valid input in the wrong location gets an error that names the right one.

use serde_json::json;

use crate::cli_harness::CliHarness;

#[test]
fn a_misplaced_field_or_name_is_reported_with_its_correct_location() {
    let shop = json!({ "kind": "sell" });
    for (section, text, phrase) in [
        ("facilities", shop.clone(), "each entry goes under its id"),
        ("facilities", json!([shop]), "each entry goes under its id"),
        ("facilities", json!({ "facilities": { "x": shop } }), "with no `\"facilities\"` around"),
        ("facilities", json!({ "x": { "members": [] } }), "`members` is a field in `combos`"),
        ("facilities", json!({ "x": { "type": "sell" } }), "`kind`"),
        ("facilities", json!({ "x": { "kind": "sell", "price": "50" } }), "without quotes"),
        ("facilities", json!({ "x": { "kind": "sell", "sprite": "x.png" } }), "no directory or extension"),
        ("monsters", json!({ "x": { "max_hp": 5 } }), "it goes within `health`"),
        (
            "combos",
            json!({ "x": { "members": ["food", "bench"], "buffs": {} } }),
            "the tag `food` is no facility",
        ),
    ] {
        CliHarness::new()
            .with_file(&format!("mod/{section}/a.json"), text.to_string())
            .check_mod()
            .expect_failure(&[phrase]);
    }
    CliHarness::with_scenario(json!({ "win": [] }))
        .run("check town.json")
        .expect_failure(&["it goes within `campaign`"]);
}

#[test]
fn the_error_for_a_monster_lists_only_monster_fields() {
    let cli = CliHarness::new().with_file("mod/monsters/a.json", r#"{ "x": { "sprite": "bat" } }"#);
    assert!(!cli.check_mod().expect_failure(&["`creature`"]).contains("citizen"));
}

#[test]
fn a_command_given_the_wrong_file_type_suggests_a_fix() {
    let cli = CliHarness::with_facilities(r#"{ "test_stall": { "kind": "sell" } }"#);
    for (command_line, phrase) in [
        ("check mod", "`--config`"),
        ("check mod/facilities/mine.json", "`--config`"),
        ("check starter.json", "did you mean `starter`?"),
        ("replay mod/facilities/mine.json", "is not a save"),
    ] {
        cli.run(command_line).expect_failure(&[phrase]);
    }
    assert!(cli.run("check --origins bakry").expect_success().starts_with("No layer sets"));
}
