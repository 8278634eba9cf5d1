//! Holds the non-modal messages, which expire on their own.

use crate::app::input::action::Action;
use crate::app::style::Skin;

const MAX_NOTIFICATIONS: usize = 3;

/// A message that is shown over the map.
pub struct Notification {
    pub text: String,
    pub skin: Skin,
    /// The label and the action of an optional button.
    pub button: Option<(String, Action)>,
    remaining_seconds: f32,
}

/// The visible notifications, and the error of the last command.
#[derive(Default)]
pub struct Notifications {
    /// Oldest first.
    pub entries: Vec<Notification>,
    /// The text that is shown beside the pointer, and its remaining seconds.
    command_error: Option<(String, f32)>,
}

impl Notifications {
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.command_error.is_none()
    }

    /// Returns why the last command was rejected, until that expires.
    pub fn command_error(&self) -> Option<&str> {
        self.command_error.as_ref().map(|(text, _)| text.as_str())
    }

    pub fn show_info(&mut self, text: String) {
        self.push_notification(Notification {
            text,
            skin: Skin::PAPER,
            button: None,
            remaining_seconds: 3.0,
        });
    }

    pub fn show_warning(&mut self, text: String) {
        self.push_notification(Notification { text, skin: Skin::RED, button: None, remaining_seconds: 20.0 });
    }

    /// Shows `text` with a button that has `label` and triggers `action`. Returns the new entry.
    pub fn show_with_button(&mut self, text: String, label: String, action: Action) -> &mut Notification {
        self.push_notification(Notification {
            text,
            skin: Skin::PAPER,
            button: Some((label, action)),
            remaining_seconds: 8.0,
        })
    }

    /// Shows `text` beside the pointer.
    pub fn show_command_error(&mut self, text: String) {
        self.command_error = Some((text, 2.5));
    }

    pub fn clear_command_error(&mut self) {
        self.command_error = None;
    }

    /// Removes the entries that have a button, since a rewind can invalidate the tick or facility of its action.
    pub fn remove_actionable(&mut self) {
        self.entries.retain(|notification| notification.button.is_none());
    }

    /// Subtracts `delta_seconds` from all timers, and removes what has expired.
    pub fn advance_timers(&mut self, delta_seconds: f32) {
        self.entries.retain_mut(|notification| {
            notification.remaining_seconds -= delta_seconds;
            notification.remaining_seconds > 0.0
        });
        if let Some((_, remaining_seconds)) = &mut self.command_error {
            *remaining_seconds -= delta_seconds;
            if *remaining_seconds <= 0.0 {
                self.command_error = None;
            }
        }
    }

    /// Appends `notification`, which replaces any entry with the same text.
    fn push_notification(&mut self, notification: Notification) -> &mut Notification {
        self.entries.retain(|entry| entry.text != notification.text);
        if self.entries.len() == MAX_NOTIFICATIONS {
            // Plain entries are evicted before warnings and highlighted ones.
            let plain_index = self.entries.iter().position(|entry| entry.skin.fill == Skin::PAPER.fill);
            self.entries.remove(plain_index.unwrap_or(0));
        }
        self.entries.push_mut(notification)
    }
}
