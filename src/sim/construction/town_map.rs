//! The tile map together with the indexes that every edit must update.

use super::pending_changes::PendingChanges;
use crate::content::{Catalog, Rules};
use crate::grid::Rect;
use crate::sim::actors::HousingIndex;
use crate::sim::buffs::ModifierContext;
use crate::sim::facilities::VenueIndex;
use crate::sim::ids::FacilityId;
use crate::sim::map::TileMap;
use crate::sim::pathfinding::{Pathfinder, VenueSearch};

/// The tile map and its indexes. Change its layout only through a `MapTransaction`.
pub struct TownMap {
    pub tiles: TileMap,
    pub venues: VenueIndex,
    pub housing: HousingIndex,
    pub pathfinder: Pathfinder,
    /// The edits that actors have not reacted to yet.
    pub pending: PendingChanges,
}

impl TownMap {
    /// Applies the buffs of `context` to `tiles` and builds the indexes, with no residents or reservations.
    pub fn new(
        mut tiles: TileMap,
        pending: PendingChanges,
        context: ModifierContext,
        catalog: &Catalog,
    ) -> Self {
        tiles.build_neighbor_masks();
        tiles.set_modifier_context(context);
        for id in tiles.take_dirty_ids() {
            tiles.push_buffs(id, catalog);
        }
        let mut venues = VenueIndex::default();
        let mut housing = HousingIndex::default();
        venues.load_catalog(catalog);
        for id in tiles.instances().map(|(id, _)| id).chain(pending.facilities.keys().copied()) {
            venues.update_entry(id, tiles.get_instance(id), tiles.get_facility(id), catalog);
            housing.update_vacancy(id, &tiles);
        }
        Self { tiles, venues, housing, pathfinder: Pathfinder::default(), pending }
    }

    /// Returns the footprint of the facility `id` as actors last observed it.
    ///
    /// # Panics
    /// Panics if it didn't exist then. Any facility that an actor is in, walks to or lives in did.
    pub fn get_observed_footprint(&self, id: FacilityId) -> Rect {
        match self.tiles.get_instance(id) {
            Some(instance) if self.pending.is_empty() => instance.footprint,
            _ => {
                let summary = self.pending.get_observed_summary(&self.tiles, id);
                summary.expect("actors hold no references to a removed facility").footprint
            }
        }
    }

    /// Returns an uncached search for venues under `rules`.
    pub fn create_venue_search<'a>(&'a self, rules: &'a Rules) -> VenueSearch<'a> {
        VenueSearch { tile_map: &self.tiles, venues: &self.venues, rules }
    }
}
