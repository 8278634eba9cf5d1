//! The town's treasures: gear from dens that the player can lend to a fighter or stock in a shop.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::content::GearId;
use crate::sim::ids::{ActorId, FacilityId};

/// The location of each treasure. None is ever lost: one that is no longer used returns to `inventory`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Treasures {
    /// The treasures that are neither lent nor stocked.
    pub inventory: Vec<GearId>,
    pub lent: Vec<(ActorId, GearId)>,
    pub stocked: BTreeMap<FacilityId, Vec<GearId>>,
}

impl Treasures {
    /// Removes one copy of `treasure` from the inventory, if it has any.
    pub fn remove_from_inventory(&mut self, treasure: GearId) {
        if let Some(index) = self.inventory.iter().position(|&gear| gear == treasure) {
            self.inventory.remove(index);
        }
    }

    /// Returns to the inventory the treasures of each shop that `should_reclaim` accepts.
    pub fn reclaim_stocked(&mut self, should_reclaim: impl Fn(FacilityId) -> bool) {
        self.inventory.extend(
            self.stocked.extract_if(.., |&shop, _| should_reclaim(shop)).flat_map(|(_, stock)| stock),
        );
    }

    /// Returns to the inventory each lent treasure that `should_reclaim` accepts, given its borrower.
    pub fn reclaim_lent(&mut self, should_reclaim: impl Fn(ActorId, GearId) -> bool) {
        self.inventory.extend(
            self.lent.extract_if(.., |&mut (actor, gear)| should_reclaim(actor, gear)).map(|(_, gear)| gear),
        );
    }
}
