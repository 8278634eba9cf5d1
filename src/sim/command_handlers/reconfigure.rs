//! Applies a new config to a running town.

use std::sync::Arc;

use super::rescale;
use crate::content::Catalog;
use crate::sim::town::{Sampling, Town};
use crate::sim::{construction, incidents};

/// Merges `catalog` into the town's catalog, and updates each feature's state to match.
pub fn apply_config(town: &mut Town, catalog: &Catalog) {
    let new = Arc::new(town.world.catalog.with_updates(catalog));
    let old = std::mem::replace(&mut town.world.catalog, new.clone());
    if old == new {
        return;
    }
    town.update_trigger_kinds();
    rescale::rescale_calendar(town, &old.rules);
    rescale::rescale_needs(&mut town.world.actors, &old, &new, town.world.now);
    construction::reload_facilities(
        &mut town.world.map,
        &mut town.undo_history,
        &old,
        &new,
        &mut town.world.outbox,
    );
    town.update_modifier_context(Sampling::MissingOnly);
    if old.combos != new.combos {
        let tiles = &town.world.map.tiles;
        town.discover_combos(tiles.find_facility_ids_in(tiles.bounds()));
    }
    incidents::start_due_incidents(&mut town.incidents, &mut town.world);
}
