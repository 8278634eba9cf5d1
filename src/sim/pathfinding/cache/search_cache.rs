//! The cached searches for one need, and the policy for repairing or invalidating them.

use super::edit_log::EditLog;
use super::repair::{CacheRepair, get_search_bounds};
use crate::content::MAX_FOOTPRINT_SIDE;
use crate::grid::{Grid, Pos, Rect};
use crate::sim::ids::FacilityId;
use crate::sim::map::TileMap;
use crate::sim::pathfinding::endpoint::RouteEndpoint;
use crate::sim::pathfinding::nearest_facilities::NearestFacilities;
use crate::sim::prefetch::prefetch;

/// The entries within this many tiles of an edit determine the cost limit of its repair.
const BUDGET_SAMPLE_RADIUS: u32 = 8;
/// A repair takes about as long as this many searches. A cache with fewer lookups per edit is not repaired.
const LOOKUPS_PER_REPAIR: u32 = 3;
/// With no lookup in between, further edits only invalidate, so that a long drag can't stall a frame.
const MAX_CONSECUTIVE_REPAIRS: u32 = 8;

struct CacheEntry {
    from: RouteEndpoint,
    /// The version of the `EditLog` at which the entry was last known to be valid.
    valid_version: u64,
    nearest: NearestFacilities,
}

impl CacheEntry {
    /// Returns its cost limit, or 0 if it can't be repaired: it has too few facilities, or the limit exceeds
    /// `u8::MAX`.
    fn get_repairable_limit(&self) -> u8 {
        self.nearest.cost_limit.try_into().ok().filter(|_| self.nearest.is_full()).unwrap_or(0)
    }

    fn is_stale(&self, edit_log: &EditLog) -> bool {
        let NearestFacilities { cost_limit, searched_area, .. } = self.nearest;
        let effective_limit = if self.get_repairable_limit() > 0 { cost_limit } else { u32::MAX };
        edit_log.has_unrepaired_edit(
            self.valid_version,
            effective_limit,
            searched_area.expand_by(1),
            |edited_area| edited_area.distance_to_rect(self.from.area()) <= cost_limit.saturating_add(1),
        )
    }
}

/// Caches a `NearestFacilities` for each start tile or facility.
pub struct SearchCache {
    /// Indexed by the minimum corner of the entry's `from`: its anchor.
    entries: Grid<Option<Box<CacheEntry>>>,
    /// Each entry's `get_repairable_limit`. Separate from `entries`, so that a repair doesn't read the
    /// entries that it can't affect.
    repairable_limits: Grid<u8>,
    edit_log: EditLog,
    /// A token bucket: each lookup adds 1, and each repair takes `LOOKUPS_PER_REPAIR`.
    repair_tokens: u32,
}

impl SearchCache {
    /// Returns an empty cache for a map with `bounds`.
    pub fn new(bounds: Rect) -> Self {
        let repairable_limits = Grid::from_fn(bounds.size(), |_| 0);
        Self {
            entries: repairable_limits.map(|_| None),
            repairable_limits,
            edit_log: EditLog::new(bounds),
            repair_tokens: 0,
        }
    }

    /// Returns the entry for `from`. If it is missing or stale, the result of `search` replaces it first.
    pub fn get_or_search(
        &mut self,
        from: RouteEndpoint,
        search: impl FnOnce() -> NearestFacilities,
    ) -> &NearestFacilities {
        self.repair_tokens = (self.repair_tokens + 1).min(LOOKUPS_PER_REPAIR * MAX_CONSECUTIVE_REPAIRS);
        let anchor = from.area().min;
        let cell = &mut self.entries[anchor];
        cell.take_if(|entry| entry.from != from || entry.is_stale(&self.edit_log));
        let entry = cell.get_or_insert_with(|| {
            let new_entry = CacheEntry { from, valid_version: 0, nearest: search() };
            self.repairable_limits[anchor] = new_entry.get_repairable_limit();
            Box::new(new_entry)
        });
        entry.valid_version = self.edit_log.version();
        &entry.nearest
    }

    /// Prefetches the pointer to the entry at `anchor`.
    pub fn prefetch(&self, anchor: Pos) {
        prefetch(&self.entries[anchor]);
    }

    /// Returns the entry at `anchor`, even if it is stale.
    pub fn peek(&self, anchor: Pos) -> Option<&NearestFacilities> {
        Some(&self.entries[anchor].as_ref()?.nearest)
    }

    /// Invalidates the entries that depend on `area`. Each is searched again at its next lookup.
    pub fn invalidate_area(&mut self, area: Rect) {
        self.edit_log.record_edit(area, 0);
    }

    /// Takes the tokens for one repair, and returns its `max_cost`: a value above the cost limit of nearly
    /// all entries around `area`. Returns 0 if there are too few tokens.
    pub fn take_repair_budget(&mut self, tile_map: &TileMap, area: Rect) -> u32 {
        let Some(remaining_tokens) = self.repair_tokens.checked_sub(LOOKUPS_PER_REPAIR) else { return 0 };
        self.repair_tokens = remaining_tokens;
        let sample_area = get_search_bounds(tile_map, area, BUDGET_SAMPLE_RADIUS);
        let max_limit = self.repairable_limits.copy_area(sample_area).map(|(_, &limit)| limit).max();
        max_limit.map_or(0, |limit| u32::from(limit) * 5 / 4 + 1)
    }

    /// Repairs the cached searches whose cost limit is below `max_cost`, and invalidates the rest.
    /// `serves_need` tells whether a venue serves this cache's need.
    pub fn repair_entries(
        &mut self,
        repair: &CacheRepair,
        max_cost: u32,
        serves_need: impl Fn(FacilityId) -> bool,
    ) {
        let venues: Vec<_> = repair
            .venues
            .iter()
            .take_while(|venue| venue.nearby.cost < max_cost)
            .copied()
            .filter(|venue| serves_need(venue.nearby.facility))
            .collect();
        let new_venue = repair.get_new_venue().filter(|&id| serves_need(id));
        let anchors = self.find_repairable_anchors(repair.tile_map, repair.area, max_cost);
        for anchor in anchors {
            let cell = &mut self.entries[anchor];
            let Some(entry) = cell.as_mut().filter(|entry| repair.is_affected(&entry.nearest, entry.from))
            else {
                continue;
            };
            if entry.is_stale(&self.edit_log) {
                entry.nearest.lower_cost_limit(0);
            } else {
                repair.repair_entry(&mut entry.nearest, entry.from, &venues, new_venue);
                entry.valid_version = self.edit_log.version();
            }
            self.repairable_limits[anchor] = entry.get_repairable_limit();
            if !entry.nearest.is_full() {
                *cell = None;
            }
        }
        self.edit_log.record_edit(repair.area, max_cost);
    }

    /// Returns the anchors of the repairable entries that have a cost limit below `max_cost` and may depend
    /// on `area`.
    fn find_repairable_anchors(&self, tile_map: &TileMap, area: Rect, max_cost: u32) -> Vec<Pos> {
        // A large facility can overlap `area` while its anchor is outside it.
        let area =
            area.expand_to(area.min.offset(1 - MAX_FOOTPRINT_SIDE as i16, 1 - MAX_FOOTPRINT_SIDE as i16));
        self.repairable_limits
            .copy_area(get_search_bounds(tile_map, area, max_cost))
            .filter(|&(anchor, &limit)| {
                (1..max_cost).contains(&limit.into()) && area.distance_to_tile(anchor) <= u32::from(limit) + 1
            })
            .map(|(anchor, _)| anchor)
            .collect()
    }
}
