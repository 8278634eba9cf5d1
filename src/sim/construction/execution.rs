//! Executes a validated plan.

use super::edit::CommandPlan;
use super::town_map::TownMap;
use super::transaction::MapTransaction;
use super::undo::UndoGuard;
use crate::content::{Catalog, Gold};
use crate::sim::economy::{Transfer, Treasury};
use crate::sim::events::{Event, Outbox};

/// The result of executing a plan, from which it can be undone.
pub struct ExecutedPlan {
    pub inverse: CommandPlan,
    pub undo_guards: Vec<UndoGuard>,
}

/// Charges the cost of `plan` to `treasury`, and applies its edits to `map`.
///
/// # Panics
/// Panics if `plan` was not made for the current state of `map`.
pub fn execute_plan(
    plan: &CommandPlan,
    map: &mut TownMap,
    treasury: &mut Treasury,
    catalog: &Catalog,
    outbox: &mut Outbox,
) -> ExecutedPlan {
    treasury.transfer(Transfer::Construction(plan.account), plan.cost);
    if plan.cost != Gold(0)
        && let Some(area) = plan.edits.last().and_then(|edit| edit.get_target_area(&map.tiles))
    {
        outbox.publish(Event::GoldSpent { area, cost: plan.cost });
    }
    let mut transaction = MapTransaction::begin(map, catalog, outbox);
    let mut edits: Vec<_> = plan.edits.iter().map(|&edit| transaction.apply_edit(edit)).collect();
    edits.reverse();
    let undo_guards = transaction
        .commit()
        .into_iter()
        .filter_map(|(facility, changes)| UndoGuard::new(facility, &changes, plan, &map.tiles))
        .collect();
    ExecutedPlan { inverse: CommandPlan { edits, cost: -plan.cost, account: plan.account }, undo_guards }
}
