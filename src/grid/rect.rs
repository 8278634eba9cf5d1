//! A rectangle of tiles.

use serde::{Deserialize, Serialize};

use super::Pos;

/// A rectangle of tiles with inclusive bounds. For a facility's footprint, `min` is the anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rect {
    pub min: Pos,
    pub max: Pos,
}

impl Rect {
    /// Creates a rectangle of `width` by `height` tiles whose `min` is `anchor`.
    pub fn new(anchor: Pos, [width, height]: [i16; 2]) -> Self {
        Self { min: anchor, max: anchor.offset(width - 1, height - 1) }
    }

    /// Returns the rectangle that contains only `pos`.
    pub fn from_tile(pos: Pos) -> Self {
        Self { min: pos, max: pos }
    }

    /// Returns `[width, height]` in tiles.
    pub fn size(self) -> [i16; 2] {
        [self.max.x - self.min.x + 1, self.max.y - self.min.y + 1]
    }

    /// Returns the number of tiles, which is 0 if `min` exceeds `max` on either axis.
    pub fn area(self) -> usize {
        let side_length = |min: i16, max: i16| (i32::from(max) - i32::from(min) + 1).max(0) as usize;
        side_length(self.min.x, self.max.x) * side_length(self.min.y, self.max.y)
    }

    pub fn contains(self, pos: Pos) -> bool {
        (self.min.x..=self.max.x).contains(&pos.x) && (self.min.y..=self.max.y).contains(&pos.y)
    }

    /// Returns the smallest rectangle that contains both `self` and `pos`.
    pub fn expand_to(self, pos: Pos) -> Self {
        Self {
            min: Pos::new(self.min.x.min(pos.x), self.min.y.min(pos.y)),
            max: Pos::new(self.max.x.max(pos.x), self.max.y.max(pos.y)),
        }
    }

    /// Returns the rectangle with each side moved outwards by `margin` tiles.
    pub fn expand_by(self, margin: i16) -> Self {
        Self { min: self.min.offset(-margin, -margin), max: self.max.offset(margin, margin) }
    }

    /// Returns the tiles that are in both rectangles. The result is empty if they don't overlap.
    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: Pos::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            max: Pos::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        }
    }

    /// Returns whether the rectangles have a tile in common.
    pub fn overlaps(self, other: Self) -> bool {
        let Self { min, max } = self.intersection(other);
        min.x <= max.x && min.y <= max.y
    }

    /// Returns the cells that `self` overlaps in a coarser grid of `cell_size` by `cell_size` tiles per cell.
    #[inline]
    pub fn to_cell_rect(self, cell_size: i16) -> Self {
        let to_cell = |pos: Pos| Pos::new(pos.x.div_euclid(cell_size), pos.y.div_euclid(cell_size));
        Self { min: to_cell(self.min), max: to_cell(self.max) }
    }

    /// Returns the Manhattan distance from `pos` to the nearest tile of `self`.
    #[inline]
    pub fn distance_to_tile(self, pos: Pos) -> u32 {
        let axis_distance =
            |value: i16, min: i16, max: i16| u32::from(value.abs_diff(value.max(min).min(max)));
        axis_distance(pos.x, self.min.x, self.max.x) + axis_distance(pos.y, self.min.y, self.max.y)
    }

    /// Returns the Manhattan distance between the nearest tiles of `self` and `other`.
    pub fn distance_to_rect(self, other: Self) -> u32 {
        self.distance_to_tile(Pos::new(
            self.min.x.clamp(other.min.x, other.max.x),
            self.min.y.clamp(other.min.y, other.max.y),
        ))
    }

    /// Returns the distance between the nearest tiles of `self` and `other`, where a diagonal step counts as 1.
    pub fn chebyshev_distance(self, other: Self) -> i16 {
        let gap_x = (other.min.x - self.max.x).max(self.min.x - other.max.x);
        let gap_y = (other.min.y - self.max.y).max(self.min.y - other.max.y);
        gap_x.max(gap_y).max(0)
    }

    /// Iterates over the tiles in row-major order.
    pub fn tiles(self) -> impl Iterator<Item = Pos> + Clone {
        (self.min.y..=self.max.y).flat_map(move |y| (self.min.x..=self.max.x).map(move |x| Pos::new(x, y)))
    }

    /// Iterates over the outside tiles that share an edge with `self`. The camera-facing sides come first.
    pub fn adjacent_tiles(self) -> impl Iterator<Item = Pos> + Clone {
        (0..self.adjacent_tile_count()).map(move |index| self.get_adjacent_tile(index))
    }

    /// Returns the length of `adjacent_tiles`.
    pub fn adjacent_tile_count(self) -> i16 {
        2 * (self.size()[0] + self.size()[1])
    }

    /// Returns the element of `adjacent_tiles` at `index`, which must be below `adjacent_tile_count`.
    #[inline]
    pub fn get_adjacent_tile(self, index: i16) -> Pos {
        let [width, height] = self.size();
        let outer = self.expand_by(1);
        let (corner, offset) =
            if index < width + height { (outer.max, index) } else { (outer.min, index - width - height) };
        if offset < width {
            Pos::new(self.min.x + offset, corner.y)
        } else {
            Pos::new(corner.x, self.min.y + offset - width)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adjacent_tiles_are_exactly_the_tiles_at_distance_one() {
        let rect = Rect::new(Pos::new(2, 5), [3, 2]);
        let mut adjacent_tiles: Vec<_> = rect.adjacent_tiles().collect();
        adjacent_tiles.sort();
        let expected: Vec<_> =
            rect.expand_by(3).tiles().filter(|&pos| rect.distance_to_tile(pos) == 1).collect();
        assert_eq!(adjacent_tiles, expected);
        assert_eq!(adjacent_tiles.len(), 10);
    }

    #[test]
    fn adjacent_rectangles_do_not_overlap() {
        let rect = Rect::new(Pos::new(0, 0), [2, 2]);
        assert!(rect.overlaps(Rect::from_tile(Pos::new(1, 1))));
        assert!(!rect.overlaps(Rect::from_tile(Pos::new(2, 1))));
    }
}
