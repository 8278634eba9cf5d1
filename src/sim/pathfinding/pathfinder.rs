//! Answers route and venue queries through the path cache. The path cache is invalidated or repaired here,
//! in `handle_map_edit` and `invalidate_area`: near a map edit, or everywhere after some config changes.

use super::cache::{CacheRepair, SearchCache};
use super::endpoint::RouteEndpoint;
use super::nearest_facilities::NearestFacilities;
use super::regions::Regions;
use super::route::Route;
use super::search;
use super::venue_search::VenueSearch;
use crate::content::NeedId;
use crate::grid::{Pos, Rect};
use crate::sim::facilities::VenueIndex;
use crate::sim::ids::FacilityId;
use crate::sim::map::TileMap;

/// The owner of the path cache. Every result equals that of a fresh search, so it can be reset at any time.
///
/// In all its methods, a `need` of `None` selects every venue.
#[derive(Default)]
pub struct Pathfinder {
    /// Each need and its cache, at `get_cache_index`.
    caches: Vec<Option<(Option<NeedId>, SearchCache)>>,
    /// Created when a search first fails, because most towns never need it.
    regions: Option<Regions>,
}

fn get_cache_index(need: Option<NeedId>) -> usize {
    need.map_or(0, |need| need.index() + 1)
}

impl Pathfinder {
    /// Repairs or invalidates the path cache around `area`. Call after each change to `tile_map`.
    /// `facility_id` is the facility that covers or covered `area`, or `None` for a terrain edit.
    pub fn handle_map_edit(
        &mut self,
        tile_map: &TileMap,
        venues: &VenueIndex,
        area: Rect,
        facility_id: Option<FacilityId>,
    ) {
        if let Some(regions) = &mut self.regions {
            for pos in area.tiles() {
                regions.merge_with_neighbors(tile_map, pos);
            }
        }
        let max_costs: Vec<_> = self
            .caches
            .iter_mut()
            .flatten()
            .map(|(_, cache)| cache.take_repair_budget(tile_map, area))
            .collect();
        let Some(&overall_max_cost @ 1..) = max_costs.iter().max() else {
            self.invalidate_area(area);
            return;
        };
        let repair = CacheRepair::new(tile_map, area, facility_id, overall_max_cost);
        // The prototype comes from `tile_map`, because `venues` is updated only after a command's last edit.
        let serves_need = |id, need| {
            tile_map
                .get_instance(id)
                .is_some_and(|instance| venues.get_served_needs(instance.prototype).contains(need))
        };
        for ((need, cache), max_cost) in self.caches.iter_mut().flatten().zip(max_costs) {
            cache.repair_entries(&repair, max_cost, |id| need.is_none_or(|need| serves_need(id, need)));
        }
    }

    /// Invalidates the path cache entries that depend on `area`. Each is searched again at its next lookup.
    pub fn invalidate_area(&mut self, area: Rect) {
        for (_, cache) in self.caches.iter_mut().flatten() {
            cache.invalidate_area(area);
        }
    }

    /// Returns the cached result for `from` and `need`. If it is missing or stale, caches that of `search`.
    pub fn get_or_search(
        &mut self,
        tile_map: &TileMap,
        from: RouteEndpoint,
        need: Option<NeedId>,
        search: impl FnOnce() -> NearestFacilities,
    ) -> &NearestFacilities {
        let index = get_cache_index(need);
        self.caches.resize_with(self.caches.len().max(index + 1), || None);
        let (_, cache) =
            self.caches[index].get_or_insert_with(|| (need, SearchCache::new(tile_map.bounds())));
        cache.get_or_search(from, search)
    }

    /// Returns the venues for `need` that are nearest to `from`, running `search` on a cache miss.
    pub fn find_nearest_venues(
        &mut self,
        search: VenueSearch,
        from: RouteEndpoint,
        need: Option<NeedId>,
    ) -> &NearestFacilities {
        self.get_or_search(search.tile_map, from, need, || search.find_nearest(from, need))
    }

    /// Returns the cached result for `anchor` and `need`. It may be stale, so use it only for prefetching.
    pub fn peek_cached(&self, anchor: Pos, need: Option<NeedId>) -> Option<&NearestFacilities> {
        self.get_cache(need)?.peek(anchor)
    }

    /// Prefetches the pointer to the cached result for `anchor` and `need`.
    pub fn prefetch(&self, anchor: Pos, need: Option<NeedId>) {
        if let Some(cache) = self.get_cache(need) {
            cache.prefetch(anchor);
        }
    }

    fn get_cache(&self, need: Option<NeedId>) -> Option<&SearchCache> {
        let (_, cache) = self.caches.get(get_cache_index(need))?.as_ref()?;
        Some(cache)
    }

    /// Returns a cheapest route between `from` and `to`, or `None` if there is none.
    pub fn find_route(
        &mut self,
        tile_map: &TileMap,
        from: RouteEndpoint,
        to: RouteEndpoint,
    ) -> Option<Route> {
        if self.is_known_unreachable(tile_map, from, to) {
            return None;
        }
        match search::find_cheapest_route(tile_map, from, to) {
            Ok(route) => Some(route),
            Err(enclosed_endpoint) => {
                self.record_failed_search(tile_map, enclosed_endpoint);
                None
            }
        }
    }

    /// Returns `true` only if there is no route between `from` and `to`. With `false`, there may be one.
    pub fn is_known_unreachable(
        &mut self,
        tile_map: &TileMap,
        from: RouteEndpoint,
        to: RouteEndpoint,
    ) -> bool {
        self.regions.as_mut().is_some_and(|regions| regions.are_disconnected(tile_map, from, to))
    }

    /// Labels the region of `from`. A failed search visits its whole region, and the label avoids the next
    /// one.
    pub fn record_failed_search(&mut self, tile_map: &TileMap, from: RouteEndpoint) {
        self.regions.get_or_insert_with(|| Regions::new(tile_map)).label_region(tile_map, from);
    }
}
