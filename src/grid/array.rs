//! A two-dimensional array with one value per tile.

use std::ops::{Index, IndexMut};

use super::{Pos, Rect};

/// A row-major array indexed by `Pos`. Indexing panics out of bounds; `get` returns `None` instead.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid<T> {
    size: [i16; 2],
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// Creates a grid of `[width, height]` tiles, calling `create_cell` in row-major order.
    pub fn from_fn(size: [i16; 2], create_cell: impl FnMut(Pos) -> T) -> Self {
        let mut cells = Vec::with_capacity(size[0] as usize * size[1] as usize);
        cells.extend(Rect::new(Pos::default(), size).tiles().map(create_cell));
        Self { size, cells }
    }

    /// Returns `[width, height]` in tiles.
    pub fn size(&self) -> [i16; 2] {
        self.size
    }

    /// Returns the rectangle of all valid positions.
    pub fn bounds(&self) -> Rect {
        Rect::new(Pos::default(), self.size)
    }

    /// Returns the value at `pos`, or `None` if `pos` is out of bounds.
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.index_of(pos).map(|index| &self.cells[index])
    }

    /// Returns the row-major index of `pos`, or `None` if `pos` is out of bounds.
    pub fn index_of(&self, pos: Pos) -> Option<usize> {
        // A negative coordinate cast to `u16` exceeds any size, so one comparison checks both bounds.
        let [x, y, width, height] =
            [pos.x, pos.y, self.size[0], self.size[1]].map(|value| usize::from(value as u16));
        (x < width && y < height).then_some(y * width + x)
    }

    /// Iterates over the rows in order of increasing y.
    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.cells.chunks(self.size[0] as usize)
    }

    /// Iterates over the cells of `area` in row-major order. `area` must be within `bounds`.
    pub fn copy_area(&self, area: Rect) -> impl Iterator<Item = (Pos, &T)> {
        let rows = (area.min.y..area.max.y + 1).zip(self.rows().skip(area.min.y as usize));
        rows.flat_map(move |(y, row)| {
            (area.min.x..).map(move |x| Pos::new(x, y)).zip(&row[area.min.x as usize..=area.max.x as usize])
        })
    }

    /// Returns a grid of the same size, with `convert` applied to each value.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, cells: self.cells.iter().map(convert).collect() }
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        self.get(pos).expect("`pos` should be within the grid's bounds")
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        let index = self.index_of(pos).expect("`pos` should be within the grid's bounds");
        &mut self.cells[index]
    }
}
