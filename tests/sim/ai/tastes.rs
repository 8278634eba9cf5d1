//! A class's tastes and a character's request multiply a candidate's weight.

use maeul::sim::CitizenRequest;
use serde_json::json;

use crate::support::{Coords, TestTown, TownFixture};

/// Returns the first character's taste, in percent, and choice weight for the facility at `pos`.
fn get_taste_and_weight(town: &TestTown, pos: Coords) -> (u64, u64) {
    let candidates = town.list_candidates(town.first_character().id);
    let candidate = candidates
        .iter()
        .find(|candidate| candidate.facility == town.get_facility_id(pos))
        .expect("the facility is not a candidate");
    (candidate.taste_percent, candidate.weight.expect("the candidate is rejected"))
}

#[test]
fn a_taste_multiplies_only_the_weights_of_facilities_with_its_tag() {
    let fixture = TownFixture::new(&["S=H=B"]).with_resident([2, 0], 100);
    let (taste_percent, base_weight) = get_taste_and_weight(&fixture.build(), [4, 0]);
    assert_eq!(taste_percent, 100);
    let town = fixture.with_config("classes.resident.tastes", json!({ "food": 300 })).build();
    assert_eq!(
        [[0, 0], [4, 0]].map(|pos| get_taste_and_weight(&town, pos)),
        [(100, base_weight), (300, 3 * base_weight)]
    );
}

#[test]
fn the_only_candidate_is_chosen_even_at_taste_zero() {
    let fixture = TownFixture::new(&["H=B"]).with_config("classes.resident.tastes", json!({ "food": 0 }));
    let mut town = fixture.with_resident([0, 0], 100).build();
    town.tick();
    assert_eq!(town.get_reservation_count(town.get_facility_id([2, 0])), 1);
}

#[test]
fn a_requested_facility_has_ten_times_the_weight() {
    let fixture = TownFixture::new(&[".=H=."])
        .with_config("rules.day_length", 10)
        .with_config("rules.people.request_chance", 100)
        .with_config("rules.people.wants_from", 0)
        .with_config("classes.resident.citizen", json!({ "tax": 0 }))
        .with_config("classes.resident.needs", json!({ "hunger": 100 }));
    let mut town = fixture.with_resident([2, 0], 100).build();
    let cafe_request = CitizenRequest::Visit(town.catalog().facilities.find("cafe").unwrap());
    town.run_until(|town| {
        town.first_character().citizen.unwrap().request.is_some_and(|(request, _)| request == cafe_request)
    });
    town.build("shop", [0, 0]);
    town.build("cafe", [4, 0]);
    let (taste_percent, base_weight) = get_taste_and_weight(&town, [0, 0]);
    assert_eq!((taste_percent, get_taste_and_weight(&town, [4, 0])), (100, (1000, 10 * base_weight)));
}
