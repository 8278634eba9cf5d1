//! Tracks the selected subject, its recent events and the cached queries that the inspector shows.

use std::collections::VecDeque;

use crate::sim::{Candidate, EventDispatcher, EventKind, FightOdds, Listener, Message, Subject, Town};

const MAX_RECENT_MESSAGES: usize = 5;
const SUBSCRIBED_EVENT_KINDS: &[EventKind] = &[
    EventKind::VisitStarted,
    EventKind::TurnedAway,
    EventKind::Trained,
    EventKind::GotStuck,
    EventKind::HomeLost,
    EventKind::HomeTaken,
    EventKind::Settled,
    EventKind::GearBought,
    EventKind::Looted,
    EventKind::LevelGained,
    EventKind::Fainted,
    EventKind::TaxPaid,
];

/// The subject that the inspector shows.
pub struct Selection {
    pub subject: Subject,
    listener: Listener,
    /// Newest first.
    pub recent_messages: VecDeque<Message>,
    /// The destinations that a person considers. They need a search, so they are cached for half a second of
    /// game time.
    pub candidates: Vec<Candidate>,
    /// The combat odds against a monster or a den, cached likewise.
    pub odds: Option<FightOdds>,
    /// The camera follows the subject.
    pub is_followed: bool,
    /// The index of the refresh period, and the command count, for which the cached queries are valid.
    cache_key: Option<(u64, usize)>,
}

impl Selection {
    /// Selects `subject` and subscribes to its events. Call `unsubscribe` instead of dropping the result.
    pub fn new(subject: Subject, dispatcher: &mut EventDispatcher) -> Self {
        let listener = dispatcher.subscribe(SUBSCRIBED_EVENT_KINDS, Some(subject));
        Self {
            subject,
            listener,
            recent_messages: VecDeque::new(),
            candidates: Vec::new(),
            odds: None,
            is_followed: false,
            cache_key: None,
        }
    }

    /// Ends the selection, and removes its listener from `dispatcher`.
    pub fn unsubscribe(self, dispatcher: &mut EventDispatcher) {
        dispatcher.unsubscribe(self.listener);
    }

    /// Moves new messages about the subject into `recent_messages`.
    pub fn collect_messages(&mut self, dispatcher: &mut EventDispatcher) {
        for message in dispatcher.drain(&self.listener) {
            self.recent_messages.push_front(message);
        }
        self.recent_messages.truncate(MAX_RECENT_MESSAGES);
    }

    /// Recomputes the cached queries if their period has elapsed or `command_count` has changed.
    ///
    /// Returns `false` if the subject no longer exists in `town`.
    pub fn refresh(&mut self, town: &Town, command_count: usize) -> bool {
        // Computing the odds scans every resident, so the period grows with the population.
        let period_ticks = 10 + if self.odds.is_some() { town.character_count() as u64 / 200 } else { 0 };
        let cache_key = (town.now().0 / period_ticks, command_count);
        let is_stale = self.cache_key.replace(cache_key) != Some(cache_key);
        match self.subject {
            Subject::Facility(facility_id) => return town.tiles().get_instance(facility_id).is_some(),
            Subject::Actor(actor_id) if town.get_actor(actor_id).is_none() => return false,
            Subject::Actor(actor_id) if is_stale => {
                self.candidates = town.list_candidates(actor_id);
                self.odds = town.estimate_monster_odds(actor_id);
            }
            Subject::Den(den_id) if is_stale => self.odds = town.estimate_den_odds(den_id),
            Subject::Actor(_) | Subject::Den(_) => {}
        }
        true
    }
}
