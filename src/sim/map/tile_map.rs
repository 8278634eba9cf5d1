//! The grid of tiles and the facilities on it, with its read-only queries.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use smallvec::SmallVec;

use super::counts::MapCounts;
use super::neighbor_masks::NeighborMasks;
use super::terrain::{MAX_MAP_SIDE, NavCell, Terrain};
use crate::content::{Catalog, ENVIR_BUFF, Gold, TerrainFilter};
use crate::grid::{Grid, Pos, Rect};
use crate::sim::buffs::{
    AuraSource, Buffs, ModifierContext, ModifierLookup, find_contributions, sum_active_buffs, sum_auras_at,
};
use crate::sim::facilities::{Facility, FacilityInstance, Null, Stat};
use crate::sim::ids::FacilityId;
use crate::sim::prefetch::prefetch;
use crate::sim::time::Tick;

pub(super) struct Tile {
    /// `Null`, except on a facility's anchor tile, which is the minimum corner of its footprint.
    pub(super) facility: Box<dyn Facility>,
    /// The facilities whose auras cover this tile.
    pub(super) aura_source_ids: SmallVec<FacilityId, 4>,
}

/// The reason that a facility can't cover a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlacementError {
    /// The tile is outside the map.
    OffMap,
    /// The tile has this unsuitable terrain.
    Terrain(Terrain),
    /// This other facility covers the tile.
    Occupied(FacilityId),
    /// The tile is the town's gate.
    Gate,
}

/// A town's terrain and facilities, and the buff and pathfinding data that is derived from them.
pub struct TileMap {
    pub(super) tiles: Grid<Tile>,
    pub(super) terrain: Grid<Terrain>,
    /// Separate from `tiles`, so that a search reads little memory per tile.
    pub(super) nav_cells: Grid<NavCell>,
    /// The facility that covers each tile. Separate from `tiles` for the same reason.
    pub(super) facility_ids: Grid<Option<FacilityId>>,
    /// Empty until `build_neighbor_masks` is called.
    pub(super) neighbor_masks: Grid<NeighborMasks>,
    pub(super) walkable_tile_count: usize,
    pub(super) gate: Option<Pos>,
    /// Indexed by facility id. `None` for a removed facility.
    pub(super) instances: Vec<Option<FacilityInstance>>,
    /// The facilities that need `push_buffs`, possibly with duplicates.
    pub(super) dirty_ids: Vec<FacilityId>,
    /// The results of `get_envir`, which residents call often. Indexed by facility id; `push_buffs` clears
    /// an entry.
    pub(super) envir_cache: Vec<OnceLock<i64>>,
    /// Each facility's daily upkeep with its modifiers. Indexed by facility id; `push_buffs` sets an entry.
    pub(super) upkeep: Vec<Gold>,
    /// The closed facilities, ordered by the tick at which they reopen.
    pub(super) closures: BTreeSet<(Tick, FacilityId)>,
    pub(super) counts: MapCounts,
    /// The context in which the buff sums were last computed.
    pub(super) modifier_context: ModifierContext,
}

impl TileMap {
    /// Returns a map with `terrain` and no facilities.
    pub fn new(terrain: Grid<Terrain>, gate: Option<Pos>) -> Self {
        let nav_cells = terrain.map(|terrain| terrain.to_nav_cell());
        let mut counts = MapCounts::default();
        counts.meadow_count =
            terrain.rows().flatten().filter(|&&terrain| terrain == Terrain::Meadow).count() as u32;
        Self {
            tiles: terrain.map(|_| Tile { facility: Box::new(Null), aura_source_ids: SmallVec::new() }),
            facility_ids: terrain.map(|_| None),
            neighbor_masks: Grid::from_fn([0; 2], |_| NeighborMasks::default()),
            walkable_tile_count: nav_cells.rows().flatten().filter_map(|cell| cell.cost()).count(),
            nav_cells,
            terrain,
            gate,
            instances: Vec::new(),
            dirty_ids: Vec::new(),
            envir_cache: Vec::new(),
            upkeep: Vec::new(),
            closures: BTreeSet::new(),
            counts,
            modifier_context: ModifierContext::default(),
        }
    }

    /// Returns the rectangle of all tiles.
    pub fn bounds(&self) -> Rect {
        self.tiles.bounds()
    }

    /// Returns the terrain of every tile.
    pub fn terrain(&self) -> &Grid<Terrain> {
        &self.terrain
    }

    /// Returns the tile on which visitors enter and leave, or `None` if the town has no gate.
    pub fn gate(&self) -> Option<Pos> {
        self.gate
    }

    /// Returns the totals of facilities, upgrades and meadow tiles.
    pub fn counts(&self) -> &MapCounts {
        &self.counts
    }

    /// Returns the `NavCell` at `pos`, which is `Blocked` outside the map.
    #[inline]
    pub fn get_nav_cell(&self, pos: Pos) -> NavCell {
        self.nav_cells.get(pos).copied().unwrap_or(NavCell::Blocked)
    }

    /// Returns whether `pos` is on the map and not blocked.
    #[inline]
    pub fn is_walkable(&self, pos: Pos) -> bool {
        self.get_nav_cell(pos).cost().is_some()
    }

    /// Returns the masks of `pos`.
    ///
    /// # Panics
    /// Panics if `pos` is outside the map, or before `build_neighbor_masks`.
    #[inline]
    pub(in crate::sim) fn get_neighbor_masks(&self, pos: Pos) -> NeighborMasks {
        self.neighbor_masks[pos]
    }

    /// Returns the walkable tile at the least Manhattan distance from `pos`, or `None` if the map has none.
    pub fn find_nearest_walkable(&self, pos: Pos) -> Option<Pos> {
        let distance_limit = if self.walkable_tile_count == 0 { 0 } else { 2 * MAX_MAP_SIDE as i16 };
        let get_tiles_at_distance = |distance: i16| {
            (-distance..=distance)
                .rev()
                .flat_map(move |dy| [1, -1].map(|sign| pos.offset(sign * (distance - dy.abs()), dy)))
        };
        (0..distance_limit).flat_map(get_tiles_at_distance).find(|&tile| self.is_walkable(tile))
    }

    /// Returns the facility that covers `pos`, or `None` on an empty tile or outside the map.
    #[inline]
    pub fn get_facility_id_at(&self, pos: Pos) -> Option<FacilityId> {
        *self.facility_ids.get(pos)?
    }

    /// Returns the facilities that cover at least one tile of `area`.
    pub fn find_facility_ids_in(&self, area: Rect) -> BTreeSet<FacilityId> {
        area.intersection(self.bounds()).tiles().filter_map(|pos| self.get_facility_id_at(pos)).collect()
    }

    /// Returns the instance `id`, or `None` if it is not on the map.
    #[inline]
    pub fn get_instance(&self, id: FacilityId) -> Option<&FacilityInstance> {
        self.instances.get(id.index())?.as_ref()
    }

    /// Iterates over all facility instances, in order of id.
    pub fn instances(&self) -> impl Iterator<Item = (FacilityId, &FacilityInstance)> {
        (0..).map(FacilityId).zip(&self.instances).filter_map(|(id, instance)| Some((id, instance.as_ref()?)))
    }

    /// Returns the `Facility` of `id`, which is `Null` if it is closed or not on the map.
    #[inline]
    pub fn get_facility(&self, id: FacilityId) -> &dyn Facility {
        self.get_instance(id).map_or(&Null, |instance| &*self.tiles[instance.footprint.min].facility)
    }

    /// Returns the `Facility` that covers `pos`, which is `Null` on an empty tile or outside the map.
    pub fn get_facility_at(&self, pos: Pos) -> &dyn Facility {
        self.get_facility_id_at(pos).map_or(&Null, |id| self.get_facility(id))
    }

    /// Prefetches the instance `id`.
    pub(in crate::sim) fn prefetch_instance(&self, id: FacilityId) {
        if let Some(instance) = self.instances.get(id.index()) {
            prefetch(instance);
        }
    }

    /// Prefetches the pointer to the `Facility` that is anchored at `pos`.
    pub(in crate::sim) fn prefetch_tile(&self, pos: Pos) {
        prefetch(&self.tiles[pos].facility);
    }

    /// Prefetches the rows that a short search from `pos` reads.
    pub(in crate::sim) fn prefetch_search_area(&self, pos: Pos) {
        // Half-open ranges, because a `for` loop over an inclusive range has an extra branch.
        for dy in -3..4 {
            if let Some(masks) = self.neighbor_masks.get(pos.offset(0, dy)) {
                prefetch(&masks.cost);
            }
        }
        for dy in -1..2 {
            if let Some(nav_cell) = self.nav_cells.get(pos.offset(0, dy)) {
                prefetch(nav_cell);
            }
        }
    }

    /// Checks that a facility can cover `footprint`, treating the tiles of `ignored_ids` as empty.
    ///
    /// # Errors
    /// Returns the error of the first unsuitable tile.
    pub fn check_placement(&self, footprint: Rect, ignored_ids: &[FacilityId]) -> Result<(), PlacementError> {
        footprint.tiles().try_for_each(|pos| match (self.terrain.get(pos), self.get_facility_id_at(pos)) {
            (None, _) => Err(PlacementError::OffMap),
            (_, Some(other_id)) if !ignored_ids.contains(&other_id) => {
                Err(PlacementError::Occupied(other_id))
            }
            _ if Some(pos) == self.gate => Err(PlacementError::Gate),
            (Some(Terrain::Grass), _) => Ok(()),
            (Some(&terrain), _) => Err(PlacementError::Terrain(terrain)),
        })
    }

    /// Returns the sum of the active `envir` buffs of the facility `id`, or 0 if it is not on the map.
    pub fn get_envir(&self, id: FacilityId, catalog: &Catalog) -> i64 {
        let compute_envir = || {
            self.get_instance(id).map_or(0, |instance| {
                sum_active_buffs(&find_contributions(self, instance, catalog))
                    .get_points_by_key(ENVIR_BUFF, catalog)
            })
        };
        self.envir_cache.get(id.index()).map_or(0, |cached_envir| *cached_envir.get_or_init(compute_envir))
    }

    /// Sums the auras that cover `pos` in the current context, ignoring their `only` and `max_stack`.
    pub fn sum_auras_at(&self, pos: Pos, catalog: &Catalog) -> Buffs {
        sum_auras_at(self, pos, catalog)
    }

    /// Returns the daily upkeep of the facility `id` with its modifiers, or 0 if it is not on the map.
    pub fn get_upkeep(&self, id: FacilityId) -> Gold {
        self.get_instance(id).map_or(Gold(0), |_| self.upkeep[id.index()])
    }

    /// Returns the current stats of the facility `id`, which are empty if it is not on the map.
    pub fn list_stats(&self, id: FacilityId, catalog: &Catalog) -> Vec<Stat> {
        self.get_instance(id).map_or_default(|instance| {
            instance.list_stats(self.get_facility(id), self.get_upkeep(id), catalog)
        })
    }

    /// Returns whether the facility `id` is within its opening hours, or has none.
    pub fn is_within_opening_hours(&self, id: FacilityId, catalog: &Catalog) -> bool {
        let hours =
            self.get_instance(id).and_then(|instance| catalog.facilities[instance.prototype].def.common.open);
        hours.is_none_or(|hours| hours.contains(self.modifier_context.clock_hour))
    }

    /// Returns the facilities that have a counter whose range reaches `area`.
    pub(in crate::sim) fn find_counter_dependents(&self, area: Rect, catalog: &Catalog) -> Vec<FacilityId> {
        let index = catalog.modifier_index();
        if index.combined.range == 0 {
            return Vec::new();
        }
        let is_dependent = |(_, instance): &(_, &FacilityInstance)| {
            let range = index.get_dependencies(instance.prototype).range;
            range > 0 && instance.footprint.chebyshev_distance(area) <= range
        };
        self.iter_instances_in(area.expand_by(index.combined.range))
            .filter(is_dependent)
            .map(|(id, _)| id)
            .collect()
    }

    /// Iterates over the facilities that cover a tile of `area`, once each.
    pub(in crate::sim) fn iter_instances_in(
        &self,
        area: Rect,
    ) -> impl Iterator<Item = (FacilityId, &FacilityInstance)> {
        area.intersection(self.bounds()).tiles().filter_map(move |pos| {
            let id = self.facility_ids[pos]?;
            let instance = self.get_instance(id)?;
            (instance.footprint.intersection(area).min == pos).then_some((id, instance))
        })
    }
}

impl ModifierLookup for TileMap {
    fn modifier_context(&self) -> &ModifierContext {
        &self.modifier_context
    }

    /// The order is by id, so older facilities take precedence.
    fn find_aura_sources(&self, area: Rect) -> impl Iterator<Item = AuraSource<'_>> {
        let tiles = area.intersection(self.bounds()).tiles();
        let mut source_ids: SmallVec<_, 16> =
            tiles.flat_map(|pos| self.tiles[pos].aura_source_ids.iter().copied()).collect();
        source_ids.sort_unstable();
        source_ids.dedup();
        source_ids.into_iter().filter_map(|facility_id| {
            let &FacilityInstance { prototype, footprint, .. } = self.get_instance(facility_id)?;
            Some(AuraSource {
                facility_id,
                prototype,
                footprint,
                aura: self.get_facility(facility_id).aura()?,
            })
        })
    }

    fn find_instances_in(&self, area: Rect) -> impl Iterator<Item = &FacilityInstance> {
        self.iter_instances_in(area).map(|(_, instance)| instance)
    }

    fn matches_terrain(&self, tile: Pos, filter: TerrainFilter) -> bool {
        self.terrain
            .get(tile)
            .is_some_and(|terrain| terrain.matches_filter(filter, || self.facility_ids[tile].is_some()))
    }
}
