//! The start or the destination of a route.

use crate::grid::{Direction, Pos, Rect};

/// The set of tiles on which a route may start or end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RouteEndpoint {
    /// Exactly this tile.
    Tile(Pos),
    /// Any walkable tile that shares an edge with this footprint.
    AdjacentTo(Rect),
}

impl RouteEndpoint {
    /// Returns the tile as a rectangle, or the footprint.
    pub fn area(self) -> Rect {
        match self {
            Self::Tile(pos) => Rect::from_tile(pos),
            Self::AdjacentTo(footprint) => footprint,
        }
    }

    /// Iterates over its tiles, including those that are blocked or outside the map.
    pub fn tiles(self) -> impl Iterator<Item = Pos> + Clone {
        (0..self.tile_count()).map(move |index| self.get_tile(index))
    }

    fn tile_count(self) -> i16 {
        if let Self::AdjacentTo(footprint) = self { footprint.adjacent_tile_count() } else { 1 }
    }

    /// Returns the element of `tiles` at `index`.
    #[inline]
    pub(super) fn get_tile(self, index: i16) -> Pos {
        match self {
            Self::Tile(pos) => pos,
            Self::AdjacentTo(footprint) => footprint.get_adjacent_tile(index),
        }
    }

    /// Returns the Manhattan distance from the walkable tile `pos`. No tile costs less than 1, so this is an
    /// admissible heuristic.
    #[inline]
    pub(super) fn get_distance_from(self, pos: Pos) -> u32 {
        match self {
            Self::Tile(tile) => Rect::from_tile(tile).distance_to_tile(pos),
            Self::AdjacentTo(footprint) => footprint.distance_to_tile(pos).saturating_sub(1),
        }
    }

    /// Returns the direction from `pos` into the footprint, or `None` if they are not adjacent or `self` is a
    /// `Tile`.
    #[inline]
    pub(super) fn find_entry_direction(self, pos: Pos) -> Option<Direction> {
        pos.find_direction(
            |neighbor| matches!(self, Self::AdjacentTo(footprint) if footprint.contains(neighbor)),
        )
    }
}
