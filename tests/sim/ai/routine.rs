//! A character's routine: rest at home, errands at shops, gyms and inns, and the trip home.

use maeul::content::Gold;
use maeul::sim::{EventKind, ResidentSpec};

use crate::helpers::{drain_and_count, drain_visits, get_character_hp, is_inside, is_walking, is_walking_to};
use crate::support::{STARTING_GOLD, TownFixture};

#[test]
fn a_customer_pays_the_buffed_price_to_the_town_on_entry() {
    let mut town = TownFixture::new(&["H=SF"]).with_resident([0, 0], 500).build();
    town.run_until(is_walking);
    assert_eq!(town.first_character().money, Gold(500));
    town.run_until(is_inside([2, 0]));
    assert_eq!((town.first_character().money, town.gold()), (Gold(380), Gold(STARTING_GOLD + 120)));
    assert_eq!((town.get_instance([2, 0]).total_revenue, town.totals().visits), (Gold(120), 1));
}

#[test]
fn a_visit_lasts_the_use_time() {
    let mut town = TownFixture::new(&["H=S"])
        .with_config("facilities.shop.use_time", 2.5)
        .with_resident([0, 0], 100)
        .build();
    town.run_until(is_inside([2, 0]));
    assert_eq!(town.run_until(is_walking), 50);
}

#[test]
fn a_character_can_spend_its_money_to_zero_and_no_further() {
    let mut town = TownFixture::new(&["H=S"]).with_resident([0, 0], 200).build();
    town.run_seconds(60);
    assert_eq!((town.first_character().money, town.totals().visits), (Gold(0), 2));
}

#[test]
fn a_customer_is_turned_away_if_the_price_exceeds_its_money_on_arrival() {
    let mut town = TownFixture::new(&["H===S."]).with_resident([0, 0], 110).build();
    town.run_until(is_walking);
    town.build("fountain", [5, 0]);
    town.run_until(is_walking_to([0, 0]));
    assert_eq!(drain_and_count(&mut town, EventKind::TurnedAway), 1);
    assert_eq!(
        (town.first_character().money, town.get_reservation_count(town.get_facility_id([4, 0]))),
        (Gold(110), 0)
    );
}

#[test]
fn after_its_errands_a_character_rests_at_home_for_at_least_one_round() {
    let mut town = TownFixture::new(&["H==", ".SS"]).with_resident([0, 0], 10_000).build();
    town.run_until(is_walking);
    town.run_until(is_inside([0, 0]));
    assert_eq!(drain_visits(&mut town).iter().map(|&(_, paid)| paid).collect::<Vec<_>>(), [100, 100, 100, 0]);
    assert_eq!(town.run_until(is_walking), 20);
}

#[test]
fn a_character_with_no_candidates_stays_at_home() {
    let mut town = TownFixture::new(&["H=S"]).with_resident([0, 0], 99).build();
    town.run_seconds(30);
    assert_eq!(town.totals().trips, 0);
    assert!(!town.first_character().activity.is_stuck());
}

#[test]
fn a_tired_character_rests_in_rounds_until_hp_is_full() {
    let tired_resident = ResidentSpec { hp: Some(45), money: Some(Gold(100)), ..ResidentSpec::default() };
    let mut town = TownFixture::new(&["H=S"]).with_custom_resident([0, 0], tired_resident).build();
    for hp in [55, 65, 75, 85, 95, 100] {
        town.run_seconds(1);
        assert_eq!((get_character_hp(&town), is_walking(&town)), (hp, false));
    }
    assert_eq!(town.run_until(is_walking), 1);
}

#[test]
fn a_gym_charges_its_fee_trains_its_ability_and_costs_hp() {
    for (ability, expected) in [("str", (30, 10)), ("spd", (10, 30))] {
        let mut town = TownFixture::new(&["H=G"])
            .with_config("facilities.gym.ability", ability)
            .with_resident([0, 0], 50)
            .build();
        town.run_until(is_inside([2, 0]));
        let abilities = town.first_character().abilities.unwrap();
        assert_eq!(((abilities.str, abilities.spd), town.first_character().money), (expected, Gold(20)));
        town.run_until(is_walking);
        assert_eq!(get_character_hp(&town), 75);
    }
}

#[test]
fn training_stops_at_the_lower_of_ceiling_and_max_stat_and_never_reduces_an_ability() {
    for (ceiling, max_stat, expected) in [(45, 9999, 45), (9999, 37, 37), (5, 9999, 10)] {
        let fixture = TownFixture::new(&["H=G"])
            .with_config("facilities.gym.ceiling", ceiling)
            .with_config("rules.max_stat", max_stat);
        let mut town = fixture.with_resident([0, 0], 10_000).build();
        town.run_seconds(60);
        assert_eq!(town.first_character().abilities.unwrap().str, expected);
    }
}

#[test]
fn training_leaves_at_least_1_hp() {
    let mut town = TownFixture::new(&["H=G"])
        .with_config("facilities.gym.hp_cost", 100)
        .with_resident([0, 0], 30)
        .build();
    town.run_until(is_walking_to([0, 0]));
    assert_eq!(get_character_hp(&town), 1);
}

#[test]
fn a_guest_pays_an_inn_once_and_stays_until_hp_is_full() {
    let mut town = TownFixture::new(&["H=G", "#.#"]).with_resident([0, 0], 70).build();
    town.run_until(is_inside([2, 0]));
    town.move_facility([0, 0], [1, 1]);
    town.build("inn", [0, 0]);
    town.run_until(is_inside([0, 0]));
    assert_eq!(town.run_until(is_walking), 3 * 20, "25 HP take three rounds of 10");
    assert_eq!((get_character_hp(&town), town.first_character().money), (100, Gold(0)));
    assert_eq!(town.totals().visits, 1, "a rest isn't counted as a visit");
}

#[test]
fn town_gold_saturates_instead_of_overflowing() {
    let mut town = TownFixture::new(&["H=S"]).with_gold(i64::MAX - 50).with_resident([0, 0], 100).build();
    town.run_until(is_inside([2, 0]));
    assert_eq!(town.gold(), Gold(i64::MAX));
}
