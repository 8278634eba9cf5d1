//! The component stores of all actors. An actor is an index into these stores.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::activity::Activity;
use super::citizen::Citizen;
use super::component_store::ComponentStore;
use super::fighter::Fighter;
use super::mind::{Mind, NeedState};
use super::monster::MonsterState;
use crate::content::{Catalog, ClassDef, ClassId, Gold, MonsterId};
use crate::sim::components::{Abilities, Health};
use crate::sim::ids::{ActorId, ActorIndex, FacilityId};
use crate::sim::rng::Rng;
use crate::sim::time::Tick;

/// The maximum number of actors in a town, monsters included.
pub const MAX_ACTORS: usize = 2_000_000;

/// The component that marks an index as in use.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    /// The `serial` of its `ActorId`.
    pub serial: u64,
    pub prototype: ActorPrototype,
}

/// The prototype that an actor was spawned from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ActorPrototype {
    /// A character's class.
    Class(ClassId),
    /// A monster's prototype.
    Monster(MonsterId),
}

impl ActorPrototype {
    /// Returns the definition of the prototype's components.
    pub fn class_def(self, catalog: &Catalog) -> &ClassDef {
        match self {
            Self::Class(class) => &catalog.classes[class].def,
            Self::Monster(monster) => &catalog.monsters[monster].def.0,
        }
    }
}

/// A character's progress through its round of errands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Routine {
    /// The number of venues visited since it last rested, or `u32::MAX` after `force_return_home`.
    pub errand_count: u32,
    /// The facility that it last exited, which its next choice excludes.
    pub last_exited_facility: Option<FacilityId>,
}

impl Routine {
    /// Prevents further errands and fights until the character has been home.
    pub fn force_return_home(&mut self) {
        self.errand_count = u32::MAX;
    }

    /// Returns whether `force_return_home` is in effect.
    pub fn must_return_home(self) -> bool {
        self.errand_count == u32::MAX
    }
}

/// The component of a character that lives in the town. A character without one is a visitor, and leaves
/// through the gate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Residence {
    /// `None` if the resident is homeless.
    pub home: Option<FacilityId>,
}

/// All characters and monsters. Every actor has an identity, an activity and a routine; the other components
/// are optional. A method that takes an `ActorIndex` may panic if it is not in use.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Actors {
    pub identities: ComponentStore<Identity>,
    pub activities: ComponentStore<Activity>,
    pub routines: ComponentStore<Routine>,
    /// The tick at which each actor next acts. An actor without one waits for a map change or for a monster.
    pub wake_ticks: ComponentStore<Tick>,
    /// Custom names only. Default names are derived from the serial.
    pub names: ComponentStore<Box<str>>,
    pub residences: ComponentStore<Residence>,
    pub purses: ComponentStore<Gold>,
    pub healths: ComponentStore<Health>,
    pub abilities: ComponentStore<Abilities>,
    pub fighters: ComponentStore<Fighter>,
    pub minds: ComponentStore<Mind>,
    pub citizens: ComponentStore<Citizen>,
    /// Boxed, because few actors are monsters and every actor has a row.
    pub monsters: ComponentStore<Box<MonsterState>>,
    /// The unused indices. They are saved because a new actor's index determines its update order.
    pub free_indices: BTreeSet<u32>,
    /// The serial of the next actor to be spawned.
    pub next_serial: u64,
}

impl Actors {
    /// Returns whether an unused index has a component, which the next actor at that index would inherit.
    pub fn has_orphaned_components(&self) -> bool {
        let owners = &self.identities;
        self.activities.has_orphans(owners)
            || self.routines.has_orphans(owners)
            || self.wake_ticks.has_orphans(owners)
            || self.names.has_orphans(owners)
            || self.residences.has_orphans(owners)
            || self.purses.has_orphans(owners)
            || self.healths.has_orphans(owners)
            || self.abilities.has_orphans(owners)
            || self.fighters.has_orphans(owners)
            || self.minds.has_orphans(owners)
            || self.citizens.has_orphans(owners)
            || self.monsters.has_orphans(owners)
    }

    /// Prefetches the components that the actor reads when it next acts.
    pub(in crate::sim) fn prefetch(&self, actor_index: ActorIndex) {
        self.identities.prefetch(actor_index);
        self.activities.prefetch(actor_index);
        self.routines.prefetch(actor_index);
        self.residences.prefetch(actor_index);
        self.purses.prefetch(actor_index);
        self.healths.prefetch(actor_index);
        self.abilities.prefetch(actor_index);
        self.fighters.prefetch(actor_index);
        self.minds.prefetch(actor_index);
        self.citizens.prefetch(actor_index);
    }

    /// Creates an actor with the components that `prototype` defines. Its needs start at random urgencies,
    /// so that actors don't all have the same need at once.
    pub fn spawn(
        &mut self,
        prototype: ActorPrototype,
        activity: Activity,
        catalog: &Catalog,
        now: Tick,
        rng: &mut Rng,
    ) -> ActorIndex {
        let class_def = prototype.class_def(catalog);
        let actor_index = ActorIndex(self.free_indices.pop_first().unwrap_or(self.identities.row_count()));
        self.identities.set(actor_index, Some(Identity { serial: self.next_serial, prototype }));
        self.next_serial = self.next_serial.saturating_add(1);
        self.activities.set(actor_index, Some(activity));
        self.routines.set(actor_index, Some(Routine::default()));

        let purse = class_def
            .purse
            .as_ref()
            .map(|purse| purse.money.to_gold() + Gold(rng.gen_below(purse.extra.get() as u64 + 1) as i64));
        let has_mind = !(class_def.needs.is_empty() && class_def.tastes.is_empty())
            || class_def.fighter.is_some()
            || class_def.citizen.is_some();
        self.purses.set(actor_index, purse);
        self.healths.set(actor_index, Health::from_class_def(class_def));
        self.abilities.set(actor_index, Abilities::from_class_def(class_def));
        self.fighters.set(actor_index, class_def.fighter.as_ref().map(|_| Fighter::default()));
        self.citizens.set(actor_index, class_def.citizen.as_ref().map(|_| Citizen::default()));
        self.minds.set(
            actor_index,
            (has_mind && matches!(prototype, ActorPrototype::Class(_))).then(Mind::default),
        );
        for need in self.get_needs(actor_index, catalog, now) {
            self.minds[actor_index].set_urgency(need, rng.gen_below(101), now);
        }
        actor_index
    }

    /// Removes the actor's components and frees its index.
    pub fn despawn(&mut self, actor_index: ActorIndex) {
        // The exhaustive pattern makes it a compile error to omit a new store.
        let Self {
            identities,
            activities,
            routines,
            wake_ticks,
            names,
            residences,
            purses,
            healths,
            abilities,
            fighters,
            minds,
            citizens,
            monsters,
            free_indices,
            next_serial: _,
        } = self;
        identities.set(actor_index, None);
        activities.set(actor_index, None);
        routines.set(actor_index, None);
        wake_ticks.set(actor_index, None);
        names.set(actor_index, None);
        residences.set(actor_index, None);
        purses.set(actor_index, None);
        healths.set(actor_index, None);
        abilities.set(actor_index, None);
        fighters.set(actor_index, None);
        minds.set(actor_index, None);
        citizens.set(actor_index, None);
        monsters.set(actor_index, None);
        free_indices.insert(actor_index.0);
    }

    /// Returns the number of actors, monsters included.
    pub fn count(&self) -> usize {
        self.identities.row_count() as usize - self.free_indices.len()
    }

    /// Returns the actor's id.
    pub fn get_id(&self, actor_index: ActorIndex) -> ActorId {
        ActorId { index: actor_index, serial: self.identities[actor_index].serial }
    }

    /// Returns whether `id` is not stale.
    pub fn contains(&self, id: ActorId) -> bool {
        self.identities.get(id.index).is_some_and(|identity| identity.serial == id.serial)
    }

    /// Returns whether the actor has a `MonsterState`.
    pub fn is_monster(&self, actor_index: ActorIndex) -> bool {
        // `minds` is checked first because the row of the actor being updated is already in the CPU cache.
        self.minds.get(actor_index).is_none() && self.monsters.get(actor_index).is_some()
    }

    /// Returns the actor's home, or `None` if it is not a resident or is homeless.
    pub fn get_home(&self, actor_index: ActorIndex) -> Option<FacilityId> {
        self.residences.get(actor_index)?.home
    }

    /// Returns the gold in the actor's purse, or 0 if it has no purse.
    pub fn get_money(&self, actor_index: ActorIndex) -> Gold {
        self.purses.get(actor_index).copied().unwrap_or_default()
    }

    /// Returns the facility, other than its home, that the actor is inside or walking to.
    pub fn get_reservation(&self, actor_index: ActorIndex) -> Option<FacilityId> {
        self.activities[actor_index]
            .facility()
            .filter(|&facility| Some(facility) != self.get_home(actor_index))
    }

    /// Returns the members of the party of `monster` that have reached it.
    pub fn get_present_members(&self, monster: &MonsterState) -> Vec<ActorId> {
        monster
            .party
            .iter()
            .copied()
            .filter(|member| matches!(self.activities[member.index], Activity::Fighting { .. }))
            .collect()
    }

    /// Returns the definition that the actor was spawned from.
    pub fn get_class_def<'a>(&self, actor_index: ActorIndex, catalog: &'a Catalog) -> &'a ClassDef {
        self.identities[actor_index].prototype.class_def(catalog)
    }

    /// Returns the actor's taste for each facility prototype, in percent, or `None` if it has no `Mind`.
    pub fn get_tastes<'a>(&self, actor_index: ActorIndex, catalog: &'a Catalog) -> Option<&'a [u32]> {
        let ActorPrototype::Class(class) = self.identities[actor_index].prototype else { return None };
        self.minds.get(actor_index).map(|_| catalog.get_class_tastes(class))
    }

    /// Returns the actor's needs at `now`. An actor without a `Mind` has none.
    pub fn get_needs(&self, actor_index: ActorIndex, catalog: &Catalog, now: Tick) -> SmallVec<NeedState, 5> {
        let Some(mind) = self.minds.get(actor_index) else { return SmallVec::new() };
        let ActorPrototype::Class(class) = self.identities[actor_index].prototype else {
            return SmallVec::new();
        };
        mind.compute_needs(class, self.healths.get(actor_index).copied(), catalog, now)
    }

    /// Returns the monster component of `id`, or `None` if `id` is stale or not a monster.
    pub fn get_monster(&self, id: ActorId) -> Option<&MonsterState> {
        self.monsters.get(id.index).filter(|_| self.contains(id)).map(Box::as_ref)
    }

    /// Adds `amount` to the actor's purse, which is created if it has none.
    pub fn add_money(&mut self, actor_index: ActorIndex, amount: Gold) {
        self.purses.set(actor_index, Some(self.get_money(actor_index) + amount));
    }

    /// Returns whether the actor has a `Health` that is not full.
    pub fn is_below_max_hp(&self, actor_index: ActorIndex) -> bool {
        self.healths.get(actor_index).is_some_and(|health| !health.is_full())
    }
}
