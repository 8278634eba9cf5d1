//! Rewinding to any journal point reproduces the state at that point.

use maeul::save::{Divergence, Save};
use maeul::sim::{Command, Rng, Tick};

use crate::cli_harness::CliHarness;
use crate::raw_save::edit_save_body;
use crate::recorded_game::{RecordedGame, create_random_town, rewind_to};
use crate::support::{TestConfig, TownFixture, random};

#[track_caller]
fn assert_rewinds_match_hashes(game: &mut RecordedGame, rng: &mut Rng) {
    for _ in 0..10 {
        let (point, hash) = random::choose(rng, &game.state_hashes);
        assert_eq!(
            rewind_to(&mut game.journal, point).unwrap().town().to_snapshot().compute_hash(),
            hash,
            "{point:?}"
        );
    }
}

#[test]
fn a_rewind_reproduces_the_state_even_after_a_load_or_an_earlier_rewind() {
    let cli = CliHarness::new();
    for seed in 0..3 {
        let mut game = RecordedGame::new(&create_random_town(seed));
        let rng = &mut Rng::new(seed);
        for _ in 0..3 {
            game.play_randomly(rng, 25);
            assert_rewinds_match_hashes(&mut game, rng);
            game.save_and_reload(&cli.get_path("town.save"));
            game.play_randomly(rng, 5);
            assert_rewinds_match_hashes(&mut game, rng);

            let (point, _) = random::choose(rng, &game.state_hashes);
            game.simulation = rewind_to(&mut game.journal, point).unwrap();
            game.journal.truncate(point);
            game.state_hashes.retain(|(recorded_point, _)| *recorded_point <= point);
        }
    }
}

#[test]
fn each_command_and_config_reload_within_a_tick_has_its_own_point() {
    let mut game = RecordedGame::new(&TownFixture::new(&["H==", "..."]));
    let mut content = TestConfig::default();
    content.set("facilities.shop.cost", 1);
    game.build_facility("shop", 0);
    game.apply_command(Command::Reconfigure(content.build_catalog()));
    game.build_facility("shop", 1);
    game.save_and_reload(&CliHarness::new().get_path("town.save"));
    let gold_by_point = game
        .state_hashes
        .iter()
        .map(|&(point, _)| rewind_to(&mut game.journal, point).unwrap().town().gold().0);
    assert_eq!(gold_by_point.collect::<Vec<_>>(), [10_000, 9500, 9500, 9499]);
}

#[test]
fn the_point_before_a_command_skips_undone_commands() {
    let mut game = RecordedGame::new(&TownFixture::new(&["H===", "...."]));
    game.run_ticks(5);
    game.build_facility("tree", 0);
    let expected_point = game.journal.end_point();
    game.build_facility("shop", 1);
    game.run_ticks(5);
    game.build_facility("wall", 2);
    game.apply_command(Command::Undo);
    game.apply_command(Command::Reconfigure(TestConfig::default().build_catalog()));
    game.run_ticks(300);
    assert_eq!(game.journal.find_point_before_command(Tick(5)), Some(expected_point));
}

#[test]
fn a_command_that_predates_the_journal_has_no_point() {
    let game = RecordedGame::play_village();
    assert_eq!(maeul::save::Journal::new(game.simulation.town()).find_point_before_command(Tick(110)), None);
}

#[test]
fn a_rewind_into_an_edited_history_never_returns_a_wrong_state() {
    let cli = CliHarness::new();
    let mut game = RecordedGame::play_village();
    let path = cli.get_path("town.save");
    game.create_save().write(&path).unwrap();
    edit_save_body(&path, "/history/entries/1/command/build/position", [3, 1]);
    let mut journal = Save::read(&path).unwrap().journal;
    let mut divergence_count = 0;
    for &(point, hash) in game.state_hashes.iter().step_by(7) {
        match rewind_to(&mut journal, point) {
            Ok(simulation) => assert_eq!(simulation.town().to_snapshot().compute_hash(), hash, "{point:?}"),
            Err(Divergence::Checkpoint { index: 2, .. }) => divergence_count += 1,
            Err(_) => assert!(point.tick > Tick(400), "unexpected divergence at {point:?}"),
        }
    }
    assert!(divergence_count > 0);
}
