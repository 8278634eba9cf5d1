//! Renders the text files in `assets/` to pixels: buildings, ground, people, monsters and icons.
//!
//! This module depends on neither the window nor the game rules. `docs/art.md` describes the file formats.

mod bitmap;
mod building;
mod creature;
mod ground;
mod icon;
mod letter_grid;
mod light_pool;
mod noise;
mod palette;
mod people;
mod png_codec;

pub use bitmap::{Bitmap, Rgba, Sprite};
pub use building::{BakeOptions, BakedBuilding, BuildingModel, Recipe};
pub use creature::{Creature, Stance, render_creature};
pub use ground::{CliffSide, GroundKind, WATERFALL_FRAME_COUNT, render_cliff, render_ground};
pub use icon::{list_icon_names, render_icon};
pub use light_pool::render_light_pool;
pub use palette::Ramp;
pub use people::{Animation, Appearance, Facing, Outfit, Wearable, render_person};

pub use crate::season::Season;

/// The width of a tile's diamond, in pixels.
pub const TILE_WIDTH: i32 = 64;
/// The height of a tile's diamond, in pixels.
pub const TILE_HEIGHT: i32 = 32;
/// The number of voxels along the edge of a tile. Each voxel is one pixel column wide.
const TILE_VOXELS: i32 = TILE_WIDTH / 2;
