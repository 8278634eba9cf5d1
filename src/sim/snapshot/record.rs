//! A town as plain data. It is the only form that is hashed, saved or sent to another thread.

use std::fmt;
use std::io::BufWriter;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::content::Gold;
use crate::grid::Pos;
use crate::sim::actors::Actors;
use crate::sim::campaign::Campaign;
use crate::sim::combat;
use crate::sim::facilities::FacilityInstance;
use crate::sim::ids::FacilityId;
use crate::sim::rng::Rng;
use crate::sim::stored_state::StoredState;
use crate::sim::time::Tick;
use crate::sim::town::Town;

/// A copy of everything that a town's future depends on, without derived indexes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    pub(super) state: StoredState,
    /// One character for each tile, as in a scenario's map.
    pub(super) terrain_rows: Vec<String>,
    pub(super) gate: Option<Pos>,
    /// Indexed by id. `None` for a removed facility.
    pub(super) facilities: Vec<Option<FacilityInstance>>,
}

/// A hash of a snapshot, equal for towns in the same state. It is serialized as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct StateHash(u64);

impl From<StateHash> for String {
    fn from(hash: StateHash) -> Self {
        hash.to_string()
    }
}

impl TryFrom<String> for StateHash {
    type Error = std::num::ParseIntError;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        u64::from_str_radix(&digits, 16).map(Self)
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

impl Snapshot {
    /// Copies the state of `town`.
    pub(in crate::sim) fn from_town(town: &Town) -> Self {
        let tiles = &town.world.map.tiles;
        Self {
            state: town.to_stored_state(),
            terrain_rows: tiles
                .terrain()
                .rows()
                .map(|row| row.iter().map(|terrain| terrain.to_symbol()).collect())
                .collect(),
            gate: tiles.gate(),
            facilities: (0..tiles.next_id().0)
                .map(|id| tiles.get_instance(FacilityId(id)).copied())
                .collect(),
        }
    }

    /// Returns the tick at which the snapshot was taken.
    pub fn now(&self) -> Tick {
        self.state.now
    }

    /// Returns the one-based day number, or 0 if the snapshot's calendar is invalid.
    pub fn day(&self) -> u64 {
        let StoredState { calendar, catalog, now, .. } = &self.state;
        if calendar.is_valid(*now, &catalog.rules) { calendar.time_at(*now).day() } else { 0 }
    }

    /// Returns the campaign, or `None` if the scenario has none.
    pub fn campaign(&self) -> Option<&Campaign> {
        self.state.campaign.as_ref()
    }

    /// Returns the town's balance.
    pub fn gold(&self) -> Gold {
        self.state.gold
    }

    /// Returns the number of residents and visitors.
    pub fn character_count(&self) -> usize {
        self.state.actors.count() - combat::count_monsters(&self.state.dens)
    }

    /// Estimates the snapshot's size in memory, in bytes.
    pub fn estimate_size(&self) -> usize {
        estimate_size(
            &self.state.actors,
            self.facilities.len(),
            self.terrain_rows.iter().map(String::len).sum(),
        )
    }

    /// Returns a copy whose RNG is restarted from `seed`.
    pub fn with_seed(&self, seed: u64) -> Self {
        let mut reseeded = self.clone();
        reseeded.state.rng = Rng::new(seed);
        reseeded
    }

    /// Returns the XXH3 hash of the snapshot's JSON.
    pub fn compute_hash(&self) -> StateHash {
        let mut hasher = Xxh3::new();
        serde_json::to_writer(BufWriter::new(&mut hasher), self)
            .expect("a snapshot always serializes to JSON");
        StateHash(hasher.digest())
    }
}

/// Estimates the size in bytes of a snapshot with `actors`, `facility_count` facility ids and `tile_count`
/// tiles.
pub fn estimate_size(actors: &Actors, facility_count: usize, tile_count: usize) -> usize {
    const BYTES_PER_ACTOR: usize = 600;
    actors.identities.row_count() as usize * BYTES_PER_ACTOR
        + facility_count * size_of::<Option<FacilityInstance>>()
        + tile_count
}
