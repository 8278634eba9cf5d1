//! Computes how attractive a venue is, from its fame, its fee and its distance.

use super::facility::Offer;
use crate::content::{AppealRules, Gold};

/// Returns the highest fee that deters no customers from a venue with `fame`.
pub fn compute_fair_price(fame: i64, rules: &AppealRules) -> Gold {
    Gold(rules.fair_price.get() + fame.saturating_mul(rules.fair_price_per_100_fame.get()) / 100)
}

/// Returns the percentage of the demand at the fair price that the fee of `offer` deters.
pub fn compute_deterred_percent(offer: Offer, rules: &AppealRules) -> u64 {
    (1000 - apply_price_penalty(1000, offer, rules) as u64) / 10
}

/// Returns the appeal of `offer` at distance 0, in thousandths of a point of fame.
pub fn compute_appeal(offer: Offer, rules: &AppealRules) -> u32 {
    apply_price_penalty(1000 * (rules.base_draw.get() + offer.fame) as u128, offer, rules)
        .try_into()
        .unwrap_or(u32::MAX)
}

/// Scales `demand` by the inverse square of the markup over the fair price, to no less than a thousandth.
/// Twice the fair price leaves a quarter.
fn apply_price_penalty(demand: u128, offer: Offer, rules: &AppealRules) -> u128 {
    let fair_fee = compute_fair_price(offer.fame, rules).0 as u128;
    let fee = offer.fee.0 as u128;
    if fee <= fair_fee { demand } else { (demand * fair_fee / fee * fair_fee / fee).max(demand / 1000) }
}

/// Returns a venue's weight in the random choice of a destination. Distance never reduces it to 0, and it is
/// small enough that the sum over all candidates can't overflow.
#[inline]
pub fn compute_choice_weight(appeal: u32, route_cost: u32, rules: &AppealRules) -> u64 {
    let half_distance = rules.half_distance.get() as u64;
    let proximity = (half_distance << 20) / (half_distance + u64::from(route_cost));
    u64::from(appeal) * proximity.max(1)
}
