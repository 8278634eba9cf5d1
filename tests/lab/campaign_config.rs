//! Diagnostics for invalid combos, festivals, ranks and campaigns, and the script steps of a campaign.

use serde_json::json;

use crate::cli_harness::CliHarness;

/// Returns the `FILE:LINE:COLUMN` of the `^` in `text`, and `text` without the marker.
fn extract_marker(file: &str, text: &str) -> (String, String) {
    let prefix = &text[..text.find('^').expect("text must contain a ^ marker")];
    let location =
        format!("{file}:{}:{}", prefix.split('\n').count(), prefix.rsplit('\n').next().unwrap().len() + 1);
    (location, text.replace('^', ""))
}

#[test]
fn an_invalid_entry_is_reported_with_its_file_line_column_and_field() {
    let stalls = r#"{ "test_stall": { "kind": "sell" }, "test_cart": { "kind": "sell" } }"#;
    #[rustfmt::skip]
    let cases = [
        ("combos", r#""buffs": {}, "members": ["test_stall", ^"test_crat"]"#, "x.members", "did you mean `test_cart`?"),
        ("combos", r#""buffs": {}, "members": ^["test_stall"]"#, "x.members", "2 to 8 different"),
        ("combos", r#""buffs": {}, "members": ^["test_cart", "test_cart"]"#, "x.members", "2 to 8 different"),
        ("combos", r#""buffs": {}, "members": ["test_stall", "test_cart"], "range": ^9"#, "x.range", "from 1 to 8"),
        ("festivals", r#""season": ^"sumer""#, "x.season", "did you mean `summer`?"),
        ("festivals", r#""lasts": ^0"#, "x.lasts", "seconds"),
        ("ranks", r#""goals": [], "stars": ^10"#, "x.stars", "from 1 to 9"),
        ("ranks", r#""stars": 9, "goals": [{ "of": ^"glod", "reach": 1 }]"#, "x.goals", "did you mean `gold`?"),
        ("ranks", r#""stars": 9, "goals": [{ "of": "gold", "reach": ^0 }]"#, "x.goals", "from 1 to"),
        ("ranks", r#""stars": 9, "goals": [^{ "of": "gold" }]"#, "x.goals", "`reach` is missing"),
        ("ranks", r#""stars": 9, "goals": [^{ "of": "gold", "reach": 1, "facility": "test_cart" }]"#, "x.goals", "only `built`"),
        ("ranks", r#""stars": 9, "goals": [{ "of": "built", "reach": 1, "facility": ^"test_crat" }]"#, "x.goals", "`test_cart`?"),
        ("facilities", r#""kind": "sell", "levels": [{ ^"cots": 1 }]"#, "x.levels", "did you mean `cost`?"),
        ("facilities", r#""kind": "sell", "aura": { "only": [^"test_tag"] }"#, "x.aura.only", "test_tag"),
        ("facilities", r#""kind": "deco", "extra": { ^"nigth": {} }"#, "x.extra", "did you mean `night`?"),
    ];
    for (section, fields, field, phrase) in cases {
        let file = format!("mod/{section}/bad.json");
        let (location, text) = extract_marker(&file, &format!("{{ \"x\": {{\n{fields}\n}} }}"));
        CliHarness::with_facilities(stalls)
            .with_file(&file, text)
            .check_mod()
            .expect_failure(&[&location, field, phrase]);
    }
}

#[test]
fn an_invalid_campaign_is_reported_with_its_file_line_column_and_field() {
    #[rustfmt::skip]
    let cases = [
        (r#"^"wins": []"#, "campaign", "did you mean `win`?"),
        (r#""last_year": ^0"#, "campaign.last_year", "from 1 to 1000"),
        (r#""win": [{ "of": "built", "reach": 1, "facility": ^"bakry" }]"#, "campaign.win", "did you mean `bakery`?"),
        (r#""lose": [{ "of": "beaten", "reach": 1, "monster": ^"test_newt" }]"#, "campaign.lose", "test_newt"),
        (r#""lose": [^{ "of": "fame", "reach": 1, "monster": "test_newt" }]"#, "campaign.lose", "only `beaten`"),
        (r#""lessons": [{ "say": "", "card": ^"bakry" }]"#, "campaign.lessons", "did you mean `bakery`?"),
        (r#""lessons": [{ "say": "", "until": ^"lay_raod" }]"#, "campaign.lessons", "did you mean `lay_road`?"),
    ];
    for (fields, field, phrase) in cases {
        let (location, text) =
            extract_marker("town.json", &format!("{{ \"map\": [\".\"], \"campaign\": {{\n{fields}\n}} }}"));
        CliHarness::new()
            .with_file("town.json", text)
            .run("check town.json")
            .expect_failure(&[&location, field, phrase]);
    }
}

#[test]
fn a_script_can_upgrade_buy_land_and_start_a_festival_and_steps_outside_the_map_fail() {
    let scenario = json!({
        "gold": 1000, "map": [".__"], "facilities": [{ "id": "test_stall", "at": [0, 0] }],
        "config": {
            "facilities": { "test_stall": { "kind": "sell", "levels": [{ "cost": 100 }] } },
            "festivals": { "test_fair": { "cost": 20 } },
            "rules": { "building": { "plot_size": 3, "land_cost": 2 } },
        },
        "script": [
            { "time": 0, "upgrade": [0, 0] }, { "time": 0, "buy": [1, 0] }, { "time": 0, "festival": "test_fair" },
            { "time": 0, "upgrade": [-1_000_000_000, 0] }, { "time": 0, "buy": [-1_000_000_000, 1_000_000_000] },
        ],
    });
    let report = CliHarness::new().with_file("town.json", scenario.to_string()).simulate_scenario(1.0);
    assert_eq!(report["gold"], 1000 - 100 - 4 - 20);
    assert_eq!(report["refused"].as_array().unwrap().len(), 2);
}
