//! Which need causes an errand, and which need the town reports as current.

use maeul::content::NeedId;
use maeul::sim::EventKind;
use serde_json::json;

use crate::helpers::run_until_event;
use crate::support::{TestTown, TownFixture};

/// Returns a town whose one resident acts on `needs` at any urgency. They start at random and grow slowly.
fn create_needs_fixture(row: &str, needs: &[&str]) -> TownFixture {
    let home = [row.find('H').expect("row must contain a home") as i16, 0];
    let fixture =
        TownFixture::new(&[row]).with_config("rules.people.wants_from", 0).with_resident(home, 1000);
    needs.iter().fold(fixture, |fixture, need| {
        let fixture = fixture.with_config(&format!("needs.{need}.grows_in"), 1000);
        fixture.with_config(&format!("classes.resident.needs.{need}"), 100)
    })
}

fn find_need_id(town: &TestTown, key: &str) -> NeedId {
    town.catalog().needs.find(key).unwrap()
}

fn get_urgency(town: &TestTown, key: &str) -> u32 {
    town.get_needs(&town.first_character())
        .iter()
        .find(|need| need.id == find_need_id(town, key))
        .unwrap()
        .urgency
}

/// Returns the first character's current need and candidate count.
fn inspect_character(town: &TestTown) -> (Option<NeedId>, usize) {
    (town.get_current_need(town.first_character().id), town.list_candidates(town.first_character().id).len())
}

#[test]
fn a_character_has_no_errand_or_candidates_until_a_need_reaches_wants_from() {
    for (urgency_deficit, should_depart) in [(0, true), (1, false)] {
        let mut town = create_needs_fixture("H=C", &["hunger"]).build();
        town.set_config("rules.people.wants_from", get_urgency(&town, "hunger") + urgency_deficit);
        assert_eq!(
            inspect_character(&town),
            if should_depart { (Some(find_need_id(&town, "hunger")), 1) } else { (None, 0) }
        );
        town.tick();
        assert_eq!(town.totals().trips == 1, should_depart);
    }
}

#[test]
fn the_most_urgent_need_is_selected() {
    let fixture =
        create_needs_fixture("C=H=S", &["hunger", "fun"]).with_config("facilities.shop.serves", ["fun"]);
    for seed in 0..8 {
        let mut town = fixture.clone().with_seed(seed).build();
        let is_hungrier = get_urgency(&town, "hunger") > get_urgency(&town, "fun");
        assert_eq!(
            inspect_character(&town).0,
            Some(find_need_id(&town, if is_hungrier { "hunger" } else { "fun" }))
        );
        town.tick();
        assert_eq!(
            town.get_reservation_count(town.get_facility_id(if is_hungrier { [0, 0] } else { [4, 0] })),
            1,
            "seed {seed}"
        );
    }
}

#[test]
fn a_shop_that_lists_no_need_satisfies_only_the_need_of_the_errand() {
    let mut town = create_needs_fixture("H=S", &["hunger", "fun"]).build();
    let mut needs = ["hunger", "fun"];
    needs.sort_by_key(|key| get_urgency(&town, key));
    let [lower_urgency, _] = needs.map(|key| get_urgency(&town, key));
    run_until_event(&mut town, EventKind::VisitStarted);
    assert!(get_urgency(&town, needs[0]) >= lower_urgency && get_urgency(&town, needs[1]) <= 1);
}

#[test]
fn the_current_need_is_reported_until_the_visit_starts() {
    let mut town = create_needs_fixture("H===C", &["hunger"]).build();
    run_until_event(&mut town, EventKind::TripStarted);
    town.set_config("rules.people.wants_from", 100);
    assert_eq!(
        inspect_character(&town),
        (Some(find_need_id(&town, "hunger")), 1),
        "although it is below wants_from"
    );
    run_until_event(&mut town, EventKind::VisitStarted);
    assert_eq!(inspect_character(&town), (None, 0), "inside");
    run_until_event(&mut town, EventKind::TripStarted);
    assert_eq!(inspect_character(&town), (None, 0), "on the trip home");
}

#[test]
fn the_id_of_a_departed_visitor_does_not_report_the_next_visitors_need() {
    let fixture = TownFixture::new(&[">=C"]).with_config("classes.tourist.needs", json!({ "hunger": 100 }));
    let mut town = fixture.with_config("rules.people.wants_from", 0).build();
    run_until_event(&mut town, EventKind::VisitorArrived);
    let first_id = town.first_character().id;
    town.run_until(|town| town.characters().any(|character| character.id != first_id));
    assert_eq!((town.get_current_need(first_id), town.list_candidates(first_id).len()), (None, 0));
    assert_eq!(inspect_character(&town), (Some(find_need_id(&town, "hunger")), 1));
}

#[test]
fn raising_max_trip_makes_a_distant_facility_available_for_a_need() {
    let mut town = create_needs_fixture("H===C", &["hunger"]).with_config("rules.max_trip", 1).build();
    town.run_seconds(5);
    assert_eq!(town.totals().trips, 0);
    town.set_config("rules.max_trip", 3);
    town.run_seconds(5);
    assert!(town.totals().trips > 0);
}
