//! `maeul replay` reproduces the final state hash, or reports where the history diverges.

use maeul::sim::Rng;
use serde_json::{Value, json};

use crate::cli_harness::CliHarness;
use crate::raw_save::edit_save_body;
use crate::recorded_game::{RecordedGame, create_random_town};

fn create_edited_save(pointer: &str, value: impl Into<Value>) -> CliHarness {
    let cli = CliHarness::new();
    RecordedGame::play_village().create_save().write(&cli.get_path("town.save")).unwrap();
    edit_save_body(&cli.get_path("town.save"), pointer, value);
    cli
}

#[track_caller]
fn get_opened_tick(cli: &CliHarness, file: &str) -> Value {
    cli.run(&format!("simulate {file} --seconds 0 --json")).expect_json()["tick"].take()
}

#[test]
fn a_replay_reaches_the_same_hash_regardless_of_the_current_config() {
    let cli = CliHarness::with_facilities("broken");
    let mut game = RecordedGame::new(&create_random_town(5));
    game.play_randomly(&mut Rng::new(5), 60);
    game.create_save().write(&cli.get_path("town.save")).unwrap();
    assert_eq!(
        cli.run("replay town.save --json --config mod").expect_json()["hash"],
        game.compute_hash().to_string()
    );
}

#[test]
fn simulate_can_write_its_run_as_a_replay() {
    let cli = CliHarness::with_scenario(json!({ "script": [{ "time": 2, "demolish": [3, 0] }] }));
    let report = cli.run("simulate town.json --seconds 9 --json --replay run.replay").expect_json();
    assert_eq!(cli.run("replay run.replay --json").expect_json(), report);
}

#[test]
fn the_first_divergent_checkpoint_is_reported_and_the_save_still_opens() {
    for (pointer, value, phrase) in [
        ("/history/start/state/gold", json!(99_999), "checkpoint 0 "),
        ("/history/entries/0/command/build/position", json!([3, 1]), "checkpoint 1 "),
        ("/history/entries/1/command/build/position", json!([3, 1]), "checkpoint 2 "),
        ("/history/entries/1/command/build/position", json!([0, 0]), "now refused"),
    ] {
        let cli = create_edited_save(pointer, value);
        cli.run("replay town.save").expect_failure(&["town.save", phrase]);
        assert_eq!(get_opened_tick(&cli, "town.save"), 440);
    }
}

#[test]
fn a_replay_fails_if_the_history_does_not_lead_to_the_final_snapshot() {
    create_edited_save("/snapshot/state/gold", 99_999)
        .run("replay town.save")
        .expect_failure(&["checkpoint 3 "]);
}

#[test]
fn a_save_with_an_inconsistent_history_still_opens() {
    for (pointer, tick) in [("/history/entries/0/tick", 439), ("/history/end", 1_000_000)] {
        let cli = create_edited_save(pointer, tick);
        cli.run("replay town.save").expect_failure(&["town.save", "its history is damaged"]);
        assert_eq!(get_opened_tick(&cli, "town.save"), 440);
    }
}

#[test]
fn a_crash_save_replays_to_its_end_and_opens_at_its_last_checkpoint() {
    let cli = CliHarness::new();
    let mut game = RecordedGame::play_village();
    game.build_facility("tree", 3);
    game.run_ticks(7);
    game.build_facility("wall", 4);
    game.to_crash_save().write(&cli.get_path("crash.replay")).unwrap();
    assert_eq!(cli.run("replay crash.replay --json").expect_json()["hash"], game.compute_hash().to_string());
    assert_eq!(get_opened_tick(&cli, "crash.replay"), 400);
}
