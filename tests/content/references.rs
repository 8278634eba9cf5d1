//! Field names and references in needs, gear, monsters and dens are validated like those in facilities.

use serde_json::json;

use crate::cli_harness::CliHarness;

const BASE_FILES: [(&str, &str); 4] = [
    ("mod/needs/a.json", r#"{ "test_thirst": { "grows_in": 10 } }"#),
    ("mod/gear/a.json", r#"{ "test_spear": { "slot": "weapon", "price": 5 } }"#),
    ("mod/monsters/a.json", r#"{ "test_newt": { "health": { "max_hp": 5 } } }"#),
    ("mod/classes/a.json", r#"{ "test_scout": {} }"#),
];

#[test]
fn a_misspelled_field_or_reference_gets_a_location_and_a_suggestion() {
    for (section, entry, typo, suggestion) in [
        ("needs", json!({ "grows_inn": 1 }), "grows_inn", "grows_in"),
        ("gear", json!({ "slot": "wepon", "price": 1 }), "wepon", "weapon"),
        ("gear", json!({ "slot": "charm", "price": 1, "classes": ["test_scot"] }), "test_scot", "test_scout"),
        ("monsters", json!({ "fighter": { "thorn": 1 } }), "thorn", "thorns"),
        ("monsters", json!({ "extends": "test_nwt" }), "test_nwt", "test_newt"),
        ("classes", json!({ "needs": { "test_thrst": 100 } }), "test_thrst", "test_thirst"),
        ("dens", json!({ "monsters": ["test_newt", "test_nwt"] }), "test_nwt", "test_newt"),
        ("dens", json!({ "boss": "test_nwt" }), "test_nwt", "test_newt"),
        ("dens", json!({ "keeper": "test_nwt" }), "test_nwt", "test_newt"),
        ("dens", json!({ "treasures": ["test_sper"] }), "test_sper", "test_spear"),
        ("facilities", json!({ "kind": "sell", "sells": ["test_sper"] }), "test_sper", "test_spear"),
        ("facilities", json!({ "kind": "sell", "serves": ["test_thrst"] }), "test_thrst", "test_thirst"),
    ] {
        let file = format!("mod/{section}/b.json");
        let text = json!({ "x": entry }).to_string();
        let location = format!("{file}:1:{}", text.find(&format!("\"{typo}\"")).unwrap() + 1);
        let cli = BASE_FILES.iter().fold(CliHarness::new(), |cli, (file, text)| cli.with_file(file, text));
        cli.with_file(&file, text)
            .check_mod()
            .expect_failure(&[&location, &format!("did you mean `{suggestion}`?")]);
    }
}
