//! A town that is saved and loaded evolves exactly like one that runs uninterrupted.

use std::collections::BTreeSet;

use maeul::save::Journal;
use maeul::sim::{Activity, Command, EventKind, Rng, TripGoal};
use strum::VariantArray;

use crate::cli_harness::CliHarness;
use crate::recorded_game::{RecordedGame, create_random_town};
use crate::support::{TownFixture, invariants, random};

#[test]
fn reloading_at_random_points_preserves_state_and_events() {
    let cli = CliHarness::new();
    let mut covered_cases = BTreeSet::new();
    for seed in 0..4 {
        let fixture = create_random_town(seed);
        let rng = &mut Rng::new(seed);
        let mut town = fixture.build();
        let mut replica = RecordedGame::new(&fixture);
        let mut listener = replica.simulation.dispatcher.subscribe(EventKind::VARIANTS, None);
        let mut is_after_command = false;
        for iteration in 0..900 {
            let reload_count =
                (0..).take_while(|_| rng.gen_below(if is_after_command { 3 } else { 25 }) == 0).count();
            for _ in 0..reload_count {
                replica.journal = Journal::new(replica.simulation.town());
                replica.save_and_reload(&cli.get_path("replica.save"));
                listener = replica.simulation.dispatcher.subscribe(EventKind::VARIANTS, None);
                if is_after_command {
                    covered_cases.insert("between a command and its tick");
                }
                if reload_count > 1 {
                    covered_cases.insert("immediately after loading");
                }
                covered_cases.extend(town.actors().filter_map(|actor| match *actor.activity {
                    _ if actor.monster.is_some_and(|monster| monster.next_round > 1) => Some("mid-fight"),
                    Activity::Walking { goal: TripGoal::Raid, .. } => Some("mid-raid"),
                    Activity::Walking { .. } => Some("mid-walk"),
                    Activity::Inside { facility, .. } if actor.home != Some(facility) => Some("mid-visit"),
                    _ => None,
                }));
            }
            is_after_command = rng.gen_below(4) == 0;
            if is_after_command {
                let command = random::generate_command(rng, &town);
                let result = town.sim.apply_command(&command);
                assert_eq!(
                    replica.simulation.apply_command(&command),
                    result,
                    "seed {seed}, iteration {iteration}"
                );
                is_after_command = result.is_ok();
                if reload_count > 0 && is_after_command && command == Command::Undo {
                    covered_cases.insert("undo");
                }
            } else {
                town.tick();
                replica.simulation.step();
            }
            assert_eq!(
                replica.simulation.dispatcher.drain(&listener),
                town.drain_messages(),
                "seed {seed}, iteration {iteration}"
            );
            // Snapshots are compared directly, because a field that saves omit is omitted from the hash too.
            assert!(
                replica.simulation.town().to_snapshot() == town.to_snapshot(),
                "seed {seed}, iteration {iteration}"
            );
        }
        replica.simulation.step();
        town.tick();
        invariants::assert_all(replica.simulation.town());
        assert_eq!(replica.compute_hash(), town.compute_hash());
    }
    assert_eq!(covered_cases.len(), 7, "only {covered_cases:?} were covered");
}

#[test]
fn a_run_split_by_a_save_matches_an_uninterrupted_run_and_keeps_its_script() {
    let build = serde_json::json!({ "time": 2, "build": { "id": "test_statue", "at": [4, 0] } });
    let cli = CliHarness::with_scenario(serde_json::json!({ "script": [build] }));
    cli.run("simulate town.json --seconds 2 --save half.save").expect_success();
    assert_eq!(
        cli.run("simulate half.save --seconds 3 --json --full").expect_json(),
        cli.simulate_scenario(5.0)
    );
}

#[test]
fn a_suspended_and_resumed_tick_matches_an_uninterrupted_tick() {
    let street = TownFixture::new(&["H".repeat(150), "=".repeat(150), "S.".repeat(75)])
        .with_config("rules.wake_time", 0.05);
    let fixture = (0..150).fold(street, |fixture, x| fixture.with_resident([x, 0], 1000));
    let mut town = fixture.build();
    let mut replica = RecordedGame::new(&fixture);
    let mut suspension_count = 0;
    for _ in 0..100 {
        town.tick();
        replica.journal.step_until(&mut replica.simulation, || true);
        while replica.simulation.is_mid_tick() {
            replica.journal.step_until(&mut replica.simulation, || true);
            suspension_count += 1;
        }
        assert!(replica.simulation.town().to_snapshot() == town.to_snapshot());
        assert_eq!(replica.journal.end_point().tick, town.now());
    }
    assert!(suspension_count > 0);
}
