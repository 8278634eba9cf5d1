//! Which town a save belongs to, and which branch of that town's history.

use serde::{Deserialize, Serialize};

use crate::sim::Tick;

/// Older ancestors are dropped, so that headers stay small.
const MAX_ANCESTORS: usize = 500;
const MAX_NAME_CHARS: usize = 200;

/// A position within a branch. It orders saves that were made on one tick, while the game was paused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BranchPosition {
    /// The next tick to run.
    pub tick: Tick,
    /// How many commands the journal holds for `tick`, up to this position.
    pub commands_in_tick: usize,
}

/// An earlier branch, which is part of this history up to and including `fork`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct AncestorBranch {
    pub branch: u64,
    pub fork: BranchPosition,
}

/// Identifies a town and a branch of its history. Loading or rewinding starts a new branch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TownIdentity {
    /// A random id, which all the saves of a town share.
    pub town: u64,
    /// The scenario's name.
    pub name: String,
    pub(super) branch: u64,
    /// Oldest first.
    pub(super) ancestors: Vec<AncestorBranch>,
    /// The key under which a win is recorded. `None` if it earns no record.
    pub record_key: Option<String>,
}

impl TownIdentity {
    /// Returns the identity of a new town, with no `record_key`.
    pub fn new(name: &str) -> Self {
        Self {
            town: fastrand::u64(..),
            name: name.chars().take(MAX_NAME_CHARS).collect(),
            branch: fastrand::u64(..),
            ancestors: Vec::new(),
            record_key: None,
        }
    }

    /// Starts a new branch, whose history is the current one up to `fork`.
    pub fn start_branch(&mut self, fork: BranchPosition) {
        let branch = std::mem::replace(&mut self.branch, fastrand::u64(..));
        self.ancestors.push(AncestorBranch { branch, fork });
        for ancestor in &mut self.ancestors {
            ancestor.fork = ancestor.fork.min(fork);
        }
        self.ancestors.drain(..self.ancestors.len().saturating_sub(MAX_ANCESTORS));
    }

    /// Returns whether this history includes `position` on the branch of `other`.
    pub fn descends_from(&self, other: &Self, position: BranchPosition) -> bool {
        other.branch == self.branch
            || self
                .ancestors
                .iter()
                .any(|ancestor| ancestor.branch == other.branch && position <= ancestor.fork)
    }
}
