//! The appeal formula. In the test config the fair price is 100, plus 1 for each point of fame.

use maeul::content::Gold;
use maeul::sim::appeal;
use maeul::sim::facility::Offer;

use crate::support::TestConfig;

#[test]
fn appeal_is_full_at_the_fair_price_a_quarter_at_twice_that_and_at_least_a_thousandth() {
    let catalog = TestConfig::default().build_catalog();
    for (fame, fair_price) in [(0, 100), (300, 400)] {
        let create_offer = |price| Offer { fee: Gold(price), fame, is_rest: false };
        let compute_appeal = |price| appeal::compute_appeal(create_offer(price), &catalog.rules.appeal);
        let compute_permille = |price| 1000 * u64::from(compute_appeal(price)) / u64::from(compute_appeal(0));
        assert_eq!(appeal::compute_deterred_percent(create_offer(2 * fair_price), &catalog.rules.appeal), 75);
        assert_eq!(appeal::compute_fair_price(fame, &catalog.rules.appeal), Gold(fair_price));
        assert_eq!(
            [0, fair_price, 2 * fair_price, 10 * fair_price, 1_000_000_000].map(compute_permille),
            [1000, 1000, 250, 10, 1]
        );
    }
}

#[test]
fn the_weight_halves_at_half_distance_and_never_reaches_zero() {
    let catalog = TestConfig::default().build_catalog();
    let [adjacent, at_half_distance, at_triple_distance, farthest] = [0, 20, 60, u32::MAX]
        .map(|route_cost| appeal::compute_choice_weight(1, route_cost, &catalog.rules.appeal));
    assert_eq!([2 * at_half_distance, 4 * at_triple_distance], [adjacent; 2]);
    assert!(farthest > 0);
}

#[test]
fn the_deterred_percent_is_0_at_the_fair_price_and_at_most_99() {
    let catalog = TestConfig::default().build_catalog();
    let [fair_offer, excessive_offer] =
        [5100, 1_000_000_000].map(|price| Offer { fee: Gold(price), fame: 5000, is_rest: false });
    assert_eq!(
        [fair_offer, excessive_offer]
            .map(|offer| appeal::compute_deterred_percent(offer, &catalog.rules.appeal)),
        [0, 99]
    );
    let [fair_appeal, excessive_appeal] =
        [fair_offer, excessive_offer].map(|offer| appeal::compute_appeal(offer, &catalog.rules.appeal));
    assert_eq!(1000 * excessive_appeal, fair_appeal);
}
