//! Diagnostics for goods and incidents, in config files and in scenarios.

use serde_json::{Value, json};

use crate::cli_harness::CliHarness;

/// Returns a mod with the good `rice`, and the valid incident `offer` with `overrides` applied.
fn create_mod(overrides: Value, cli: CliHarness) -> CliHarness {
    let mut offer =
        json!({ "trigger": "settled", "pools": ["village"], "default": "no", "choices": { "no": {} } });
    offer.as_object_mut().unwrap().extend(overrides.as_object().unwrap().clone());
    cli.with_file("mod/goods/a.json", r#"{ "rice": {} }"#)
        .with_file("mod/incidents/a.json", json!({ "offer": offer }).to_string())
}

#[test]
fn an_invalid_incident_is_reported_with_its_location_and_cause() {
    let with_effects = |effects: Value| json!({ "choices": { "no": { "effects": effects } } });
    let many_choices = Value::from_iter(["no", "b", "c", "d", "e", "f", "g"].map(|id| (id, json!({}))));
    for (overrides, phrase) in [
        (json!({ "trigger": "setled" }), "did you mean `settled`?"),
        (json!({ "default": "noo" }), "did you mean `no`?"),
        (json!({ "choices": {} }), "unknown choice `no`"),
        (json!({ "choices": many_choices }), "at most 6 choices"),
        (json!({ "when": [{ "not": { "terrain": "water" } }] }), "has no position"),
        (json!({ "when": [{ "counter": "favors" }] }), "unknown counter `favors`"),
        (json!({ "when": [{ "time": "day" }], "trigger": null }), "this incident has none"),
        (with_effects(json!([{ "gold": -1 }])), "must be free"),
        (with_effects(json!([{ "goods": { "rice": -1 } }])), "must be free"),
        (with_effects(json!([{ "goods": { "ricee": 1 } }])), "did you mean `rice`?"),
        (with_effects(json!([{ "golld": 1 }])), "did you mean `gold`?"),
        (with_effects(json!([{ "gold": 1, "threat": 1 }])), "exactly one of"),
        (with_effects(json!([{ "gold": 1, "duration": 1 }])), "`duration` needs a `perk`"),
        (with_effects(json!(vec![json!({ "gold": 1 }); 17])), "at most 16 effects"),
    ] {
        create_mod(overrides, CliHarness::new()).run("check --config mod").expect_failure(&[
            "a.json:1:",
            "offer",
            phrase,
        ]);
    }
}

#[test]
fn a_decoration_cannot_consume_goods() {
    let cli = CliHarness::with_facilities(r#"{ "mill": { "kind": "deco", "consumes": { "rice": 1 } } }"#);
    create_mod(json!({}), cli).run("check --config mod").expect_failure(&["mill", "`produces.inputs`"]);
}

#[test]
fn invalid_goods_incidents_and_choices_in_a_scenario_are_reported() {
    for (overrides, phrase) in [
        (json!({ "goods": { "ricee": 1 } }), "did you mean `rice`?"),
        (json!({ "goods": { "rice": 101 } }), "exceeds the `capacity`"),
        (json!({ "incidents": ["ofer"] }), "did you mean `offer`?"),
        (json!({ "incidents": ["pool:vilage"] }), "did you mean `village`?"),
        (
            json!({ "script": [{ "time": 1, "choose": { "incident": "offer", "choice": "noo" } }] }),
            "did you mean `no`?",
        ),
    ] {
        let cli = create_mod(json!({}), CliHarness::with_scenario(overrides));
        cli.run("check town.json --config mod").expect_failure(&["town.json:", phrase]);
    }
}

#[test]
fn a_printed_incident_is_valid_config() {
    let effects =
        json!([{ "goods": { "rice": 1 } }, { "counter": "favors" }, { "incident": "offer", "delay": 2 }]);
    let overrides =
        json!({ "when": [{ "counter": "favors", "max": 3 }], "choices": { "no": { "effects": effects } } });
    let print = |overrides| {
        create_mod(overrides, CliHarness::new()).run("check --json --config mod").expect_json()["incidents"]["offer"].take()
    };
    let printed = print(overrides);
    assert_eq!(printed["choices"]["no"]["effects"][1], json!({ "counter": "favors", "add": 1 }));
    assert_eq!(print(printed.clone()), printed);
}
