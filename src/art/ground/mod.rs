//! Renders grass, dirt, roads and water, and the cliff at the edge of the map.
//!
//! A pixel's color is a pure function of its world position and the surrounding tiles, so separately
//! rendered chunks join without seams.

mod cliff;
mod colors;
mod dirt;
mod grass;
mod kind;
mod render;
mod road;
mod sampler;
mod water;

pub use cliff::{CliffSide, WATERFALL_FRAME_COUNT, render_cliff};
pub use kind::GroundKind;
pub use render::render_ground;
