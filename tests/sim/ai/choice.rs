//! How a character chooses a destination, and why it rejects a candidate.

use maeul::content::Gold;
use maeul::sim::facility::Offer;
use maeul::sim::{RejectionReason, appeal};

use crate::helpers::{drain_visits, get_character_tile, is_inside, is_walking, is_walking_to};
use crate::support::{Coords, TestConfig, TestTown, TownFixture};

/// Returns a road with a shop at the left end, a bakery at the right end and a home between them.
fn create_street_fixture(left_distance: usize, right_distance: usize) -> TownFixture {
    TownFixture::new(&[format!("S{}H{}B", "=".repeat(left_distance), "=".repeat(right_distance))])
}

/// Returns the number of residents who choose the shop, divided by the number who choose the bakery.
fn measure_shop_to_bakery_ratio(fixture: TownFixture, home: Coords) -> f64 {
    const RESIDENT_COUNT: usize = 2000;
    let raise_capacity = |fixture: TownFixture, key| {
        fixture.with_config(&format!("facilities.{key}.capacity"), RESIDENT_COUNT)
    };
    let mut town = ["home", "shop", "bakery"]
        .into_iter()
        .fold(fixture, raise_capacity)
        .with_residents(RESIDENT_COUNT, home, 9999)
        .build();
    town.tick();
    let [shop_count, bakery_count] = [[0, 0], town.tiles().bounds().max.into()]
        .map(|pos| town.get_reservation_count(town.get_facility_id(pos)));
    assert_eq!(
        (shop_count + bakery_count) as usize,
        RESIDENT_COUNT,
        "every resident reserves one of the two"
    );
    f64::from(shop_count) / f64::from(bakery_count)
}

/// Returns the anchor, route cost and rejection reason of each of the first character's candidates.
fn list_candidates(town: &TestTown) -> Vec<(Coords, u32, Option<RejectionReason>)> {
    let get_anchor = |id| town.tiles().get_instance(id).unwrap().footprint.min.into();
    town.list_candidates(town.first_character().id)
        .iter()
        .map(|candidate| (get_anchor(candidate.facility), candidate.route_cost, candidate.weight.err()))
        .collect()
}

#[test]
fn equal_shops_get_equal_shares_of_customers() {
    let ratio = measure_shop_to_bakery_ratio(create_street_fixture(3, 3), [4, 0]);
    assert!((0.85..1.15).contains(&ratio), "{ratio}");
}

#[test]
fn fame_100_attracts_between_one_and_a_half_and_20_times_the_customers_of_fame_0() {
    let ratio = measure_shop_to_bakery_ratio(
        create_street_fixture(3, 3).with_config("facilities.shop.fame", 100),
        [4, 0],
    );
    assert!((1.5..=20.0).contains(&ratio), "{ratio}");
}

#[test]
fn the_appeal_ratio_of_fame_100_to_fame_0_stays_in_range_at_every_price() {
    let catalog = TestConfig::default().build_catalog();
    for price in (0..10_000).step_by(50).chain([1_000_000_000]) {
        let compute_appeal = |fame| {
            appeal::compute_appeal(Offer { fee: Gold(price), fame, is_rest: false }, &catalog.rules.appeal)
        };
        let ratio = f64::from(compute_appeal(100)) / f64::from(compute_appeal(0));
        assert!((1.5..=20.0).contains(&ratio), "{ratio} at a price of {price}");
    }
}

#[test]
fn an_adjacent_shop_attracts_at_least_50_percent_more_than_one_60_tiles_away() {
    let ratio = measure_shop_to_bakery_ratio(create_street_fixture(1, 60), [2, 0]);
    assert!((1.5..100.0).contains(&ratio), "{ratio}");
}

#[test]
fn a_price_above_the_fair_price_deters_customers() {
    let expensive_shop = create_street_fixture(3, 3).with_config("facilities.shop.price", 200);
    assert!(measure_shop_to_bakery_ratio(expensive_shop.clone(), [4, 0]) < 0.5);
    let both_famous =
        expensive_shop.with_config("facilities.shop.fame", 100).with_config("facilities.bakery.fame", 100);
    assert!(measure_shop_to_bakery_ratio(both_famous, [4, 0]) > 0.85);
}

#[test]
fn the_only_candidate_is_chosen_however_low_its_appeal() {
    let fixture = TownFixture::new(&["H=S"]).with_config("facilities.shop.price", 1_000_000_000);
    let mut town = fixture.with_resident([0, 0], 1_000_000_000).build();
    assert_eq!(town.run_until(is_walking_to([2, 0])), 1);
}

#[test]
fn capacity_is_reserved_at_departure_so_a_full_shop_is_rejected() {
    let mut town = TownFixture::new(&["H===S"])
        .with_config("facilities.shop.capacity", 2)
        .with_residents(3, [0, 0], 100)
        .build();
    town.tick();
    assert_eq!((town.get_reservation_count(town.get_facility_id([4, 0])), town.totals().trips), (2, 2));
    let third = town.actors().last().unwrap().id;
    assert_eq!(town.list_candidates(third)[0].weight, Err(RejectionReason::Full));
    assert_eq!(list_candidates(&town), [([4, 0], 3, None)], "a character's own reservation is not counted");
}

#[test]
fn the_last_exited_facility_is_never_chosen_next() {
    let mut town = TownFixture::new(&["H==", ".SS"])
        .with_config("rules.errands", 100)
        .with_resident([0, 0], 10_000)
        .build();
    town.run_seconds(30);
    let visits = drain_visits(&mut town);
    assert!(visits.len() > 10 && visits.windows(2).all(|pair| pair[0] != pair[1]), "{visits:?}");
}

#[test]
fn the_candidate_list_gives_each_rejection_reason() {
    let mut town = TownFixture::new(&["H===", "#S.B"])
        .with_config("facilities.bakery.price", 900)
        .with_resident([0, 0], 500)
        .build();
    assert_eq!(list_candidates(&town), [([1, 1], 1, None), ([3, 1], 3, Some(RejectionReason::TooExpensive))]);
    town.run_until(is_inside([1, 1]));
    assert_eq!(
        list_candidates(&town),
        [([1, 1], 1, Some(RejectionReason::JustLeft)), ([3, 1], 2, Some(RejectionReason::TooExpensive))]
    );
}

#[test]
fn during_an_errand_candidates_are_costed_from_any_side_of_the_exited_facility() {
    let mut town = create_street_fixture(3, 4).with_resident([4, 0], 100).build();
    town.run_seconds(1);
    assert!(is_walking(&town));
    assert_eq!(list_candidates(&town), [([0, 0], 3, None), ([9, 0], 4, None)]);
}

#[test]
fn after_replanning_candidates_are_costed_from_the_replanning_tile() {
    let mut town = TownFixture::new(&["H=====S"]).with_resident([0, 0], 100).build();
    town.run_until(|town| get_character_tile(town) == [3, 0]);
    town.demolish([6, 0]);
    town.build("bakery", [6, 0]);
    town.run_until(|town| get_character_tile(town) == [5, 0]);
    assert_eq!(list_candidates(&town), [([6, 0], 3, None)]);
}

#[test]
fn on_the_trip_home_candidates_are_costed_from_the_current_tile() {
    let mut town = TownFixture::new(&["H=====S"]).with_resident([0, 0], 100).build();
    town.run_until(is_walking_to([0, 0]));
    town.run_until(|town| get_character_tile(town) == [2, 0]);
    assert_eq!(list_candidates(&town), [([6, 0], 4, Some(RejectionReason::JustLeft))]);
}

#[test]
fn only_the_nearest_facilities_are_candidates_even_if_all_are_rejected() {
    let fixture = TownFixture::new(&["H===", "#BBS"])
        .with_config("rules.choices", 2)
        .with_config("facilities.bakery.price", 900);
    let mut town = fixture.with_resident([0, 0], 500).build();
    town.run_seconds(5);
    assert_eq!((list_candidates(&town).len(), town.totals().trips), (2, 0));
}

#[test]
fn facilities_beyond_max_trip_are_not_candidates() {
    for (max_trip, should_depart) in [(5, true), (4, false)] {
        let mut town = TownFixture::new(&["H=..S"])
            .with_config("rules.max_trip", max_trip)
            .with_resident([0, 0], 100)
            .build();
        town.tick();
        assert_eq!(is_walking(&town), should_depart);
    }
}

#[test]
fn the_seed_determines_the_choices() {
    let simulate_visits = |seed| {
        let mut town =
            TownFixture::new(&["H====", "#SSSS"]).with_seed(seed).with_resident([0, 0], 10_000).build();
        town.run_seconds(60);
        drain_visits(&mut town)
    };
    assert_eq!(simulate_visits(1), simulate_visits(1));
    assert_ne!(simulate_visits(1), simulate_visits(2));
}
