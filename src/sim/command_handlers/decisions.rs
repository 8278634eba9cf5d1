//! Starts and resolves incidents, and keeps the modifiers and the undo history consistent with them.

use crate::content::IncidentId;
use crate::sim::incidents::{self, EffectContext};
use crate::sim::town::{Sampling, Town};

/// Answers the pending `incident` with `choice`, which the town can pay for.
pub fn resolve_incident(town: &mut Town, incident: IncidentId, choice: &str) {
    let Town { incidents, world, dens, treasury, .. } = town;
    incidents::resolve_incident(&mut EffectContext { incidents, world, dens, treasury }, incident, choice);
    town.update_modifier_context(Sampling::MissingOnly);
}

/// Ends expired perks, takes the default of each incident that has timed out, and starts those that are due.
///
/// Every tick and command ends by handling or queueing its triggers, so the outbox holds none at a save.
pub fn update_incidents(town: &mut Town) {
    if incidents::expire_perks(&mut town.incidents, town.world.now, &mut town.world.outbox) {
        town.update_modifier_context(Sampling::MissingOnly);
    }
    for incident in incidents::find_timed_out(&town.incidents, town.world.now) {
        let def = town.world.catalog.incidents[incident].def.clone();
        resolve_incident(town, incident, &def.default);
    }
    let has_command_triggers = incidents::release_triggers(&mut town.incidents, &mut town.world.outbox);
    if incidents::start_due_incidents(&mut town.incidents, &mut town.world) && has_command_triggers {
        town.undo_history.expire_all();
    }
}
