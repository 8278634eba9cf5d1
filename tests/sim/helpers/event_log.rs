//! Collects, filters and counts a town's events.

use maeul::sim::{Event, EventKind, Thought};

use crate::support::{Coords, TestTown, invariants};

/// The timeout of `run_until_event`.
const MAX_WAIT_TICKS: u32 = 5000;

/// Drains the events of `$town`, and collects `$value` for each that matches `$pattern`.
macro_rules! drain_matching {
    ($town:expr, $pattern:pat => $value:expr) => {{
        let to_value = |event| if let $pattern = event { Some($value) } else { None };
        $town.drain_events().into_iter().filter_map(to_value).collect::<Vec<_>>()
    }};
}
pub(crate) use drain_matching;

/// Drains the events, and returns the position and payment of each visit.
pub fn drain_visits(town: &mut TestTown) -> Vec<(Coords, i64)> {
    drain_matching!(town, Event::VisitStarted { position: pos, paid, .. } => (pos.into(), paid.0))
}

/// Drains the events, and returns the number of `kind`.
pub fn drain_and_count(town: &mut TestTown, kind: EventKind) -> usize {
    count_events(&town.drain_events(), kind)
}

/// Runs until an event of `kind` is pending, and drains the events. It asserts the invariants after each
/// tick.
///
/// # Panics
/// After `MAX_WAIT_TICKS`.
#[track_caller]
pub fn run_until_event(town: &mut TestTown, kind: EventKind) -> Vec<Event> {
    let mut events = town.drain_events();
    for _ in 0..MAX_WAIT_TICKS {
        if count_events(&events, kind) > 0 {
            return events;
        }
        town.tick();
        invariants::assert_all(town);
        events.extend(town.drain_events());
    }
    panic!("no {kind:?} event within {MAX_WAIT_TICKS} ticks");
}

/// Runs for `seconds`, asserts the invariants once, and drains the events.
pub fn run_and_drain_events(town: &mut TestTown, seconds: u32) -> Vec<Event> {
    town.run_seconds(seconds);
    invariants::assert_all(town);
    town.drain_events()
}

/// Returns the number of `events` of `kind`.
pub fn count_events(events: &[Event], kind: EventKind) -> usize {
    events.iter().filter(|&event| EventKind::from(event) == kind).count()
}

/// Returns the thought of each `Thought` event.
pub fn collect_thoughts(events: &[Event]) -> Vec<Thought> {
    let to_thought =
        |event: &Event| if let Event::Thought { thought, .. } = *event { Some(thought) } else { None };
    events.iter().filter_map(to_thought).collect()
}
