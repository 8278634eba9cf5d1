//! A uniform grid of dens with about one per cell, for nearest-den queries without a full scan.

use smallvec::SmallVec;

use crate::content::MAX_FOOTPRINT_SIDE;
use crate::grid::{Grid, Pos, Rect};
use crate::sim::ids::DenId;

/// The dens' footprints, bucketed by position.
pub struct DenSpatialIndex {
    /// The side of a cell, in tiles.
    cell_size: i16,
    /// Each den is in the cell that contains its anchor.
    cells: Grid<SmallVec<(Rect, DenId), 2>>,
}

impl DenSpatialIndex {
    /// Indexes `footprints`, which are in order of den id and lie within `map_bounds`.
    pub fn new(footprints: impl ExactSizeIterator<Item = Rect>, map_bounds: Rect) -> Self {
        let cell_size =
            (2 * map_bounds.area() / footprints.len().max(1)).isqrt().max(MAX_FOOTPRINT_SIDE as usize) as i16;
        let mut cells = Grid::from_fn(map_bounds.to_cell_rect(cell_size).size(), |_| SmallVec::new());
        for (footprint, id) in footprints.zip((0..).map(DenId)) {
            cells[footprint.to_cell_rect(cell_size).min].push((footprint, id));
        }
        Self { cell_size, cells }
    }

    /// Returns up to `count` dens that `predicate` accepts within `max_distance` of `from`, nearest first,
    /// each with its distance. Distances are in tiles and ignore obstacles.
    pub fn find_nearest(
        &self,
        from: Pos,
        count: usize,
        max_distance: u32,
        predicate: impl Fn(DenId) -> bool,
    ) -> SmallVec<(u32, DenId), 16> {
        let mut search_radius = self.cell_size as u32;
        loop {
            let radius = search_radius.min(max_distance);
            let cells = Rect::from_tile(from)
                .expand_by(radius as i16 + MAX_FOOTPRINT_SIDE as i16)
                .to_cell_rect(self.cell_size);
            let cells = cells.intersection(self.cells.bounds());
            let radius = if cells == self.cells.bounds() { max_distance } else { radius };
            let mut found = SmallVec::<_, 16>::new();
            for cell in cells.tiles() {
                for &(footprint, id) in &self.cells[cell] {
                    let distance = footprint.distance_to_tile(from);
                    if distance <= radius && predicate(id) {
                        found.push((distance, id));
                    }
                }
            }
            if found.len() >= count || radius == max_distance {
                found.sort_unstable();
                found.truncate(count);
                return found;
            }
            search_radius *= 2;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn find_nearest_matches_a_linear_scan() {
        let mut rng = fastrand::Rng::with_seed(1);
        let map_bounds = Rect::new(Pos::new(0, 0), [300, 200]);
        for den_count in [0, 1, 5, 400] {
            let mut generate_tile = || Pos::new(rng.i16(0..298), rng.i16(0..198));
            let footprints = Vec::from_fn(den_count, |_| Rect::new(generate_tile(), [3, 2]));
            let index = DenSpatialIndex::new(footprints.iter().copied(), map_bounds);
            for max_distance in [5, 40, 1000].repeat(30) {
                let from = generate_tile();
                let predicate = |id: DenId| !id.index().is_multiple_of(3);
                let distances =
                    footprints.iter().map(|footprint| footprint.distance_to_tile(from)).zip((0..).map(DenId));
                let mut expected: Vec<_> =
                    distances.filter(|&(distance, id)| distance <= max_distance && predicate(id)).collect();
                expected.sort_unstable();
                expected.truncate(4);
                assert_eq!(*index.find_nearest(from, 4, max_distance, predicate), expected);
            }
        }
    }
}
