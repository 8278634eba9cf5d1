//! The serialized form of a town, apart from its tile map.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::{Catalog, Gold};
use crate::sim::actors::Actors;
use crate::sim::buffs::HourlySamples;
use crate::sim::campaign::Campaign;
use crate::sim::combat::Den;
use crate::sim::commands::ScriptStep;
use crate::sim::construction::{PendingChanges, UndoHistory};
use crate::sim::economy::{Ledger, UpkeepSchedule};
use crate::sim::equipment::Treasures;
use crate::sim::goods::Stock;
use crate::sim::incidents::Incidents;
use crate::sim::population::VisitorArrivals;
use crate::sim::rng::Rng;
use crate::sim::statistics::{Totals, TownStatistics};
use crate::sim::time::{Calendar, Tick};

/// With the terrain and the facility instances, everything that a town's future depends on.
///
/// Its field names and their order define the save format and the state hash. `Town` groups the same values
/// by feature, and adds the indexes that are derived from them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredState {
    pub now: Tick,
    pub calendar: Calendar,
    pub upkeep_schedule: UpkeepSchedule,
    pub rng: Rng,
    pub gold: Gold,
    pub totals: Totals,
    pub ledger: Ledger,
    pub treasures: Treasures,
    pub dens: Vec<Den>,
    pub catalog: Arc<Catalog>,
    pub actors: Actors,
    pub arrivals: VisitorArrivals,
    /// The remaining steps, in order.
    pub script: VecDeque<ScriptStep>,
    pub history: UndoHistory,
    pub pending_changes: PendingChanges,
    pub statistics: TownStatistics,
    pub campaign: Option<Campaign>,
    pub samples: HourlySamples,
    pub stock: Stock,
    pub incidents: Incidents,
}
