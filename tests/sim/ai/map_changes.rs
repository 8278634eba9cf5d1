//! How characters react when the map changes during a trip or a visit.

use maeul::grid::{Pos, Rect};
use maeul::sim::{Activity, Command, Event, EventKind, Simulation, WaitReason};

use crate::helpers::{
    drain_and_count, get_character_route, get_character_tile, is_inside, is_stuck, is_walking, is_walking_to,
};
use crate::support::{TownFixture, invariants};

#[test]
fn a_blocked_walker_reroutes_and_keeps_its_reservation() {
    let mut town = TownFixture::new(&["H....S", "#....#"]).with_resident([0, 0], 100).build();
    town.run_until(is_walking);
    town.build("wall", [3, 0]);
    town.tick();
    assert!(get_character_route(&town).tiles().any(|pos| pos == Pos::new(3, 1)));
    assert_eq!(
        (
            drain_and_count(&mut town, EventKind::TripStarted),
            town.get_reservation_count(town.get_facility_id([5, 0]))
        ),
        (2, 1)
    );
    town.run_until(is_inside([5, 0]));
}

#[test]
fn a_wall_behind_a_walker_does_not_cause_rerouting() {
    let mut town = TownFixture::new(&["H....S"]).with_resident([0, 0], 100).build();
    town.run_until(|town| get_character_tile(town) == [3, 0]);
    town.build("wall", [1, 0]);
    town.run_until(is_inside([5, 0]));
    assert_eq!(town.totals().trips, 1);
}

#[test]
fn a_walker_that_is_built_over_moves_to_the_nearest_walkable_tile() {
    let mut town = TownFixture::new(&["H.....S", "#.....#"]).with_resident([0, 0], 100).build();
    town.run_until(|town| get_character_tile(town) == [3, 0]);
    town.build("pond", [2, 0]);
    town.tick();
    assert_eq!(get_character_tile(&town), [4, 0]);
}

#[test]
fn a_walker_whose_bridge_is_removed_moves_to_land() {
    let mut town = TownFixture::new(&["H.~.S"]).with_resident([0, 0], 100).build();
    town.apply(Command::BuildRoad(vec![Pos::new(2, 0)]));
    town.run_until(|town| get_character_tile(town) == [2, 0]);
    town.apply(Command::RemoveRoad(vec![Pos::new(2, 0)]));
    town.tick();
    assert!([[1, 0], [3, 0]].contains(&get_character_tile(&town)));
}

#[test]
fn a_character_that_is_built_over_waits_while_no_tile_is_walkable() {
    let mut town = TownFixture::new(&["H.SW"]).with_resident([0, 0], 100).build();
    town.run_until(is_walking);
    town.build("wall", [1, 0]);
    town.run_seconds(10);
    assert!(is_stuck(&town));
    assert_eq!(town.get_reservation_count(town.get_facility_id([2, 0])), 0);
    town.demolish([3, 0]);
    town.tick();
    assert_eq!(get_character_tile(&town), [3, 0]);
}

#[test]
fn a_homeless_character_that_is_built_over_finds_a_walkable_tile_at_any_distance() {
    let mut town = TownFixture::new(&[format!("H{}W", "#".repeat(39))]).with_resident([0, 0], 0).build();
    town.demolish([0, 0]);
    town.tick();
    town.build("wall", [0, 0]);
    town.tick();
    town.demolish([40, 0]);
    town.run_seconds(10);
    assert_eq!(get_character_tile(&town), [40, 0]);
}

#[test]
fn a_character_replans_when_its_destination_is_moved() {
    let mut town = TownFixture::new(&["..H===S"]).with_resident([2, 0], 100).build();
    town.run_until(is_walking);
    town.move_facility([6, 0], [0, 0]);
    town.tick();
    assert!(is_walking_to([2, 0])(&town), "the moved shop is unreachable");
    assert_eq!(town.get_reservation_count(town.get_facility_id([0, 0])), 0);
}

#[test]
fn a_character_inside_a_moved_facility_is_ejected_at_the_old_position() {
    let mut town = TownFixture::new(&["H===S.."]).with_resident([0, 0], 100).build();
    town.run_until(is_inside([4, 0]));
    town.move_facility([4, 0], [6, 0]);
    town.tick();
    assert_eq!((get_character_tile(&town), is_walking(&town)), ([4, 0], true));
    let expected_event = Event::VisitEnded {
        actor: town.first_character().id,
        facility: town.get_facility_id([6, 0]),
        position: Pos::new(4, 0),
    };
    assert!(town.drain_events().contains(&expected_event));
}

#[test]
fn demolishing_a_shop_clears_the_references_of_current_walking_and_past_customers() {
    let fixture = TownFixture::new(&["H====H=H=", "========S"]).with_config("facilities.shop.capacity", 3);
    let mut town =
        fixture.with_resident([7, 0], 100).with_resident([5, 0], 100).with_resident([0, 0], 100).build();
    let shop = town.get_facility_id([8, 1]);
    town.run_until(|town| town.first_character().routine.last_exited_facility == Some(shop));
    assert_eq!((town.get_instance([8, 1]).visit_count, town.get_reservation_count(shop)), (2, 2));

    town.demolish([8, 1]);
    // The window draws and inspects before the next tick.
    for actor in town.actors() {
        assert!(town.tiles().bounds().contains(town.get_actor_tile(&actor)));
        assert_eq!(town.list_candidates(actor.id), []);
    }
    town.tick();
    invariants::assert_all(&town);
    assert_eq!(town.get_reservation_count(shop), 0);
    town.build("shop", [8, 1]);
    assert_ne!(town.get_facility_id([8, 1]), shop, "a demolished id is not reused");
}

#[test]
fn a_character_with_no_route_home_emits_got_stuck_once_and_resumes_when_a_route_opens() {
    let mut town = TownFixture::new(&["H..S."]).with_resident([0, 0], 100).build();
    town.run_until(is_inside([3, 0]));
    town.build("wall", [1, 0]);
    town.run_seconds(10);
    town.build("wall", [4, 0]);
    town.run_seconds(10);
    assert_eq!(
        *town.first_character().activity,
        Activity::Waiting { position: Pos::new(2, 0), reason: WaitReason::NoRoute }
    );
    assert_eq!(
        (
            drain_and_count(&mut town, EventKind::GotStuck),
            town.get_reservation_count(town.get_facility_id([3, 0]))
        ),
        (1, 0)
    );
    town.demolish([1, 0]);
    assert_eq!(town.run_until(is_walking_to([0, 0])), 1);
}

#[test]
fn a_character_enclosed_in_a_shop_stays_inside_until_an_adjacent_tile_is_walkable() {
    let mut town = TownFixture::new(&["H.S"]).with_resident([0, 0], 100).build();
    town.run_until(is_inside([2, 0]));
    town.build("wall", [1, 0]);
    town.run_seconds(10);
    assert!(is_stuck(&town) && is_inside([2, 0])(&town));
    town.demolish([1, 0]);
    assert_eq!(town.run_until(is_walking_to([0, 0])), 1);
}

#[test]
fn a_character_enclosed_at_home_is_stuck_and_leaves_within_a_round_of_a_route_opening() {
    let mut town = TownFixture::new(&["H.W.S"]).with_resident([0, 0], 100).build();
    town.run_seconds(10);
    assert!(is_stuck(&town));
    assert_eq!(drain_and_count(&mut town, EventKind::GotStuck), 1);
    town.demolish([2, 0]);
    assert!(town.run_until(is_walking) <= 20);
}

#[test]
fn a_character_inside_a_multi_tile_facility_is_found_from_any_of_its_tiles() {
    // For any chunk size below 40, some `road_length` makes the footprint span two chunks.
    for road_length in 1..40 {
        let mut town = TownFixture::new(&[format!("H{}R++", "=".repeat(road_length))])
            .with_resident([0, 0], 100)
            .build();
        let anchor = [road_length as i16 + 1, 0];
        town.run_until(is_inside(anchor));
        for tile in town.get_instance(anchor).footprint.tiles() {
            assert_eq!(town.find_actors_near(Rect::from_tile(tile)).count(), 1, "from {tile}");
        }
    }
}

#[test]
fn in_a_city_stuck_characters_resume_within_one_tick_near_an_edit_and_200_ticks_far_from_it() {
    for (wall_x, max_ticks) in [(1, 1), (40, 200)] {
        let street = format!("H{}S", ".".repeat(if wall_x == 1 { 3 } else { 90 }));
        let rows =
            [street, String::new(), format!("H#{}.", "#".repeat(97))].map(|row| format!("{row:#<100}"));
        let fixture =
            TownFixture::new(&rows).with_config("facilities.home.capacity", 6000).with_resident([0, 0], 100);
        let mut town = fixture.with_residents(6000, [0, 2], 0).build();
        town.run_until(|town| town.totals().visits > 0);
        town.build("wall", [wall_x, 0]);
        town.run_until(is_stuck);
        town.build("wall", [99, 2]);
        town.tick();
        town.demolish([wall_x, 0]);
        assert!(town.run_until(is_walking) <= max_ticks, "wall at x = {wall_x}");
    }
}

#[test]
fn in_a_city_an_enclosed_character_retries_at_the_same_tick_after_loading() {
    let rows = [format!("H{}S", ".".repeat(60)), String::new(), "H#".into()].map(|row| format!("{row:#<62}"));
    let fixture =
        TownFixture::new(&rows).with_config("facilities.home.capacity", 6000).with_resident([0, 0], 100);
    let mut town = fixture.with_residents(6000, [0, 2], 0).build();
    town.run_until(is_inside([61, 0]));
    town.build("wall", [60, 0]);
    town.run_until(is_stuck);
    let mut loaded = Simulation::new(town.to_snapshot().restore().unwrap());
    // The wall is on the character's previous route, which the snapshot does not store.
    loaded.apply_command(&town.create_build_command("wall", [5, 0])).unwrap();
    town.build("wall", [5, 0]);
    loaded.step();
    town.tick();
    assert_eq!(loaded.town().to_snapshot().compute_hash(), town.compute_hash());
}
