//! Incidents start at their triggers, and their choices apply effects.

use std::collections::BTreeSet;

use maeul::content::{Gold, Ticks, Trigger};
use maeul::sim::{Command, CommandError, Event, EventKind, Simulation};
use serde_json::{Value, json};
use strum::VariantArray;

use crate::support::{INCIDENT_POOL, STARTING_GOLD, TestTown, TownFixture, invariants};

/// Building anything starts `offer`. Its choice `accept` has `effects`, and its default gives 7 gold.
fn create_offer_town(rows: &[&str], effects: Value) -> TownFixture {
    let choices = json!({ "accept": { "effects": effects }, "decline": { "effects": [{ "gold": 7 }] } });
    TownFixture::new(rows)
        .with_config("perks.boom.modifiers.up", json!({ "stat": "price", "percent": 50, "only": ["food"] }))
        .with_config("goods.rice", json!({}))
        .with_config(
            "incidents.offer",
            json!({ "pools": [INCIDENT_POOL], "trigger": "facility_placed", "timeout": 10, "default": "decline", "choices": choices }),
        )
}

fn create_accept_command(town: &TestTown) -> Command {
    Command::Choose { incident: town.catalog().incidents.find("offer").unwrap(), choice: "accept".into() }
}

/// Builds a free wall on the tile `[x, 0]`, and accepts the offer that it triggers.
fn trigger_and_accept(town: &mut TestTown, x: i16) {
    town.build("wall", [x, 0]);
    town.tick();
    town.apply(create_accept_command(town));
}

fn count_starts(town: &mut TestTown) -> usize {
    town.drain_events().iter().filter(|event| matches!(event, Event::IncidentBegan { .. })).count()
}

#[test]
fn there_is_exactly_one_trigger_for_each_kind_of_event() {
    let kinds: BTreeSet<_> =
        Trigger::VARIANTS.iter().map(|&trigger| EventKind::from(trigger) as usize).collect();
    assert_eq!([kinds.len(), Trigger::VARIANTS.len()], [EventKind::VARIANTS.len(); 2]);
}

#[test]
fn the_default_is_taken_exactly_at_the_timeout_and_a_pending_incident_does_not_trigger_again() {
    let mut town = create_offer_town(&["..."], json!([])).build();
    town.build("wall", [0, 0]);
    town.run_seconds(5);
    town.build("wall", [1, 0]);
    town.run_until(|town| town.incidents().pending.is_empty());
    assert_eq!((town.now().0, town.gold().0, count_starts(&mut town)), (201, STARTING_GOLD + 7, 1));
    assert_eq!(town.expect_error(create_accept_command(&town)), CommandError::IncidentNotPending);
}

#[test]
fn an_incident_needs_no_listener() {
    let fixture = create_offer_town(&["."], json!([]));
    let mut simulation = fixture.build_simulation();
    simulation.apply_command(&fixture.build().create_build_command("wall", [0, 0])).unwrap();
    simulation.step();
    assert_eq!(simulation.town().incidents().pending.len(), 1);
}

#[test]
fn an_incident_starts_only_if_it_is_selected_enabled_and_within_its_conditions_and_count() {
    for (field, value, expected) in [
        ("max_count", json!(2), 2),
        ("pools", json!(["other"]), 0),
        ("enabled", json!(false), 0),
        ("chance", json!(0), 0),
        ("when", json!([{ "time": "night" }]), 0),
        ("when", json!([{ "of": "gold", "min": STARTING_GOLD }]), 3),
    ] {
        let mut town = create_offer_town(&["..."], json!([]))
            .with_config(&format!("incidents.offer.{field}"), value)
            .build();
        for x in 0..3 {
            town.build("wall", [x, 0]);
            town.run_seconds(11);
        }
        assert_eq!(count_starts(&mut town), expected, "{field}");
    }
}

#[test]
fn a_roll_depends_on_the_seed_and_not_on_when_the_player_triggers_it_after_loading() {
    let mut start_count = 0;
    for seed in 0..200 {
        let town = create_offer_town(&["H=S."], json!([]))
            .with_config("incidents.offer.chance", 30)
            .with_resident([0, 0], 900)
            .with_seed(seed)
            .build();
        let [early, late] = [0, 77].map(|tick_count| {
            let mut simulation = Simulation::new(town.to_snapshot().restore().unwrap());
            simulation.run_ticks(Ticks(tick_count));
            simulation.apply_command(&town.create_build_command("wall", [3, 0])).unwrap();
            simulation.step();
            simulation.town().incidents().pending.len()
        });
        assert_eq!(early, late, "seed {seed}");
        start_count += early;
    }
    assert!((40..=80).contains(&start_count), "{start_count} of 200");
}

#[test]
fn a_choice_that_the_town_cannot_pay_for_is_rejected_and_its_gains_do_not_offset_its_costs() {
    let mut town =
        create_offer_town(&["."], json!([{ "gold": 900 }, { "gold": -300 }])).with_gold(100).build();
    town.build("wall", [0, 0]);
    town.tick();
    assert_eq!(
        town.expect_error(create_accept_command(&town)),
        CommandError::InsufficientFunds { shortfall: Gold(200) }
    );

    let cost = json!({ "goods": { "rice": -2 } });
    let mut town = create_offer_town(&["."], json!([cost, cost])).with_goods(json!({ "rice": 3 })).build();
    town.build("wall", [0, 0]);
    town.tick();
    let error = town.expect_error(create_accept_command(&town));
    assert!(matches!(error, CommandError::InsufficientGoods { shortfall: 1, .. }), "{error:?}");
}

#[test]
fn a_perk_changes_only_matching_facilities_and_granting_it_again_restarts_it() {
    let mut town = create_offer_town(&["..SB"], json!([{ "perk": "boom", "duration": 20 }])).build();
    let get_prices = |town: &TestTown| [2, 3].map(|x| town.get_stat([x, 0], "price").unwrap());
    trigger_and_accept(&mut town, 0);
    town.run_seconds(15);
    trigger_and_accept(&mut town, 1);
    assert_eq!(get_prices(&town), [100, 150]);
    town.run_until(|town| get_prices(town) == [100, 100]);
    assert_eq!(town.now().0, 35 * 20 + 2);
}

#[test]
fn a_timed_grant_does_not_end_a_permanent_perk() {
    let effects = json!([{ "perk": "boom" }, { "perk": "boom", "duration": 1 }]);
    let mut town = create_offer_town(&[".B"], effects).build();
    trigger_and_accept(&mut town, 0);
    town.run_seconds(5);
    assert_eq!(town.get_stat([1, 0], "price"), Some(150));
}

#[test]
fn a_counter_is_read_by_modifiers_at_once() {
    let mut town = create_offer_town(&["..S"], json!([{ "counter": "Favors", "add": 2 }]))
        .with_config(
            "facilities.shop.modifiers.known",
            json!({ "stat": "fame", "add": 5, "per": { "counter": "favors" } }),
        )
        .build();
    trigger_and_accept(&mut town, 0);
    trigger_and_accept(&mut town, 1);
    assert_eq!(town.get_stat([2, 0], "fame"), Some(20));
}

#[test]
fn effects_spawn_actors_raise_threat_and_unlock_and_those_without_a_target_do_nothing() {
    let effects =
        json!([{ "visitor": "tourist" }, { "monster": "ogre" }, { "threat": 3 }, { "unlock": "shop" }]);
    for (rows, expected) in [(["..>,,,", "..,@,,", "..,,,,"], (1, 3, 3)), (["......"; 3], (0, 0, 0))] {
        let mut town = create_offer_town(&rows, effects.clone())
            .with_config("facilities.shop.rank", 1)
            .with_config("ranks.far", json!({ "stars": 1, "goals": [{ "of": "land", "reach": 9 }] }))
            .with_campaign(json!({}))
            .build();
        let build_shop = town.create_build_command("shop", [1, 0]);
        assert_eq!(town.expect_error(build_shop.clone()), CommandError::Locked { required_rank: 1 });
        trigger_and_accept(&mut town, 0);
        let threat: u32 = town.dens().map(|(_, den)| den.threat).sum();
        assert_eq!((town.character_count(), town.actors().count(), threat), expected);
        town.apply(build_shop);
        town.run_seconds(5);
        invariants::assert_all(&town);
    }
}

#[test]
fn a_follow_up_starts_after_its_delay_without_a_trigger() {
    let mut town = create_offer_town(&["."], json!([{ "incident": "sequel", "delay": 3 }]))
        .with_config("incidents.sequel", json!({ "default": "ok", "choices": { "ok": {} } }))
        .build();
    trigger_and_accept(&mut town, 0);
    town.run_until(|town| !town.incidents().pending.is_empty());
    assert_eq!(town.now().0, 61);
}

#[test]
fn a_chain_that_triggers_itself_advances_once_per_tick() {
    let mut town = create_offer_town(&["."], json!([]))
        .with_config(
            "incidents.echo",
            json!({ "pools": [INCIDENT_POOL], "trigger": "incident_began", "timeout": 0.05, "default": "again",
                "choices": { "again": { "effects": [{ "incident": "echo" }, { "gold": 1 }] } } }),
        )
        .build();
    town.build("wall", [0, 0]);
    town.run_seconds(1);
    assert_eq!(town.gold().0, STARTING_GOLD + 19);
}

#[test]
fn a_command_can_be_undone_exactly_until_the_tick_at_which_it_starts_an_incident() {
    let mut town = create_offer_town(&["."], json!([])).build();
    let initial_hash = town.compute_hash();
    town.build("shop", [0, 0]);
    town.apply(Command::Undo);
    assert_eq!(town.compute_hash(), initial_hash);
    town.build("shop", [0, 0]);
    let mut reloaded = Simulation::new(town.to_snapshot().restore().unwrap());
    reloaded.step();
    assert_eq!(reloaded.town().incidents().pending.len(), 1);
    town.tick();
    assert!(matches!(town.expect_error(Command::Undo), CommandError::UndoExpired { .. }));
}
