//! The stored state of incidents, and of what their choices have granted.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::content::{Catalog, FacilityTypeId, IncidentId, Keyword, PerkId, Trigger};
use crate::sim::time::Tick;

/// The incidents that a scenario enables.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct IncidentSelection {
    /// Those that it names.
    pub ids: BTreeSet<IncidentId>,
    /// The pools that it names. They are kept by name, so that a mod can add to one later.
    pub pools: BTreeSet<Keyword>,
}

/// How often one incident has occurred.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct IncidentCounts {
    /// The number of times that its `chance` was rolled.
    pub roll_count: u64,
    /// The number of times that it started.
    pub start_count: u64,
}

/// A town's incidents and perks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Incidents {
    /// The seed of every roll. Rolls don't use the town's `Rng`, so no other action changes their result.
    pub seed: u64,
    /// The incidents whose triggers are active.
    pub selection: IncidentSelection,
    /// The triggers of the construction commands since the last tick, each with the length of the undo history
    /// after its command. They wait for the next tick, so that an undo before it is exact.
    pub queued_triggers: Vec<(Trigger, usize)>,
    /// Indexed by `IncidentId`, up to the last incident that was triggered.
    pub counts: Vec<IncidentCounts>,
    /// The unanswered incidents, each with the tick at which its default is taken.
    pub pending: BTreeMap<IncidentId, Tick>,
    /// The follow-up incidents, each with the tick at which it starts.
    pub scheduled: BTreeMap<IncidentId, Tick>,
    /// The active perks, each with its end tick unless it is permanent.
    pub perks: BTreeMap<PerkId, Option<Tick>>,
    /// The named counters that effects have changed. Any other is 0.
    pub counters: BTreeMap<Keyword, i64>,
    /// The facilities whose rank requirement is lifted.
    pub unlocked_facilities: BTreeSet<FacilityTypeId>,
}

impl Incidents {
    pub(super) fn get_counts_mut(&mut self, id: IncidentId) -> &mut IncidentCounts {
        self.counts.resize(self.counts.len().max(id.index() + 1), IncidentCounts::default());
        &mut self.counts[id.index()]
    }

    /// Returns whether `catalog` has every incident and perk that the state looks up in it.
    pub(in crate::sim) fn is_valid(&self, catalog: &Catalog) -> bool {
        self.pending.keys().chain(self.scheduled.keys()).all(|&id| catalog.incidents.contains(id))
            && self.perks.keys().all(|&id| catalog.perks.contains(id))
    }
}
