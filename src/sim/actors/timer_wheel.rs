//! Schedules actors by wake tick, so that a tick reads only those that are due.

use super::activity::Activity;
use super::component_store::ComponentStore;
use crate::sim::ids::ActorIndex;
use crate::sim::time::Tick;

/// One bucket per tick. One revolution covers most trips and visits, and a later wake tick stays in its
/// bucket for another revolution.
const BUCKET_COUNT: u64 = 1024;

/// An index of `Actors::wake_ticks`, which is authoritative: an entry that disagrees with it is dropped.
pub struct TimerWheel {
    buckets: Vec<Vec<ActorIndex>>,
    /// The stuck actors, which wait for the map to change.
    parked: Vec<ActorIndex>,
}

fn get_bucket_index(tick: Tick) -> usize {
    (tick.0 % BUCKET_COUNT) as usize
}

impl TimerWheel {
    pub fn new() -> Self {
        Self { buckets: vec![Vec::new(); BUCKET_COUNT as usize], parked: Vec::new() }
    }

    /// Schedules the actor for `wake_tick`. With `None`, it is parked if `activity` is stuck.
    pub fn schedule(&mut self, actor_index: ActorIndex, wake_tick: Option<Tick>, activity: &Activity) {
        match wake_tick {
            Some(tick) => self.buckets[get_bucket_index(tick)].push(actor_index),
            None if activity.is_stuck() => self.parked.push(actor_index),
            None => {}
        }
    }

    /// Removes and returns the actors whose wake tick is `now`, in order of actor index.
    pub fn take_due(&mut self, now: Tick, wake_ticks: &ComponentStore<Tick>) -> Vec<ActorIndex> {
        let mut due = std::mem::take(&mut self.buckets[get_bucket_index(now)]);
        due.sort_unstable();
        due.dedup();
        due.retain(|&actor_index| {
            let wake_tick = wake_ticks.get(actor_index).copied();
            if wake_tick.is_some_and(|tick| tick > now && get_bucket_index(tick) == get_bucket_index(now)) {
                self.buckets[get_bucket_index(now)].push(actor_index);
            }
            wake_tick == Some(now)
        });
        due
    }

    /// Removes and returns the parked actors. The result may have duplicate and stale entries.
    pub fn take_parked(&mut self) -> Vec<ActorIndex> {
        std::mem::take(&mut self.parked)
    }
}
