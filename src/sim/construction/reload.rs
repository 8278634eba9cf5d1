//! Updates existing facilities after a config change. None is removed, and none comes to overlap another.

use super::edit::{EditTarget, MapEdit};
use super::facility_plans;
use super::town_map::TownMap;
use super::transaction::MapTransaction;
use super::undo::UndoHistory;
use crate::content::{Catalog, FacilityDef, FacilityTypeId, Prototype};
use crate::grid::Rect;
use crate::sim::events::Outbox;
use crate::sim::facilities::{self, FacilityInstance};
use crate::sim::ids::FacilityId;

/// Updates `map` from the catalog `old` to `new`. If a facility is resized, `history` is cleared.
pub fn reload_facilities(
    map: &mut TownMap,
    history: &mut UndoHistory,
    old: &Catalog,
    new: &Catalog,
    outbox: &mut Outbox,
) {
    let TownMap { tiles, venues, pathfinder, .. } = map;
    let have_served_needs_changed = venues.load_catalog(new);
    if have_served_needs_changed
        || (old.rules.choices, old.rules.max_trip) != (new.rules.choices, new.rules.max_trip)
    {
        pathfinder.invalidate_area(tiles.bounds());
    }
    if old.rules.appeal != new.rules.appeal {
        for (id, instance) in tiles.instances() {
            venues.update_entry(id, Some(instance), tiles.get_facility(id), new);
        }
    }
    let classify_change = |(id, prototype): (FacilityTypeId, &Prototype<FacilityDef>)| {
        let is_changed = tiles.counts().get_instance_count(id) > 0 && old.facilities[id].def != prototype.def;
        is_changed.then(|| {
            get_external_properties(&old.facilities[id].def) == get_external_properties(&prototype.def)
        })
    };
    // By prototype: `None` if unchanged, and otherwise whether the change is internal to the facility.
    let prototype_changes: Vec<_> = new.facilities.iter().map(classify_change).collect();
    let changed_facilities: Vec<_> = tiles
        .instances()
        .filter_map(|(id, instance)| Some((id, prototype_changes[instance.prototype.index()]?)))
        .collect();

    let mut transaction = MapTransaction::begin_bulk(map, new, outbox);
    for (id, is_internal) in changed_facilities {
        if is_internal {
            transaction.reload_facility(id);
        } else {
            transaction.update_facility(id, |instance| instance);
        }
    }
    resize_facilities(&mut transaction, history, new);
    // A counter reads the tags of other facilities.
    let may_change_counts = new.modifier_index().combined.range > 0
        && old
            .facilities
            .iter()
            .any(|(id, prototype)| prototype.def.common.tags != new.facilities[id].def.common.tags);
    if may_change_counts
        || old.buffs != new.buffs
        || old.perks != new.perks
        || old.combos != new.combos
        || old.festivals != new.festivals
    {
        transaction.invalidate_all_buffs();
    }
    transaction.commit();
}

/// Returns the properties of `def` that other facilities and actors depend on: its aura, the needs that it
/// serves, and its capacity as a home.
fn get_external_properties(def: &FacilityDef) -> impl PartialEq + use<> {
    let facility = facilities::create_facility(def, &[]);
    (
        facility.aura().cloned(),
        facility.offer().map(|_| def.common.serves.clone()),
        facility.is_home().then(|| (facility.capacity(), def.common.levels.clone())),
    )
}

/// Resizes each facility whose new size fits. The others keep their size until they are moved.
fn resize_facilities(transaction: &mut MapTransaction, history: &mut UndoHistory, catalog: &Catalog) {
    let mut remaining: Vec<_> = facility_plans::find_pending_resizes(transaction.tiles(), catalog).collect();
    loop {
        // A facility that shrinks may make room for one that didn't fit in an earlier pass.
        let previous_count = remaining.len();
        remaining.retain(|&(id, footprint)| !try_resize(transaction, id, footprint));
        if remaining.len() == previous_count {
            return;
        }
        history.expire_all();
    }
}

fn try_resize(transaction: &mut MapTransaction, id: FacilityId, footprint: Rect) -> bool {
    let tiles = transaction.tiles();
    let Some(&FacilityInstance { is_rotated, .. }) = tiles.get_instance(id) else { return false };
    let does_fit = tiles.check_placement(footprint, &[id]).is_ok();
    if does_fit {
        transaction.apply_edit(MapEdit::Relocate { id, footprint, is_rotated });
    }
    does_fit
}
