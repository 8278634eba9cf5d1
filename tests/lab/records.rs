//! The player's records, which persist across towns.

use std::path::Path;

use maeul::content::ConfigDirectories;
use maeul::profile::Records;
use maeul::sim::Tick;
use maeul::{save, scenario};
use serde_json::json;

use crate::cli_harness::CliHarness;
use crate::support::{TestTown, TownFixture};

/// Builds `key` just before `second`, and runs on. A shop wins and forms a combo with the wall; a dump loses.
fn play_campaign(key: &str, second: u32) -> TestTown {
    let create_goal = |facility| json!([{ "of": "built", "facility": facility, "reach": 1 }]);
    let fixture = TownFixture::new(&["W."])
        .with_config("combos.pair", json!({ "members": ["shop", "wall"], "buffs": {} }));
    let mut town =
        fixture.with_campaign(json!({ "win": create_goal("shop"), "lose": create_goal("dump") })).build();
    town.run_seconds(second - 1);
    town.build(key, [1, 0]);
    town.run_seconds(30);
    town
}

#[test]
fn records_keep_the_earliest_win_and_every_combo_but_no_loss() {
    let mut records = Records::default();
    records.update_from_town(&play_campaign("dump", 1), Some("fixture"));
    assert_eq!(records, Records::default());
    for (key, second, best_second) in [("shop", 5, 5), ("shop", 9, 5), ("shop", 3, 3), ("dump", 1, 3)] {
        records.update_from_town(&play_campaign(key, second), Some("fixture"));
        assert_eq!(records.best_times, [("fixture".into(), Tick(20 * best_second))].into());
        assert_eq!(records.combos, ["pair".into()].into());
    }
}

#[test]
fn only_the_original_scenario_of_a_name_has_that_name_as_its_record_key() {
    let create_scenario = |gold: u32| json!({ "map": ["."], "gold": gold, "campaign": {} }).to_string();
    let cli = CliHarness::new()
        .with_file("plum_valley.json", create_scenario(1))
        .with_file("other/plum_valley.json", create_scenario(2))
        .with_file("test_vale.json", create_scenario(3))
        .with_file("mod/scenarios/tiger_pass.json", create_scenario(4))
        .with_file("mod/scenarios/test_vale.json", create_scenario(5));
    let layers = ConfigDirectories { built_in: None, mods: vec![cli.get_path("mod")] }.load();
    let get_key = |path: &Path| save::open_game(path, &layers, None).unwrap().identity.record_key.unwrap();

    assert_eq!(get_key("plum_valley".as_ref()), "plum_valley");
    assert_eq!(get_key("test_vale".as_ref()), "test_vale");
    assert_eq!(get_key(&cli.get_path("other/../mod/scenarios/test_vale.json")), "test_vale");
    assert_ne!(get_key("tiger_pass".as_ref()), "tiger_pass");
    assert_ne!(get_key(&cli.get_path("test_vale.json")), "test_vale");
    assert_ne!(get_key(&cli.get_path("plum_valley.json")), "plum_valley");
    assert_ne!(get_key(&cli.get_path("plum_valley.json")), get_key(&cli.get_path("other/plum_valley.json")));

    let entry = scenario::list_scenario_summaries(&layers)
        .into_iter()
        .find(|entry| entry.id == "tiger_pass")
        .unwrap();
    assert_eq!(entry.record_key, Some(get_key("tiger_pass".as_ref())));
}
