//! A bit set of the four directions.

use super::Direction;

/// A set of directions. Iteration removes and yields them in the order of `Direction::ALL`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DirectionSet(u8);

impl DirectionSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(0b1111);

    /// Returns the set that contains only `direction`.
    #[inline]
    pub fn from_direction(direction: Direction) -> Self {
        Self(1 << direction as u8)
    }

    /// Returns the set of directions for which `predicate` is true.
    #[inline]
    pub fn from_predicate(predicate: impl Fn(Direction) -> bool) -> Self {
        let add_bit = |bits, direction| bits | u8::from(predicate(direction)) << direction as u8;
        Self(Direction::ALL.into_iter().fold(0, add_bit))
    }

    /// Creates a set from the low four bits of `bits`, ignoring the others.
    #[inline]
    pub fn from_bits(bits: u8) -> Self {
        Self(bits & Self::ALL.0)
    }

    /// Returns the bit mask, in which bit `i` represents `Direction::ALL[i]`.
    #[inline]
    pub fn bits(self) -> u8 {
        self.0
    }

    #[inline]
    pub fn contains(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 != 0
    }

    /// Returns the directions that are in `self` but not in `other`.
    #[inline]
    pub fn difference(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// Returns whether the set contains at least two directions.
    #[inline]
    pub fn has_multiple(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }
}

impl Iterator for DirectionSet {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let first = *Direction::ALL.get(self.0.lowest_one()? as usize)?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}
