//! The search for the nearest facilities, with a cheapest route to each.

use smallvec::SmallVec;

use super::endpoint::RouteEndpoint;
use super::route::PackedRoutes;
use super::uniform_cost::{SearchTree, VisitedTile, uniform_cost_search};
use crate::grid::{Direction, DirectionSet, Pos, Rect};
use crate::sim::ids::FacilityId;
use crate::sim::map::{NeighborMasks, TileMap};

/// A search finds this many facilities beyond its candidates, so that its cache entry survives some removals.
pub(super) const SPARE_FACILITY_COUNT: usize = 2;

/// A facility that a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NearbyFacility {
    pub facility: FacilityId,
    /// The path cost of the cheapest route to it.
    pub cost: u32,
}

impl NearbyFacility {
    fn get_sort_key(self, tile_map: &TileMap) -> impl Ord + use<> {
        (self.cost, tile_map.get_instance(self.facility).map(|instance| instance.footprint.min))
    }
}

/// The result of a search for the facilities that are nearest to one endpoint.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NearestFacilities {
    /// Every matching facility within `cost_limit`, sorted by cost, then anchor. Separate from `routes`,
    /// because a choice reads only these.
    pub(super) facilities: SmallVec<NearbyFacility, 22>,
    /// The maximum length of `candidates`.
    pub(super) max_candidates: usize,
    /// The route to each facility, in the same order.
    pub routes: PackedRoutes,
    /// Whether the search ran out of tiles before it reached its facility count or its cost limit.
    pub is_enclosed: bool,
    /// The result depends only on the tiles within this path cost, and on their neighbors.
    pub(super) cost_limit: u32,
    /// Contains every tile within `cost_limit`.
    pub(super) searched_area: Rect,
}

impl NearestFacilities {
    /// Returns the facilities to choose from, nearest first.
    pub fn candidates(&self) -> &[NearbyFacility] {
        &self.facilities[..self.max_candidates.min(self.facilities.len())]
    }

    /// Returns whether it has at least `max_candidates` facilities.
    pub(super) fn is_full(&self) -> bool {
        self.facilities.len() >= self.max_candidates
    }

    /// Inserts `nearby` with its `route`, unless a fresh search would prefer the existing route to that
    /// facility.
    pub(super) fn insert_if_better(
        &mut self,
        nearby: NearbyFacility,
        route: PackedRoutes,
        tile_map: &TileMap,
    ) {
        let old_index = self.facilities.iter().position(|known| known.facility == nearby.facility);
        let is_better = old_index.is_none_or(|index| {
            (nearby.cost, route.get_route_bytes(0))
                < (self.facilities[index].cost, self.routes.get_route_bytes(index))
        });
        if !is_better {
            return;
        }
        self.remove_facility(nearby.facility);
        let index = self
            .facilities
            .partition_point(|known| known.get_sort_key(tile_map) < nearby.get_sort_key(tile_map));
        self.facilities.insert(index, nearby);
        self.routes.splice(index..index, Some(route));
        // A new route into a dense district could bring thousands of facilities within the cost limit.
        if let Some(&NearbyFacility { cost, .. }) =
            self.facilities.get(self.max_candidates + SPARE_FACILITY_COUNT)
        {
            self.lower_cost_limit(cost);
        }
    }

    /// Removes `facility_id` and its route, if present.
    pub(super) fn remove_facility(&mut self, facility_id: FacilityId) {
        if let Some(index) = self.facilities.iter().position(|known| known.facility == facility_id) {
            self.facilities.remove(index);
            self.routes.splice(index..index + 1, None);
        }
    }

    /// Sets `cost_limit`, and removes the facilities that cost more.
    pub(super) fn lower_cost_limit(&mut self, cost_limit: u32) {
        let retained_count = self.facilities.partition_point(|known| known.cost <= cost_limit);
        self.routes.splice(retained_count..self.facilities.len(), None);
        self.facilities.truncate(retained_count);
        self.cost_limit = cost_limit;
    }
}

struct FacilityMatch {
    nearby: NearbyFacility,
    anchor: Pos,
    /// The last tile of the route to the facility.
    entry_tile: VisitedTile,
    /// The direction from `entry_tile` into the facility.
    entry_direction: Direction,
}

/// Builds a `NearestFacilities` from the tiles that a search visits. Several collectors can share one search.
pub struct FacilityCollector<DirectionFilter, FacilityFilter> {
    /// Returns the directions to check from a tile.
    select_directions: DirectionFilter,
    /// Returns the facility on a tile, if it matches.
    match_facility: FacilityFilter,
    target_count: usize,
    matches: Vec<FacilityMatch>,
    cost_limit: u32,
    searched_area: Rect,
    is_enclosed: bool,
}

impl<DirectionFilter, FacilityFilter> FacilityCollector<DirectionFilter, FacilityFilter>
where
    DirectionFilter: Fn(NeighborMasks) -> DirectionSet,
    FacilityFilter: Fn(Pos) -> Option<FacilityId>,
{
    /// Returns a collector of the `target_count` facilities that are nearest to `from`, within `cost_limit`.
    /// From each tile, it calls `match_facility` on the neighbors that `select_directions` returns.
    pub fn new(
        from: RouteEndpoint,
        target_count: usize,
        cost_limit: u32,
        select_directions: DirectionFilter,
        match_facility: FacilityFilter,
    ) -> Self {
        Self {
            select_directions,
            match_facility,
            target_count,
            matches: Vec::with_capacity(32),
            cost_limit,
            searched_area: from.area(),
            is_enclosed: true,
        }
    }

    /// Runs a search from `from` for this collector alone.
    pub fn run_search(mut self, tile_map: &TileMap, from: RouteEndpoint) -> NearestFacilities {
        let search_tree = uniform_cost_search(tile_map, from, |visited| self.visit_tile(tile_map, visited));
        self.into_result(&search_tree, from)
    }

    /// Collects the facilities adjacent to `visited`. Returns `false` once the search has passed the cost
    /// limit.
    #[inline(always)]
    pub(super) fn visit_tile(&mut self, tile_map: &TileMap, visited: VisitedTile) -> bool {
        let tile = visited.tile();
        let cost = visited.cost;
        if cost > self.cost_limit {
            self.is_enclosed = false;
            return false;
        }
        self.searched_area = self.searched_area.expand_to(tile);
        for direction in (self.select_directions)(tile_map.get_neighbor_masks(tile)) {
            if let Some(facility) = (self.match_facility)(tile.step(direction))
                && self.matches.iter().all(|known| known.nearby.facility != facility)
                && let Some(instance) = tile_map.get_instance(facility)
            {
                self.matches.push(FacilityMatch {
                    nearby: NearbyFacility { facility, cost },
                    anchor: instance.footprint.min,
                    entry_tile: visited,
                    entry_direction: direction,
                });
            }
        }
        // The search continues through the remaining tiles of this cost, so that ties are broken by anchor.
        if self.matches.len() >= self.target_count {
            self.cost_limit = cost;
        }
        true
    }

    /// Sorts the matches and traces their routes in `search_tree`.
    pub(super) fn into_result(self, search_tree: &SearchTree, from: RouteEndpoint) -> NearestFacilities {
        let Self { mut matches, target_count, cost_limit, searched_area, is_enclosed, .. } = self;
        matches.sort_unstable_by_key(|matched| (matched.nearby.cost, matched.anchor));
        let reversed_routes =
            matches.iter().map(|matched| search_tree.trace_back(matched.entry_tile, matched.entry_direction));
        let routes = PackedRoutes::from_reversed_routes(reversed_routes, from);
        NearestFacilities {
            facilities: matches.iter().map(|matched| matched.nearby).collect(),
            max_candidates: target_count,
            routes,
            is_enclosed,
            cost_limit,
            searched_area,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Grid;
    use crate::sim::map::Terrain;

    #[test]
    fn repeated_insertion_retains_only_the_nearest_facilities() {
        let tile_map = TileMap::new(Grid::from_fn([1, 1], |_| Terrain::Road), None);
        let tile = Pos::new(0, 0);
        let from = RouteEndpoint::Tile(tile);
        let collector = FacilityCollector::new(from, 3, 200, |_| DirectionSet::NONE, |_| None);
        let mut nearest = collector.into_result(&SearchTree::default(), from);
        for cost in (1..100).rev() {
            let route = PackedRoutes::from_reversed_routes(
                [[(tile, Direction::PlusX, 1)].into_iter()].into_iter(),
                from,
            );
            nearest.insert_if_better(NearbyFacility { facility: FacilityId(cost), cost }, route, &tile_map);
        }
        assert_eq!(
            nearest.facilities.iter().map(|nearby| nearby.cost).collect::<Vec<_>>(),
            [1, 2, 3, 4, 5, 6]
        );
        assert_eq!(nearest.cost_limit, 6);
    }
}
