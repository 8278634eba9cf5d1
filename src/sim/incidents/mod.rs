//! Incidents, which put a decision to the player, and the perks and other effects of their choices.

mod effects;
mod lifecycle;
mod state;

pub use effects::{EffectContext, get_choice_cost, resolve_incident};
pub use lifecycle::{
    expire_perks, find_timed_out, list_trigger_kinds, queue_triggers, release_triggers, start_due_incidents,
};
pub use state::{IncidentSelection, Incidents};
