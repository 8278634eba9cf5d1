//! A character that rejects its preferred facility has a thought, and counts as a lost customer there.

use maeul::sim::{EventKind, Thought};
use serde_json::json;

use crate::helpers::{collect_thoughts, run_until_event};
use crate::support::{Coords, TestTown, TownFixture};

/// Adds a hunter, runs one tick and returns the thoughts. A hunter has no needs, so it chooses in that tick.
fn run_first_tick_with_hunter(fixture: TownFixture, money: i64) -> (TestTown, Vec<Thought>) {
    let mut town = fixture.with_character("hunter", [0, 0], money).build();
    town.tick();
    let thoughts = collect_thoughts(&town.drain_events());
    (town, thoughts)
}

/// Returns the daily lost customers of the facility at `pos`, as `[at_capacity, too_expensive]`.
fn get_lost_customers(town: &TestTown, pos: Coords) -> [u32; 2] {
    [
        town.get_instance(pos).get_daily_lost_customers().at_capacity,
        town.get_instance(pos).get_daily_lost_customers().too_expensive,
    ]
}

#[test]
fn a_shop_counts_lost_customers_by_reason() {
    let fixture = TownFixture::new(&["H=S"]).with_character("hunter", [0, 0], 100).with_character(
        "hunter",
        [0, 0],
        100,
    );
    let (town, _) = run_first_tick_with_hunter(fixture.with_character("hunter", [0, 0], 0), 0);
    assert_eq!(get_lost_customers(&town, [2, 0]), [1, 2]);
}

#[test]
fn lost_customer_counts_reset_after_a_full_day_without_any() {
    let (mut town, _) = run_first_tick_with_hunter(TownFixture::new(&["H=S"]), 0);
    town.run_seconds(1);
    town.set_config("facilities.shop.price", 0);
    let initial_counts = get_lost_customers(&town, [2, 0]);
    town.run_seconds(100);
    assert!(initial_counts[1] > 0 && get_lost_customers(&town, [2, 0]) == initial_counts);
    town.run_seconds(120);
    assert_eq!(get_lost_customers(&town, [2, 0]), [0, 0]);
}

#[test]
fn a_character_without_thoughts_is_never_a_lost_customer() {
    let mut town = TownFixture::new(&["H=S"]).with_resident([0, 0], 0).build();
    town.run_seconds(1);
    assert_eq!(get_lost_customers(&town, [2, 0]), [0, 0]);
}

#[test]
fn the_complaint_names_the_nearest_facility_unless_fame_outweighs_the_distance() {
    for (fame, preferred) in [(0, [1, 1]), (100, [4, 1])] {
        let fixture = TownFixture::new(&["H====", "#S##B"]).with_config("facilities.bakery.fame", fame);
        let (town, thoughts) = run_first_tick_with_hunter(fixture, 0);
        assert_eq!(thoughts, [Thought::TooExpensive(town.get_facility_id(preferred))]);
    }
}

#[test]
fn the_last_exited_facility_causes_no_complaint() {
    let fixture = TownFixture::new(&["H====", "#S##B"]).with_config("facilities.bakery.price", 101);
    let mut town = fixture.with_character("hunter", [0, 0], 100).build();
    run_until_event(&mut town, EventKind::VisitStarted);
    assert_eq!(
        collect_thoughts(&run_until_event(&mut town, EventKind::VisitEnded)),
        [Thought::TooExpensive(town.get_facility_id([4, 1]))]
    );
}

#[test]
fn a_gym_is_rejected_only_at_its_ceiling() {
    for (ceiling, is_at_ceiling) in [(11, false), (10, true)] {
        let (town, thoughts) = run_first_tick_with_hunter(
            TownFixture::new(&["H=G"]).with_config("facilities.gym.ceiling", ceiling),
            100,
        );
        let gym = town.get_facility_id([2, 0]);
        assert_eq!(
            (thoughts == [Thought::NoTrainingGain(gym)], town.get_reservation_count(gym) == 0),
            (is_at_ceiling, is_at_ceiling)
        );
    }
}

#[test]
fn a_gym_at_its_ceiling_causes_no_complaint_while_another_candidate_exists() {
    let fixture = TownFixture::new(&["H====", "#G##S"]).with_config("facilities.gym.ceiling", 10);
    let (town, thoughts) = run_first_tick_with_hunter(fixture, 100);
    assert_eq!((thoughts, town.get_reservation_count(town.get_facility_id([4, 1]))), (Vec::new(), 1));
}

#[test]
fn the_ceiling_of_one_gym_prototype_does_not_exclude_another() {
    for (capped_key, other_pos) in [("gym", [4, 1]), ("cafe", [1, 1])] {
        let fixture = TownFixture::new(&["H====", "#G##C"])
            .with_config("facilities.cafe", json!({ "kind": "gym", "gain": 20 }));
        let (town, _) = run_first_tick_with_hunter(
            fixture.with_config(&format!("facilities.{capped_key}.ceiling"), 10),
            100,
        );
        let candidates = town.list_candidates(town.first_character().id);
        let accepted: Vec<_> = candidates
            .iter()
            .filter(|candidate| candidate.weight.is_ok())
            .map(|candidate| candidate.facility)
            .collect();
        assert_eq!(accepted, [town.get_facility_id(other_pos)]);
    }
}
