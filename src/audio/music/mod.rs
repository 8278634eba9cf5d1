//! Procedural music: generates notes from the patterns and styles in the sound files.

pub mod composer;
mod melody;
pub mod pattern_set;
mod piece;
pub mod style;
