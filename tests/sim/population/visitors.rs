//! Visitors: their arrival at the gate, their spending and their departure.

use maeul::content::Gold;
use maeul::sim::{Event, EventKind};

use crate::helpers::{drain_and_count, is_inside, is_stuck};
use crate::support::{STARTING_GOLD, TownFixture};

fn count_arrivals_per_minute(fixture: TownFixture) -> usize {
    let mut town = fixture.build();
    town.run_seconds(60);
    drain_and_count(&mut town, EventKind::VisitorArrived)
}

#[test]
fn no_visitors_arrive_without_a_gate() {
    assert_eq!(count_arrivals_per_minute(TownFixture::new(&["==SF"])), 0);
}

#[test]
fn fame_increases_the_visitor_rate_up_to_max_per_minute() {
    let count_arrivals_at_fame = |fame| {
        count_arrivals_per_minute(TownFixture::new(&[">=S"]).with_config("facilities.shop.fame", fame))
    };
    assert_eq!([0, 100, 1_000_000_000].map(count_arrivals_at_fame), [6, 16, 120]);
    assert_eq!(count_arrivals_per_minute(TownFixture::new(&[">=SF"])), 7, "buffed fame counts too");
}

#[test]
fn a_visitor_runs_errands_and_leaves_through_the_gate_with_its_remaining_money() {
    let mut town = TownFixture::new(&[">==", "#SS"]).build();
    town.run_until(|town| town.character_count() == 1);
    let actor = town.first_character().id;
    town.run_until(|town| town.character_count() == 0);
    assert_eq!(
        town.drain_events().last(),
        Some(&Event::VisitorLeft { actor, money: Gold(50), custom_name: None })
    );
    assert_eq!(town.gold(), Gold(STARTING_GOLD + 200));
    assert_eq!([[1, 1], [2, 1]].map(|pos| town.get_reservation_count(town.get_facility_id(pos))), [0, 0]);
}

#[test]
fn the_id_of_a_departed_visitor_never_resolves_to_a_later_one() {
    let mut town = TownFixture::new(&[">=S"]).build();
    town.run_until(|town| town.character_count() == 1);
    let first_id = town.first_character().id;
    town.run_until(|town| town.character_count() == 0);
    town.run_until(|town| town.character_count() == 1);
    assert!(town.get_actor(first_id).is_none() && town.list_candidates(first_id).is_empty());
}

#[test]
fn a_visitor_never_takes_a_vacant_home() {
    let mut town = TownFixture::new(&[">=H"]).build();
    town.run_seconds(35);
    assert_eq!((drain_and_count(&mut town, EventKind::VisitorLeft), town.character_count()), (3, 0));
}

#[test]
fn a_visitor_with_no_route_to_the_gate_leaves_once_a_route_opens() {
    let mut town = TownFixture::new(&[">..S"]).build();
    town.run_until(|town| town.character_count() == 1);
    let visitor = town.first_character().id;
    town.run_until(is_inside([3, 0]));
    town.build("wall", [1, 0]);
    town.run_until(is_stuck);
    town.demolish([1, 0]);
    town.run_seconds(3);
    assert!(town.get_actor(visitor).is_none());
}
