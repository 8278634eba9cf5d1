//! The methods that change a `TileMap`. The caller validates each change first, and calls `push_buffs` for
//! each dirty facility afterwards.

use std::sync::OnceLock;

use super::need_mask::NeedMask;
use super::neighbor_masks::NeighborMasks;
use super::terrain::{NavCell, Terrain};
use super::tile_map::{Tile, TileMap};
use crate::content::{Catalog, Gold, StatKind};
use crate::grid::{Grid, Pos, Rect};
use crate::sim::buffs::{ModifierContext, evaluate_facility};
use crate::sim::facilities::{AuraTarget, Facility, FacilityInstance, Null, ServedNeeds, StatAdjustments};
use crate::sim::ids::FacilityId;
use crate::sim::time::Tick;

impl TileMap {
    /// Returns the id for the next new facility.
    pub(in crate::sim) fn next_id(&self) -> FacilityId {
        FacilityId(self.instances.len() as u32)
    }

    /// Sets the id for the next new facility. No placed facility may have an id of `next_id` or above.
    pub(in crate::sim) fn set_next_id(&mut self, next_id: FacilityId) {
        self.instances.resize(next_id.index(), None);
        self.envir_cache.resize_with(next_id.index(), OnceLock::new);
        self.upkeep.resize(next_id.index(), Gold(0));
    }

    /// Returns the instance `id`, or `None` if it is not on the map.
    pub(in crate::sim) fn get_instance_mut(&mut self, id: FacilityId) -> Option<&mut FacilityInstance> {
        self.instances.get_mut(id.index())?.as_mut()
    }

    /// Computes every tile's `NeighborMasks`. Call once, after the initial layout: each later change updates
    /// them incrementally.
    pub(in crate::sim) fn build_neighbor_masks(&mut self) {
        self.neighbor_masks =
            Grid::from_fn(self.nav_cells.size(), |pos| NeighborMasks::new(&self.nav_cells, pos));
    }

    /// Sets the context of conditional buffs. The caller marks the affected facilities as dirty.
    pub(in crate::sim) fn set_modifier_context(&mut self, context: ModifierContext) {
        self.modifier_context = context;
    }

    /// Marks the facilities in `area` as needing `push_buffs`.
    pub(in crate::sim) fn mark_buffs_dirty(&mut self, area: Rect) {
        let tiles = area.intersection(self.bounds()).tiles();
        self.dirty_ids.extend(tiles.filter_map(|pos| self.facility_ids[pos]));
    }

    /// Marks `ids` as needing `push_buffs`.
    pub(in crate::sim) fn mark_facilities_dirty(&mut self, ids: Vec<FacilityId>) {
        self.dirty_ids.extend(ids);
    }

    /// Returns the instance `id` and its `Facility`, or `None` if it is not on the map.
    pub(in crate::sim) fn get_instance_and_facility_mut(
        &mut self,
        id: FacilityId,
    ) -> Option<(&mut FacilityInstance, &mut dyn Facility)> {
        let instance = self.instances.get_mut(id.index())?.as_mut()?;
        let facility = &mut *self.tiles[instance.footprint.min].facility;
        Some((instance, facility))
    }

    /// Sets the terrain of `pos`, which no facility may cover.
    pub(in crate::sim) fn set_terrain(&mut self, pos: Pos, terrain: Terrain) {
        self.counts.meadow_count += u32::from(terrain == Terrain::Meadow);
        self.counts.meadow_count -= u32::from(self.terrain[pos] == Terrain::Meadow);
        self.terrain[pos] = terrain;
        self.set_nav_cell(pos, terrain.to_nav_cell());
    }

    /// Puts `instance` on the map as `id`, and adds its aura to the surrounding tiles.
    pub(in crate::sim) fn place_facility(
        &mut self,
        id: FacilityId,
        instance: FacilityInstance,
        catalog: &Catalog,
    ) {
        let facility = instance.create_facility(catalog);
        self.counts.adjust_for_instance(&instance, 1);
        if let Some(reopen_tick) = instance.closed_until {
            self.closures.insert((reopen_tick, id));
        }
        let nav_cell = if facility.offer().is_some() {
            NavCell::Venue(NeedMask::from_served_needs(&ServedNeeds::new(instance.prototype, catalog)))
        } else {
            NavCell::Blocked
        };
        for pos in instance.footprint.tiles() {
            self.facility_ids[pos] = Some(id);
            self.set_nav_cell(pos, nav_cell);
        }
        facility.on_placed(&mut SurroundingTiles { tile_map: self, id, footprint: instance.footprint });
        self.tiles[instance.footprint.min].facility = facility;
        if id >= self.next_id() {
            self.set_next_id(FacilityId(id.0 + 1));
        }
        self.instances[id.index()] = Some(instance);
        self.upkeep[id.index()] = instance.get_base_upkeep(catalog);
        self.dirty_ids.push(id);
    }

    /// Takes the facility `id` and its aura off the map. Returns its instance, or `None` if it was not there.
    pub(in crate::sim) fn remove_facility(&mut self, id: FacilityId) -> Option<FacilityInstance> {
        let instance = self.instances.get_mut(id.index())?.take()?;
        self.counts.adjust_for_instance(&instance, -1);
        if let Some(reopen_tick) = instance.closed_until {
            self.closures.remove(&(reopen_tick, id));
        }
        let facility = std::mem::replace(&mut self.tiles[instance.footprint.min].facility, Box::new(Null));
        facility.on_removed(&mut SurroundingTiles { tile_map: self, id, footprint: instance.footprint });
        for pos in instance.footprint.tiles() {
            self.facility_ids[pos] = None;
            self.set_nav_cell(pos, self.terrain[pos].to_nav_cell());
        }
        self.dirty_ids.push(id);
        Some(instance)
    }

    /// Recreates the `Facility` of `id` from `catalog`, in place. The tiles are not updated, so its aura
    /// range and its `NavCell` must be unchanged.
    pub(in crate::sim) fn recreate_facility(&mut self, id: FacilityId, catalog: &Catalog) {
        if let Some(&instance) = self.get_instance(id) {
            self.tiles[instance.footprint.min].facility = instance.create_facility(catalog);
            self.dirty_ids.push(id);
        }
    }

    /// Returns the sorted ids of the facilities that became dirty since the last call, including removed
    /// ones.
    pub(in crate::sim) fn take_dirty_ids(&mut self) -> Vec<FacilityId> {
        self.dirty_ids.sort_unstable();
        self.dirty_ids.dedup();
        std::mem::take(&mut self.dirty_ids)
    }

    /// Evaluates the buffs and modifiers of the facility `id`, and passes their sum to `Facility::apply_buffs`.
    pub(in crate::sim) fn push_buffs(&mut self, id: FacilityId, catalog: &Catalog) {
        if let Some(cached_envir) = self.envir_cache.get_mut(id.index()) {
            cached_envir.take();
        }
        let Some(&instance) = self.get_instance(id) else { return };
        let adjustments = if catalog.modifier_index().get_dependencies(instance.prototype).stats.is_empty() {
            StatAdjustments::default()
        } else {
            evaluate_facility(self, &instance, catalog).sum_adjustments()
        };
        self.tiles[instance.footprint.min].facility.apply_buffs(&adjustments);
        self.upkeep[id.index()] =
            Gold(adjustments.apply_to(StatKind::Upkeep, instance.get_base_upkeep(catalog).0));
    }

    /// Returns the facility whose closure ends first, if it has ended by `now`.
    pub(in crate::sim) fn find_due_reopening(&self, now: Tick) -> Option<FacilityId> {
        let &(reopen_tick, id) = self.closures.first()?;
        (reopen_tick <= now).then_some(id)
    }

    fn set_nav_cell(&mut self, pos: Pos, nav_cell: NavCell) {
        self.walkable_tile_count += usize::from(nav_cell.cost().is_some());
        self.walkable_tile_count -= usize::from(self.is_walkable(pos));
        self.nav_cells[pos] = nav_cell;
        let affected_area = Rect::from_tile(pos)
            .expand_by(NeighborMasks::DEPENDENCY_RADIUS)
            .intersection(self.neighbor_masks.bounds());
        for tile in affected_area.tiles() {
            self.neighbor_masks[tile] = NeighborMasks::new(&self.nav_cells, tile);
        }
    }
}

/// The `AuraTarget` of the facility `id`.
struct SurroundingTiles<'a> {
    tile_map: &'a mut TileMap,
    id: FacilityId,
    footprint: Rect,
}

impl SurroundingTiles<'_> {
    /// Applies `update` to each tile within `range` of the footprint, and marks the facilities there as
    /// dirty.
    fn update_tiles(&mut self, range: i16, update: impl Fn(&mut Tile, FacilityId)) {
        let area = self.footprint.expand_by(range).intersection(self.tile_map.bounds());
        for pos in area.tiles().filter(|&pos| !self.footprint.contains(pos)) {
            update(&mut self.tile_map.tiles[pos], self.id);
            if let Some(affected_id) = self.tile_map.facility_ids[pos] {
                self.tile_map.dirty_ids.push(affected_id);
            }
        }
    }
}

impl AuraTarget for SurroundingTiles<'_> {
    fn add_aura(&mut self, range: i16) {
        self.update_tiles(range, |tile, id| tile.aura_source_ids.push(id));
    }

    fn remove_aura(&mut self, range: i16) {
        self.update_tiles(range, |tile, id| tile.aura_source_ids.retain(|source_id| *source_id != id));
    }
}
