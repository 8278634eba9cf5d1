//! Customers enter only during a facility's opening hours.

use std::collections::BTreeSet;

use maeul::sim::Event;
use serde_json::json;

use crate::support::{TownFixture, invariants};

#[test]
fn visits_start_in_every_open_hour_and_in_no_other() {
    for (from, to, expected) in
        [(20, 2, vec![0, 1, 20, 21, 22, 23]), (9, 12, vec![9, 10, 11]), (22, 24, vec![22, 23])]
    {
        let mut town = TownFixture::new(&["H===S"])
            .with_config("facilities.shop.open", json!({ "from": from, "to": to }))
            .with_config("facilities.shop.capacity", 4)
            .with_residents(4, [0, 0], 1_000_000)
            .build();
        let mut hours = BTreeSet::new();
        for _ in 0..5 * 2400 {
            let hour = town.calendar_time().clock_hour();
            town.tick();
            for event in town.drain_events() {
                assert!(!matches!(event, Event::TurnedAway { .. }), "a closed shop is not too expensive");
                if matches!(event, Event::VisitStarted { position, .. } if position.x == 4) {
                    hours.insert(hour);
                }
            }
        }
        invariants::assert_all(&town);
        assert_eq!(Vec::from_iter(hours), expected);
    }
}

#[test]
fn nobody_walks_to_a_closed_shop_while_another_is_open() {
    let mut town = TownFixture::new(&["S=H=B"])
        .with_config("facilities.shop.open", json!({ "from": 4, "to": 5 }))
        .with_resident([2, 0], 1_000_000)
        .build();
    town.run_seconds(60);
    assert!(
        !town.drain_events().iter().any(|event| matches!(event, Event::TripStarted { to, .. } if to.x == 0))
    );
    assert!(town.get_instance([4, 0]).visit_count > 5);
}
