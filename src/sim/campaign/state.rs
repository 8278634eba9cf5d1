//! The stored state of a campaign.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::{CampaignDef, Gold};
use crate::sim::economy::Accounts;
use crate::sim::events::Outcome;
use crate::sim::time::Tick;

/// The state of a scenario's campaign. A town without one has no ranks, locks, yearly review or relief.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Campaign {
    /// The stem of the scenario's file name, which is the key of its translations.
    pub id: String,
    /// The goals, time limit and tutorial.
    pub def: Arc<CampaignDef>,
    /// In stars.
    pub rank: u8,
    /// The outcome and its tick. It never changes once set, although the simulation continues.
    pub outcome: Option<(Outcome, Tick)>,
    /// The number of completed tutorial lessons.
    pub completed_lesson_count: usize,
    /// The tick since which the balance has been under `broke_below`, if it is.
    pub(in crate::sim) low_funds_since: Option<Tick>,
    /// The tick until which relief waives upkeep.
    pub(in crate::sim) upkeep_waived_until: Tick,
    /// The metrics at tick 0, which are the baseline of the first review.
    pub(in crate::sim) initial_metrics: ReviewMetrics,
    /// The review of the previous year, or `None` during the first year.
    pub last_review: Option<YearlyReview>,
}

impl Campaign {
    /// Returns the initial state of the campaign `def`.
    pub fn new(id: String, def: CampaignDef) -> Self {
        let rank = def.rank.get() as u8;
        Self {
            id,
            def: Arc::new(def),
            rank,
            outcome: None,
            completed_lesson_count: 0,
            low_funds_since: None,
            upkeep_waived_until: Tick(0),
            initial_metrics: ReviewMetrics::default(),
            last_review: None,
        }
    }

    /// Returns whether relief waives upkeep at `now`.
    pub(in crate::sim) fn is_upkeep_waived(&self, now: Tick) -> bool {
        now < self.upkeep_waived_until
    }
}

/// The results of one year, and the prizes for them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct YearlyReview {
    /// The one-based number of the year that ended.
    pub year: u64,
    /// The metrics at the start of `year`.
    pub start: ReviewMetrics,
    /// The metrics at the end of `year`.
    pub end: ReviewMetrics,
    /// The prize for the resident count, and the prize for the fame gained.
    pub prizes: [Gold; 2],
}

/// The values that a yearly review compares. The accounts and the visit and monster counts are cumulative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReviewMetrics {
    /// The town's income and expenses since it was founded.
    pub accounts: Accounts,
    /// The number of residents who have a home.
    pub resident_count: u32,
    /// The sum of the fame of all venues.
    pub fame: i64,
    /// The number of visits to shops and gyms since the town was founded.
    pub visit_count: u64,
    /// The number of monsters defeated since the town was founded, of all prototypes.
    pub defeated_monster_count: u64,
}
