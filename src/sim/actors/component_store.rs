//! Storage for one component type, indexed by actor.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::sim::ids::ActorIndex;
use crate::sim::prefetch::prefetch;

/// An optional `T` for each `ActorIndex`. Indexing with `[]` panics if the actor has no such component.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ComponentStore<T>(Vec<Option<T>>);

impl<T> Default for ComponentStore<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> ComponentStore<T> {
    /// Returns the actor's component, or `None` if it has none.
    pub fn get(&self, actor_index: ActorIndex) -> Option<&T> {
        self.0.get(actor_index.as_usize())?.as_ref()
    }

    /// Returns the actor's component mutably, or `None` if it has none.
    pub fn get_mut(&mut self, actor_index: ActorIndex) -> Option<&mut T> {
        self.0.get_mut(actor_index.as_usize())?.as_mut()
    }

    /// Prefetches the actor's row.
    pub(in crate::sim) fn prefetch(&self, actor_index: ActorIndex) {
        if let Some(component) = self.0.get(actor_index.as_usize()) {
            prefetch(component);
        }
    }

    /// Sets the actor's component, or removes it if `component` is `None`.
    pub fn set(&mut self, actor_index: ActorIndex, component: Option<T>) {
        if actor_index.as_usize() >= self.0.len() {
            if component.is_none() {
                return;
            }
            self.0.resize_with(actor_index.as_usize() + 1, || None);
        }
        self.0[actor_index.as_usize()] = component;
    }

    /// Iterates over the components in order of actor index.
    pub fn iter(&self) -> impl Iterator<Item = (ActorIndex, &T)> {
        (0..)
            .map(ActorIndex)
            .zip(&self.0)
            .filter_map(|(actor_index, component)| Some((actor_index, component.as_ref()?)))
    }

    /// Iterates mutably over the components in order of actor index.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (ActorIndex, &mut T)> {
        (0..)
            .map(ActorIndex)
            .zip(&mut self.0)
            .filter_map(|(actor_index, component)| Some((actor_index, component.as_mut()?)))
    }

    /// Returns whether it has a component at an index where `owners` has none.
    pub fn has_orphans<U>(&self, owners: &ComponentStore<U>) -> bool {
        self.iter().any(|(actor_index, _)| owners.get(actor_index).is_none())
    }

    /// Returns one more than the highest index that has ever had a component.
    pub fn row_count(&self) -> u32 {
        self.0.len() as u32
    }
}

impl<T> Index<ActorIndex> for ComponentStore<T> {
    type Output = T;

    fn index(&self, actor_index: ActorIndex) -> &T {
        self.get(actor_index).expect("the actor at `actor_index` must have this component")
    }
}

impl<T> IndexMut<ActorIndex> for ComponentStore<T> {
    fn index_mut(&mut self, actor_index: ActorIndex) -> &mut T {
        self.get_mut(actor_index).expect("the actor at `actor_index` must have this component")
    }
}
