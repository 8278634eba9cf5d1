//! The simulation loop of a headless run.

use std::io;

use strum::VariantArray;

use super::event_log::EventLog;
use super::mayor::Mayor;
use super::report::RejectedScriptStep;
use crate::content::Ticks;
use crate::i18n;
use crate::save::Journal;
use crate::sim::{Event, EventKind, Simulation};

/// Runs `simulation` for `duration` with the commands that `mayor` plans, and returns the script steps
/// that were rejected.
///
/// Events are written to `event_log` and commands are recorded in `journal`, where given. `on_progress` is
/// called after each tick with the elapsed ticks.
///
/// # Errors
/// If writing to `event_log` fails.
pub fn run_headless(
    simulation: &mut Simulation,
    duration: Ticks,
    mut mayor: Mayor,
    mut event_log: Option<EventLog>,
    mut journal: Option<&mut Journal>,
    on_progress: impl Fn(Ticks),
) -> io::Result<Vec<RejectedScriptStep>> {
    let event_kinds = if event_log.is_some() { EventKind::VARIANTS } else { &[EventKind::ScriptStepRefused] };
    let listener = simulation.dispatcher.subscribe(event_kinds, None);
    let mut rejected_steps = Vec::new();
    for elapsed_ticks in 1..=duration.0 {
        // A command can fail if the town has changed since it was planned. The mayor then plans again.
        for command in mayor.plan_commands(simulation.town()) {
            _ = match &mut journal {
                Some(journal) => journal.apply_command(simulation, command),
                None => simulation.apply_command(&command),
            };
        }
        match &mut journal {
            Some(journal) => _ = journal.step(simulation),
            None => simulation.step(),
        }
        for message in simulation.dispatcher.drain(&listener) {
            if let Event::ScriptStepRefused { error } = message.event {
                let reason = i18n::format_command_error(error, simulation.town());
                rejected_steps.push(RejectedScriptStep {
                    elapsed_seconds: message.tick.since_start().as_seconds(),
                    reason,
                });
            }
            if let Some(event_log) = &mut event_log {
                event_log.write_event(&message, simulation.town())?;
            }
        }
        on_progress(Ticks(elapsed_ticks));
    }
    simulation.dispatcher.unsubscribe(listener);
    if let Some(event_log) = &mut event_log {
        event_log.flush()?;
    }
    Ok(rejected_steps)
}
