//! Fuzzing: a save with mutated JSON and a valid checksum is rejected, or runs without a panic.

use std::path::Path;

use maeul::content::{ConfigDirectories, Ticks};
use maeul::lab::{self, EventLog, Mayor, MayorStrategy, Report};
use maeul::save::{self, Journal, Replayer, Save};
use maeul::sim::{Command, Rng, Simulation};
use serde_json::Value;

use crate::cli_harness::CliHarness;
use crate::mutator::assert_mutations_do_not_panic;
use crate::raw_save::RawSave;
use crate::recorded_game::{RecordedGame, advance_replay, create_random_town, rewind_to};
use crate::support::random;

/// Mutates the subtree at `pointer` in the body of each save, except for `excluded_pointer` within it.
fn fuzz_save_subtree(
    saves: &[Save],
    pointer: &str,
    excluded_pointer: &str,
    try_save: impl Fn(&Path) -> bool,
) {
    let cli = CliHarness::new();
    let path = cli.get_path("mutated.save");
    for save in saves {
        save.write(&path).unwrap();
        let valid_save = RawSave::read(&path);
        let mut subtree = valid_save.body.pointer(pointer).unwrap().clone();
        let excluded_value = subtree.pointer_mut(excluded_pointer).unwrap().take();
        assert_mutations_do_not_panic(&[subtree], 2, |subtree: &Value| {
            let mut save = valid_save.clone();
            let mut subtree = subtree.clone();
            if let Some(value) = subtree.pointer_mut(excluded_pointer) {
                value.clone_from(&excluded_value);
            }
            *save.body.pointer_mut(pointer).unwrap() = subtree;
            save.write(&path);
            try_save(&path)
        });
    }
}

/// Returns a game in the middle of hunts and raids, with edits that no tick has processed yet.
fn play_busy_game(seed: u64) -> RecordedGame {
    let mut game = RecordedGame::new(&create_random_town(seed));
    for _ in 0..200 {
        game.journal.step(&mut game.simulation);
    }
    game.journal = Journal::new(game.simulation.town());
    game.play_randomly(&mut Rng::new(seed), 12);
    game
}

fn run_with_commands(simulation: &mut Simulation, commands: &[Command]) {
    for batch in commands.chunks(4) {
        Report::from_town(simulation.town(), Vec::new(), true).to_string();
        let log = Some(EventLog::new(std::io::sink()));
        lab::run_headless(simulation, Ticks(60), Mayor::new(MayorStrategy::Careful), log, None, |_| ())
            .unwrap();
        for command in batch {
            simulation.town().preview_command(command);
            _ = simulation.apply_command(command);
        }
    }
}

fn fuzz_snapshot(pointer: &str, excluded_pointer: &str) {
    let mut games = [play_busy_game(1), play_busy_game(2)];
    let rng = &mut Rng::new(1);
    let stack = ConfigDirectories::default().load();
    let commands = [(); 16].map(|()| random::generate_command(rng, games[0].simulation.town()));
    let saves = games.each_mut().map(|game| {
        game.journal = Journal::new(game.simulation.town());
        game.create_save()
    });
    fuzz_save_subtree(&saves, pointer, excluded_pointer, |path| {
        let Ok(Save { mut journal, .. }) = Save::read(path) else { return false };
        let end = journal.end_point();
        let Ok(mut simulation) = rewind_to(&mut journal, end) else { return false };
        run_with_commands(&mut simulation, &commands);
        assert_eq!(simulation.town().to_snapshot().restore().err(), None);
        // Opening it with the built-in config retires all of the save's prototypes.
        run_with_commands(
            &mut save::open_game(path, &stack, None).unwrap().game.simulation,
            &[Command::Undo],
        );
        true
    });
}

#[test]
fn a_mutated_snapshot_is_rejected_or_runs_and_restores_again() {
    fuzz_snapshot("/snapshot", "/state/catalog");
}

#[test]
fn a_mutated_catalog_is_rejected_or_runs_and_restores_again() {
    fuzz_snapshot("/snapshot/state/catalog", "/rules");
}

#[test]
fn a_mutated_history_is_rejected_or_replays_and_rewinds() {
    let saves = [play_busy_game(3).create_save(), play_busy_game(4).to_crash_save()];
    // `/history/start` is parsed by the same code as `/snapshot`.
    fuzz_save_subtree(&saves, "/history", "/start", |path| {
        let Ok(Save { mut journal, history_error: None, .. }) = Save::read(path) else { return false };
        if let Ok(mut replayer) = Replayer::from_start(&journal) {
            assert!(replayer.progress_ticks().1 < 1_000_000, "`maeul replay` would never end");
            advance_replay(&mut replayer, &mut journal, 1000);
        }
        let first_command_tick =
            journal.entries().first().map_or(journal.start_point().tick, |entry| entry.tick);
        journal.find_point_before_command(first_command_tick);
        let point = journal.get_point_at(journal.start_point().tick + Ticks(40));
        if let Ok(mut replayer) = Replayer::seek(&journal, point) {
            advance_replay(&mut replayer, &mut journal, 1000);
        }
        journal.trim_expired();
        true
    });
}
