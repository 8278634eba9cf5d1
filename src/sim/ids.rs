//! Entity ids. A stale id resolves to nothing, never to another entity.

use serde::{Deserialize, Serialize};

/// Identifies a facility instance. It survives relocation, and is not reused after demolition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FacilityId(pub(super) u32);

impl FacilityId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// Identifies a den. A town's set of dens is fixed, so the id is never stale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct DenId(pub(super) u32);

impl DenId {
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

/// An actor's row in every component store. Rows are reused, so code outside `sim` holds an `ActorId`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct ActorIndex(pub u32);

impl ActorIndex {
    pub fn as_usize(self) -> usize {
        self.0 as usize
    }
}

/// Identifies a character or a monster. `serial` distinguishes actors that have had the same index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ActorId {
    pub(super) index: ActorIndex,
    /// The number of actors that were spawned before this one.
    pub serial: u64,
}

/// Any entity that can be selected, or that an event can be about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    /// A character or a monster.
    Actor(ActorId),
    /// A facility instance.
    Facility(FacilityId),
    /// A monster den.
    Den(DenId),
}
