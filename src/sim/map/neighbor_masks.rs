//! Precomputed masks of each tile's neighbors. A search that tested each neighbor itself would spend most of
//! its time on branch mispredictions.

use super::need_mask::NeedMask;
use super::terrain::NavCell;
use crate::grid::{Direction, DirectionSet, Grid, Pos};

/// What a search needs to know about a tile and its four neighbors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NeighborMasks {
    /// The directions of walkable neighbors.
    pub walkable: DirectionSet,
    /// The subset of `walkable` that doesn't lead into a one-tile dead end.
    pub non_dead_end: DirectionSet,
    /// The subset of `walkable` that costs more than a road.
    pub grass: DirectionSet,
    /// The directions of adjacent venues.
    pub venues: DirectionSet,
    /// The needs that those venues serve, so that a search can skip most venues without a lookup.
    pub needs: NeedMask,
    /// The path cost of the tile itself, or 0 if it is not walkable.
    pub cost: u8,
}

impl NeighborMasks {
    /// A tile's masks depend only on the tiles within this many steps.
    pub const DEPENDENCY_RADIUS: i16 = 2;

    /// Computes the masks of `tile`. Tiles outside `nav_cells` count as blocked.
    pub fn new(nav_cells: &Grid<NavCell>, tile: Pos) -> Self {
        let get_cost = |pos: Pos| nav_cells.get(pos).and_then(|cell| cell.cost());
        let get_walkable =
            |pos: Pos| DirectionSet::from_predicate(|direction| get_cost(pos.step(direction)).is_some());
        let is_non_dead_end = |direction: Direction| {
            get_cost(tile.step(direction)).is_some() && get_walkable(tile.step(direction)).has_multiple()
        };
        let get_venue_needs = |direction: Direction| nav_cells.get(tile.step(direction))?.venue_needs();
        Self {
            walkable: get_walkable(tile),
            non_dead_end: DirectionSet::from_predicate(is_non_dead_end),
            grass: DirectionSet::from_predicate(|direction| get_cost(tile.step(direction)) > Some(1)),
            venues: DirectionSet::from_predicate(|direction| get_venue_needs(direction).is_some()),
            needs: Direction::ALL
                .into_iter()
                .filter_map(get_venue_needs)
                .fold(NeedMask::default(), NeedMask::union),
            cost: get_cost(tile).unwrap_or(0) as u8,
        }
    }
}
