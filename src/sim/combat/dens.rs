//! The dens, and the indexes over them.

use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::den_index::DenSpatialIndex;
use crate::content::{Catalog, DenTypeId, GearId, MonsterId};
use crate::grid::{Pos, Rect};
use crate::sim::actors::Actors;
use crate::sim::ids::{ActorId, DenId};
use crate::sim::time::Tick;

/// A structure in the wilds that spawns monsters and raids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Den {
    /// The index of its definition in `Catalog::dens`.
    pub prototype: DenTypeId,
    /// The tiles that it occupies.
    pub footprint: Rect,
    /// Determines the action that it takes at `wake_tick`.
    pub state: DenState,
    /// The tick of its next action: activating, spawning a monster, or raiding.
    pub wake_tick: Tick,
    /// Its living monsters.
    pub monsters: Vec<ActorId>,
    /// Rises with each action at full capacity, and falls with each loss. A raid is announced at `raids_at`.
    pub threat: u32,
    /// The number of its monsters defeated since its boss last spawned.
    pub loss_count: u32,
    /// The number of times that its keeper has been defeated.
    pub clear_count: u32,
}

/// The phase of a den's cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DenState {
    /// It spawns nothing until its wake tick.
    Dormant,
    /// It spawns monsters and accumulates threat.
    Active,
    /// It has announced a raid, which starts at its wake tick.
    RaidPending,
}

impl Den {
    /// Returns the monster that a party meets inside, or `None` if the den's prototype has no `keeper`.
    pub(in crate::sim) fn get_keeper(&self, catalog: &Catalog) -> Option<MonsterId> {
        catalog.monsters.find(catalog.dens[self.prototype].def.keeper.as_ref()?)
    }

    /// Returns the treasure for clearing the den next, or `None` if its prototype has no `treasures`.
    pub(in crate::sim) fn get_next_treasure(&self, catalog: &Catalog) -> Option<GearId> {
        let treasures = &catalog.dens[self.prototype].def.treasures;
        catalog.gear.find(&treasures[(self.clear_count as usize).checked_rem(treasures.len())?])
    }
}

/// Returns the number of living monsters that belong to `dens`.
pub fn count_monsters(dens: &[Den]) -> usize {
    dens.iter().map(|den| den.monsters.len()).sum()
}

/// All dens by id, indexed by wake tick and by position.
pub struct Dens {
    dens: Vec<Den>,
    wake_queue: BTreeSet<(Tick, DenId)>,
    spatial_index: DenSpatialIndex,
    /// Cached by `cache_priority_flag`.
    has_priority_target: bool,
    pub(super) defeated_monster_count: u64,
}

impl Dens {
    /// Indexes `dens`, which are in order of id and lie within `map_bounds`.
    pub fn new(dens: Vec<Den>, defeated_monster_count: u64, map_bounds: Rect) -> Self {
        Self {
            wake_queue: dens.iter().map(|den| den.wake_tick).zip((0..).map(DenId)).collect(),
            spatial_index: DenSpatialIndex::new(dens.iter().map(|den| den.footprint), map_bounds),
            dens,
            has_priority_target: true,
            defeated_monster_count,
        }
    }

    /// Returns the dens in order of id.
    pub fn as_slice(&self) -> &[Den] {
        &self.dens
    }

    /// Iterates over the dens in order of id.
    pub fn iter(&self) -> impl Iterator<Item = (DenId, &Den)> {
        (0..).map(DenId).zip(&self.dens)
    }

    /// Returns the number of monsters defeated since the town was founded.
    pub fn defeated_monster_count(&self) -> u64 {
        self.defeated_monster_count
    }

    /// Returns the `count` nearest dens that have monsters and are within `max_distance` of `from`, each
    /// with its distance.
    pub fn find_nearest_occupied(
        &self,
        from: Pos,
        count: usize,
        max_distance: u32,
    ) -> SmallVec<(u32, DenId), 16> {
        self.spatial_index.find_nearest(from, count, max_distance, |id| !self[id].monsters.is_empty())
    }

    /// Returns whether any monster was a priority target at the last `cache_priority_flag`.
    pub fn has_priority_target(&self) -> bool {
        self.has_priority_target
    }

    /// Updates `has_priority_target`. Call before characters act; nothing that they do can make it true.
    pub fn cache_priority_flag(&mut self, actors: &Actors) {
        let mut monster_ids = self.dens.iter().flat_map(|den| &den.monsters);
        self.has_priority_target =
            monster_ids.any(|monster| actors.monsters[monster.index].is_priority_target());
    }

    /// Returns the den with the earliest wake tick, if that is at or before `now`.
    pub(super) fn find_due(&self, now: Tick) -> Option<DenId> {
        self.wake_queue.first().filter(|&&(wake_tick, _)| wake_tick <= now).map(|&(_, id)| id)
    }

    /// Puts the den `id` into `state` until `wake_tick`.
    pub(super) fn set_state(&mut self, id: DenId, state: DenState, wake_tick: Tick) {
        let den = &mut self.dens[id.index()];
        self.wake_queue.remove(&(den.wake_tick, id));
        den.state = state;
        den.wake_tick = wake_tick;
        self.wake_queue.insert((wake_tick, id));
    }
}

impl Index<DenId> for Dens {
    type Output = Den;

    fn index(&self, id: DenId) -> &Den {
        &self.dens[id.index()]
    }
}

impl IndexMut<DenId> for Dens {
    fn index_mut(&mut self, id: DenId) -> &mut Den {
        &mut self.dens[id.index()]
    }
}
