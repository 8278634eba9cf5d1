//! Queries about actors: their components, needs, choices and homes.

use std::ops::Range;

use smallvec::SmallVec;

use crate::content::{ClassId, Gold, MAX_FOOTPRINT_SIDE, NeedId};
use crate::grid::{Pos, Rect};
use crate::sim::actors::{
    Activity, ActorPrototype, Citizen, Fighter, Mind, MonsterState, NeedState, Routine,
};
use crate::sim::ai::{self, Candidate};
use crate::sim::components::{Abilities, Health};
use crate::sim::ids::{ActorId, ActorIndex, FacilityId};
use crate::sim::population::{self, Happiness};
use crate::sim::time::Tick;
use crate::sim::town::Town;

/// A read-only view of one actor's components. An optional field is `None` if the actor lacks that component.
#[derive(Clone, Copy, Debug)]
pub struct ActorView<'a> {
    /// The handle by which commands, events and `Town::get_actor` refer to it.
    pub id: ActorId,
    /// Its character class or monster prototype.
    pub prototype: ActorPrototype,
    /// The name that the scenario or the player gave it, if any.
    pub custom_name: Option<&'a str>,
    /// What it is doing.
    pub activity: &'a Activity,
    /// Its progress through its errands.
    pub routine: Routine,
    /// Whether it is a character that isn't a resident.
    pub is_visitor: bool,
    /// `None` for a visitor, a monster or a homeless resident.
    pub home: Option<FacilityId>,
    /// 0 if it has no purse.
    pub money: Gold,
    /// Its current and maximum hit points.
    pub health: Option<Health>,
    /// Its strength and speed, excluding gear bonuses.
    pub abilities: Option<Abilities>,
    /// A character's experience, level and equipped gear.
    pub fighter: Option<&'a Fighter>,
    /// A character's needs and recent thoughts.
    pub mind: Option<&'a Mind>,
    /// A character's residency state, such as its open request and its departure deadline.
    pub citizen: Option<&'a Citizen>,
    /// A monster's den, role, current fight and bounty.
    pub monster: Option<&'a MonsterState>,
    /// The tick at which it next acts, or `None` if it isn't scheduled.
    pub wake_tick: Option<Tick>,
}

impl Town {
    /// Returns the actor `id`, or `None` if it has been despawned.
    pub fn get_actor(&self, id: ActorId) -> Option<ActorView<'_>> {
        self.world.actors.contains(id).then(|| self.get_actor_view(id.index))
    }

    /// Iterates over the residents and visitors, in order of actor index.
    pub fn characters(&self) -> impl Iterator<Item = ActorView<'_>> {
        self.iter_characters_in_range(0..self.actor_index_count())
    }

    /// Iterates over the characters whose actor index is in `indices`, so that a caller can process
    /// `0..actor_index_count()` in batches.
    pub fn iter_characters_in_range(&self, indices: Range<u32>) -> impl Iterator<Item = ActorView<'_>> {
        let occupied = indices
            .map(ActorIndex)
            .filter(|&actor_index| self.world.actors.identities.get(actor_index).is_some());
        occupied.map(|actor_index| self.get_actor_view(actor_index)).filter(|actor| actor.monster.is_none())
    }

    /// Returns the exclusive upper bound of the actor indexes, including unused ones.
    pub fn actor_index_count(&self) -> u32 {
        self.world.actors.identities.row_count()
    }

    /// Iterates over the characters and monsters, in order of actor index.
    pub fn actors(&self) -> impl Iterator<Item = ActorView<'_>> {
        self.world.actors.identities.iter().map(|(actor_index, _)| self.get_actor_view(actor_index))
    }

    /// Iterates over every actor that is in `area`, is inside a facility there, or has a route through it.
    /// The result may include other nearby actors.
    pub fn find_actors_near(&self, area: Rect) -> impl Iterator<Item = ActorView<'_>> {
        self.world
            .spatial_index
            .find_near([area.expand_by(MAX_FOOTPRINT_SIDE as i16)])
            .into_iter()
            .map(|actor_index| self.get_actor_view(actor_index))
    }

    /// Iterates over a uniform sample of about `max_count` actors near `area`, in no particular order and
    /// possibly with duplicates.
    ///
    /// # Panics
    /// Panics if `max_count` is 0.
    pub fn sample_actors_near(&self, area: Rect, max_count: usize) -> impl Iterator<Item = ActorView<'_>> {
        self.world
            .spatial_index
            .sample_near(area, max_count)
            .map(|actor_index| self.get_actor_view(actor_index))
    }

    /// Iterates over the residents of `home`.
    pub fn iter_residents(&self, home: FacilityId) -> impl Iterator<Item = ActorView<'_>> {
        self.world.map.housing.get_residents(home).map(|actor_index| self.get_actor_view(actor_index))
    }

    /// Returns the number of residents who have a home.
    pub fn resident_count(&self) -> u32 {
        self.world.map.housing.total_resident_count()
    }

    /// Returns the number of homes with room for another resident.
    pub fn vacant_home_count(&self) -> usize {
        self.world.map.housing.vacant_homes().len()
    }

    /// Returns the tile that `actor` is on, or the anchor of the facility that it is in.
    pub fn get_actor_tile(&self, actor: &ActorView) -> Pos {
        self.world.get_location(actor.id.index).area().min
    }

    /// Returns the needs of `actor` with their current urgency. The result is empty if it has no `Mind`.
    pub fn get_needs(&self, actor: &ActorView) -> SmallVec<NeedState, 5> {
        self.world.actors.get_needs(actor.id.index, &self.world.catalog, self.world.now)
    }

    /// Returns the happiness of `actor` term by term, or `None` if it has no `Mind`.
    pub fn compute_happiness(&self, actor: &ActorView) -> Option<Happiness> {
        actor.mind.map(|_| {
            population::compute_happiness(&self.world, self.statistics.get_active_festival(), actor.id.index)
        })
    }

    /// Returns the need that `list_candidates` evaluates for `actor`, if any.
    pub fn get_current_need(&self, actor: ActorId) -> Option<NeedId> {
        ai::get_current_need(&self.world, actor)
    }

    /// Returns the facilities that `actor` would consider: from the start of its route if it is walking to an
    /// errand, and otherwise from its location. The result is empty if `actor` has been despawned.
    pub fn list_candidates(&self, actor: ActorId) -> Vec<Candidate> {
        ai::list_candidates(&self.world, actor)
    }

    /// Returns the current arrival rate of visitors, including any festival bonus.
    pub fn visitors_per_100_minutes(&self) -> u64 {
        self.arrivals.get_rate(self.fame(), self.statistics.get_active_festival(), self.catalog())
    }

    /// Iterates over the visitor classes that the town's rank unlocks. One listed twice is twice as common.
    pub fn visitor_classes(&self) -> impl Iterator<Item = ClassId> {
        self.arrivals.iter_unlocked_classes(self.get_unlocks(), self.catalog())
    }

    fn get_actor_view(&self, actor_index: ActorIndex) -> ActorView<'_> {
        let actors = &self.world.actors;
        ActorView {
            id: actors.get_id(actor_index),
            prototype: actors.identities[actor_index].prototype,
            custom_name: actors.names.get(actor_index).map(|name| &**name),
            activity: &actors.activities[actor_index],
            routine: actors.routines[actor_index],
            is_visitor: actors.residences.get(actor_index).is_none()
                && actors.monsters.get(actor_index).is_none(),
            home: actors.get_home(actor_index),
            money: actors.get_money(actor_index),
            health: actors.healths.get(actor_index).copied(),
            abilities: actors.abilities.get(actor_index).copied(),
            fighter: actors.fighters.get(actor_index),
            mind: actors.minds.get(actor_index),
            citizen: actors.citizens.get(actor_index),
            monster: actors.monsters.get(actor_index).map(Box::as_ref),
            wake_tick: actors.wake_ticks.get(actor_index).copied(),
        }
    }
}
