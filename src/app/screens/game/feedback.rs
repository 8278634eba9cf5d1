//! Reports events and command results to the player, as notifications and sound effects.

use std::vec::Drain;

use egui::output::OutputEvent;

use super::event_notifications;
use crate::app::camera::Camera;
use crate::app::sounds::{self, PannedSound};
use crate::app::ui::notification_queue::Notifications;
use crate::audio::SoundEffect;
use crate::i18n;
use crate::sim::{CommandError, Event, EventDispatcher, Listener, Message, Town};

/// The visible notifications, and the sound effects of the current frame.
pub struct Feedback {
    pub notifications: Notifications,
    sounds: Vec<PannedSound>,
    listener: Listener,
}

impl Feedback {
    /// Subscribes to the events that are announced, and shows `warnings`.
    pub fn new(dispatcher: &mut EventDispatcher, warnings: Vec<String>) -> Self {
        let mut notifications = Notifications::default();
        for warning in warnings {
            notifications.show_warning(warning);
        }
        let listener = dispatcher.subscribe(event_notifications::ANNOUNCED_EVENT_KINDS, None);
        Self { notifications, sounds: Vec::new(), listener }
    }

    /// Returns the messages of `ANNOUNCED_EVENT_KINDS` that have arrived since the last call.
    pub fn drain_messages(&self, dispatcher: &mut EventDispatcher) -> Vec<Message> {
        dispatcher.drain(&self.listener)
    }

    /// Removes and returns the queued sound effects.
    pub fn drain_sounds(&mut self) -> Drain<'_, PannedSound> {
        self.sounds.drain(..)
    }

    /// Shows the notification and plays the sound for `event`, unless it is too frequent in `town`.
    pub fn announce_event(&mut self, event: &Event, town: &Town) {
        if !event_notifications::should_announce(event, town) {
            return;
        }
        event_notifications::show_notification(event, town, &mut self.notifications);
        if let Some(effect) = sounds::get_announcement_sound(event) {
            self.play_sound(effect);
        }
    }

    /// Shows the error in `result`, or clears the previous error on success.
    pub fn report_command_result(&mut self, result: Result<(), CommandError>, town: &Town) {
        match result {
            Ok(()) => self.notifications.clear_command_error(),
            Err(error) => {
                self.notifications.show_command_error(i18n::format_command_error(error, town));
                self.play_sound(SoundEffect::Refuse);
            }
        }
    }

    /// Queues `effect`, panned to the center.
    pub fn play_sound(&mut self, effect: SoundEffect) {
        self.sounds.push(PannedSound { effect, pan: 0.0 });
    }

    /// Queues the click sound if a widget was clicked in this frame.
    pub fn play_click_sound(&mut self, egui_context: &egui::Context) {
        let is_click = |event: &OutputEvent| matches!(event, OutputEvent::Clicked(_));
        if egui_context.output(|output| output.events.iter().any(is_click)) {
            self.play_sound(SoundEffect::Click);
        }
    }

    /// Queues the sounds of those `messages` that occur within the viewport of `camera`.
    pub fn play_positional_sounds(&mut self, messages: &[Message], town: &Town, camera: &Camera) {
        self.sounds.extend(
            messages.iter().filter_map(|message| sounds::get_positional_sound(&message.event, town, camera)),
        );
    }
}
