//! An index of the residents of each home, and of the homes with free capacity.

use std::collections::{BTreeMap, BTreeSet};

use crate::sim::ids::{ActorIndex, FacilityId};
use crate::sim::map::TileMap;

/// Derived from the actors' `Residence` components and the tile map.
#[derive(Default)]
pub struct HousingIndex {
    residents: BTreeMap<FacilityId, BTreeSet<ActorIndex>>,
    vacant_homes: BTreeSet<FacilityId>,
    total_resident_count: u32,
}

impl HousingIndex {
    /// Iterates over the residents of `home`, in order of actor index.
    pub fn get_residents(&self, home: FacilityId) -> impl Iterator<Item = ActorIndex> {
        self.residents.get(&home).into_iter().flatten().copied()
    }

    /// Returns the number of residents of `home`.
    pub fn get_resident_count(&self, home: FacilityId) -> u32 {
        self.residents.get(&home).map_or(0, |residents| residents.len() as u32)
    }

    /// Returns the number of residents of all homes.
    pub fn total_resident_count(&self) -> u32 {
        self.total_resident_count
    }

    /// Returns the homes that have free capacity.
    pub fn vacant_homes(&self) -> &BTreeSet<FacilityId> {
        &self.vacant_homes
    }

    /// Records that the actor lives in `home`, without checking its capacity.
    pub fn add_resident(&mut self, actor_index: ActorIndex, home: FacilityId, tile_map: &TileMap) {
        self.total_resident_count += u32::from(self.residents.entry(home).or_default().insert(actor_index));
        self.update_vacancy(home, tile_map);
    }

    /// Records that the actor no longer lives in `home`.
    pub fn remove_resident(&mut self, actor_index: ActorIndex, home: FacilityId, tile_map: &TileMap) {
        if let Some(residents) = self.residents.get_mut(&home) {
            self.total_resident_count -= u32::from(residents.remove(&actor_index));
            if residents.is_empty() {
                self.residents.remove(&home);
            }
        }
        self.update_vacancy(home, tile_map);
    }

    /// Updates whether `id` is a vacant home. Call for each facility that was placed, removed or changed.
    pub fn update_vacancy(&mut self, id: FacilityId, tile_map: &TileMap) {
        let facility = tile_map.get_facility(id);
        if facility.is_home() && facility.has_free_capacity(self.get_resident_count(id)) {
            self.vacant_homes.insert(id);
        } else {
            self.vacant_homes.remove(&id);
        }
    }
}
