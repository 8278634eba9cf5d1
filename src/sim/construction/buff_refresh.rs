//! Re-evaluates the facilities that a change of the time, the festival, the perks or a count affects.

use super::town_map::TownMap;
use super::transaction::MapTransaction;
use crate::content::{Catalog, FacilityTypeId, ModifierDependencies};
use crate::sim::buffs::{ModifierContext, ModifierLookup, PeriodSet, get_aura_area};
use crate::sim::events::{Event, Outbox};
use crate::sim::facilities;

/// Switches `map` to the context `new`, and re-evaluates the facilities that read what has changed.
pub fn set_modifier_context(map: &mut TownMap, new: ModifierContext, catalog: &Catalog, outbox: &mut Outbox) {
    let tiles = &mut map.tiles;
    let old = tiles.modifier_context().clone();
    tiles.set_modifier_context(new.clone());
    // Opening hours are tested when a customer chooses or arrives, so the hour alone changes no stat.
    if (ModifierContext { clock_hour: new.clock_hour, ..old.clone() }) == new {
        return;
    }
    let is_built = |prototype: FacilityTypeId| tiles.counts().get_instance_count(prototype) > 0;
    let find_changed_aura = |def| {
        let has_changed = |periods| old.is_during(periods) != new.is_during(periods);
        let facility = facilities::create_facility(def, &[]);
        facility
            .aura()
            .filter(|aura| aura.extra.keys().copied().map(PeriodSet::from_buff_period).any(has_changed))
            .cloned()
    };
    let reads_a_change = |dependencies: &ModifierDependencies| {
        (dependencies.reads_season && old.season != new.season)
            || (dependencies.reads_day_phase && old.is_night != new.is_night)
            || dependencies
                .measures
                .iter()
                .any(|measure| old.samples.measures.get(measure) != new.samples.measures.get(measure))
            || dependencies.goods.iter().any(|key| old.samples.goods.get(key) != new.samples.goods.get(key))
            || (dependencies.reads_named_counter && old.counters != new.counters)
    };
    // By prototype: its aura if that has changed, and whether its own stats may have.
    let changes: Vec<_> = catalog
        .facilities
        .iter()
        .map(|(id, prototype)| match is_built(id) {
            true => (
                find_changed_aura(&prototype.def),
                reads_a_change(catalog.modifier_index().get_dependencies(id)),
            ),
            false => (None, false),
        })
        .collect();

    let mut areas = Vec::new();
    if old.festival != new.festival || old.perks != new.perks {
        areas.push(tiles.bounds());
    } else if changes.iter().any(|(aura, has_stale_stats)| aura.is_some() || *has_stale_stats) {
        areas.extend(tiles.instances().filter_map(|(_, instance)| {
            match &changes[instance.prototype.index()] {
                (Some(aura), _) => Some(get_aura_area(instance.footprint, aura)),
                (None, has_stale_stats) => has_stale_stats.then_some(instance.footprint),
            }
        }));
    }
    if old.season != new.season {
        outbox.publish(Event::SeasonBegan { season: new.season });
    }
    for area in areas {
        tiles.mark_buffs_dirty(area);
    }
    MapTransaction::begin_bulk(map, catalog, outbox).commit();
}
