//! Visitors, who arrive at the gate with money from outside. Fame raises their arrival rate.

use std::ops::{Add, Div, Mul};

use serde::{Deserialize, Serialize};

use crate::content::{Catalog, ClassId, FestivalId, Rules, TICKS_PER_SECOND};
use crate::sim::actors::{Activity, ActorPrototype, MAX_ACTORS, WaitReason};
use crate::sim::economy::{Transfer, Treasury};
use crate::sim::equipment::Treasures;
use crate::sim::events::Event;
use crate::sim::ids::ActorIndex;
use crate::sim::unlocks::Unlocks;
use crate::sim::world::World;

/// Rates are in visitors per 100 minutes, so that every point of fame counts.
const PROGRESS_PER_VISITOR: u64 = 100 * 60 * TICKS_PER_SECOND;

/// Returns how many visitors a town with `fame` attracts in `minutes`, without any festival bonus.
///
/// `N` is an integer in the rules, and a float in the mayor's estimates.
pub fn compute_base_visitor_count<N>(fame: N, minutes: N, rules: &Rules) -> N
where
    N: Copy + PartialOrd + From<i32> + Add<Output = N> + Mul<Output = N> + Div<Output = N>,
{
    let rules = &rules.visitors;
    let [fame_per_visitor, per_minute, max_per_minute] =
        [rules.fame_per_visitor.get(), rules.per_minute.get(), rules.max_per_minute.get()]
            .map(|value| N::from(value as i32));
    let count = fame * minutes / fame_per_visitor + minutes * per_minute;
    if count < minutes * max_per_minute { count } else { minutes * max_per_minute }
}

/// The state of visitor arrivals.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct VisitorArrivals {
    /// The classes that visitors are drawn from. If it is empty, none arrive.
    pub classes: Vec<ClassId>,
    /// The accumulated rate. A visitor arrives for each `PROGRESS_PER_VISITOR`.
    pub progress: u64,
}

impl VisitorArrivals {
    /// Returns the visitors per 100 minutes at `fame`, while `festival` is active.
    pub fn get_rate(&self, fame: i64, festival: Option<FestivalId>, catalog: &Catalog) -> u64 {
        if self.classes.is_empty() {
            return 0;
        }
        let bonus_percent = festival.map_or(0, |id| catalog.festivals[id].def.visitors.get());
        (compute_base_visitor_count(i128::from(fame), 100, &catalog.rules) as i64 * (100 + bonus_percent)
            / 100) as u64
    }

    /// Iterates over the unlocked classes. A class that is listed twice is twice as common.
    pub fn iter_unlocked_classes(
        &self,
        unlocks: Unlocks,
        catalog: &Catalog,
    ) -> impl Iterator<Item = ClassId> {
        let is_unlocked = move |&class: &ClassId| unlocks.check_rank(catalog.classes[class].def.rank).is_ok();
        self.classes.iter().copied().filter(is_unlocked)
    }
}

/// Advances `arrivals` by one tick, and spawns the visitors that are due at the gate.
pub fn admit_visitors(
    world: &mut World,
    arrivals: &mut VisitorArrivals,
    treasury: &mut Treasury,
    festival: Option<FestivalId>,
    unlocks: Unlocks,
) {
    if world.map.tiles.gate().is_none() {
        return;
    }
    let rate = arrivals.get_rate(world.map.venues.total_fame(), festival, &world.catalog);
    let progress = arrivals.progress % PROGRESS_PER_VISITOR + rate;
    arrivals.progress = progress % PROGRESS_PER_VISITOR;
    let remaining_capacity = MAX_ACTORS.saturating_sub(world.actors.count());
    for _ in 0..(progress / PROGRESS_PER_VISITOR).min(remaining_capacity as u64) {
        let class_count = arrivals.iter_unlocked_classes(unlocks, &world.catalog).count();
        let index = world.rng.gen_below(class_count as u64) as usize;
        let Some(class) = arrivals.iter_unlocked_classes(unlocks, &world.catalog).nth(index) else { return };
        spawn_visitor(world, treasury, class);
    }
}

/// Spawns a visitor of `class` at the gate. Does nothing if there is no gate, or the town has `MAX_ACTORS`.
pub fn spawn_visitor(world: &mut World, treasury: &mut Treasury, class: ClassId) {
    let Some(gate) = world.map.tiles.gate().filter(|_| world.actors.count() < MAX_ACTORS) else { return };
    let actor_index = world.spawn_actor(
        ActorPrototype::Class(class),
        Activity::Waiting { position: gate, reason: WaitReason::Deciding },
    );
    let money = world.actors.get_money(actor_index);
    treasury.transfer(Transfer::VisitorArrival, money);
    world.outbox.publish(Event::VisitorArrived { actor: world.actors.get_id(actor_index), money });
    world.spatial_index.set_tiles(actor_index, [gate]);
    world.set_wake_tick(actor_index, Some(world.now));
}

/// Despawns a visitor who has reached the gate. Treasures lent to it return to the inventory.
pub fn remove_visitor(
    world: &mut World,
    treasury: &mut Treasury,
    treasures: &mut Treasures,
    actor_index: ActorIndex,
) {
    let actor = world.actors.get_id(actor_index);
    let money = world.actors.get_money(actor_index);
    let custom_name = world.actors.names.get(actor_index).cloned();
    treasury.transfer(Transfer::VisitorDeparture, money);
    treasures.reclaim_lent(|borrower, _| borrower == actor);
    world.outbox.publish(Event::VisitorLeft { actor, money, custom_name });
    world.spatial_index.set_tiles(actor_index, []);
    world.actors.despawn(actor_index);
}
