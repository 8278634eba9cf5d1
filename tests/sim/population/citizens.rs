//! Settling, tax, happiness, requests and moving away.

use maeul::content::Gold;
use maeul::sim::{CitizenRequest, EventKind, HappinessCause, ManagementCommand, Thought};
use serde_json::json;

use crate::helpers::{collect_thoughts, count_events, run_and_drain_events, run_until_event};
use crate::support::{STARTING_GOLD, TownFixture};

/// Returns a town with one citizen, 10-second days and no visitors.
fn create_citizen_fixture(money: i64) -> TownFixture {
    let fixture = TownFixture::new(&["H==>", "...."])
        .with_config("rules.day_length", 10)
        .with_config("rules.visitors.per_minute", 0);
    fixture.with_config("classes.resident.citizen", json!({ "tax": 80 })).with_resident([0, 0], money)
}

#[test]
fn visitors_settle_only_if_happy_enough_and_a_reachable_home_has_a_vacancy() {
    for (row, settles_from, settler_count) in [("H=>", 50, 4), ("H=>", 51, 0), ("H~>", 50, 0)] {
        let fixture = TownFixture::new(&[row]).with_config("classes.tourist.citizen", json!({}));
        let mut town = fixture.with_config("rules.people.settles_from", settles_from).build();
        assert_eq!(count_events(&run_and_drain_events(&mut town, 100), EventKind::Settled), settler_count);
        assert_eq!(town.iter_residents(town.get_facility_id([0, 0])).count(), settler_count);
    }
}

#[test]
fn tax_is_daily_proportional_to_happiness_and_limited_to_the_characters_money() {
    let mut town = create_citizen_fixture(50).build();
    run_until_event(&mut town, EventKind::TaxPaid);
    town.run_seconds(9);
    assert_eq!(town.first_character().money, Gold(10));
    town.run_seconds(30);
    assert_eq!((town.first_character().money, town.gold()), (Gold(0), Gold(STARTING_GOLD + 50)));
}

#[test]
fn happiness_is_the_sum_of_its_causes_and_thoughts_expire() {
    let mut town = create_citizen_fixture(0).build();
    town.build("fountain", [0, 1]);
    let character_id = town.first_character().id;
    town.apply_management(ManagementCommand::GiveGift(character_id));
    let happiness = town.compute_happiness(&town.first_character()).unwrap();
    let causes = [
        (HappinessCause::Base, 50),
        (HappinessCause::Home { envir: 10 }, 5),
        (HappinessCause::Thought(Thought::GiftReceived), 12),
    ];
    assert_eq!((&happiness.0[..], happiness.total()), (&causes[..], 67));
    town.demolish([0, 0]);
    town.run_seconds(181);
    assert_eq!(
        town.compute_happiness(&town.first_character()).unwrap().0,
        [(HappinessCause::Base, 50), (HappinessCause::Homeless, -25)]
    );
}

#[test]
fn a_request_is_fulfilled_or_expires() {
    for (key, outcome) in [("fountain", Thought::RequestFulfilled), ("tree", Thought::RequestExpired)] {
        let mut town = create_citizen_fixture(0).with_config("rules.people.request_chance", 100).build();
        run_until_event(&mut town, EventKind::Requested);
        town.build(key, [0, 1]);
        assert_eq!(collect_thoughts(&run_until_event(&mut town, EventKind::Thought)), [outcome]);
    }
}

#[test]
fn a_visit_request_is_fulfilled_by_visiting_that_facility() {
    let fixture = create_citizen_fixture(10_000)
        .with_config("rules.people.request_chance", 100)
        .with_config("rules.people.unhappy_below", 0);
    let fixture = fixture
        .with_config("needs.hunger", json!({ "grows_in": 2 }))
        .with_config("classes.resident.needs", json!({ "hunger": 100 }));
    let mut town = fixture.with_config("facilities.bakery.serves", json!(["hunger"])).build();
    let expected_request = CitizenRequest::Visit(town.catalog().facilities.find("bakery").unwrap());
    while town
        .characters()
        .filter_map(|character| character.citizen?.request)
        .all(|(request, _)| request != expected_request)
    {
        run_until_event(&mut town, EventKind::Requested);
        assert!(town.now().0 < 20_000, "no bakery request within 20,000 ticks");
    }
    town.build("bakery", [2, 1]);
    assert!(collect_thoughts(&run_and_drain_events(&mut town, 8)).contains(&Thought::RequestFulfilled));
}

#[test]
fn an_unhappy_resident_warns_and_then_leaves_unless_happiness_recovers() {
    for is_happiness_raised in [false, true] {
        let mut town = create_citizen_fixture(0).with_config("rules.people.unhappy_below", 51).build();
        run_until_event(&mut town, EventKind::ThreatenedToLeave);
        assert_eq!(count_events(&run_and_drain_events(&mut town, 19), EventKind::MovedAway), 0);
        if is_happiness_raised {
            town.build("fountain", [0, 1]);
        }
        run_and_drain_events(&mut town, 30);
        assert_eq!(
            [town.character_count(), town.iter_residents(town.get_facility_id([0, 0])).count()],
            [usize::from(is_happiness_raised); 2]
        );
    }
}
