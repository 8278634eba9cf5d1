//! The node type of the searches. This is the hottest code in the game, so all its state fits in registers.

use std::hash::{Hash, Hasher};

use super::endpoint::RouteEndpoint;
use crate::grid::{Direction, DirectionSet, Pos};
use crate::sim::map::{MAX_MAP_SIDE, NeighborMasks, TileMap};

const COORDINATE_BITS: u32 = 12;
const _: () = assert!(MAX_MAP_SIDE < 1 << COORDINATE_BITS);
/// The bits of the tile's x and y.
const TILE_MASK: u32 = (1 << (2 * COORDINATE_BITS)) - 1;
/// Set on entering a grass tile, which costs 2.
const HALFWAY_BIT: u32 = TILE_MASK + 1;
/// The bits from here up hold the direction of the parent node. Not expanding it saves a third of the work.
const PARENT_SHIFT: u32 = 28;

/// A tile, a flag for being halfway across it, and the direction of its parent. Equality and hashing ignore
/// the parent.
#[derive(Clone, Copy, Debug)]
pub struct SearchNode(u32);

impl SearchNode {
    /// The virtual source node. A search has one start node, and its successors are the tiles of the
    /// endpoint.
    pub const START: Self = Self(TILE_MASK);

    fn from_start_tile(tile: Pos, tile_map: &TileMap) -> Self {
        let halfway_bit = if tile_map.get_neighbor_masks(tile).cost > 1 { HALFWAY_BIT } else { 0 };
        Self(tile.x as u32 | (tile.y as u32) << COORDINATE_BITS | halfway_bit)
    }

    #[inline]
    pub fn tile(self) -> Pos {
        Pos::new((self.0 % (1 << COORDINATE_BITS)) as i16, ((self.0 & TILE_MASK) >> COORDINATE_BITS) as i16)
    }

    #[inline]
    pub fn is_halfway(self) -> bool {
        self.0 & HALFWAY_BIT != 0
    }

    /// Returns the node that has crossed the whole tile.
    #[inline]
    pub fn to_crossed(self) -> Self {
        Self(self.0 & !HALFWAY_BIT)
    }

    /// Returns the direction of the parent as a set, which is empty on a start tile.
    #[inline]
    pub fn parent_direction(self) -> DirectionSet {
        DirectionSet::from_bits((self.0 >> PARENT_SHIFT) as u8)
    }

    /// Iterates over the neighbors that `select_directions` returns, except the parent. The successors of
    /// `START` are the walkable tiles of `start`.
    #[inline(always)]
    pub fn get_successors(
        self,
        tile_map: &TileMap,
        start: RouteEndpoint,
        select_directions: impl FnOnce(NeighborMasks) -> DirectionSet,
    ) -> impl Iterator<Item = Self> {
        let is_start = self == Self::START;
        let (mut remaining_bits, grass_directions) = if is_start {
            (get_walkable_start_mask(tile_map, start), DirectionSet::NONE)
        } else {
            let masks = tile_map.get_neighbor_masks(self.tile());
            (select_directions(masks).difference(self.parent_direction()).bits().into(), masks.grass)
        };
        std::iter::from_fn(move || {
            let bit_index = remaining_bits.lowest_one()?;
            remaining_bits &= remaining_bits - 1;
            Some(if is_start {
                Self::from_start_tile(start.get_tile(bit_index as i16), tile_map)
            } else {
                self.get_neighbor(Direction::ALL[bit_index as usize % 4], grass_directions)
            })
        })
    }

    #[inline(always)]
    fn get_neighbor(self, direction: Direction, grass_directions: DirectionSet) -> Self {
        let [dx, dy] = direction.delta().map(i32::from);
        let tile_bits = (self.0 & TILE_MASK).wrapping_add_signed(dx + (dy << COORDINATE_BITS));
        let parent_bits = u32::from(DirectionSet::from_direction(direction.opposite()).bits());
        Self(
            tile_bits
                | (u32::from(grass_directions.contains(direction)) * HALFWAY_BIT)
                | parent_bits << PARENT_SHIFT,
        )
    }
}

/// Returns a mask in which bit `i` is set if tile `i` of `start` is walkable.
#[cold]
fn get_walkable_start_mask(tile_map: &TileMap, start: RouteEndpoint) -> u32 {
    start.tiles().enumerate().map(|(index, tile)| u32::from(tile_map.is_walkable(tile)) << index).sum()
}

impl Eq for SearchNode {}

impl PartialEq for SearchNode {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.0 ^ other.0) & (TILE_MASK | HALFWAY_BIT) == 0
    }
}

impl Hash for SearchNode {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.0 & (TILE_MASK | HALFWAY_BIT));
    }
}
