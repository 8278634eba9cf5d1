//! Swapping the positions of two facilities.

use maeul::content::Gold;
use maeul::sim::{Command, CommandError, PlacementError, Tick};
use serde_json::json;

use crate::support::preview::apply_and_check_preview;
use crate::support::{Coords, STARTING_GOLD, TownFixture};

fn create_swap_command(first: Coords, second: Coords) -> Command {
    Command::Swap(first.into(), second.into())
}

#[test]
fn a_swap_costs_two_move_fees_and_each_facility_takes_the_buffs_of_its_new_position() {
    let mut town = TownFixture::new(&["FS.B"]).with_config("rules.building.move_fee", 15).build();
    let shop = town.get_facility_id([1, 0]);
    let bakery = town.get_facility_id([3, 0]);
    let before = town.compute_hash();
    assert!(apply_and_check_preview(&mut town, &create_swap_command([1, 0], [3, 0])));
    assert_eq!([town.get_facility_id([1, 0]), town.get_facility_id([3, 0])], [bakery, shop]);
    assert_eq!([[1, 0], [3, 0]].map(|pos| town.get_price_and_fame(pos)), [[120, 10], [100, 0]]);
    assert_eq!(town.gold(), Gold(STARTING_GOLD - 30));
    assert!(apply_and_check_preview(&mut town, &Command::Undo));
    assert_eq!(town.compute_hash(), before);
}

#[test]
fn a_swap_requires_two_facilities_and_space_for_both() {
    let mut town = TownFixture::new(&["SM+B", ".++#"]).build();
    assert_eq!(town.expect_error(create_swap_command([0, 0], [0, 1])), CommandError::NoTarget);
    assert_eq!(town.expect_error(create_swap_command([1, 0], [2, 1])), CommandError::NoChange);
    assert_eq!(
        town.expect_error(create_swap_command([1, 0], [3, 0])),
        CommandError::Placement(PlacementError::OffMap)
    );
    assert_eq!(
        town.expect_error(create_swap_command([3, 0], [1, 0])),
        CommandError::Placement(PlacementError::OffMap)
    );
    assert_eq!(
        town.expect_error(create_swap_command([0, 0], [1, 0])),
        CommandError::Placement(PlacementError::Occupied(town.get_facility_id([1, 0])))
    );
}

#[test]
fn the_preview_of_a_swap_marks_neither_facility_as_removed() {
    let preview = TownFixture::new(&["SB"]).build().preview_command(&create_swap_command([0, 0], [1, 0]));
    assert_eq!((preview.effects.len(), preview.removed_facilities.len()), (2, 0));
}

#[test]
fn a_swap_cannot_be_undone_once_either_facility_has_revenue() {
    for swap in [create_swap_command([2, 0], [4, 0]), create_swap_command([4, 0], [2, 0])] {
        let mut town = TownFixture::new(&["H=W#S"]).with_resident([0, 0], 100).build();
        town.apply(swap);
        town.run_until(|town| town.get_instance([2, 0]).total_revenue == Gold(100));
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
fn a_later_undo_of_a_swap_keeps_both_visit_counts() {
    for swap in [create_swap_command([2, 0], [4, 0]), create_swap_command([4, 0], [2, 0])] {
        let fixture =
            TownFixture::new(&["H=W#G"]).with_config("facilities.gym", json!({ "kind": "gym", "fee": 0 }));
        let mut town = fixture.with_resident([0, 0], 0).build();
        town.apply(swap);
        town.run_until(|town| town.get_instance([2, 0]).visit_count == 1);
        town.apply(Command::Undo);
        assert_eq!(town.get_instance([4, 0]).visit_count, 1);
    }
}
