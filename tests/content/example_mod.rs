//! Each part of `docs/example-mod` behaves as the modding guide describes.

use maeul::art::{BakeOptions, BuildingModel};
use maeul::art_bindings::decode_sprite;
use maeul::content::ConfigDirectories;
use serde_json::{Value, json};

use crate::cli_harness::CliHarness;

const MOD_DIRECTORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/example-mod");

/// Runs Moon Hill with `steps` as its script, and returns the full report and the event log.
fn simulate_moon_hill(steps: Value, seconds: &str) -> (Value, Vec<Value>) {
    let scenario = std::fs::read_to_string(format!("{MOD_DIRECTORY}/scenarios/moon_hill.json")).unwrap();
    let cli = CliHarness::new()
        .with_file("town.json", scenario.replacen('{', &format!("{{ \"script\": {steps},"), 1));
    let options =
        ["--json", "--full", "--events", "events.jsonl", "--config", MOD_DIRECTORY, "--seconds", seconds];
    let report = cli.run_with_args(&[&["simulate", "town.json"], &options[..]].concat()).expect_json();
    assert_eq!(report["refused"], json!([]));
    (report, cli.read_file("events.jsonl").lines().map(|line| line.parse().unwrap()).collect())
}

fn contains_event(events: &[Value], event: &str, id: &str) -> bool {
    events.iter().any(|logged| logged["event"] == event && logged["id"] == id)
}

#[test]
fn the_tree_and_the_combo_each_raise_the_mills_price_and_fame() {
    let builds = [("rabbit_mill", [7, 4]), ("cassia_tree", [6, 3]), ("bench", [8, 3])];
    let steps = builds.map(|(id, at)| json!({ "time": 0, "build": { "id": id, "at": at } }));
    // The bench's own buffs apply only to facilities that sell drinks.
    for (build_count, price, fame) in [(1, 60, 15), (2, 66, 21), (3, 76, 36)] {
        let (report, events) = simulate_moon_hill(json!(steps[..build_count]), "45");
        let mill = report["facilities"]
            .as_array()
            .unwrap()
            .iter()
            .find(|facility| facility["id"] == "rabbit_mill")
            .unwrap();
        assert_eq!([&mill["price"], &mill["fame"]], [price, fame]);
        assert!(
            events.iter().any(|event| event["at"] == mill["at"] && event["paid"] == price),
            "no visit paid {price}"
        );
        assert_eq!(contains_event(&events, "combo_found", "moon_viewing"), build_count == 3);
    }
}

#[test]
fn the_dough_is_hunted_and_its_boss_appears_only_after_a_bounty() {
    let (_, events) = simulate_moon_hill(json!([]), "90");
    assert!(
        contains_event(&events, "monster_beaten", "runaway_dough")
            && !contains_event(&events, "monster_appeared", "mother_dough")
    );
    let (_, events) = simulate_moon_hill(json!([{ "time": 1, "bounty": [5, 11] }]), "2");
    assert!(contains_event(&events, "monster_appeared", "mother_dough"));
}

#[test]
fn the_mill_has_a_custom_sprite_that_varies_by_frame_and_level() {
    let config =
        ConfigDirectories { built_in: None, mods: vec![MOD_DIRECTORY.into()] }.load().merge(None).unwrap();
    let mill = &config.catalog.facilities[config.catalog.facilities.find("rabbit_mill").unwrap()];
    let name = mill.def.common.sprite.as_deref().unwrap();
    assert_eq!(BuildingModel::load_built_in(name), None);
    let bake_body = |level, frame| {
        decode_sprite(&config.sprites[name])
            .bake(&BakeOptions { level, frame, ..BakeOptions::default() })
            .body
    };
    assert!(
        bake_body(1, 0) != bake_body(1, 1)
            && bake_body(1, 0) != bake_body(2, 0)
            && bake_body(2, 0) != bake_body(3, 0)
    );
}

#[test]
fn the_careful_mayor_usually_wins_moon_hill_and_the_careless_mayor_does_not() {
    let count_wins = |mayor| {
        let is_won = |seed: &&str| {
            let options = ["--seconds", "720", "--json", "--mayor", mayor, "--seed", seed];
            let report = CliHarness::new().run_with_args(
                &[&["simulate", "moon_hill", "--config", MOD_DIRECTORY], &options[..]].concat(),
            );
            report.expect_json()["campaign"]["outcome"] == "won"
        };
        ["1", "2", "3", "4", "5"].into_iter().filter(is_won).count()
    };
    let [careful_wins, careless_wins] = ["careful", "careless"].map(count_wins);
    assert!(
        careful_wins >= 3 && careless_wins <= 1,
        "wins out of 5: careful {careful_wins}, careless {careless_wins}"
    );
}
