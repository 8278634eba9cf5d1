//! Delivers events to the mailboxes of subscribed listeners.

use std::collections::BTreeMap;

use enumset::EnumSet;

use super::event::{EventKind, Message};
use super::outbox::Outbox;
use crate::sim::ids::Subject;
use crate::sim::time::Tick;

/// The handle of a subscription. Its owner drains the mailbox, and `unsubscribe` consumes it.
#[derive(Debug)]
pub struct Listener(u64);

struct Mailbox {
    kinds: EnumSet<EventKind>,
    subject: Option<Subject>,
    is_enabled: bool,
    messages: Vec<Message>,
}

/// Keeps one mailbox of undelivered messages for each listener.
#[derive(Default)]
pub struct EventDispatcher {
    mailboxes: BTreeMap<u64, Mailbox>,
    last_listener_id: u64,
}

impl EventDispatcher {
    /// Adds a listener for events of `kinds`. If `subject` is `Some`, it receives only those about that
    /// subject.
    pub fn subscribe(&mut self, kinds: &[EventKind], subject: Option<Subject>) -> Listener {
        self.last_listener_id += 1;
        let mailbox = Mailbox {
            kinds: kinds.iter().copied().collect(),
            subject,
            is_enabled: true,
            messages: Vec::new(),
        };
        self.mailboxes.insert(self.last_listener_id, mailbox);
        Listener(self.last_listener_id)
    }

    /// Enables or disables `listener`. Events that occur while it is disabled are never delivered to it.
    pub fn set_enabled(&mut self, listener: &Listener, is_enabled: bool) {
        if let Some(mailbox) = self.mailboxes.get_mut(&listener.0) {
            mailbox.is_enabled = is_enabled;
        }
    }

    /// Removes `listener`, and discards its unread messages.
    pub fn unsubscribe(&mut self, listener: Listener) {
        self.mailboxes.remove(&listener.0);
    }

    /// Removes and returns the messages of `listener`, oldest first.
    pub fn drain(&mut self, listener: &Listener) -> Vec<Message> {
        self.mailboxes.get_mut(&listener.0).map_or_default(|mailbox| std::mem::take(&mut mailbox.messages))
    }

    /// Makes `outbox` accept only the kinds that an enabled listener subscribes to. Call before a step.
    pub(in crate::sim) fn update_outbox_filter(&self, outbox: &mut Outbox) {
        let enabled_mailboxes = self.mailboxes.values().filter(|mailbox| mailbox.is_enabled);
        outbox.subscribed_kinds =
            enabled_mailboxes.fold(EnumSet::new(), |kinds, mailbox| kinds.union(mailbox.kinds));
    }

    /// Copies the events in `outbox` to the matching mailboxes with `tick`, and clears it. Call after a step.
    pub(in crate::sim) fn deliver_events(&mut self, tick: Tick, outbox: &mut Outbox) {
        for mailbox in self.mailboxes.values_mut().filter(|mailbox| mailbox.is_enabled) {
            let matching_events = outbox.events.iter().filter(|&event| {
                mailbox.kinds.contains(event.into())
                    && mailbox.subject.is_none_or(|subject| event.has_subject(subject))
            });
            mailbox.messages.extend(matching_events.map(|event| Message { tick, event: event.clone() }));
        }
        outbox.events.clear();
    }
}
