//! Applies edits to a `TownMap`, and keeps its indexes and buffs consistent.

use std::collections::BTreeMap;

use super::edit::{EditTarget, MapEdit};
use super::pending_changes::FacilitySummary;
use super::town_map::TownMap;
use crate::content::{Ability, Catalog};
use crate::grid::{Pos, Rect};
use crate::sim::buffs::combos;
use crate::sim::events::{Event, EventKind, Outbox};
use crate::sim::facilities::{FacilityInstance, Stat};
use crate::sim::ids::FacilityId;
use crate::sim::map::{Terrain, TileMap};

/// A stat whose value a command changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StatChange {
    /// The stat's config key, such as `price`.
    pub field: &'static str,
    /// The ability that the stat trains, if any.
    pub ability: Option<Ability>,
    /// The old value.
    pub from: i64,
    /// The new value.
    pub to: i64,
}

/// Returns the stats whose values differ between `before` and `after`.
pub fn diff_stats(before: &[Stat], after: &[Stat]) -> Vec<StatChange> {
    let find_change = |&Stat { field, ability, value: to, .. }: &Stat| {
        let from = before.iter().find(|old| old.field == field)?.value;
        (from != to).then_some(StatChange { field, ability, from, to })
    };
    after.iter().filter_map(find_change).collect()
}

/// A batch of edits in progress. Buffs and the venue index are stale until `commit`, which must be called.
pub struct MapTransaction<'a> {
    map: &'a mut TownMap,
    catalog: &'a Catalog,
    outbox: &'a mut Outbox,
    stats_before: BTreeMap<FacilityId, Vec<Stat>>,
    tracks_changes: bool,
}

impl<'a> MapTransaction<'a> {
    /// Begins a transaction that tracks stat changes.
    pub fn begin(map: &'a mut TownMap, catalog: &'a Catalog, outbox: &'a mut Outbox) -> Self {
        Self { map, catalog, outbox, stats_before: BTreeMap::new(), tracks_changes: true }
    }

    /// Begins a transaction that may affect every facility. It tracks stat changes only if a listener
    /// subscribes to them.
    pub fn begin_bulk(map: &'a mut TownMap, catalog: &'a Catalog, outbox: &'a mut Outbox) -> Self {
        Self {
            tracks_changes: outbox.is_subscribed(EventKind::FigureChanged),
            ..Self::begin(map, catalog, outbox)
        }
    }

    /// Returns the tile map, with the edits so far applied.
    pub fn tiles(&self) -> &TileMap {
        &self.map.tiles
    }

    /// Applies `edit`, and returns its inverse.
    ///
    /// # Panics
    /// Panics if `edit` refers to a facility that doesn't exist.
    pub fn apply_edit(&mut self, edit: MapEdit) -> MapEdit {
        edit.apply(self).expect("a planned edit refers only to existing facilities")
    }

    /// Recreates the facility `id` in place, after a config change that affects no route or other facility.
    pub fn reload_facility(&mut self, id: FacilityId) {
        if self.tracks_changes {
            self.record_stats(id);
        }
        self.map.tiles.recreate_facility(id, self.catalog);
        self.map.housing.update_vacancy(id, &self.map.tiles);
    }

    /// Makes `commit` recompute the buffs of every facility.
    pub fn invalidate_all_buffs(&mut self) {
        self.map.tiles.mark_buffs_dirty(self.map.tiles.bounds());
    }

    /// Recomputes buffs and updates the venue index. Returns each affected facility that still exists, with
    /// its stat changes, or nothing if changes aren't tracked.
    pub fn commit(mut self) -> Vec<(FacilityId, Vec<StatChange>)> {
        let TownMap { tiles, venues, .. } = self.map;
        let mut affected = Vec::new();
        for id in tiles.take_dirty_ids() {
            let stats_before = self
                .tracks_changes
                .then(|| self.stats_before.remove(&id).unwrap_or_else(|| tiles.list_stats(id, self.catalog)));
            tiles.push_buffs(id, self.catalog);
            venues.update_entry(id, tiles.get_instance(id), tiles.get_facility(id), self.catalog);
            let Some(stats_before) = stats_before else { continue };
            let changes = diff_stats(&stats_before, &tiles.list_stats(id, self.catalog));
            for &StatChange { field, ability, from, to } in &changes {
                self.outbox.publish(Event::FigureChanged { facility: id, field, ability, from, to });
            }
            if tiles.get_instance(id).is_some() {
                affected.push((id, changes));
            }
        }
        affected
    }

    fn record_stats(&mut self, id: FacilityId) {
        self.stats_before.entry(id).or_insert_with(|| self.map.tiles.list_stats(id, self.catalog));
    }

    /// Repairs or invalidates the path cache entries that an edit of `area` affects.
    fn repair_or_invalidate_path_cache(&mut self, area: Rect, facility: Option<FacilityId>) {
        self.map.pathfinder.handle_map_edit(&self.map.tiles, &self.map.venues, area, facility);
    }

    fn insert_instance(&mut self, id: FacilityId, instance: FacilityInstance) {
        self.map.tiles.place_facility(id, instance, self.catalog);
        self.update_dependents(id, &instance);
        self.map.pending.record_facility_change(
            id,
            None,
            FacilitySummary::from_tile_map(&self.map.tiles, id),
        );
    }

    fn take_instance(&mut self, id: FacilityId) -> Option<FacilityInstance> {
        self.record_stats(id);
        self.map.pending.record_facility_change(
            id,
            FacilitySummary::from_tile_map(&self.map.tiles, id),
            None,
        );
        let instance = self.map.tiles.remove_facility(id)?;
        self.update_dependents(id, &instance);
        Some(instance)
    }

    /// Invalidates the combos and counters around `instance` and updates its vacancy, after it was added or removed.
    fn update_dependents(&mut self, id: FacilityId, instance: &FacilityInstance) {
        if let Some(area) = combos::get_dependency_area(instance, self.catalog) {
            self.map.tiles.mark_buffs_dirty(area);
        }
        self.invalidate_counters(instance.footprint);
        self.map.housing.update_vacancy(id, &self.map.tiles);
    }

    fn invalidate_counters(&mut self, area: Rect) {
        let dependent_ids = self.map.tiles.find_counter_dependents(area, self.catalog);
        self.map.tiles.mark_facilities_dirty(dependent_ids);
    }
}

impl EditTarget for MapTransaction<'_> {
    fn place_facility(&mut self, id: FacilityId, instance: FacilityInstance) -> Option<()> {
        self.insert_instance(id, instance);
        self.repair_or_invalidate_path_cache(instance.footprint, Some(id));
        Some(())
    }

    fn remove_facility(&mut self, id: FacilityId) -> Option<FacilityInstance> {
        let instance = self.take_instance(id)?;
        self.repair_or_invalidate_path_cache(instance.footprint, Some(id));
        Some(instance)
    }

    fn update_facility(
        &mut self,
        id: FacilityId,
        update: impl FnOnce(FacilityInstance) -> FacilityInstance,
    ) -> Option<(FacilityInstance, FacilityInstance)> {
        let was_open = self.map.tiles.get_facility(id).offer().is_some();
        let old = self.take_instance(id)?;
        let new = update(old);
        let has_moved = new.footprint != old.footprint;
        if has_moved {
            self.repair_or_invalidate_path_cache(old.footprint, Some(id));
        }
        self.insert_instance(id, new);
        if has_moved || self.map.tiles.get_facility(id).offer().is_some() != was_open {
            self.repair_or_invalidate_path_cache(new.footprint, Some(id));
        }
        Some((old, new))
    }

    fn replace_terrain(&mut self, tile: Pos, terrain: Terrain) -> Option<Terrain> {
        let old_terrain = *self.map.tiles.terrain().get(tile)?;
        self.map.tiles.set_terrain(tile, terrain);
        self.invalidate_counters(Rect::from_tile(tile));
        self.map.pending.record_terrain_change(tile, old_terrain, terrain);
        self.repair_or_invalidate_path_cache(Rect::from_tile(tile), None);
        Some(old_terrain)
    }

    fn publish_event(&mut self, event: Event) {
        self.outbox.publish(event);
    }
}
