//! Positions, rectangles and two-dimensional arrays of tiles.

mod array;
mod direction_set;
mod pos;
mod rect;

pub use array::Grid;
pub use direction_set::DirectionSet;
pub use pos::{Direction, Pos};
pub use rect::Rect;
