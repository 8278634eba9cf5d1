//! Content and goals that no town can reach are rejected.

use serde_json::{Value, json};

use crate::cli_harness::{CliHarness, CliOutput};

fn check_campaign(config: Value, win_goals: Value) -> CliOutput {
    let scenario = json!({
        "config": config, "map": ["..,,", "..,,"], "campaign": { "win": win_goals },
        "facilities": [{ "id": "cottage", "at": [0, 0] }], "characters": [{ "home": [0, 0] }],
    });
    CliHarness::new().with_file("town.json", scenario.to_string()).run("check town.json")
}

#[test]
fn an_unreachable_entry_is_rejected_until_it_is_made_reachable() {
    let top_rank = ("ranks", "test_top", json!({ "stars": 9, "goals": [] }));
    #[rustfmt::skip]
    let cases = [
        ("facilities", json!({ "kind": "sell", "rank": 9 }), "x.rank", top_rank.clone()),
        ("festivals", json!({ "rank": 9 }), "x.rank", top_rank.clone()),
        ("classes", json!({ "rank": 9 }), "x.rank", top_rank),
        ("combos", json!({ "members": ["bench", "fountain"], "buffs": {} }), "x.members",
            ("facilities", "bench", json!({ "kind": "etc" }))),
        ("gear", json!({ "slot": "charm", "price": 1, "classes": ["villager"] }), "x.classes",
            ("classes", "villager", json!({ "fighter": {} }))),
        ("dens", json!({ "treasures": ["iron_sword"] }), "x.treasures",
            ("dens", "x", json!({ "extends": "burrow", "treasures": ["iron_sword"] }))),
        ("ranks", json!({ "stars": 9, "goals": [{ "of": "rank", "reach": 9 }] }), "x.goals",
            ("ranks", "x", json!({ "stars": 9, "goals": [{ "of": "rank", "reach": 8 }] }))),
    ];
    for (section, entry, field, (fix_section, id, fix)) in cases {
        let mut config = json!({ section: { "x": entry } });
        check_campaign(config.clone(), json!([])).expect_failure(&["town.json:1:", field, "can never be"]);
        config[fix_section][id] = fix;
        check_campaign(config, json!([])).expect_success();
    }
}

#[test]
fn a_mod_may_make_built_in_entries_unreachable_and_disable_its_own() {
    let built_in = CliHarness::new().run("check --json").expect_json();
    let override_all = |section: &str, fields: Value| -> Value {
        built_in[section].as_object().unwrap().keys().map(|id| (id, fields.clone())).collect()
    };
    let mut config = json!({
        "facilities": override_all("facilities", json!({ "kind": "deco", "levels": [] })),
        "ranks": override_all("ranks", json!({ "enabled": false })),
        "combos": { "x": { "members": ["bench", "fountain"], "buffs": {}, "enabled": false } },
    });
    config["facilities"]["cottage"] = json!({ "rank": 9, "enabled": false });
    check_campaign(config, json!([])).expect_success();
}

#[test]
fn an_unreachable_goal_is_rejected_with_the_reason() {
    let cottage_disabled = json!({ "facilities": { "cottage": { "enabled": false } } });
    let cottage_goal = |target| json!({ "of": "built", "facility": "cottage", "reach": target });
    for (goal, reason) in [
        (cottage_goal(2), "switched off"),
        (json!({ "of": "residents", "reach": 2 }), "no `gate`"),
        (json!({ "of": "beaten", "reach": 1 }), "no den sends"),
        (json!({ "of": "dens_cleared", "reach": 1 }), "`keeper`"),
        (json!({ "of": "rank", "reach": 9 }), "no rank has more"),
        (json!({ "of": "combos", "reach": 999 }), "no more combos"),
        (json!({ "of": "land", "reach": 1 }), "for sale"),
    ] {
        check_campaign(cottage_disabled.clone(), json!([goal])).expect_failure(&[
            "campaign.win",
            "can't be reached",
            reason,
        ]);
    }
    check_campaign(cottage_disabled, json!([cottage_goal(1), { "of": "residents", "reach": 1 }]))
        .expect_success();
}
