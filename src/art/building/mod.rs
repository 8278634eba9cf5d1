//! Bakes building and scenery sprites: a recipe's shapes are voxelized, then projected and shaded.
//!
//! Voxel `(x, y, z)` projects to the world pixel `(x - y, (x + y) / 2 - z)`, relative to the footprint's far
//! corner. So the wall that faces +y appears on the left, and the one that faces +x on the right.

mod decal;
mod light_sources;
mod material;
mod model;
mod recipe;
mod render;
mod shading;
mod shape;
mod snow;
mod solid;
#[cfg(test)]
mod state_tests;
#[cfg(test)]
mod tests;
mod transform;
mod visibility;
mod volume;

pub use model::{BakeOptions, BakedBuilding, BuildingModel};
pub use recipe::Recipe;
