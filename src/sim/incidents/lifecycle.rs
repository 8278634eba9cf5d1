//! When incidents start and time out, and when perks end.

use enumset::EnumSet;
use strum::VariantArray;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::state::Incidents;
use crate::content::{Catalog, IncidentId, Trigger};
use crate::sim::buffs;
use crate::sim::events::{Event, EventKind, Outbox};
use crate::sim::rng::Rng;
use crate::sim::time::Tick;
use crate::sim::world::World;

/// Iterates over the incidents that the scenario enables, each with the kind of event that triggers it.
fn iter_triggers(incidents: &Incidents, catalog: &Catalog) -> impl Iterator<Item = (IncidentId, EventKind)> {
    let selection = &incidents.selection;
    catalog.incidents.iter().filter_map(|(id, prototype)| {
        let is_selected = selection.ids.contains(&id)
            || prototype.def.pools.iter().any(|pool| selection.pools.contains(pool));
        Some((id, prototype.def.trigger.filter(|_| is_selected && !prototype.is_retired)?.into()))
    })
}

/// Returns the kinds of event that can start an incident.
pub fn list_trigger_kinds(incidents: &Incidents, catalog: &Catalog) -> EnumSet<EventKind> {
    iter_triggers(incidents, catalog).map(|(_, kind)| kind).collect()
}

/// Moves the triggers that a construction command has just published from `outbox` to the queue.
pub fn queue_triggers(incidents: &mut Incidents, outbox: &mut Outbox, history_length: usize) {
    if let Some(kinds) = outbox.take_triggered_kinds() {
        let triggers = Trigger::VARIANTS.iter().filter(|&&trigger| kinds.contains(trigger.into()));
        incidents.queued_triggers.extend(triggers.map(|&trigger| (trigger, history_length)));
    }
}

/// Moves the queued triggers back to `outbox`. Returns whether there were any.
pub fn release_triggers(incidents: &mut Incidents, outbox: &mut Outbox) -> bool {
    let kinds: EnumSet<_> =
        incidents.queued_triggers.drain(..).map(|(trigger, _)| EventKind::from(trigger)).collect();
    outbox.triggered_kinds.insert_all(kinds);
    !kinds.is_empty()
}

/// Starts the follow-ups that are due, and the incidents that the events since the last call trigger. Returns
/// whether any started.
///
/// A start is an event too, so this loops. It terminates, because an incident that has started is pending.
pub fn start_due_incidents(incidents: &mut Incidents, world: &mut World) -> bool {
    let pending_count = incidents.pending.len();
    let follow_ups: Vec<_> = incidents.scheduled.extract_if(.., |_, tick| *tick <= world.now).collect();
    for (id, _) in follow_ups {
        if can_start(incidents, id, &world.catalog) {
            start_incident(incidents, id, world);
        }
    }
    while let Some(kinds) = world.outbox.take_triggered_kinds() {
        let triggered_ids: Vec<_> =
            iter_triggers(incidents, &world.catalog).filter(|&(_, kind)| kinds.contains(kind)).collect();
        for (id, _) in triggered_ids {
            let catalog = &world.catalog;
            if can_start(incidents, id, catalog)
                && buffs::test_town_conditions(&world.map.tiles, &catalog.incidents[id].def.when, catalog)
                && roll_chance(incidents, id, catalog)
            {
                start_incident(incidents, id, world);
            }
        }
    }
    incidents.pending.len() > pending_count
}

fn can_start(incidents: &Incidents, id: IncidentId, catalog: &Catalog) -> bool {
    let prototype = &catalog.incidents[id];
    let start_count = incidents.counts.get(id.index()).map_or(0, |counts| counts.start_count);
    !prototype.is_retired
        && !incidents.pending.contains_key(&id)
        && prototype.def.max_count.is_none_or(|max_count| start_count < max_count.get() as u64)
}

/// The result depends only on the seed, the incident's key and the number of its earlier rolls.
fn roll_chance(incidents: &mut Incidents, id: IncidentId, catalog: &Catalog) -> bool {
    let prototype = &catalog.incidents[id];
    let key_hash = xxh3_64_with_seed(prototype.key.as_bytes(), incidents.seed);
    let counts = incidents.get_counts_mut(id);
    counts.roll_count = counts.roll_count.saturating_add(1);
    Rng::new(key_hash.wrapping_add(counts.roll_count)).gen_below(100) < prototype.def.chance.get() as u64
}

fn start_incident(incidents: &mut Incidents, id: IncidentId, world: &mut World) {
    let counts = incidents.get_counts_mut(id);
    counts.start_count = counts.start_count.saturating_add(1);
    incidents.pending.insert(id, world.now + world.catalog.incidents[id].def.timeout.0);
    world.outbox.publish(Event::IncidentBegan { incident: id });
}

/// Returns the pending incidents whose timeout has passed at `now`.
pub fn find_timed_out(incidents: &Incidents, now: Tick) -> Vec<IncidentId> {
    incidents.pending.iter().filter(|&(_, &deadline)| deadline <= now).map(|(&id, _)| id).collect()
}

/// Ends the perks whose end tick is at or before `now`. Returns whether there were any.
pub fn expire_perks(incidents: &mut Incidents, now: Tick, outbox: &mut Outbox) -> bool {
    let perk_count = incidents.perks.len();
    for (perk, _) in incidents.perks.extract_if(.., |_, end_tick| end_tick.is_some_and(|tick| tick <= now)) {
        outbox.publish(Event::PerkEnded { perk });
    }
    incidents.perks.len() < perk_count
}
