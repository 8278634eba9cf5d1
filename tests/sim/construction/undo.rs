//! Undoing construction commands.

use std::assert_matches;

use maeul::content::Gold;
use maeul::grid::Rect;
use maeul::sim::{Command, CommandError, Tick};
use serde_json::json;

use crate::helpers::{get_character_tile, is_inside, is_walking};
use crate::support::schedule::{ScheduleSize, check_random_schedules};
use crate::support::{STARTING_GOLD, TestTown, TownFixture, random};

fn assert_same_future(mut town: TestTown, mut control: TestTown) {
    assert_eq!(town.compute_hash(), control.compute_hash());
    town.drain_events();
    control.drain_events();
    town.run_seconds(20);
    control.run_seconds(20);
    assert_eq!(town.drain_messages(), control.drain_messages());
    assert_eq!(town.compute_hash(), control.compute_hash());
}

/// Returns two identical generated towns that have run for 8 seconds.
fn create_town_and_control(seed: u64) -> [TestTown; 2] {
    [(); 2].map(|()| {
        let mut town = random::generate_town(seed).build();
        town.run_seconds(8);
        town
    })
}

#[test]
fn without_ticks_each_undo_restores_the_previous_hash_and_the_future_is_unchanged() {
    const UNDO_DEPTH: usize = 30;
    let size = ScheduleSize { operation_count: 300, tick_count: 1 };
    let mut depths = Vec::new();
    check_random_schedules(0..6, size, |seed, schedule| {
        let [mut town, control] = create_town_and_control(seed);
        let mut hashes = Vec::new();
        for operation in schedule.iter() {
            let hash = town.compute_hash();
            let command = town.resolve_operation(operation);
            if command.is_construction()
                && command != Command::Undo
                && town.sim.apply_command(&command).is_ok()
            {
                hashes.push(hash);
            }
            if hashes.len() == UNDO_DEPTH {
                break;
            }
        }
        depths.push(hashes.len());
        for hash in hashes.into_iter().rev() {
            town.apply(Command::Undo);
            assert_eq!(town.compute_hash(), hash);
        }
        assert_eq!(town.expect_error(Command::Undo), CommandError::NothingToUndo);
        assert_same_future(town, control);
    });
    assert_eq!(depths, [UNDO_DEPTH; 6], "too few commands succeeded");
}

#[test]
fn demolishing_everything_and_undoing_it_50_times_changes_nothing() {
    let [mut town, mut control] = create_town_and_control(7);
    for _ in 0..50 {
        town.apply(Command::Demolish(town.tiles().bounds()));
        town.apply(Command::Undo);
        town.tick();
        control.tick();
    }
    assert_same_future(town, control);
}

#[test]
fn a_later_undo_restores_the_facility_and_its_id_but_not_the_characters() {
    let mut town = TownFixture::new(&["H===S"]).with_resident([0, 0], 100).build();
    town.run_until(is_inside([4, 0]));
    let id = town.get_facility_id([4, 0]);
    let instance = town.get_instance([4, 0]);
    let gold = town.gold();
    town.demolish([4, 0]);
    town.run_until(|town| get_character_tile(town) == [2, 0]);
    town.apply(Command::Undo);
    town.tick();
    assert_eq!((town.get_facility_id([4, 0]), town.get_instance([4, 0]), town.gold()), (id, instance, gold));
    assert_eq!((get_character_tile(&town), is_walking(&town)), ([2, 0], true));
}

#[test]
fn the_id_of_an_undone_facility_is_reused_only_if_no_tick_has_run() {
    for tick_count in [0, 1] {
        let mut town = TownFixture::new(&["."]).build();
        town.build("shop", [0, 0]);
        let first_id = town.get_facility_id([0, 0]);
        for _ in 0..tick_count {
            town.tick();
        }
        town.apply(Command::Undo);
        town.build("bakery", [0, 0]);
        assert_eq!(town.get_facility_id([0, 0]) == first_id, tick_count == 0);
    }
}

#[test]
fn an_area_demolition_is_undone_as_one_command() {
    let mut town = TownFixture::new(&["SFS"]).build();
    town.apply(Command::Demolish(Rect::new([0, 0].into(), [3, 1])));
    town.run_seconds(1);
    town.apply(Command::Undo);
    assert_eq!([[0, 0], [2, 0]].map(|pos| town.get_price_and_fame(pos)), [[120, 10]; 2]);
}

#[test]
fn a_command_expires_after_undo_time() {
    let mut town = TownFixture::new(&[".."]).build();
    town.build("shop", [0, 0]);
    town.tick();
    town.build("shop", [1, 0]);
    town.run_seconds(10);
    town.apply(Command::Undo);
    assert_eq!(town.gold(), Gold(STARTING_GOLD - 500), "undo refunds the full cost");
    assert_eq!(town.expect_error(Command::Undo), CommandError::UndoExpired { command_tick: Tick(0) });
}

#[test]
fn undoing_a_demolition_reclaims_the_refund_even_if_it_is_all_the_gold() {
    let mut town = TownFixture::new(&["S."]).with_gold(0).build();
    town.demolish([0, 0]);
    town.build("home", [1, 0]);
    town.run_seconds(1);
    town.apply(Command::Undo);
    town.apply(Command::Undo);
    assert_eq!((town.gold(), town.get_stat([0, 0], "price")), (Gold(0), Some(100)));
}

#[test]
fn building_a_shop_cannot_be_undone_after_it_has_revenue() {
    let mut town = TownFixture::new(&["H=."]).with_resident([0, 0], 100).build();
    town.build("shop", [2, 0]);
    town.run_until(is_inside([2, 0]));
    let expected_error =
        CommandError::UndoBlockedByRevenue { command_tick: Tick(0), facility: town.get_facility_id([2, 0]) };
    assert_eq!(town.expect_error(Command::Undo), expected_error);

    town.demolish([2, 0]);
    town.apply(Command::Undo);
    assert_eq!(
        town.expect_error(Command::Undo),
        expected_error,
        "demolishing and restoring keeps the revenue"
    );
}

#[test]
fn building_a_deco_cannot_be_undone_after_it_has_changed_a_payment() {
    // The dump makes the shop free, so its revenue stays 0.
    for deco_key in ["fountain", "dump"] {
        let mut town = TownFixture::new(&["H=S."]).with_resident([0, 0], 500).build();
        town.build(deco_key, [3, 0]);
        town.run_until(is_inside([2, 0]));
        assert_eq!(
            town.expect_error(Command::Undo),
            CommandError::UndoBlockedByRevenue {
                command_tick: Tick(0),
                facility: town.get_facility_id([2, 0])
            }
        );
    }
}

#[test]
fn demolishing_a_negative_deco_cannot_be_undone_after_a_sale() {
    let mut town = TownFixture::new(&["H=SD"]).with_resident([0, 0], 500).build();
    town.demolish([3, 0]);
    town.run_until(is_inside([2, 0]));
    assert_matches!(town.expect_error(Command::Undo), CommandError::UndoBlockedByRevenue { .. });
}

#[test]
fn building_a_deco_with_no_effect_can_be_undone_after_a_sale() {
    let mut town = TownFixture::new(&["H=S."]).with_resident([0, 0], 500).build();
    town.build("oven", [3, 0]);
    town.run_until(is_inside([2, 0]));
    town.apply(Command::Undo);
    assert_eq!(town.tiles().instances().count(), 2);
}

#[test]
fn demolishing_a_deco_with_no_effect_can_be_undone_after_a_sale() {
    let mut town = TownFixture::new(&["H=SO"]).with_resident([0, 0], 500).build();
    town.demolish([3, 0]);
    town.run_until(is_inside([2, 0]));
    town.apply(Command::Undo);
    assert_eq!(town.tiles().instances().count(), 3);
}

#[test]
fn a_visit_that_is_free_regardless_of_the_command_does_not_block_undo() {
    let free_gym = TownFixture::new(&["H=G."]).with_config("facilities.gym.fee", 0);
    let free_shop = TownFixture::new(&["H=S."]).with_config("festivals.fair.buffs", json!({ "price": -500 }));
    for fixture in [free_gym.with_config("festivals.fair", json!({})), free_shop] {
        let mut town = fixture.with_resident([0, 0], 0).build();
        town.build("fountain", [3, 0]);
        town.apply(town.create_festival_command("fair"));
        town.run_until(is_inside([2, 0]));
        town.apply(Command::Undo);
        assert_eq!(town.gold(), Gold(STARTING_GOLD));
    }
}

#[test]
fn a_command_that_only_removes_fame_is_not_blocked_by_a_free_visit() {
    let fixture = TownFixture::new(&["H=ST"]).with_config("festivals.fair.buffs", json!({ "price": -500 }));
    let mut town = fixture.with_resident([0, 0], 0).build();
    town.demolish([3, 0]);
    town.apply(town.create_festival_command("fair"));
    town.run_until(is_inside([2, 0]));
    town.apply(Command::Undo);
    assert_eq!(town.get_price_and_fame([2, 0]), [0, 5]);
}
