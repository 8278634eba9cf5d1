//! Applies a command: validates it, checks funds, and passes it to the feature that executes it.

use super::{decisions, management, planning, reconfigure};
use crate::content::Gold;
use crate::sim::actors::Actors;
use crate::sim::commands::{Command, CommandError, MAX_NAME_LENGTH};
use crate::sim::construction::{self, CommandPlan, ExecutedPlan, UndoEntry};
use crate::sim::ids::Subject;
use crate::sim::incidents;
use crate::sim::rng::Rng;
use crate::sim::statistics::TownStatistics;
use crate::sim::town::Town;
use crate::sim::world::World;

/// Applies `command` to `town`.
///
/// # Errors
/// Returns the reason for which `command` was rejected. A rejected command changes nothing.
pub fn apply_command(town: &mut Town, command: &Command) -> Result<(), CommandError> {
    if let Command::Reconfigure(catalog) = command {
        reconfigure::apply_config(town, catalog);
        return Ok(());
    }
    let plan = planning::plan_command(town, command)?;
    town.treasury.check_funds(plan.cost)?;
    match *command {
        Command::Manage(command) => management::execute_command(town, command, plan.cost)?,
        Command::Rename(subject, ref name) => {
            rename_subject(&mut town.world.actors, &mut town.statistics, subject, name);
        }
        Command::Choose { incident, ref choice } => decisions::resolve_incident(town, incident, choice),
        Command::Reseed(seed) => {
            town.world.rng = Rng::new(seed);
            town.incidents.seed = seed;
        }
        _ => apply_construction_command(town, command, &plan),
    }
    if command.is_construction() {
        incidents::queue_triggers(
            &mut town.incidents,
            &mut town.world.outbox,
            town.undo_history.entries.len(),
        );
    } else {
        incidents::start_due_incidents(&mut town.incidents, &mut town.world);
    }
    Ok(())
}

/// Executes `plan`, and pushes `command` onto the undo history or, for `Undo`, pops the latest.
fn apply_construction_command(town: &mut Town, command: &Command, plan: &CommandPlan) {
    let World { now, map, catalog, outbox, .. } = &mut town.world;
    let next_id = map.tiles.next_id();
    let ExecutedPlan { inverse, undo_guards } =
        construction::execute_plan(plan, map, &mut town.treasury, catalog, outbox);
    if *command != Command::Undo {
        let entry =
            UndoEntry { command_tick: *now, command: command.clone(), inverse, guards: undo_guards, next_id };
        town.undo_history.entries.push_back(entry);
        return;
    }
    // The town had the refunded gold all along, even if it spends it again before the next tick.
    if let Some(campaign) = &mut town.campaign
        && plan.cost < Gold(0)
        && town.treasury.gold() >= catalog.rules.campaign.broke_below.to_gold()
        && town.undo_history.entries.back().is_some_and(|entry| entry.command_tick != *now)
    {
        campaign.low_funds_since = None;
    }
    if let Some(undone) = town.undo_history.entries.pop_back().filter(|entry| entry.command_tick == *now) {
        // No tick has observed the ids that the undone command allocated, so they can be reused.
        map.tiles.set_next_id(undone.next_id);
        town.treasures.reclaim_stocked(|shop| shop >= undone.next_id);
        town.statistics.facility_names.split_off(&undone.next_id);
        // Neither the command nor its undo triggers anything.
        outbox.take_triggered_kinds();
        town.incidents.queued_triggers.retain(|&(_, length)| length <= town.undo_history.entries.len());
    }
}

/// Sets the custom name of `subject` to `name`, sanitized and truncated, or clears it if the result is empty.
fn rename_subject(actors: &mut Actors, statistics: &mut TownStatistics, subject: Subject, name: &str) {
    let name: String =
        name.trim().chars().filter(|character| !character.is_control()).take(MAX_NAME_LENGTH).collect();
    match (subject, Some(name.into_boxed_str()).filter(|name| !name.is_empty())) {
        (Subject::Actor(actor), name) => actors.names.set(actor.index, name),
        (Subject::Facility(id), Some(name)) => _ = statistics.facility_names.insert(id, name),
        (Subject::Facility(id), None) => _ = statistics.facility_names.remove(&id),
        (Subject::Den(_), _) => {}
    }
}
