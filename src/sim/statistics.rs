//! A town's cumulative counters, chart samples and discoveries.

use std::collections::{BTreeMap, VecDeque};

use serde::{Deserialize, Serialize};

use crate::content::{Catalog, ComboId, FestivalId, Gold, MonsterId};
use crate::sim::buffs::{ModifierSource, find_contributions};
use crate::sim::economy::Accounts;
use crate::sim::events::{Event, Outbox};
use crate::sim::ids::FacilityId;
use crate::sim::map::TileMap;
use crate::sim::time::{HOURS_PER_DAY, Tick};

/// Above this count every second sample is dropped, which bounds the memory that a long game uses.
const MAX_SAMPLES: usize = 256;

/// Cumulative counters since the start of the scenario.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    /// The number of routes started.
    pub trips: u64,
    /// The total length of those routes, in tiles.
    pub route_tiles: u64,
    /// The number of visits to shops and gyms.
    pub visits: u64,
    /// The total that facilities have been paid.
    pub income: Gold,
    /// The number of monsters defeated.
    pub monsters_beaten: u64,
}

/// The town's history, for goals, charts and the UI.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TownStatistics {
    /// The combos that have been formed at least once, in order of discovery.
    pub discovered_combos: Vec<ComboId>,
    /// The number of monsters defeated, by prototype.
    pub defeated_monster_counts: BTreeMap<MonsterId, u64>,
    /// The number of times that raiders have closed a venue.
    pub closure_count: u64,
    /// The active festival and its end tick.
    pub active_festival: Option<(FestivalId, Tick)>,
    /// The number of festivals started.
    pub festival_count: u64,
    /// The year in which each festival was last held.
    pub last_festival_years: BTreeMap<FestivalId, u64>,
    /// The number of tiles that were for sale (`Terrain::Meadow`) when the town was founded.
    pub initial_meadow_count: u32,
    /// The custom names that the player gave to facilities.
    pub facility_names: BTreeMap<FacilityId, Box<str>>,
    /// The cumulative accounts at each of the last 25 full hours, oldest first.
    hourly_accounts: VecDeque<Accounts>,
    /// The chart samples, oldest first.
    pub samples: Vec<StatisticsSample>,
    /// The number of times that `samples` has been halved. The sampling interval is 2 to this power, in
    /// hours.
    downsample_count: u8,
}

/// The values that the charts plot for one tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct StatisticsSample {
    /// The simulation time at which the sample was taken.
    pub tick: Tick,
    /// The town's balance, excluding bounties in escrow.
    pub gold: Gold,
    /// The income of the preceding 24 hours.
    pub income: Gold,
    /// The number of residents and visitors.
    pub character_count: u32,
    /// The number of residents who have a home.
    pub resident_count: u32,
    /// The sum of the fame of all venues.
    pub fame: i64,
    /// The town's rank, in stars.
    pub rank: u8,
}

impl TownStatistics {
    /// Returns the active festival, if any.
    pub(super) fn get_active_festival(&self) -> Option<FestivalId> {
        self.active_festival.map(|(festival, _)| festival)
    }

    /// Returns the accounts of the 24 hours that ended on the last full hour.
    pub(super) fn get_last_day_accounts(&self) -> Accounts {
        let day_before =
            self.hourly_accounts.front().filter(|_| self.hourly_accounts.len() > HOURS_PER_DAY as usize);
        self.hourly_accounts
            .back()
            .copied()
            .unwrap_or_default()
            .subtract(day_before.copied().unwrap_or_default())
    }

    /// Records each undiscovered combo that one of `facility_ids` has.
    ///
    /// Ticks call this and construction commands don't, so that an undo while paused stays exact.
    pub(super) fn discover_combos(
        &mut self,
        facility_ids: impl IntoIterator<Item = FacilityId>,
        tiles: &TileMap,
        catalog: &Catalog,
        outbox: &mut Outbox,
    ) {
        for facility in facility_ids {
            let Some(instance) = tiles.get_instance(facility) else { continue };
            for contribution in find_contributions(tiles, instance, catalog) {
                if let ModifierSource::Combo(combo) = contribution.source
                    && !self.discovered_combos.contains(&combo)
                {
                    self.discovered_combos.push(combo);
                    outbox.publish(Event::ComboFound { combo, facility });
                }
            }
        }
    }

    /// Records `sample` and the cumulative `accounts`. Call at the start of each hour.
    pub(super) fn record_hour(&mut self, elapsed_hours: u64, sample: StatisticsSample, accounts: Accounts) {
        self.hourly_accounts.push_back(accounts);
        self.hourly_accounts.drain(..self.hourly_accounts.len().saturating_sub(HOURS_PER_DAY as usize + 1));
        if elapsed_hours.trailing_zeros() >= self.downsample_count.into() {
            self.samples.push(sample);
        }
        if self.samples.len() > MAX_SAMPLES {
            self.samples = self.samples.iter().copied().step_by(2).collect();
            self.downsample_count = self.downsample_count.saturating_add(1);
        }
    }
}
