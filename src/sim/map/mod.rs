//! The tile map: terrain, the facilities on it, and the buffs that go from decoration to tile to facility.

mod counts;
mod mutation;
mod need_mask;
mod neighbor_masks;
mod terrain;
mod tile_map;

pub use neighbor_masks::NeighborMasks;
pub use terrain::{MAX_MAP_SIDE, MapParseError, NavCell, Terrain, parse_map};
pub use tile_map::{PlacementError, TileMap};
