//! The uncached searches: flood fill, A* between two endpoints, and a raider's route through obstacles.

use pathfinding::prelude::{astar, bfs_reach, dijkstra};
use smallvec::SmallVec;

use super::endpoint::RouteEndpoint;
use super::node::SearchNode;
use super::route::Route;
use crate::grid::{DirectionSet, Pos};
use crate::sim::map::{NeighborMasks, TileMap};

/// After expanding this many nodes, A* checks whether its destination is enclosed in a region of fewer tiles.
const ENCLOSURE_CHECK_THRESHOLD: usize = 1024;

/// Iterates over every tile that is reachable from `from`, in breadth-first order.
pub fn flood_fill(tile_map: &TileMap, from: RouteEndpoint) -> impl Iterator<Item = Pos> {
    bfs_reach(SearchNode::START, move |node| node.get_successors(tile_map, from, |masks| masks.walkable))
        .skip(1)
        .map(SearchNode::tile)
}

/// Finds a cheapest route between `from` and `to` with A*.
///
/// # Errors
/// If there is no route, returns the endpoint that is enclosed, or is more likely to be.
pub fn find_cheapest_route(
    tile_map: &TileMap,
    from: RouteEndpoint,
    to: RouteEndpoint,
) -> Result<Route, RouteEndpoint> {
    let mut expanded_count = 0;
    let mut enclosed_endpoint = from;
    let get_successors = |&node: &SearchNode| {
        expanded_count += 1;
        if expanded_count == ENCLOSURE_CHECK_THRESHOLD
            && flood_fill(tile_map, to)
                .enumerate()
                .all(|(index, tile)| index < ENCLOSURE_CHECK_THRESHOLD && from.get_distance_from(tile) > 0)
        {
            enclosed_endpoint = to;
        }
        let is_unreachable = expanded_count >= ENCLOSURE_CHECK_THRESHOLD && enclosed_endpoint != from;
        // A dead end is expanded only if it may be the destination.
        let select_directions = move |masks: NeighborMasks| match to.get_distance_from(node.tile()) {
            _ if is_unreachable => DirectionSet::NONE,
            0 | 1 => masks.walkable,
            _ => masks.non_dead_end,
        };
        node.get_successors(tile_map, from, select_directions)
            .map(|successor| (successor, 1 + u32::from(successor.is_halfway())))
    };
    let estimate_cost = |node: &SearchNode| to.get_distance_from(node.tile());
    let result = astar(&SearchNode::START, get_successors, estimate_cost, |node| estimate_cost(node) == 0);
    let (nodes, _) = result.ok_or(enclosed_endpoint)?;
    let tiles: SmallVec<Pos, 32> = nodes[1..].iter().map(|node| node.tile()).collect();
    Ok(Route::from_tiles(&tiles, from, to, tile_map))
}

/// Finds the cheapest path to a venue when a blocked tile costs `obstacle_cost`. Returns the route up to the
/// first tile that satisfies `is_target`, and that tile. Returns `None` if there is no venue or no such tile.
pub fn find_raid_route(
    tile_map: &TileMap,
    from: Pos,
    obstacle_cost: u32,
    is_target: impl Fn(Pos) -> bool,
) -> Option<(Route, Pos)> {
    let get_successors = |tile: &Pos| {
        let neighbors = tile.neighbors().into_iter().filter(|&neighbor| tile_map.bounds().contains(neighbor));
        neighbors.map(|neighbor| (neighbor, tile_map.get_nav_cell(neighbor).cost().unwrap_or(obstacle_cost)))
    };
    let (tiles, _) =
        dijkstra(&from, get_successors, |&tile| tile_map.get_nav_cell(tile).venue_needs().is_some())?;
    let target_index =
        tiles.iter().position(|&tile| is_target(tile) && (tile != from || tiles.len() == 1))?;
    let target_tile = tiles[target_index];
    let route = Route::from_tiles(
        &tiles[..target_index.max(1)],
        RouteEndpoint::Tile(from),
        RouteEndpoint::Tile(target_tile),
        tile_map,
    );
    Some((route, target_tile))
}
