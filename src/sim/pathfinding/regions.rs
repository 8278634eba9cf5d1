//! Lazily computed connected components, which prove without a search that a route doesn't exist.

use super::endpoint::RouteEndpoint;
use super::search::flood_fill;
use crate::grid::{Grid, Pos};
use crate::sim::map::TileMap;

/// A union-find over region labels. All tiles start in one region; a failed search splits one off, and an
/// edit may merge two. Tiles in different regions are always disconnected, but those in one may be too.
pub struct Regions {
    labels: Grid<u32>,
    /// The parent of each label. A root is its own parent.
    parents: Vec<u32>,
}

impl Regions {
    /// Returns a single region of all tiles.
    pub fn new(tile_map: &TileMap) -> Self {
        Self { labels: Grid::from_fn(tile_map.bounds().size(), |_| 0), parents: vec![0] }
    }

    /// Gives a new label to all tiles that are reachable from `from`.
    pub fn label_region(&mut self, tile_map: &TileMap, from: RouteEndpoint) {
        if self.parents.len() > tile_map.bounds().area() {
            *self = Self::new(tile_map);
        }
        let label = self.parents.len() as u32;
        self.parents.push(label);
        for tile in flood_fill(tile_map, from) {
            self.labels[tile] = label;
        }
    }

    /// Merges the region of `pos`, if it is walkable, with those of its walkable neighbors.
    pub fn merge_with_neighbors(&mut self, tile_map: &TileMap, pos: Pos) {
        for neighbor in pos.neighbors() {
            if tile_map.is_walkable(pos) && tile_map.is_walkable(neighbor) {
                let root = self.find_root(pos);
                let neighbor_root = self.find_root(neighbor);
                self.parents[root.max(neighbor_root) as usize] = root.min(neighbor_root);
            }
        }
    }

    /// Returns whether no walkable tile of `from` shares a region with a walkable tile of `to`.
    pub fn are_disconnected(&mut self, tile_map: &TileMap, from: RouteEndpoint, to: RouteEndpoint) -> bool {
        let get_walkable_tiles =
            |endpoint: RouteEndpoint| endpoint.tiles().filter(|&pos| tile_map.is_walkable(pos));
        !get_walkable_tiles(from).any(|from_tile| {
            get_walkable_tiles(to).any(|to_tile| self.find_root(from_tile) == self.find_root(to_tile))
        })
    }

    /// Returns the root label of `pos`, with path halving.
    fn find_root(&mut self, pos: Pos) -> u32 {
        let mut label = self.labels[pos] as usize;
        while self.parents[label] as usize != label {
            self.parents[label] = self.parents[self.parents[label] as usize];
            label = self.parents[label] as usize;
        }
        label as u32
    }
}
