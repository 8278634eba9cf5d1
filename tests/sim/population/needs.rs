//! How needs select errands, and the cause of each thought.

use maeul::content::NeedId;
use maeul::sim::{EventKind, Thought};
use serde_json::json;

use crate::helpers::{collect_thoughts, count_events, run_and_drain_events, run_until_event};
use crate::support::{TestTown, TownFixture};

fn create_hunger_fixture(row: &str, resident_count: usize, money: i64) -> TownFixture {
    TownFixture::new(&[row]).with_config("classes.resident.needs", json!({ "hunger": 100 })).with_residents(
        resident_count,
        [0, 0],
        money,
    )
}

#[test]
fn a_need_skips_a_nearer_shop_that_does_not_serve_it_and_a_visit_resets_it() {
    let fixture =
        TownFixture::new(&["H======C", "#S######"]).with_config("facilities.shop.serves", json!(["fun"]));
    let mut town = fixture
        .with_config("classes.resident.needs", json!({ "hunger": 100 }))
        .with_resident([0, 0], 9999)
        .build();
    run_until_event(&mut town, EventKind::VisitStarted);
    assert_eq!(town.get_needs(&town.first_character())[0].urgency, 1, "one tick after the reset");
    town.run_seconds(100);
    assert!(town.get_instance([7, 0]).visit_count > 3 && town.get_instance([1, 1]).visit_count == 0);
}

#[test]
fn a_shop_that_lists_no_need_still_attracts_customers() {
    let mut town = create_hunger_fixture("H=S", 1, 100).build();
    town.run_seconds(10);
    assert_eq!(town.get_instance([2, 0]).visit_count, 1);
}

#[test]
fn a_config_without_citizens_or_dens_has_no_thoughts_tax_or_monsters() {
    let mut town = TownFixture::new(&["H=>C,,,"]).with_resident([0, 0], 150).build();
    let events = run_and_drain_events(&mut town, 300);
    for kind in [EventKind::Thought, EventKind::TaxPaid, EventKind::Settled, EventKind::MonsterAppeared] {
        assert_eq!(count_events(&events, kind), 0, "{kind:?}");
    }
}

#[test]
fn each_cause_produces_only_its_own_thought() {
    let assert_only_thought = |fixture: TownFixture, expected: fn(&TestTown) -> Thought| {
        let mut town = fixture.build();
        let mut thoughts = collect_thoughts(&run_and_drain_events(&mut town, 20));
        thoughts.dedup();
        assert_eq!(thoughts, [expected(&town)]);
    };
    fn find_hunger_id(town: &TestTown) -> NeedId {
        town.catalog().needs.find("hunger").unwrap()
    }
    assert_only_thought(create_hunger_fixture("H=C", 1, 99), |town| {
        Thought::TooExpensive(town.get_facility_id([2, 0]))
    });
    assert_only_thought(
        create_hunger_fixture("H=C", 2, 999).with_config("facilities.cafe.use_time", 60),
        |town| Thought::AtCapacity(town.get_facility_id([2, 0])),
    );
    assert_only_thought(
        create_hunger_fixture("H=C", 1, 999).with_config("facilities.cafe.price", 70),
        |town| Thought::GoodValue(town.get_facility_id([2, 0])),
    );
    assert_only_thought(
        create_hunger_fixture("H=G", 1, 999).with_config("facilities.gym.ceiling", 10),
        |town| Thought::NoTrainingGain(town.get_facility_id([2, 0])),
    );
    assert_only_thought(create_hunger_fixture("H=====C", 1, 999).with_config("rules.max_trip", 2), |town| {
        Thought::TooFar(find_hunger_id(town))
    });
    assert_only_thought(create_hunger_fixture("H=~=C", 1, 999), |town| {
        Thought::NoRoute(find_hunger_id(town))
    });
    assert_only_thought(create_hunger_fixture("H==", 1, 999), |town| {
        Thought::NeedUnserved(find_hunger_id(town))
    });
}
