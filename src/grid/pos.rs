//! Tile positions and the four axis directions.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

/// A tile position. It is serialized as `[x, y]` and sorts in row-major order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "[i16; 2]", into = "[i16; 2]")]
pub struct Pos {
    pub x: i16,
    pub y: i16,
}

impl Pos {
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    /// Adds `dx` and `dy`, saturating so that an out-of-bounds position cannot wrap back into the map.
    #[inline]
    pub fn offset(self, dx: i16, dy: i16) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    /// Returns the adjacent position in `direction`.
    #[inline]
    pub fn step(self, direction: Direction) -> Self {
        let [dx, dy] = direction.delta();
        self.offset(dx, dy)
    }

    /// Returns the four adjacent positions, in the order of `Direction::ALL`.
    #[inline]
    pub fn neighbors(self) -> [Self; 4] {
        Direction::ALL.map(|direction| self.step(direction))
    }

    /// Returns the direction of the first neighbor that satisfies `is_target`, or `None` if none does.
    pub fn find_direction(self, is_target: impl Fn(Self) -> bool) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| is_target(self.step(direction)))
    }
}

impl Ord for Pos {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Pos {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Hashes one `u32` instead of two fields, because searches spend much of their time hashing positions.
impl Hash for Pos {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(u32::from(self.x as u16) << 16 | u32::from(self.y as u16));
    }
}

impl From<[i16; 2]> for Pos {
    fn from([x, y]: [i16; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Pos> for [i16; 2] {
    fn from(pos: Pos) -> Self {
        [pos.x, pos.y]
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "[{}, {}]", self.x, self.y)
    }
}

/// A direction along one axis of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    PlusX,
    PlusY,
    MinusX,
    MinusY,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::PlusX, Self::PlusY, Self::MinusX, Self::MinusY];

    /// Returns the `[dx, dy]` of one step in this direction.
    #[inline]
    pub fn delta(self) -> [i16; 2] {
        // A `static`, because an array literal would be copied to the stack at each step of a search.
        static DELTAS: [[i16; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];
        DELTAS[self as usize]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}
