//! Queries about the town as a whole: time, gold, statistics, the campaign and snapshots.

use std::sync::Arc;

use crate::content::{Catalog, GoalDef, Gold, Prototype, RankDef};
use crate::sim::campaign::{self, Campaign, GoalProgress, TownMetrics};
use crate::sim::economy::{Accounts, Ledger};
use crate::sim::goods::Stock;
use crate::sim::incidents::Incidents;
use crate::sim::snapshot::{self, Snapshot};
use crate::sim::statistics::{StatisticsSample, TownStatistics};
use crate::sim::time::{Calendar, Tick};
use crate::sim::town::Town;

impl Town {
    /// Returns the current tick.
    pub fn now(&self) -> Tick {
        self.world.now
    }

    /// Returns the calendar, which converts past and future ticks to dates.
    pub fn calendar(&self) -> &Calendar {
        &self.calendar
    }

    /// Returns the config that the town runs under.
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.world.catalog
    }

    /// Returns the town's balance. It excludes bounties in escrow.
    pub fn gold(&self) -> Gold {
        self.treasury.gold()
    }

    /// Returns the town's goods.
    pub fn stock(&self) -> &Stock {
        &self.world.stock
    }

    /// Returns the pending incidents, the active perks and the named counters.
    pub fn incidents(&self) -> &Incidents {
        &self.incidents
    }

    /// Returns the cumulative total of each flow of gold other than revenue.
    pub fn ledger(&self) -> Ledger {
        self.treasury.ledger()
    }

    /// Returns the income and expenses since the town was founded.
    pub fn accounts(&self) -> Accounts {
        self.treasury.accounts()
    }

    /// Returns the accounts of the 24 hours that ended on the last full hour.
    pub fn last_day_accounts(&self) -> Accounts {
        self.statistics.get_last_day_accounts()
    }

    /// Returns the cumulative counters, discoveries and chart samples.
    pub fn statistics(&self) -> &TownStatistics {
        &self.statistics
    }

    /// Returns the current values of the charted statistics, without recording them.
    pub fn sample_statistics(&self) -> StatisticsSample {
        StatisticsSample {
            tick: self.now(),
            gold: self.gold(),
            income: self.last_day_accounts().income(),
            character_count: self.character_count() as u32,
            resident_count: self.resident_count(),
            fame: self.fame(),
            rank: self.rank(),
        }
    }

    /// Returns the campaign, or `None` if the scenario has none.
    pub fn campaign(&self) -> Option<&Campaign> {
        self.campaign.as_ref()
    }

    /// Returns the rank in stars, or 0 without a campaign.
    pub fn rank(&self) -> u8 {
        self.campaign().map_or(0, |campaign| campaign.rank)
    }

    /// Returns the next rank to earn, or `None` at the highest rank or without a campaign.
    pub fn next_rank(&self) -> Option<&Prototype<RankDef>> {
        campaign::find_next_rank(self.campaign()?.rank, self.catalog())
    }

    /// Returns the town's progress towards `goal`.
    pub fn measure_progress(&self, goal: &GoalDef) -> GoalProgress {
        let Self { world, dens, statistics, treasury, .. } = self;
        let metrics = TownMetrics {
            catalog: &world.catalog,
            map: &world.map,
            dens,
            statistics,
            visit_count: world.counts.visits,
        };
        metrics.measure_progress(goal, treasury, self.rank())
    }

    /// Returns a copy of the town's state.
    pub fn to_snapshot(&self) -> Snapshot {
        Snapshot::from_town(self)
    }

    /// Estimates the size in bytes of the result of `to_snapshot`.
    pub fn estimate_snapshot_size(&self) -> usize {
        snapshot::estimate_size(
            &self.world.actors,
            self.tiles().next_id().index(),
            self.tiles().bounds().area(),
        )
    }
}
