//! Buffers events until the end of the step that published them.

use enumset::EnumSet;

use super::event::{Event, EventKind};

/// The events of the current step that some listener subscribes to.
#[derive(Default)]
pub struct Outbox {
    /// The kinds that an enabled listener subscribes to.
    pub(super) subscribed_kinds: EnumSet<EventKind>,
    pub(super) events: Vec<Event>,
    /// The kinds that can start an incident. Unlike listeners, they are derived from the town's state.
    pub(in crate::sim) trigger_kinds: EnumSet<EventKind>,
    /// Those of them that were published, and not yet handled.
    pub(in crate::sim) triggered_kinds: EnumSet<EventKind>,
}

impl Outbox {
    /// Returns whether a listener or an incident observes `kind`, so that a publisher can skip an expensive event.
    pub fn is_subscribed(&self, kind: EventKind) -> bool {
        self.subscribed_kinds.union(self.trigger_kinds).contains(kind)
    }

    /// Buffers `event`, or discards it if no listener subscribes to its kind.
    pub fn publish(&mut self, event: Event) {
        let kind = (&event).into();
        if self.trigger_kinds.contains(kind) {
            self.triggered_kinds.insert(kind);
        }
        if self.subscribed_kinds.contains(kind) {
            self.events.push(event);
        }
    }

    /// Returns the trigger kinds that were published since the last call, or `None` if there are none.
    pub(in crate::sim) fn take_triggered_kinds(&mut self) -> Option<EnumSet<EventKind>> {
        Some(std::mem::take(&mut self.triggered_kinds)).filter(|kinds| !kinds.is_empty())
    }
}
