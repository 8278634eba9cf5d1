//! A uniform-cost search: visits tiles in order of path cost, and records the route to each.

use std::cell::Cell;
use std::hash::{Hash, Hasher};

use pathfinding::prelude::bfs_reach;

use super::endpoint::RouteEndpoint;
use super::node::SearchNode;
use super::route::RouteTile;
use crate::grid::{Direction, DirectionSet, Pos};
use crate::sim::map::TileMap;

/// A node and a link to its parent. Equality and hashing ignore the link.
#[derive(Clone, Copy)]
struct LinkedNode {
    node: SearchNode,
    /// The index of the previous tile in the `SearchTree`.
    parent_index: u32,
}

impl Eq for LinkedNode {}

impl PartialEq for LinkedNode {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node
    }
}

impl Hash for LinkedNode {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.node.hash(state);
    }
}

/// A tile whose cheapest route is known.
#[derive(Clone, Copy)]
pub struct VisitedTile {
    linked_node: LinkedNode,
    /// The path cost of that route, including this tile.
    pub cost: u32,
}

impl VisitedTile {
    pub fn tile(self) -> Pos {
        self.linked_node.node.tile()
    }
}

/// The shortest-path tree of a search: `SearchNode::START`, then the tiles in the order of their visits.
#[derive(Default)]
pub struct SearchTree(Vec<VisitedTile>);

impl SearchTree {
    /// Iterates in reverse over the route that ends by leaving `last_tile` in `exit_direction`.
    pub fn trace_back(
        &self,
        last_tile: VisitedTile,
        exit_direction: Direction,
    ) -> impl Iterator<Item = RouteTile> {
        let get_parent = |visited: VisitedTile| self.0[visited.linked_node.parent_index as usize];
        let steps = std::iter::successors(Some((last_tile, exit_direction)), move |&(visited, _)| {
            Some((get_parent(visited), visited.linked_node.node.parent_direction().next()?.opposite()))
        });
        steps.map(move |(visited, direction)| {
            (visited.tile(), direction, (visited.cost - get_parent(visited).cost) as u8)
        })
    }
}

/// Calls `visit_tile` on each tile that is reachable from `from`, cheapest first, until it returns `false`.
///
/// Tile costs are only 1 or 2, so this is a breadth-first search with one node per unit of cost, which is
/// much faster than a priority queue.
pub fn uniform_cost_search(
    tile_map: &TileMap,
    from: RouteEndpoint,
    mut visit_tile: impl FnMut(VisitedTile) -> bool,
) -> SearchTree {
    let start = LinkedNode { node: SearchNode::START, parent_index: 0 };
    let should_continue = Cell::new(true);
    let mut visited_tiles = Vec::with_capacity(512);
    visited_tiles.push(VisitedTile { linked_node: start, cost: 0 });
    let get_successors = |&linked_node @ LinkedNode { node, mut parent_index }: &LinkedNode| {
        if !node.is_halfway() && node != SearchNode::START {
            let cost = visited_tiles[parent_index as usize].cost
                + u32::from(tile_map.get_neighbor_masks(node.tile()).cost);
            parent_index = visited_tiles.len() as u32;
            visited_tiles.push(VisitedTile { linked_node, cost });
            should_continue.set(visit_tile(VisitedTile { linked_node, cost }));
        }
        let mut second_half = node.is_halfway().then(|| node.to_crossed());
        let mut neighbors = node.get_successors(tile_map, from, move |masks| {
            if node.is_halfway() { DirectionSet::NONE } else { masks.walkable }
        });
        std::iter::from_fn(move || {
            Some(LinkedNode { node: neighbors.next().or_else(|| second_half.take())?, parent_index })
        })
    };
    for _ in bfs_reach(start, get_successors) {
        if !should_continue.get() {
            break;
        }
    }
    SearchTree(visited_tiles)
}
