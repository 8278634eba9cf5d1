//! Campaign state survives saving and loading.

use std::collections::BTreeSet;
use std::path::Path;

use maeul::content::Ticks;
use maeul::grid::Pos;
use maeul::lab::{self, EventLog, Mayor, MayorStrategy, Report};
use maeul::save::{Journal, Save};
use maeul::sim::{Command, Event, EventKind};
use strum::VariantArray;

use crate::cli_harness::CliHarness;
use crate::corruption::assert_numeric_mutations_do_not_panic;
use crate::recorded_game::{RecordedGame, create_campaign_town, rewind_to};
use crate::support::{create_upgrade_command, invariants};

#[test]
fn reloading_around_nightfall_a_festival_a_rank_and_a_review_preserves_state_and_events() {
    let cli = CliHarness::new();
    let mut covered_events = BTreeSet::new();
    let mut town = create_campaign_town().build();
    let mut reloaded = RecordedGame::new(&create_campaign_town());
    let commands = [
        (0, town.create_build_command("lamp", [4, 1])),
        (59, create_upgrade_command([5, 0])),
        (760, town.create_festival_command("fair")),
    ];
    for tick in 0..860 {
        for (_, command) in commands.iter().filter(|(command_tick, _)| *command_tick == tick) {
            assert_eq!(
                (town.sim.apply_command(command), reloaded.simulation.apply_command(command)),
                (Ok(()), Ok(()))
            );
        }
        town.drain_events();
        // The events under test all occur at the end of a second, so the reloads surround that tick.
        if [19, 0].contains(&(tick % 20)) {
            reloaded.journal = Journal::new(reloaded.simulation.town());
            reloaded.save_and_reload(&cli.get_path("reloaded.save"));
        }
        let listener = reloaded.simulation.dispatcher.subscribe(EventKind::VARIANTS, None);
        town.tick();
        reloaded.simulation.step();
        let messages = town.drain_messages();
        assert_eq!(reloaded.simulation.dispatcher.drain(&listener), messages, "tick {tick}");
        assert!(reloaded.simulation.town().to_snapshot() == town.to_snapshot(), "tick {tick}");
        invariants::assert_all(reloaded.simulation.town());
        reloaded.simulation.dispatcher.unsubscribe(listener);
        covered_events.extend(messages.iter().filter_map(|message| match message.event {
            Event::FigureChanged { .. } if tick == 99 => Some("nightfall"),
            Event::FestivalEnded { .. } => Some("festival"),
            Event::RankEarned { .. } => Some("rank"),
            Event::ReliefGranted { .. } => Some("relief"),
            Event::YearReviewed { .. } => Some("review"),
            _ => None,
        }));
    }
    assert_eq!(Vec::from_iter(covered_events), ["festival", "nightfall", "rank", "relief", "review"]);
}

/// Runs the save at `path` if it is valid, and returns whether it was.
fn try_run_save(path: &Path) -> bool {
    let Ok(Save { mut journal, .. }) = Save::read(path) else { return false };
    let end = journal.end_point();
    let shop_position = Pos::new(5, 0);
    let Ok(mut simulation) = rewind_to(&mut journal, end) else { return false };
    for command in
        [Command::Undo, Command::Undo, Command::BuyLand(Pos::new(2, 1)), Command::Upgrade(shop_position)]
    {
        _ = simulation.apply_command(&command);
    }
    let log = Some(EventLog::new(std::io::sink()));
    lab::run_headless(&mut simulation, Ticks(60), Mayor::new(MayorStrategy::Careful), log, None, |_| ())
        .unwrap();
    // Runs to the next yearly review.
    simulation.run_ticks(Ticks(740));
    Report::from_town(simulation.town(), Vec::new(), true);
    true
}

#[test]
fn a_campaign_save_with_any_number_mutated_is_rejected_or_runs() {
    let mut game = RecordedGame::play_campaign();
    game.journal = Journal::new(game.simulation.town());
    let should_mutate = |pointer: &str| {
        let pointer_fragments = [
            "/campaign/",
            "/statistics/",
            "/ledger/",
            "/history/",
            "snapshot/facilities/",
            "state/now",
            "state/gold",
        ];
        pointer.starts_with("/snapshot")
            && pointer_fragments.iter().any(|fragment| pointer.contains(fragment))
    };
    assert_numeric_mutations_do_not_panic(game.create_save(), should_mutate, try_run_save);
}
