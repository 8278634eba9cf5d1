//! The automatic mayor, which uses the same commands as a player.

use maeul::content::Ticks;
use maeul::lab::{Mayor, MayorStrategy, Trial};
use maeul::scenario::{Difficulty, GeneratorParams};
use maeul::sim::{EventKind, Outcome, Rng, Simulation};
use serde_json::json;
use strum::VariantArray;

use crate::cli_harness::CliHarness;
use crate::helpers::{
    list_winnable_scenarios, open_scenario, read_built_in_layers, start_generated_scenario,
};
use crate::support::{GoldAudit, INCIDENT_POOL, TownFixture, invariants, random};

#[test]
fn the_idle_mayor_buys_nothing_and_wins_nothing() {
    for name in list_winnable_scenarios() {
        let mut trial =
            Trial::new(open_scenario(&read_built_in_layers(), &name), Mayor::new(MayorStrategy::Idle));
        trial.run(Ticks::from_seconds(3600.0));
        assert_eq!((trial.purchases.len(), trial.get_win_tick()), (0, None), "{name}");
    }
}

#[test]
fn the_careful_mayor_builds_what_a_goal_requires() {
    let fixture = TownFixture::new(&[".......", ">======", "......."]);
    let fixture = fixture.with_campaign(json!({ "win": [{ "of": "built", "facility": "inn", "reach": 2 }] }));
    let inn = fixture.build().catalog().facilities.find("inn").unwrap();
    let mut trial = Trial::new(
        fixture.build_simulation(),
        Mayor::new(MayorStrategy::Careful).with_allowed_prototypes(vec![inn]),
    );
    trial.run(Ticks::from_seconds(60.0));
    assert_eq!(trial.town().campaign().unwrap().outcome.map(|(outcome, _)| outcome), Some(Outcome::Won));
    assert!(trial.town().tiles().counts().get_instance_count(inn) >= 2);
}

#[test]
fn a_mayor_run_is_deterministic_and_replays_to_the_same_hash_without_the_mayor() {
    let cli = CliHarness::new();
    let hashes = ["careful", "careless", "idle"].map(|strategy| {
        let command_line = format!("simulate plum_valley --seconds 300 --seed 3 --mayor {strategy} --json");
        let hash = cli.run(&format!("{command_line} --replay run.replay")).expect_json()["hash"].take();
        assert_eq!(cli.run(&command_line).expect_json()["hash"], hash, "{strategy}");
        assert_eq!(cli.run("replay run.replay --json").expect_json()["hash"], hash, "{strategy}");
        hash
    });
    assert!(hashes[0] != hashes[1] && hashes[1] != hashes[2] && hashes[0] != hashes[2]);
}

#[test]
fn a_mayor_handles_degenerate_and_random_towns() {
    let minimal_fixtures = [["."], ["#"], [">"], ["S"], ["_>_"]].map(|rows| TownFixture::new(&rows));
    for (seed, fixture) in (0..).zip(minimal_fixtures.into_iter().chain((0..4).map(random::generate_town))) {
        let strategy =
            random::choose(&mut Rng::new(seed), &[MayorStrategy::Careful, MayorStrategy::Careless]);
        let mut trial = Trial::new(fixture.build_simulation(), Mayor::new(strategy));
        trial.run(Ticks::from_seconds(40.0));
        invariants::assert_all(trial.town());
        assert!(
            trial.compute_facility_returns().values().all(|returns| returns.per_minute.is_finite()),
            "town {seed}"
        );
    }
}

/// Runs the careful mayor for ten hours of game time, and checks the invariants, the gold and a snapshot.
fn run_soak_test(mut simulation: Simulation) {
    let listener = simulation.dispatcher.subscribe(EventKind::VARIANTS, None);
    let mut audit = GoldAudit::from_town(simulation.town());
    let mut trial = Trial::new(simulation, Mayor::new(MayorStrategy::Careful));
    for tick in 0..Ticks::from_seconds(10.0 * 3600.0).0 {
        trial.step();
        for message in trial.simulation.dispatcher.drain(&listener) {
            audit.record_event(&message.event);
        }
        // The interval is prime, so the checks cover every hour of the day.
        if tick % 1009 == 0 {
            invariants::assert_all(trial.town());
            audit.assert_gold_matches_town(trial.town());
        }
    }
    invariants::assert_tile_buffs(trial.town());
    let snapshot = trial.town().to_snapshot();
    assert_eq!(
        snapshot.restore().map(|restored| restored.to_snapshot().compute_hash()),
        Ok(snapshot.compute_hash())
    );
}

#[test]
#[ignore = "takes minutes"]
fn every_scenario_and_a_sandbox_keep_the_invariants_for_ten_hours_under_the_careful_mayor() {
    let layers = read_built_in_layers();
    for name in layers.list_scenarios().into_keys() {
        println!("{name}");
        run_soak_test(open_scenario(&layers, name));
    }
    run_soak_test(start_generated_scenario(GeneratorParams::Sandbox {
        size: 48,
        seed: 1,
        difficulty: Difficulty::Hard,
    }));
}

#[test]
fn the_careful_mayor_builds_the_producer_that_its_shops_lack() {
    let fixture = TownFixture::new(&["..B.B..", ">======", "......."])
        .with_config("goods.flour", json!({}))
        .with_config("classes.tourist.needs", json!({ "hunger": 300 }))
        .with_config("facilities.wall.cost", 200)
        .with_config("facilities.wall.produces", json!({ "goods": { "flour": 1 }, "every": 5 }));
    for (consumed_amount, expects_producer) in [(1, true), (0, false)] {
        let fixture = fixture.clone().with_config("facilities.bakery.consumes.flour", consumed_amount);
        let wall = fixture.build().catalog().facilities.find("wall").unwrap();
        let mayor = Mayor::new(MayorStrategy::Careful).with_allowed_prototypes(vec![wall]);
        let mut trial = Trial::new(fixture.build_simulation(), mayor);
        trial.run(Ticks::from_seconds(60.0));
        assert_eq!(trial.town().tiles().counts().get_instance_count(wall) > 0, expects_producer);
    }
}

#[test]
fn the_mayor_buys_a_perk_only_if_it_pays_for_itself() {
    for (cost, expected_perk_count) in [(50, 1), (9000, 0)] {
        let choices = json!({ "buy": { "effects": [{ "gold": -cost }, { "perk": "boom", "duration": 300 }] }, "no": {} });
        let fixture = TownFixture::new(&["..B.B..", ">======"])
            .with_config("classes.tourist.needs", json!({ "hunger": 300 }))
            .with_config("perks.boom.modifiers.up", json!({ "stat": "price", "percent": 20 }))
            .with_config(
                "incidents.offer",
                json!({ "pools": [INCIDENT_POOL], "trigger": "visitor_arrived", "max_count": 1, "default": "no", "choices": choices }),
            );
        let mayor = Mayor::new(MayorStrategy::Careful).with_allowed_prototypes(Vec::new());
        let mut trial = Trial::new(fixture.build_simulation(), mayor);
        trial.run(Ticks::from_seconds(30.0));
        let incidents = trial.town().incidents();
        assert_eq!(
            (incidents.counts.len(), incidents.pending.len(), incidents.perks.len()),
            (1, 0, expected_perk_count)
        );
    }
}
