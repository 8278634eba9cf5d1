//! Optional components: an actor has only those that its class lists, and works without the others.

use std::collections::BTreeSet;

use maeul::content::Gold;
use maeul::sim::ResidentSpec;
use serde_json::Value;

use crate::helpers::{is_inside, is_walking};
use crate::support::TownFixture;

fn create_fixture_without(component: &str, rows: &[&str]) -> TownFixture {
    TownFixture::new(rows).with_config(&format!("classes.resident.{component}"), Value::Null)
}

#[test]
fn a_character_without_a_purse_uses_only_free_facilities() {
    let fixture = create_fixture_without("purse", &["H==", "#SB"]).with_config("facilities.bakery.price", 0);
    let mut town = fixture.with_custom_resident([0, 0], ResidentSpec::default()).build();
    town.run_seconds(30);
    assert_eq!(town.get_instance([1, 1]).visit_count, 0);
    assert!(town.get_instance([2, 1]).visit_count > 1);
}

#[test]
fn a_character_without_health_never_tires_and_rests_for_one_round() {
    let mut town = create_fixture_without("health", &["H=G"]).with_resident([0, 0], 60).build();
    town.run_until(is_inside([2, 0]));
    town.run_until(is_inside([0, 0]));
    assert_eq!((town.run_until(is_walking), town.first_character().health), (20, None));
}

#[test]
fn a_character_without_abilities_walks_at_base_speed_and_gains_nothing_from_training() {
    let mut town = create_fixture_without("abilities", &["H====G"]).with_resident([0, 0], 30).build();
    town.run_until(is_walking);
    assert_eq!(town.run_until(is_inside([5, 0])), 50);
    assert_eq!((town.first_character().abilities, town.first_character().money), (None, Gold(0)));
}

#[test]
fn starting_money_is_the_class_money_plus_a_random_amount_up_to_extra() {
    let fixture = TownFixture::new(&["H"]).with_config("facilities.home.capacity", 50);
    let fixture = fixture
        .with_config("classes.resident.purse.money", 10)
        .with_config("classes.resident.purse.extra", 2);
    let town = (0..50)
        .fold(fixture, |fixture, _| fixture.with_custom_resident([0, 0], ResidentSpec::default()))
        .build();
    let amounts: BTreeSet<_> = town.actors().map(|actor| actor.money.0).collect();
    assert_eq!(amounts, [10, 11, 12].into());
}
