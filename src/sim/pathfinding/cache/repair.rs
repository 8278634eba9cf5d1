//! Repairs the hundreds of cached searches around a map edit with one search outwards from the edit.
//!
//! Both before and after the edit, a route through the edited area costs at least the route to its edge, plus
//! one tile across it, plus the route onwards from its edge. A cached route that costs less than this lower
//! bound is still optimal. For the others, the entry gains the route across the area if that is a single
//! cleared tile. Otherwise its cost limit is lowered to exclude the results that may have changed.

use std::iter::once;

use crate::grid::{Direction, Grid, Pos, Rect};
use crate::sim::ids::FacilityId;
use crate::sim::map::{NavCell, TileMap};
use crate::sim::pathfinding::endpoint::RouteEndpoint;
use crate::sim::pathfinding::nearest_facilities::{NearbyFacility, NearestFacilities};
use crate::sim::pathfinding::route::{PackedRoutes, RouteTile};
use crate::sim::pathfinding::uniform_cost::{SearchTree, VisitedTile, uniform_cost_search};

/// The cost of a tile that the search didn't reach.
const UNREACHED: u32 = u32::MAX;

/// The result of the search outwards from one map edit.
pub struct CacheRepair<'a> {
    /// The map after the edit.
    pub tile_map: &'a TileMap,
    /// The edited area.
    pub area: Rect,
    /// The facility that was placed, removed, opened or closed in `area`, or `None` for a terrain edit.
    facility_id: Option<FacilityId>,
    /// The map position of the first cell of `costs`.
    costs_origin: Pos,
    /// The path cost between each tile and the edge of `area`, including both end tiles.
    costs: Grid<u32>,
    /// The venues outside `area`, cheapest first, possibly with duplicates. One that is adjacent costs 0.
    pub venues: Vec<ReachedVenue>,
    search_tree: SearchTree,
}

/// A venue and its path cost from the edited area.
#[derive(Clone, Copy)]
pub struct ReachedVenue {
    pub nearby: NearbyFacility,
    /// The last tile of the route and the venue's direction from it, if the area is a single cleared tile.
    route_end: Option<(VisitedTile, Direction)>,
}

impl<'a> CacheRepair<'a> {
    /// Searches outwards from the edited `area`, up to `max_cost`. `facility_id` is `None` for a terrain
    /// edit.
    pub fn new(tile_map: &'a TileMap, area: Rect, facility_id: Option<FacilityId>, max_cost: u32) -> Self {
        let search_bounds = get_search_bounds(tile_map, area, max_cost);
        let costs_origin = search_bounds.min;
        let mut costs = Grid::from_fn(search_bounds.size(), |_| UNREACHED);
        let find_venue = |pos: Pos, cost, route_end| {
            let is_outside_venue = tile_map.get_nav_cell(pos).venue_needs().is_some() && !area.contains(pos);
            let facility = tile_map.get_facility_id_at(pos).filter(|_| is_outside_venue)?;
            Some(ReachedVenue { nearby: NearbyFacility { facility, cost }, route_end })
        };
        // Clearing a single tile raises no route's cost, and the routes across it are known exactly.
        let cleared_tile_cost =
            tile_map.get_nav_cell(area.min).cost().filter(|_| facility_id.is_some() && area.area() == 1);
        let (from, mut venues) = match cleared_tile_cost {
            Some(_) => (RouteEndpoint::Tile(area.min), Vec::new()),
            None => (
                RouteEndpoint::AdjacentTo(area),
                area.adjacent_tiles().filter_map(|pos| find_venue(pos, 0, None)).collect(),
            ),
        };
        let search_tree = uniform_cost_search(tile_map, from, |visited| {
            let tile = visited.tile();
            let cost = visited.cost - cleared_tile_cost.unwrap_or(0);
            if cost <= max_cost {
                costs[tile.offset(-costs_origin.x, -costs_origin.y)] = cost;
                venues.extend(tile_map.get_neighbor_masks(tile).venues.filter_map(|direction| {
                    find_venue(tile.step(direction), cost, cleared_tile_cost.map(|_| (visited, direction)))
                }));
            }
            cost <= max_cost
        });
        Self { tile_map, area, facility_id, costs_origin, costs, venues, search_tree }
    }

    /// Returns the venue that is open in the area after the edit, if any.
    pub fn get_new_venue(&self) -> Option<FacilityId> {
        self.facility_id.filter(|_| self.tile_map.get_nav_cell(self.area.min).venue_needs().is_some())
    }

    /// Returns whether the edit is within the cost limit of `nearest`, which was searched from `from`. That
    /// limit must not exceed `max_cost`.
    pub fn is_affected(&self, nearest: &NearestFacilities, from: RouteEndpoint) -> bool {
        let gap = self.area.distance_to_rect(from.area());
        gap <= 1
            || (gap <= nearest.cost_limit + 1
                && self.get_cost(self.find_start_tile(from)) <= nearest.cost_limit)
    }

    /// Makes `nearest`, which was valid before the edit, valid after it, possibly with a lower cost limit.
    /// `venues` and `new_venue` are `self.venues` and `get_new_venue`, filtered to the need of `nearest`.
    pub fn repair_entry(
        &self,
        nearest: &mut NearestFacilities,
        from: RouteEndpoint,
        venues: &[ReachedVenue],
        new_venue: Option<FacilityId>,
    ) {
        if self.area.distance_to_rect(from.area()) <= 1 {
            // The edit may have changed the start tiles themselves.
            nearest.lower_cost_limit(0);
            return;
        }
        let start_tile = self.find_start_tile(from);
        let cheapest_cell = if self.facility_id.is_some() { NavCell::Grass } else { NavCell::Road };
        let cost_across_area = self.get_cost(start_tile) + cheapest_cell.cost().unwrap_or(0);
        for &ReachedVenue { nearby: NearbyFacility { facility, cost }, route_end } in venues {
            let cost = cost_across_area + cost;
            if cost > nearest.cost_limit {
                break;
            }
            if nearest.facilities.iter().any(|known| known.facility == facility && known.cost < cost) {
                continue;
            }
            match route_end {
                Some((last_tile, direction)) => {
                    let tiles = self
                        .search_tree
                        .trace_back(last_tile, direction)
                        .chain(self.trace_to_area(start_tile));
                    let route = PackedRoutes::from_reversed_routes(once(tiles), from);
                    nearest.insert_if_better(NearbyFacility { facility, cost }, route, self.tile_map);
                }
                None => nearest.lower_cost_limit(cost - 1),
            }
        }
        if let Some(facility_id) = self.facility_id {
            nearest.remove_facility(facility_id);
        }
        if let Some(facility) = new_venue
            && self.get_cost(start_tile) <= nearest.cost_limit
        {
            let route = PackedRoutes::from_reversed_routes(once(self.trace_to_area(start_tile)), from);
            nearest.insert_if_better(
                NearbyFacility { facility, cost: self.get_cost(start_tile) },
                route,
                self.tile_map,
            );
        }
        // The edit may have brought tiles outside the old `searched_area` within the cost limit.
        nearest.searched_area = get_search_bounds(self.tile_map, from.area(), nearest.cost_limit);
    }

    /// Returns the path cost between `tile` and the edge of the area, or `UNREACHED`.
    fn get_cost(&self, tile: Pos) -> u32 {
        self.costs.get(tile.offset(-self.costs_origin.x, -self.costs_origin.y)).copied().unwrap_or(UNREACHED)
    }

    /// Returns the first of the tiles of `from` that have the lowest cost.
    fn find_start_tile(&self, from: RouteEndpoint) -> Pos {
        from.tiles().min_by_key(|&tile| self.get_cost(tile)).expect("an endpoint has at least one tile")
    }

    /// Iterates in reverse over a cheapest route from `start_tile` to the area. It breaks ties as a fresh
    /// search does, by taking the first possible direction at each tile.
    fn trace_to_area(&self, start_tile: Pos) -> impl Iterator<Item = RouteTile> {
        let mut tiles = Vec::new();
        let mut tile = start_tile;
        while !self.area.contains(tile) {
            let tile_cost = self.tile_map.get_neighbor_masks(tile).cost;
            let remaining_cost = self.get_cost(tile) - u32::from(tile_cost);
            let is_on_route = |next_tile| {
                if remaining_cost == 0 {
                    self.area.contains(next_tile)
                } else {
                    self.get_cost(next_tile) == remaining_cost
                }
            };
            let exit_direction = tile.find_direction(is_on_route).expect("a reached tile has a predecessor");
            tiles.push((tile, exit_direction, tile_cost));
            tile = tile.step(exit_direction);
        }
        tiles.into_iter().rev()
    }
}

/// Returns a rectangle that contains every route from `area` that costs at most `max_cost`.
pub fn get_search_bounds(tile_map: &TileMap, area: Rect, max_cost: u32) -> Rect {
    let [width, height] = tile_map.bounds().size();
    area.expand_by(max_cost.min(width.max(height) as u32) as i16).intersection(tile_map.bounds())
}
