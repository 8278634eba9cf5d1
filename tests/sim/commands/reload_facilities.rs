//! Reloading facility definitions and rules in a running town, without losing or overlapping a facility.

use std::assert_matches;

use maeul::sim::{Command, CommandError, EventKind, Tick};
use serde_json::{Value, json};

use crate::helpers::{drain_and_count, is_inside, is_walking, is_walking_to};
use crate::support::{TestConfig, TestTown, TownFixture, create_demolish_command, invariants};

#[test]
fn reloading_the_same_config_changes_nothing() {
    let mut town = TownFixture::new(&["H=SF."]).with_resident([0, 0], 500).build();
    town.build("tree", [4, 0]);
    town.run_seconds(1);
    town.drain_events();
    let before = town.compute_hash();
    town.set_config("facilities.shop.price", 100);
    assert_eq!((town.compute_hash(), town.drain_events()), (before, Vec::new()));
}

#[test]
fn changed_buffs_ranges_and_tags_are_reapplied() {
    let mut town = TownFixture::new(&["OSF.S"]).build();
    town.set_config("facilities.fountain.range", 2);
    town.set_config("facilities.fountain.buffs.price", 1);
    town.set_config("facilities.shop.tags", ["food"]);
    assert_eq!([[1, 0], [4, 0]].map(|pos| town.get_price_and_fame(pos)), [[151, 10], [101, 10]]);
    town.set_config("facilities.fountain.range", 1);
    assert_eq!(town.get_price_and_fame([4, 0]), [100, 0]);
}

#[test]
fn a_walking_customer_keeps_its_trip_and_pays_the_new_price() {
    let mut town = TownFixture::new(&["H===S"]).with_resident([0, 0], 100).build();
    town.run_until(is_walking);
    town.set_config("facilities.shop.price", 30);
    town.run_until(is_inside([4, 0]));
    assert_eq!((town.first_character().money.0, town.totals().trips), (70, 1));
}

#[test]
fn new_rules_apply_to_the_next_choice() {
    let mut town =
        TownFixture::new(&["H===S"]).with_config("rules.max_trip", 1).with_resident([0, 0], 100).build();
    town.run_seconds(5);
    town.set_config("rules.max_trip", 3);
    assert!(town.run_until(is_walking) <= 20);
}

#[test]
fn a_new_fair_price_changes_choice_weights_immediately() {
    let mut town = TownFixture::new(&["H=S"]).with_resident([0, 0], 100).build();
    let get_weight = |town: &TestTown| town.list_candidates(town.first_character().id)[0].weight.unwrap();
    let before = get_weight(&town);
    town.set_config("rules.appeal.fair_price", 50);
    assert_eq!(4 * get_weight(&town), before);
}

#[test]
fn a_facility_grows_if_there_is_space_and_otherwise_keeps_its_size_until_moved() {
    let mut town = TownFixture::new(&["S.SF.."]).build();
    town.set_config("facilities.shop.size", [2, 1]);
    assert_eq!([[0, 0], [2, 0]].map(|pos| town.get_instance(pos).footprint.size()), [[2, 1], [1, 1]]);
    assert_eq!(
        town.find_pending_resizes().map(|(id, _)| id).collect::<Vec<_>>(),
        [town.get_facility_id([2, 0])]
    );
    town.move_facility([2, 0], [4, 0]);
    assert_eq!(
        (town.get_instance([4, 0]).footprint.size(), town.find_pending_resizes().count()),
        ([2, 1], 0)
    );
}

#[test]
fn a_pending_resize_is_applied_at_the_next_config_change_once_there_is_space() {
    let mut town = TownFixture::new(&["SF"]).build();
    town.set_config("facilities.shop.size", [2, 1]);
    town.demolish([1, 0]);
    for (price, size) in [(100, [1, 1]), (101, [2, 1])] {
        town.set_config("facilities.bakery.price", price);
        assert_eq!(town.get_instance([0, 0]).footprint.size(), size);
    }
}

#[test]
fn a_rotated_facility_takes_its_new_size_rotated() {
    let mut town = TownFixture::new(&["R++", "...", "..."]).build();
    town.apply(Command::Rotate([0, 0].into()));
    town.set_config("facilities.row.size", [2, 1]);
    assert_eq!(
        (town.get_instance([0, 0]).footprint.size(), town.get_instance([0, 0]).is_rotated),
        ([1, 2], true)
    );
}

#[test]
fn a_tile_freed_by_one_resize_is_available_to_an_older_facility() {
    let mut town = TownFixture::new(&["..R++", "R++..", "....."]).build();
    town.set_config("facilities.row.size", [1, 2]);
    assert_eq!([[2, 0], [0, 1]].map(|pos| town.get_instance(pos).footprint.size()), [[1, 2]; 2]);
}

#[test]
fn a_resize_expires_the_undo_history_and_the_error_names_the_last_command() {
    let mut town = TownFixture::new(&["S....."]).build();
    town.build("wall", [5, 0]);
    town.tick();
    town.build("wall", [4, 0]);
    town.tick();
    for width in [2, 3] {
        town.set_config("facilities.shop.size", [width, 1]);
        assert_eq!(town.expect_error(Command::Undo), CommandError::UndoExpired { command_tick: Tick(1) });
    }
}

#[test]
fn undo_never_restores_a_facility_where_another_has_grown() {
    let mut town = TownFixture::new(&["SF"]).build();
    town.apply(create_demolish_command([1, 0]));
    town.set_config("facilities.shop.size", [2, 1]);
    assert_matches!(town.expect_error(Command::Undo), CommandError::UndoExpired { .. });
}

#[test]
fn a_shop_that_changes_kind_releases_its_current_and_walking_customers() {
    for kind in ["deco", "etc"] {
        let fixture = TownFixture::new(&["H===S=H"]).with_config("facilities.shop.capacity", 2);
        let mut town = fixture.with_resident([6, 0], 100).with_resident([0, 0], 100).build();
        town.run_until(is_inside([4, 0]));
        assert_eq!(town.get_reservation_count(town.get_facility_id([4, 0])), 2);
        town.set_config("facilities.shop", json!({ "kind": kind }));
        town.tick();
        invariants::assert_all(&town);
        assert!(town.actors().all(|actor| actor.activity.facility() == actor.home));
    }
}

#[test]
fn a_shop_that_becomes_a_deco_with_the_same_aura_releases_its_customers() {
    let mut town = TownFixture::new(&["H===S"])
        .with_config("facilities.shop.aura", json!({}))
        .with_resident([0, 0], 100)
        .build();
    town.run_until(is_walking);
    town.set_config("facilities.shop", json!({ "kind": "deco" }));
    town.tick();
    invariants::assert_all(&town);
    assert_eq!(town.first_character().activity.facility(), town.first_character().home);
}

#[test]
fn a_home_that_becomes_an_inn_evicts_its_residents() {
    let mut town = TownFixture::new(&["H=="]).with_residents(2, [0, 0], 0).build();
    town.set_config("facilities.home.fee", 5);
    town.tick();
    invariants::assert_all(&town);
    assert_eq!(drain_and_count(&mut town, EventKind::HomeLost), 2);
}

#[test]
fn a_home_with_reduced_capacity_evicts_only_the_excess_residents() {
    let mut town = TownFixture::new(&["H==H"]).with_residents(4, [0, 0], 0).build();
    town.set_config("facilities.home.capacity", 1);
    town.tick();
    invariants::assert_all(&town);
    let homes: Vec<_> = town.actors().map(|actor| actor.home).collect();
    assert_eq!(homes, [Some(town.get_facility_id([0, 0])), Some(town.get_facility_id([3, 0])), None, None]);
}

#[test]
fn a_shop_with_reduced_capacity_serves_its_reservations_and_then_enforces_the_limit() {
    let mut town = TownFixture::new(&["H=S"])
        .with_config("facilities.shop.capacity", 4)
        .with_residents(4, [0, 0], 10_000)
        .build();
    town.tick();
    town.set_config("facilities.shop.capacity", 1);
    town.run_seconds(2);
    assert_eq!(town.totals().visits, 4);
    let reservation_counts = (0..200).map(|_| {
        town.tick();
        town.get_reservation_count(town.get_facility_id([2, 0]))
    });
    assert_eq!(reservation_counts.max(), Some(1));
}

#[test]
fn a_removed_prototype_keeps_working_but_cannot_be_built_until_it_is_redefined() {
    let mut town = TownFixture::new(&["H=S."]).with_resident([0, 0], 100).build();
    town.set_config("facilities.shop", Value::Null);
    town.set_config("facilities.aaa_first_in_order", json!({ "kind": "deco" }));
    town.run_until(is_walking_to([2, 0]));
    assert_eq!(town.expect_error(town.create_build_command("shop", [3, 0])), CommandError::Unavailable);
    town.set_config("facilities.shop", json!({ "kind": "sell", "price": 7 }));
    town.build("shop", [3, 0]);
    assert_eq!([[2, 0], [3, 0]].map(|pos| town.get_stat(pos, "price")), [Some(7); 2]);
}

#[test]
fn the_reconfigure_command_applies_and_cannot_be_undone() {
    let mut town = TownFixture::new(&["S"]).build();
    let mut config = TestConfig::default();
    config.set("facilities.shop.price", 7);
    town.apply(Command::Reconfigure(config.build_catalog()));
    assert_eq!(town.get_stat([0, 0], "price"), Some(7));
    assert_eq!(town.expect_error(Command::Undo), CommandError::NothingToUndo);
}
