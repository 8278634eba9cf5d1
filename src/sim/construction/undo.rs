//! The undo history, and the conditions under which a command can be undone.
//!
//! A command and its undo must not leave the town better off, so whatever rewards a command expires its entry.

use std::collections::{BTreeSet, VecDeque};

use serde::{Deserialize, Serialize};

use super::edit::{CommandPlan, MapEdit};
use super::transaction::StatChange;
use crate::content::{Catalog, Gold, StatKind, Ticks};
use crate::sim::commands::{Command, CommandError};
use crate::sim::facilities::FacilityInstance;
use crate::sim::ids::FacilityId;
use crate::sim::map::TileMap;
use crate::sim::time::Tick;

/// The counters of a facility that a command affected, as of that command. Undo is rejected once they change.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct UndoGuard {
    pub facility: FacilityId,
    pub total_revenue: Gold,
    /// `Some` if the command made the facility free, since its visits then leave `total_revenue` unchanged.
    pub visit_count: Option<u64>,
}

impl UndoGuard {
    /// Returns the guard for `facility` after `plan` caused `changes` in it, or `None` if `plan` neither
    /// targeted it nor changed its stats.
    pub(super) fn new(
        facility: FacilityId,
        changes: &[StatChange],
        plan: &CommandPlan,
        tiles: &TileMap,
    ) -> Option<Self> {
        let is_targeted = || plan.edits.iter().any(|edit| edit.get_resulting_facility() == Some(facility));
        let instance = tiles.get_instance(facility).filter(|_| !changes.is_empty() || is_targeted())?;
        let is_free = tiles.get_facility(facility).offer().is_some_and(|offer| offer.fee == Gold(0));
        let became_free = is_free && changes.iter().any(|change| change.to == 0);
        Some(Self {
            facility,
            total_revenue: instance.total_revenue,
            visit_count: became_free.then_some(instance.visit_count),
        })
    }

    fn is_violated(&self, tiles: &TileMap) -> bool {
        tiles.get_instance(self.facility).is_some_and(|instance| {
            instance.total_revenue != self.total_revenue
                || self.visit_count.is_some_and(|visits| instance.visit_count != visits)
        })
    }
}

/// A command in the undo history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UndoEntry {
    pub command_tick: Tick,
    pub command: Command,
    pub inverse: CommandPlan,
    pub guards: Vec<UndoGuard>,
    /// The next unallocated facility id before the command.
    pub next_id: FacilityId,
}

impl UndoEntry {
    /// Returns whether the command may have lowered the upkeep of one of `billed_ids`: by demolishing it, or
    /// through a modifier.
    pub fn may_lower_upkeep(
        &self,
        billed_ids: &BTreeSet<FacilityId>,
        tiles: &TileMap,
        catalog: &Catalog,
    ) -> bool {
        let has_upkeep_modifier = |instance: &FacilityInstance| {
            catalog.modifier_index().get_dependencies(instance.prototype).stats.contains(StatKind::Upkeep)
        };
        let is_demolition = |edit: &MapEdit| {
            matches!(edit, MapEdit::Place { id, instance } if billed_ids.contains(id)
                && tiles.get_instance(*id).is_none()
                && (instance.get_base_upkeep(catalog) > Gold(0) || has_upkeep_modifier(instance)))
        };
        let is_modified = |guard: &UndoGuard| {
            billed_ids.contains(&guard.facility)
                && tiles.get_instance(guard.facility).is_some_and(has_upkeep_modifier)
        };
        self.inverse.edits.iter().any(is_demolition) || self.guards.iter().any(is_modified)
    }
}

/// The construction commands that can still be undone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UndoHistory {
    /// Oldest first.
    pub entries: VecDeque<UndoEntry>,
    /// The `command_tick` of the latest expired entry.
    pub last_expired_tick: Option<Tick>,
}

impl UndoHistory {
    /// Returns the plan that undoes the latest command.
    ///
    /// # Errors
    /// Fails if there is none, if it has expired, or if a facility that it affected has earned since.
    pub fn plan_undo(&self, tiles: &TileMap) -> Result<CommandPlan, CommandError> {
        let Some(latest) = self.entries.back() else {
            return Err(self.last_expired_tick.map_or(CommandError::NothingToUndo, |command_tick| {
                CommandError::UndoExpired { command_tick }
            }));
        };
        if let Some(guard) = latest.guards.iter().find(|guard| guard.is_violated(tiles)) {
            return Err(CommandError::UndoBlockedByRevenue {
                command_tick: latest.command_tick,
                facility: guard.facility,
            });
        }
        // A swap removes and places a facility that still exists, which must keep its current statistics.
        let mut inverse = latest.inverse.clone();
        for edit in &mut inverse.edits {
            if let MapEdit::Place { id, instance } = edit
                && let Some(&current) = tiles.get_instance(*id)
            {
                *instance = FacilityInstance { footprint: instance.footprint, ..current };
            }
        }
        Ok(inverse)
    }

    /// Expires the entries that are more than `max_age` old at `now`.
    pub fn expire_older_than(&mut self, max_age: Ticks, now: Tick) {
        while let Some(expired) = self.entries.pop_front_if(|entry| now - entry.command_tick > max_age) {
            self.last_expired_tick = Some(expired.command_tick);
        }
    }

    /// Expires the latest entry that satisfies `predicate`, and every entry before it.
    pub fn expire_through(&mut self, predicate: impl Fn(&UndoEntry) -> bool) {
        if let Some(index) = self.entries.iter().rposition(predicate) {
            self.last_expired_tick = self.entries.drain(..=index).next_back().map(|last| last.command_tick);
        }
    }

    /// Expires every entry.
    pub fn expire_all(&mut self) {
        self.expire_through(|_| true);
    }
}
