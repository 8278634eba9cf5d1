//! Finds the facilities that no character can reach. Only the UI uses this, and no rule depends on it.

use crate::grid::{Grid, Pos, Rect};
use crate::sim::construction::CommandPreview;
use crate::sim::facilities::FacilityInstance;
use crate::sim::ids::FacilityId;
use crate::sim::map::Terrain;
use crate::sim::town::Town;

/// The margin in tiles that a preview checks around its edits. It misses only larger enclosures.
const PREVIEW_MARGIN: i16 = 40;
/// The largest bounding box of edits that a preview checks, in tiles. A swap across a large map would
/// otherwise flood-fill that map in every frame.
const MAX_PREVIEW_AREA: usize = 100 * 100;

/// The tiles that are reachable from the gate or, without a gate, from an occupied home. It is valid until
/// the next map edit.
pub struct Reachability {
    reachable_tiles: Grid<bool>,
    /// In order of id.
    unreachable_facilities: Vec<FacilityId>,
}

/// Returns the gate or, without one, the tiles adjacent to those of `facilities` that have residents.
fn find_start_tiles(town: &Town, facilities: impl Iterator<Item = (FacilityId, Rect)>) -> Vec<Pos> {
    let gate = town.tiles().gate();
    let homes = facilities.filter(|&(id, _)| gate.is_none() && town.iter_residents(id).next().is_some());
    homes.flat_map(|(_, footprint)| footprint.adjacent_tiles()).chain(gate).collect()
}

/// Returns which tiles of `area` are reachable from `frontier`, indexed relative to `area.min`. If `frontier`
/// is empty, every tile counts as reachable.
fn flood_fill(area: Rect, mut frontier: Vec<Pos>, is_walkable: impl Fn(Pos) -> bool) -> Grid<bool> {
    let mut visited = Grid::from_fn(area.size(), |_| frontier.is_empty());
    // A library search would keep a hash set, which takes many frames to fill for a million tiles.
    while let Some(tile) = frontier.pop() {
        if area.contains(tile)
            && is_walkable(tile)
            && !std::mem::replace(&mut visited[tile.offset(-area.min.x, -area.min.y)], true)
        {
            frontier.extend(tile.neighbors());
        }
    }
    visited
}

impl Reachability {
    /// Flood-fills the whole map of `town`.
    pub fn from_town(town: &Town) -> Self {
        let tiles = town.tiles();
        let iter_footprints = || tiles.instances().map(|(id, instance)| (id, instance.footprint));
        let reachable_tiles = flood_fill(tiles.bounds(), find_start_tiles(town, iter_footprints()), |tile| {
            tiles.is_walkable(tile)
        });
        let is_unreachable = |&(id, footprint): &(_, Rect)| {
            tiles.get_facility(id).usage_params().is_some()
                && !footprint.adjacent_tiles().any(|tile| reachable_tiles.get(tile) == Some(&true))
        };
        let unreachable_facilities = iter_footprints().filter(is_unreachable).map(|(id, _)| id).collect();
        Self { reachable_tiles, unreachable_facilities }
    }

    /// Returns the number of enterable facilities that `preview` would make unreachable, including those that
    /// it places. Returns 0 if its edits span more than `MAX_PREVIEW_AREA`.
    pub fn count_newly_unreachable(&self, town: &Town, preview: &CommandPreview) -> usize {
        let tiles = town.tiles();
        let get_footprint = |id| tiles.get_instance(id).map(|instance| instance.footprint);
        let placed = preview.effects.iter().map(|effect| (effect.facility, effect.instance));
        let placed: Vec<_> =
            placed.filter(|(id, instance)| get_footprint(*id) != Some(instance.footprint)).collect();
        let removed_bridges =
            preview.changed_tiles.iter().filter(|&&tile| tiles.terrain()[tile] == Terrain::Bridge);
        let blocked_areas: Vec<_> = placed
            .iter()
            .map(|(_, instance)| instance.footprint)
            .chain(removed_bridges.map(|&tile| Rect::from_tile(tile)))
            .collect();
        let edit_bounds = blocked_areas
            .iter()
            .copied()
            .reduce(|bounds, area| bounds.expand_to(area.min).expand_to(area.max));
        let Some(edit_bounds) = edit_bounds.filter(|bounds| bounds.area() <= MAX_PREVIEW_AREA) else {
            return 0;
        };
        let area = edit_bounds.expand_by(PREVIEW_MARGIN).intersection(tiles.bounds());
        let has_moved = |id| placed.iter().any(|&(placed_id, _)| placed_id == id);
        let unmoved = area.tiles().filter_map(|tile| {
            let id = tiles.get_facility_id_at(tile).filter(|&id| !has_moved(id))?;
            Some((id, *tiles.get_instance(id).filter(|instance| instance.footprint.min == tile)?))
        });
        let facilities: Vec<_> = unmoved.chain(placed.iter().copied()).collect();

        let is_reachable_outside = |tile| !area.contains(tile) && self.is_tile_reachable(tile);
        let entry_tiles =
            area.adjacent_tiles().filter(|&tile| is_reachable_outside(tile)).flat_map(Pos::neighbors);
        let mut frontier =
            find_start_tiles(town, facilities.iter().map(|(id, instance)| (*id, instance.footprint)));
        frontier.extend(entry_tiles);
        let reachable_tiles = flood_fill(area, frontier, |tile| {
            (tiles.is_walkable(tile) || tiles.get_facility_id_at(tile).is_some_and(has_moved))
                && !blocked_areas.iter().any(|blocked| blocked.contains(tile))
        });
        let is_reachable = |tile: Pos| {
            is_reachable_outside(tile)
                || reachable_tiles.get(tile.offset(-area.min.x, -area.min.y)) == Some(&true)
        };
        let becomes_unreachable = |(id, instance): &&(_, FacilityInstance)| {
            !instance.footprint.adjacent_tiles().any(is_reachable)
                && !self.is_facility_unreachable(*id)
                && instance.create_facility(town.catalog()).usage_params().is_some()
        };
        facilities.iter().filter(becomes_unreachable).count()
    }

    /// Returns whether `tile` is reachable. A tile outside the map is not.
    pub fn is_tile_reachable(&self, tile: Pos) -> bool {
        self.reachable_tiles.get(tile) == Some(&true)
    }

    /// Returns the facilities that characters can enter but not reach, in order of id.
    pub fn unreachable_facilities(&self) -> &[FacilityId] {
        &self.unreachable_facilities
    }

    /// Returns whether `id` is one of `unreachable_facilities`.
    pub fn is_facility_unreachable(&self, id: FacilityId) -> bool {
        self.unreachable_facilities.binary_search(&id).is_ok()
    }
}
