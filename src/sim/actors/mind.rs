//! The component that holds a character's needs and recent thoughts.

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::content::{Catalog, ClassId, GearId, MonsterId, NeedId, Ticks};
use crate::sim::components::Health;
use crate::sim::ids::{DenId, FacilityId};
use crate::sim::time::Tick;

/// A character's reaction to something in the town. Each is recorded where the decision is made, so it gives
/// the actual reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Thought {
    /// It couldn't pay the fee of its preferred venue.
    TooExpensive(FacilityId),
    /// Its preferred venue had no free capacity.
    AtCapacity(FacilityId),
    /// Its preferred venue can't train it any further.
    NoTrainingGain(FacilityId),
    /// No venue for the need is within `max_trip`.
    TooFar(NeedId),
    /// It has no route to any venue for the need.
    NoRoute(NeedId),
    /// No venue in the town serves the need.
    NeedUnserved(NeedId),
    /// The venue's fee was low for its fame and the character's taste.
    GoodValue(FacilityId),
    /// It acquired this gear.
    NewGear(GearId),
    /// This monster is too strong for it to hunt.
    TooStrong(MonsterId),
    /// Its party against this monster timed out waiting for more members.
    PartyTimedOut(MonsterId),
    /// It has no route to this den's monsters.
    NoRouteToDen(DenId),
    /// It lost a fight against this monster.
    Fainted(MonsterId),
    /// The player gave it gold.
    GiftReceived,
    /// Its request was fulfilled.
    RequestFulfilled,
    /// Its request reached the deadline.
    RequestExpired,
}

/// One of a character's needs at a given tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NeedState {
    /// The need in the catalog.
    pub id: NeedId,
    /// From 0, when it has just been satisfied, to 100.
    pub urgency: u32,
    /// The time that `urgency` takes to grow from 0 to 100.
    growth_time: Ticks,
}

/// A character's needs and thoughts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mind {
    /// The tick at which each need reaches urgency 100. With the need's growth time, it determines the
    /// urgency at any tick.
    pub(in crate::sim) peak_ticks: SmallVec<(NeedId, Tick), 5>,
    /// The need that the latest errand was chosen for.
    pub current_need: Option<NeedId>,
    /// The latest thoughts and their ticks, oldest first, without duplicates.
    pub thoughts: SmallVec<(Tick, Thought), 8>,
}

impl Mind {
    /// Returns the needs of `class` at `now`. The urgency of a need with `follows_wounds` is at least the
    /// percentage of HP that is missing from `health`.
    pub fn compute_needs(
        &self,
        class: ClassId,
        health: Option<Health>,
        catalog: &Catalog,
        now: Tick,
    ) -> SmallVec<NeedState, 5> {
        let compute_state = |&(id, growth_time): &(NeedId, Ticks)| {
            let peak_tick =
                self.peak_ticks.iter().find(|(need_id, _)| *need_id == id).map_or(now, |&(_, tick)| tick);
            let time_urgency = 100 - ((peak_tick - now).min(growth_time).0 * 100 / growth_time.0) as u32;
            let wound_urgency = health
                .filter(|_| catalog.needs[id].def.follows_wounds)
                .map_or(0, |health| 100 - health.percent());
            NeedState { id, urgency: time_urgency.max(wound_urgency), growth_time }
        };
        catalog.get_class_needs(class).iter().map(compute_state).collect()
    }

    /// Sets the urgency of `need` at `now`. `urgency` is from 0 to 100.
    pub(in crate::sim) fn set_urgency(&mut self, need: NeedState, urgency: u64, now: Tick) {
        let entry = (need.id, now + Ticks(need.growth_time.0 * (100 - urgency) / 100));
        // Update in place, because lookups are faster when the order never changes.
        match self.peak_ticks.iter_mut().find(|(id, _)| *id == need.id) {
            Some(old_entry) => *old_entry = entry,
            None => self.peak_ticks.push(entry),
        }
    }

    /// Moves each peak tick so that its need keeps its urgency at `now` when its growth time changes.
    pub(in crate::sim) fn rescale_needs(
        &mut self,
        old_growth_times: &[(NeedId, Ticks)],
        new_growth_times: &[(NeedId, Ticks)],
        now: Tick,
    ) {
        for (need_id, peak_tick) in &mut self.peak_ticks {
            let find_growth_time =
                |times: &[(NeedId, Ticks)]| Some(times.iter().find(|(id, _)| id == need_id)?.1.0);
            if let Some(old) = find_growth_time(old_growth_times)
                && let Some(new) = find_growth_time(new_growth_times)
                && old != new
            {
                *peak_tick = now + Ticks(((*peak_tick - now).0.min(old) * new).div_ceil(old));
            }
        }
    }

    /// Records `thought`, replacing an equal one, and drops the oldest beyond the `happiness.thoughts` rule.
    pub(in crate::sim) fn add_thought(&mut self, thought: Thought, now: Tick, catalog: &Catalog) {
        self.thoughts.retain(|(_, older)| *older != thought);
        let max_count = catalog.rules.happiness.thoughts.get() as usize;
        self.thoughts.drain(..(self.thoughts.len() + 1).saturating_sub(max_count));
        self.thoughts.push((now, thought));
    }

    /// Iterates over the thoughts that are no older than the `happiness.memory` rule, oldest first.
    pub fn get_recent_thoughts(
        &self,
        catalog: &Catalog,
        now: Tick,
    ) -> impl Iterator<Item = Thought> + use<'_> {
        let max_age = catalog.rules.happiness.memory.0;
        self.thoughts.iter().filter(move |&&(tick, _)| now - tick <= max_age).map(|&(_, thought)| thought)
    }
}
