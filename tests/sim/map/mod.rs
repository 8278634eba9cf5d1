//! The tile map.

mod reachability;
mod walkable_tiles;
