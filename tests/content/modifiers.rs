//! Invalid buff types, modifiers and opening hours get a located error, and valid ones layer like any field.

use serde_json::{Value, json};

use crate::cli_harness::CliHarness;

fn check_facility(entry: Value) -> CliHarness {
    CliHarness::new().with_file("mod/facilities/a.json", json!({ "t_shop": entry }).to_string())
}

#[test]
fn an_invalid_modifier_is_reported_with_its_location_and_cause() {
    let with_condition = |condition| json!({ "stat": "price", "add": 1, "when": [condition] });
    let nested = (0..40).fold(json!({ "time": "day" }), |inner, _| json!({ "not": inner }));
    for (modifier, phrase) in [
        (json!({ "stat": "prise", "add": 1 }), "did you mean `price`"),
        (json!({ "stat": "fee", "add": 1 }), "did you mean `price`"),
        (json!({ "stat": "gain", "add": 1 }), "has no stat `gain`"),
        (json!({ "stat": "price" }), "needs `add` or `percent`"),
        (json!({ "stat": "price", "add": 1, "percent": 1 }), "not both"),
        (json!({ "stat": "price", "add": 1, "only": ["fod"] }), "did you mean `food`"),
        (json!({ "stat": "price", "add": 1, "per": { "buff": "envr" } }), "did you mean `envir`"),
        (json!({ "stat": "price", "add": 1, "per": { "limit": 2 } }), "`per` needs one of"),
        (json!({ "stat": "price", "add": 1, "per": { "of": "gold", "range": 2 } }), "`range` applies only"),
        (json!({ "stat": "price", "add": 1, "per": { "of": "gold", "terrain": "road" } }), "only one of"),
        (with_condition(json!({ "terrain": "watter" })), "did you mean `water`"),
        (with_condition(json!({ "not": { "facility": "bakry" } })), "did you mean `bakery`"),
        (with_condition(json!({ "terrain": "road", "range": 17 })), "1 to 16"),
        (with_condition(json!({ "of": "gold", "min": 5, "max": 4 })), "never holds"),
        (with_condition(json!({ "any": [] })), "never holds"),
        (with_condition(json!({ "time": "day", "min": 1 })), "need a counter"),
        (with_condition(json!({ "time": "day", "season": "winter" })), "tests one thing"),
        (with_condition(json!({})), "a condition needs"),
        (with_condition(nested), "a.json"),
    ] {
        let cli = check_facility(json!({ "kind": "sell", "modifiers": { "m": modifier } }));
        cli.run("check --config mod").expect_failure(&["a.json:1:", phrase]);
    }
}

#[test]
fn invalid_opening_hours_and_too_many_modifiers_are_reported() {
    let many: Value =
        (0..65).map(|index| (format!("m{index}"), json!({ "stat": "price", "add": 1 }))).collect();
    for (entry, phrase) in [
        (json!({ "kind": "sell", "open": { "from": 8, "to": 8 } }), "never open"),
        (json!({ "kind": "sell", "open": { "from": 8, "to": 25 } }), "0 to 24"),
        (json!({ "kind": "etc", "open": { "from": 8, "to": 9 } }), "no customers"),
        (json!({ "kind": "deco", "buffs": { "luxury": 1 } }), "unknown buff `luxury`"),
        (json!({ "kind": "sell", "modifiers": many }), "at most 64"),
    ] {
        check_facility(entry).run("check --config mod").expect_failure(&["a.json:1:", "t_shop", phrase]);
    }
}

#[test]
fn a_later_layer_changes_one_field_of_one_modifier_and_the_merged_config_is_valid() {
    let modifiers = json!({
        "view": { "stat": "fame", "add": 10, "per": { "terrain": "water", "limit": 2 } },
        "late": { "stat": "price", "add": 5, "when": [{ "any": [{ "time": "night" }, { "not": { "of": "rank" } }] }] },
    });
    let patch = json!({ "t_shop": { "modifiers": { "late": { "add": null, "percent": 20 } } } });
    let cli = check_facility(json!({ "kind": "sell", "modifiers": modifiers }))
        .with_file("patch/facilities/a.json", patch.to_string());
    let shop =
        cli.run("check --json --config mod --config patch").expect_json()["facilities"]["t_shop"].take();
    assert_eq!(shop["modifiers"]["view"]["per"], json!({ "terrain": "water", "range": 1, "limit": 2 }));
    assert_eq!(
        (shop["modifiers"]["late"].get("add"), &shop["modifiers"]["late"]["percent"]),
        (None, &json!(20))
    );
    assert_eq!(
        check_facility(shop.clone()).run("check --json --config mod").expect_json()["facilities"]["t_shop"],
        shop
    );
}
