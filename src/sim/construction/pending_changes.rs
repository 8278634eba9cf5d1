//! The map changes since the last tick. Characters react only to the net change, so a command that is undone
//! before the next tick has no effect on them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::grid::{Pos, Rect};
use crate::sim::ids::FacilityId;
use crate::sim::map::{Terrain, TileMap};

/// The properties of a facility that characters' plans depend on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FacilitySummary {
    pub footprint: Rect,
    pub has_offer: bool,
    /// 0 if it isn't a home.
    pub resident_capacity: u32,
}

impl FacilitySummary {
    /// Summarizes the facility `id`, or returns `None` if it isn't in `tiles`.
    pub fn from_tile_map(tiles: &TileMap, id: FacilityId) -> Option<Self> {
        let facility = tiles.get_facility(id);
        let resident_capacity =
            facility.usage_params().filter(|_| facility.is_home()).map_or(0, |usage| usage.capacity);
        Some(Self {
            footprint: tiles.get_instance(id)?.footprint,
            has_offer: facility.offer().is_some(),
            resident_capacity,
        })
    }
}

/// The state that characters last observed, for only those facilities and tiles that differ from it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PendingChanges {
    /// `None` for a facility that didn't exist then.
    pub facilities: BTreeMap<FacilityId, Option<FacilitySummary>>,
    /// Keyed by y, then x.
    terrain: BTreeMap<i16, BTreeMap<i16, Terrain>>,
}

impl PendingChanges {
    /// Records that the facility `id` changed from `before` to `after`. `None` means that it doesn't exist.
    pub fn record_facility_change(
        &mut self,
        id: FacilityId,
        before: Option<FacilitySummary>,
        after: Option<FacilitySummary>,
    ) {
        record_change(&mut self.facilities, id, before, after);
    }

    /// Records that the terrain of the tile `position` changed from `before` to `after`.
    pub fn record_terrain_change(&mut self, position: Pos, before: Terrain, after: Terrain) {
        let row = self.terrain.entry(position.y).or_default();
        record_change(row, position.x, before, after);
        if row.is_empty() {
            self.terrain.remove(&position.y);
        }
    }

    /// Iterates over the tiles whose terrain has changed, in row-major order.
    pub fn iter_changed_tiles(&self) -> impl Iterator<Item = Pos> {
        self.terrain.iter().flat_map(|(&y, row)| row.keys().map(move |&x| Pos::new(x, y)))
    }

    /// Returns the facility `id` as actors last observed it, or `None` if it didn't exist then.
    pub fn get_observed_summary(&self, tiles: &TileMap, id: FacilityId) -> Option<FacilitySummary> {
        self.facilities.get(&id).copied().unwrap_or_else(|| FacilitySummary::from_tile_map(tiles, id))
    }

    /// Returns whether the map is as characters last observed it.
    pub fn is_empty(&self) -> bool {
        self.facilities.is_empty() && self.terrain.is_empty()
    }
}

/// Keeps the first `before` of `key` in `observed`, and removes it once the value has changed back.
fn record_change<K: Ord + Copy, V: PartialEq>(observed: &mut BTreeMap<K, V>, key: K, before: V, after: V) {
    if *observed.entry(key).or_insert(before) == after {
        observed.remove(&key);
    }
}
