//! Payments from an actor to a facility.

use super::treasury::{Transfer, Treasury};
use crate::content::Gold;
use crate::sim::actors::Actors;
use crate::sim::ids::{ActorIndex, FacilityId};
use crate::sim::map::TileMap;

/// Deducts `amount` from the purse of the actor at `actor_index`, and credits it to the town as revenue of
/// `facility`. The purse must hold at least `amount`.
pub fn charge_customer(
    treasury: &mut Treasury,
    actors: &mut Actors,
    tiles: &mut TileMap,
    actor_index: ActorIndex,
    facility: FacilityId,
    amount: Gold,
) {
    if let Some(purse) = actors.purses.get_mut(actor_index) {
        *purse -= amount;
    }
    if let Some(instance) = tiles.get_instance_mut(facility) {
        instance.total_revenue += amount;
    }
    treasury.transfer(Transfer::Revenue, amount);
}
