//! Every older save format opens, and a file of a newer format is never modified.

use std::assert_matches;
use std::fs;
use std::path::Path;

use maeul::save::Save;
use maeul::sim::{Command, Outcome, Tick};
use serde_json::{Value, json};

use crate::cli_harness::CliHarness;
use crate::raw_save::create_newer_format_save;
use crate::recorded_game::rewind_to;

const FORMAT_1_SAVE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/format_1/synthetic/campaign_won.save");

#[test]
fn a_format_1_save_opens_with_its_town_and_its_history() {
    let report = CliHarness::new()
        .run_with_args(&["simulate", FORMAT_1_SAVE, "--seconds", "0", "--json", "--full"])
        .expect_json();
    let get_column = |list: &str, field: &str| -> Value {
        report[list].as_array().unwrap().iter().map(|row| row[field].clone()).collect()
    };
    assert_eq!([&report["tick"], &report["gold"]], [820, 11_870]);
    assert_eq!(get_column("facilities", "id"), json!(["home", "shop", "gym", "lamp", "fountain"]));
    assert_eq!(get_column("characters", "money"), json!([540, 460, 460]));
    let journal = Save::read(Path::new(FORMAT_1_SAVE)).unwrap().journal;
    assert_eq!(
        (journal.entries().len(), journal.start_point().tick, journal.end_point().tick),
        (7, Tick(0), Tick(820))
    );
}

#[test]
fn a_format_1_save_opens_with_its_campaign() {
    let mut journal = Save::read(Path::new(FORMAT_1_SAVE)).unwrap().journal;
    let end = journal.end_point();
    let simulation = rewind_to(&mut journal, end).unwrap();
    let town = simulation.town();
    let statistics = simulation.town().statistics();
    let campaign = simulation.town().campaign().unwrap();
    assert_eq!(
        (campaign.rank, campaign.completed_lesson_count, campaign.outcome),
        (1, 1, Some((Outcome::Won, Tick(20))))
    );
    assert_eq!(campaign.last_review.map(|review| (review.year, review.end.resident_count)), Some((1, 3)));
    assert_eq!(
        (statistics.discovered_combos.len(), statistics.active_festival.map(|(_, end_tick)| end_tick)),
        (1, Some(Tick(870)))
    );
    assert_eq!(Vec::from_iter(statistics.facility_names.values().map(|name| &**name)), ["The Plum"]);
    assert_eq!((town.tiles().counts().upgrade_count, town.purchased_tile_count()), (1, 2));
    assert_matches!(town.last_undoable_command(), Some(Command::Swap(..)));
}

#[test]
fn a_newer_format_save_is_rejected_and_unchanged() {
    let cli = CliHarness::with_scenario(json!({})).with_file("new.save", create_newer_format_save());
    for command_line in ["check new.save", "replay new.save", "simulate new.save --seconds 1 --save new.save"]
    {
        cli.run(command_line).expect_failure(&["new.save", "newer", "999"]);
    }
    assert_eq!(fs::read(cli.get_path("new.save")).unwrap(), create_newer_format_save());
}

#[test]
fn a_newer_format_save_is_not_overwritten_by_another_town() {
    let cli = CliHarness::with_scenario(json!({})).with_file("new.save", create_newer_format_save());
    let output = cli.run("simulate town.json --seconds 1 --save new.save");
    assert!(
        fs::read(cli.get_path("new.save")).unwrap() == create_newer_format_save(),
        "new.save was overwritten"
    );
    output.expect_failure(&["new.save", "newer"]);
}
