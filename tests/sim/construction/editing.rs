//! The costs and errors of building, moving, rotating, demolishing and road commands.

use maeul::content::Gold;
use maeul::grid::{Pos, Rect};
use maeul::sim::{Command, CommandError, Event, PlacementError, Terrain};
use serde_json::json;

use crate::helpers::is_inside;
use crate::support::{STARTING_GOLD, TestTown, TownFixture, create_demolish_command, create_move_command};

fn get_gold_spent(town: &TestTown) -> i64 {
    STARTING_GOLD - town.gold().0
}

fn list_first_row_tiles(town: &TestTown) -> Vec<Pos> {
    (0..=town.tiles().bounds().max.x).map(|x| Pos::new(x, 0)).collect()
}

fn render_first_row(town: &TestTown) -> String {
    list_first_row_tiles(town).into_iter().map(|pos| town.tiles().terrain()[pos].to_symbol()).collect()
}

#[test]
fn building_succeeds_with_the_exact_cost_and_fails_with_one_gold_less() {
    let mut town = TownFixture::new(&[".."]).with_gold(500).build();
    town.build("shop", [0, 0]);
    assert_eq!(town.gold(), Gold(0));
    let mut town = TownFixture::new(&[".."]).with_gold(499).build();
    assert_eq!(
        town.expect_error(town.create_build_command("shop", [0, 0])),
        CommandError::InsufficientFunds { shortfall: Gold(1) }
    );
}

#[test]
fn every_footprint_tile_must_be_free_grass_inside_the_map() {
    let mut town = TownFixture::new(&["..=", "..~", "..#", "..S", "..>", "..."]).build();
    let cases = [
        ([0, 0], PlacementError::Terrain(Terrain::Road)),
        ([0, 1], PlacementError::Terrain(Terrain::Water)),
        ([0, 2], PlacementError::Terrain(Terrain::Rock)),
        ([0, 3], PlacementError::Occupied(town.get_facility_id([2, 3]))),
        ([0, 4], PlacementError::Gate),
        ([1, 5], PlacementError::OffMap),
        ([-1, 5], PlacementError::OffMap),
        ([i16::MAX, i16::MAX], PlacementError::OffMap),
        ([i16::MIN, i16::MIN], PlacementError::OffMap),
    ];
    for (pos, placement_error) in cases {
        assert_eq!(town.expect_error(town.create_build_command("row", pos)), placement_error.into());
    }
}

#[test]
fn a_disabled_facility_cannot_be_built() {
    let mut town = TownFixture::new(&["."]).with_config("facilities.shop.enabled", false).build();
    assert_eq!(town.expect_error(town.create_build_command("shop", [0, 0])), CommandError::Unavailable);
}

#[test]
fn a_prototype_from_another_catalog_is_unavailable() {
    let other = TownFixture::new(&["."]).with_config("facilities.zoo", json!({ "kind": "deco" }));
    let other = other.with_config("festivals.fair", json!({})).build();
    let mut town = TownFixture::new(&["."]).build();
    for command in [other.create_build_command("zoo", [0, 0]), other.create_festival_command("fair")] {
        assert_eq!(town.expect_error(command), CommandError::Unavailable);
    }
}

#[test]
fn move_rotate_and_demolish_fail_without_a_target() {
    let mut town = TownFixture::new(&[".S"]).build();
    for pos in [[0, 0], [-1, 0], [i16::MAX, i16::MIN]] {
        for command in
            [create_move_command(pos, [0, 0]), Command::Rotate(pos.into()), create_demolish_command(pos)]
        {
            assert_eq!(town.expect_error(command), CommandError::NoTarget);
        }
    }
}

#[test]
fn moving_is_free_and_keeps_the_id_and_revenue() {
    let mut town = TownFixture::new(&["H=R++."]).with_resident([0, 0], 100).build();
    town.run_until(is_inside([2, 0]));
    let id = town.get_facility_id([2, 0]);
    town.move_facility([4, 0], [3, 0]);
    assert_eq!(
        (town.get_facility_id([5, 0]), town.get_instance([5, 0]).total_revenue, get_gold_spent(&town)),
        (id, Gold(100), -100)
    );
    assert!(town.tiles().is_walkable(Pos::new(2, 0)));
}

#[test]
fn moving_requires_a_different_free_footprint() {
    let mut town = TownFixture::new(&["R++.S"]).build();
    assert_eq!(town.expect_error(create_move_command([1, 0], [0, 0])), CommandError::NoChange);
    assert_eq!(
        town.expect_error(create_move_command([0, 0], [2, 0])),
        PlacementError::Occupied(town.get_facility_id([4, 0])).into()
    );
    assert_eq!(town.expect_error(Command::Rotate(Pos::new(0, 0))), PlacementError::OffMap.into());
}

#[test]
fn moving_costs_the_move_fee() {
    let mut town =
        TownFixture::new(&["S."]).with_gold(100).with_config("rules.building.move_fee", 60).build();
    town.move_facility([0, 0], [1, 0]);
    assert_eq!(
        town.expect_error(create_move_command([1, 0], [0, 0])),
        CommandError::InsufficientFunds { shortfall: Gold(20) }
    );
}

#[test]
fn rotating_swaps_the_size_around_the_anchor_and_moving_keeps_the_rotation() {
    let mut town = TownFixture::new(&["R++", "...", "..."]).build();
    town.apply(Command::Rotate(Pos::new(1, 0)));
    assert_eq!(town.get_instance([0, 0]).footprint, Rect::new(Pos::new(0, 0), [1, 3]));
    town.move_facility([0, 2], [2, 0]);
    assert_eq!(town.get_instance([2, 0]).footprint, Rect::new(Pos::new(2, 0), [1, 3]));
}

#[test]
fn a_facility_built_rotated_stays_rotated_when_moved() {
    let mut town = TownFixture::new(&["..."; 3]).build();
    let prototype = town.catalog().facilities.find("row").unwrap();
    town.apply(Command::Build { prototype, position: Pos::new(0, 0), is_rotated: true });
    town.move_facility([0, 2], [1, 0]);
    assert_eq!(town.get_instance([1, 0]).footprint, Rect::new(Pos::new(1, 0), [1, 3]));
}

#[test]
fn a_square_facility_can_be_rotated_in_place() {
    let mut town = TownFixture::new(&["S"]).build();
    for is_rotated in [true, false] {
        town.apply(Command::Rotate(Pos::new(0, 0)));
        assert_eq!(town.get_instance([0, 0]).is_rotated, is_rotated);
    }
}

#[test]
fn demolishing_refunds_half_of_the_amount_paid_rounded_down() {
    let mut town = TownFixture::new(&["."]).build();
    town.build("fountain", [0, 0]);
    town.set_config("facilities.fountain.cost", 1_000_000);
    town.demolish([0, 0]);
    assert_eq!(get_gold_spent(&town), 301 - 150);
}

#[test]
fn demolishing_an_area_removes_each_overlapping_facility_once() {
    let mut town = TownFixture::new(&["FR++SS"]).with_config("facilities.row.cost", 80).build();
    town.apply(Command::Demolish(Rect::new(Pos::new(-5, 0), [10, 3])));
    assert_eq!((town.tiles().instances().count(), get_gold_spent(&town)), (1, -(150 + 40 + 250)));
}

#[test]
fn a_demolished_area_may_extend_any_distance_outside_the_map() {
    let mut town = TownFixture::new(&["SF"]).build();
    town.apply(Command::Demolish(Rect { min: [i16::MIN; 2].into(), max: [i16::MAX; 2].into() }));
    assert_eq!(town.tiles().instances().count(), 0);
}

#[test]
fn gold_spent_is_emitted_with_its_area_only_for_nonzero_costs() {
    let mut town = TownFixture::new(&[".."]).build();
    town.build("fountain", [0, 0]);
    town.move_facility([0, 0], [1, 0]);
    town.demolish([1, 0]);
    let to_expense = |event| match event {
        Event::GoldSpent { area, cost } => Some((area.min.x, cost.0)),
        _ => None,
    };
    assert_eq!(
        town.drain_events().into_iter().filter_map(to_expense).collect::<Vec<_>>(),
        [(0, 301), (1, -150)]
    );
}

#[test]
fn a_road_emits_one_gold_spent_event_at_its_last_tile() {
    let mut town = TownFixture::new(&["..."]).build();
    town.apply(Command::BuildRoad(vec![Pos::new(0, 0), Pos::new(1, 0), Pos::new(2, 0)]));
    let mut events = town.drain_events();
    events.retain(|event| matches!(event, Event::GoldSpent { .. }));
    assert_eq!(events, [Event::GoldSpent { area: Rect::from_tile(Pos::new(2, 0)), cost: Gold(30) }]);
}

#[test]
fn a_road_paves_grass_bridges_water_and_skips_other_tiles() {
    let mut town = TownFixture::new(&[".~=#S."]).build();
    town.apply(Command::BuildRoad([list_first_row_tiles(&town), list_first_row_tiles(&town)].concat()));
    assert_eq!((render_first_row(&town), get_gold_spent(&town)), ("=H=#.=".into(), 10 + 80 + 10));
    town.apply(Command::RemoveRoad(list_first_row_tiles(&town)));
    assert_eq!((render_first_row(&town), get_gold_spent(&town)), (".~.#..".into(), 100));
}

#[test]
fn an_unaffordable_road_is_not_partly_built() {
    let mut town = TownFixture::new(&["..."]).with_gold(25).build();
    assert_eq!(
        town.expect_error(Command::BuildRoad(list_first_row_tiles(&town))),
        CommandError::InsufficientFunds { shortfall: Gold(5) }
    );
}

#[test]
fn a_road_command_that_changes_nothing_returns_the_reason() {
    let mut town = TownFixture::new(&["=#.>"]).build();
    let create_path = |x| vec![Pos::new(x, 0)];
    assert_eq!(town.expect_error(Command::BuildRoad(create_path(0))), CommandError::NoChange);
    assert_eq!(
        town.expect_error(Command::BuildRoad(create_path(1))),
        PlacementError::Terrain(Terrain::Rock).into()
    );
    assert_eq!(town.expect_error(Command::BuildRoad(create_path(4))), PlacementError::OffMap.into());
    assert_eq!(town.expect_error(Command::RemoveRoad(create_path(2))), CommandError::NoRoad);
    assert_eq!(town.expect_error(Command::RemoveRoad(create_path(3))), PlacementError::Gate.into());
}
