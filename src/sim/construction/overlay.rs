//! A read-only view of the tile map with a list of edits applied, for previews.

use std::collections::{BTreeMap, BTreeSet};

use super::edit::{EditTarget, MapEdit};
use crate::content::{Catalog, TerrainFilter};
use crate::grid::{Pos, Rect};
use crate::sim::buffs::{AuraSource, ModifierContext, ModifierLookup, combos, get_aura_area};
use crate::sim::facilities::{Facility, FacilityInstance};
use crate::sim::ids::FacilityId;
use crate::sim::map::{Terrain, TileMap};

/// A facility that the edits add or change.
pub struct OverlayFacility {
    pub instance: FacilityInstance,
    facility: Box<dyn Facility>,
}

/// The difference that a list of edits makes to `tiles`, which is not modified.
pub struct MapOverlay<'a> {
    tiles: &'a TileMap,
    catalog: &'a Catalog,
    /// The facilities that are added or changed. Each hides the facility with its id in `tiles`.
    pub placed: BTreeMap<FacilityId, OverlayFacility>,
    pub removed: BTreeSet<FacilityId>,
    /// The tiles whose terrain is changed, in the order of the edits.
    pub changed_tiles: Vec<Pos>,
    new_terrain: BTreeMap<Pos, Terrain>,
}

impl<'a> MapOverlay<'a> {
    /// Returns a view of `tiles` with `edits` applied.
    pub fn new(tiles: &'a TileMap, edits: &[MapEdit], catalog: &'a Catalog) -> Self {
        let mut overlay = Self {
            tiles,
            catalog,
            placed: BTreeMap::new(),
            removed: BTreeSet::new(),
            changed_tiles: Vec::new(),
            new_terrain: BTreeMap::new(),
        };
        for edit in edits {
            edit.apply(&mut overlay);
        }
        overlay
    }

    /// Returns the facility `id` after the edits, or `None` if it doesn't exist then.
    pub fn get_instance(&self, id: FacilityId) -> Option<&FacilityInstance> {
        self.placed
            .get(&id)
            .map(|placed| &placed.instance)
            .or(self.tiles.get_instance(id).filter(|_| self.is_unchanged(id)))
    }

    /// Returns the placed facilities, and every facility whose stats could depend on an edit.
    pub fn find_affected_facilities(&self) -> BTreeSet<FacilityId> {
        let edited_ids = self.removed.iter().chain(self.placed.keys());
        let old =
            edited_ids.filter_map(|&id| Some((self.tiles.get_instance(id)?, self.tiles.get_facility(id))));
        let new = self.placed.values().map(|placed| (&placed.instance, &*placed.facility));
        let edited = old.chain(new);
        let edited_areas = edited.clone().map(|(instance, _)| instance.footprint);
        let counter_dependents = edited_areas
            .chain(self.changed_tiles.iter().copied().map(Rect::from_tile))
            .flat_map(|area| self.tiles.find_counter_dependents(area, self.catalog));
        let areas = edited.flat_map(|(instance, facility)| {
            [
                facility.aura().map(|aura| get_aura_area(instance.footprint, aura)),
                combos::get_dependency_area(instance, self.catalog),
            ]
        });
        areas
            .flatten()
            .flat_map(|area| self.tiles.find_facility_ids_in(area))
            .chain(counter_dependents)
            .chain(self.placed.keys().copied())
            .collect()
    }

    fn is_unchanged(&self, id: FacilityId) -> bool {
        !self.removed.contains(&id) && !self.placed.contains_key(&id)
    }
}

impl EditTarget for MapOverlay<'_> {
    fn place_facility(&mut self, id: FacilityId, instance: FacilityInstance) -> Option<()> {
        self.removed.remove(&id);
        self.placed
            .insert(id, OverlayFacility { instance, facility: instance.create_facility(self.catalog) });
        Some(())
    }

    fn remove_facility(&mut self, id: FacilityId) -> Option<FacilityInstance> {
        let instance = *self.get_instance(id)?;
        self.placed.remove(&id);
        self.removed.insert(id);
        Some(instance)
    }

    fn update_facility(
        &mut self,
        id: FacilityId,
        update: impl FnOnce(FacilityInstance) -> FacilityInstance,
    ) -> Option<(FacilityInstance, FacilityInstance)> {
        let old = *self.get_instance(id)?;
        let new = update(old);
        self.place_facility(id, new)?;
        Some((old, new))
    }

    fn replace_terrain(&mut self, tile: Pos, terrain: Terrain) -> Option<Terrain> {
        self.changed_tiles.push(tile);
        self.new_terrain.insert(tile, terrain).or(self.tiles.terrain().get(tile).copied())
    }
}

impl ModifierLookup for MapOverlay<'_> {
    fn modifier_context(&self) -> &ModifierContext {
        self.tiles.modifier_context()
    }

    fn find_aura_sources(&self, area: Rect) -> impl Iterator<Item = AuraSource<'_>> {
        let from_placed = self
            .placed
            .iter()
            .filter(move |(_, placed)| placed.instance.footprint != area)
            .filter_map(move |(&source, OverlayFacility { instance, facility })| {
                let aura =
                    facility.aura().filter(|aura| get_aura_area(instance.footprint, aura).overlaps(area))?;
                Some(AuraSource {
                    facility_id: source,
                    prototype: instance.prototype,
                    footprint: instance.footprint,
                    aura,
                })
            });
        self.tiles
            .find_aura_sources(area)
            .filter(|influence| self.is_unchanged(influence.facility_id))
            .chain(from_placed)
    }

    fn find_instances_in(&self, area: Rect) -> impl Iterator<Item = &FacilityInstance> {
        let unchanged = self.tiles.iter_instances_in(area).filter(|&(id, _)| self.is_unchanged(id));
        let placed = self.placed.values().map(|placed| &placed.instance);
        unchanged
            .map(|(_, instance)| instance)
            .chain(placed.filter(move |instance| instance.footprint.overlaps(area)))
    }

    fn matches_terrain(&self, tile: Pos, filter: TerrainFilter) -> bool {
        let is_occupied = || self.find_instances_in(Rect::from_tile(tile)).next().is_some();
        let terrain = self.new_terrain.get(&tile).or(self.tiles.terrain().get(tile));
        terrain.is_some_and(|terrain| terrain.matches_filter(filter, is_occupied))
    }
}
