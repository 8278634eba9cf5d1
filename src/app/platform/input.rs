//! Converts window events to egui events. Polling the input state would merge fast clicks and wheel notches.

use std::collections::VecDeque;
use std::time::Instant;

use egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, RawInput, TouchPhase};
use macroquad::input::is_mouse_button_down;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, window};

use super::keys;
use super::wheel::WheelNormalizer;

/// The minimum size for which the UI is laid out, in points. A smaller window crops the layout.
pub const MIN_UI_SIZE: egui::Vec2 = egui::vec2(1024.0, 600.0);

const BUTTON_MAPPING: [(MouseButton, PointerButton); 3] = [
    (MouseButton::Left, PointerButton::Primary),
    (MouseButton::Right, PointerButton::Secondary),
    (MouseButton::Middle, PointerButton::Middle),
];

/// Queues window events, and passes them to egui one frame at a time.
pub struct InputCollector {
    subscriber_id: usize,
    event_queue: VecDeque<Event>,
    modifiers: Modifiers,
    pressed_buttons: Vec<PointerButton>,
    wheel_normalizer: WheelNormalizer,
    /// The character of the next key event. X11 reports a character just before its key.
    pending_character: Option<char>,
    /// The UI scale, which multiplies the system's DPI scale.
    ui_scale: f32,
    has_focus: bool,
    /// Whether the last frame received any event.
    had_events: bool,
}

impl InputCollector {
    /// Subscribes to the window's events.
    pub fn new() -> Self {
        Self {
            subscriber_id: register_input_subscriber(),
            event_queue: VecDeque::new(),
            modifiers: Modifiers::NONE,
            pressed_buttons: Vec::new(),
            wheel_normalizer: WheelNormalizer::from_os_name(std::env::consts::OS),
            pending_character: None,
            ui_scale: 1.0,
            has_focus: true,
            had_events: false,
        }
    }

    /// Returns whether the last frame received events, or any are still queued.
    pub fn has_recent_input(&self) -> bool {
        self.had_events || !self.event_queue.is_empty()
    }

    pub fn has_focus(&self) -> bool {
        self.has_focus
    }

    fn pixels_to_points(&self, physical_x: f32, physical_y: f32) -> egui::Pos2 {
        egui::pos2(physical_x, physical_y) / (window::dpi_scale() * self.ui_scale)
    }

    /// Returns the input for one frame. A press or a release is delivered in a frame of its own, so that at
    /// any frame rate a click has the right position and a drag includes movement.
    pub fn collect_raw_input(&mut self, ui_scale: f32) -> RawInput {
        self.ui_scale = ui_scale;
        repeat_all_miniquad_input(self, self.subscriber_id);
        self.remove_spurious_releases();
        let needs_own_frame = |event: &Event| {
            matches!(event, Event::PointerButton { .. } | Event::Key { pressed: true, repeat: false, .. })
        };
        let event_count = self
            .event_queue
            .iter()
            .position(needs_own_frame)
            .map_or(self.event_queue.len(), |index| index.max(1));
        // Scrolling applies at the frame's final pointer position, so a later move is deferred to the next
        // frame.
        let mut has_scrolled = false;
        let is_move_after_scroll = |event: &Event| {
            has_scrolled |= matches!(event, Event::MouseWheel { .. });
            has_scrolled && matches!(event, Event::PointerMoved(_))
        };
        let event_count =
            self.event_queue.iter().take(event_count).position(is_move_after_scroll).unwrap_or(event_count);
        self.had_events = event_count > 0;
        let (width, height) = window::screen_size();
        let layout_size = self.pixels_to_points(width, height).to_vec2().max(MIN_UI_SIZE);
        let mut input = RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, layout_size)),
            time: Some(macroquad::time::get_time()),
            events: self.event_queue.drain(..event_count).collect(),
            ..RawInput::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(window::dpi_scale());
        input
    }

    fn handle_button(&mut self, button: MouseButton, x: f32, y: f32, pressed: bool) {
        // An unknown button means that the pointer has re-entered with no button down, so any pressed button
        // was released outside the window.
        let Some(&(_, button)) = BUTTON_MAPPING.iter().find(|(mouse_button, _)| *mouse_button == button)
        else {
            return self.cancel_drags();
        };
        self.has_focus |= pressed;
        self.pressed_buttons.retain(|&pressed_button| pressed_button != button);
        if pressed {
            self.pressed_buttons.push(button);
        }
        #[cfg(windows)]
        super::win32::set_pointer_capture(!self.pressed_buttons.is_empty());
        self.event_queue.push_back(Event::PointerButton {
            pos: self.pixels_to_points(x, y),
            button,
            pressed,
            modifiers: self.modifiers,
        });
    }

    /// Releases the pressed buttons at an off-screen position, so that their drags issue no command.
    fn cancel_drags(&mut self) {
        for button in self.pressed_buttons.drain(..) {
            self.event_queue.push_back(Event::PointerButton {
                pos: egui::pos2(-1.0, -1.0),
                button,
                pressed: false,
                modifiers: self.modifiers,
            });
        }
    }

    /// Removes the release that macroquad reports when the pointer re-enters with a button still down.
    fn remove_spurious_releases(&mut self) {
        for (_, down_button) in
            BUTTON_MAPPING.into_iter().filter(|&(mouse_button, _)| is_mouse_button_down(mouse_button))
        {
            let last_event_index = self.event_queue.iter().rposition(
                |event| matches!(*event, Event::PointerButton { button, .. } if button == down_button),
            );
            if let Some(index) = last_event_index
                && self.has_focus
                && !self.pressed_buttons.contains(&down_button)
            {
                self.event_queue.remove(index);
                self.pressed_buttons.push(down_button);
            }
        }
    }

    /// Queues a press and a release of `key`. It is for a key that is identified only by its character, since
    /// release events have no character.
    fn queue_keystroke(&mut self, key: Key) {
        self.queue_key_event(key, true, false);
        self.queue_key_event(key, false, false);
    }

    fn handle_key(&mut self, code: KeyCode, key_mods: KeyMods, pressed: bool, repeat: bool) {
        // On X11, a modifier key's own event reports the state before that event.
        let is_down = |keys: [KeyCode; 2], reported| if keys.contains(&code) { pressed } else { reported };
        let ctrl = is_down([KeyCode::LeftControl, KeyCode::RightControl], key_mods.ctrl);
        let mac_cmd =
            cfg!(target_os = "macos") && is_down([KeyCode::LeftSuper, KeyCode::RightSuper], key_mods.logo);
        let shift = is_down([KeyCode::LeftShift, KeyCode::RightShift], key_mods.shift);
        let alt = is_down([KeyCode::LeftAlt, KeyCode::RightAlt], key_mods.alt);
        let modifiers = Modifiers {
            alt,
            ctrl,
            shift,
            mac_cmd,
            command: if cfg!(target_os = "macos") { mac_cmd } else { ctrl },
        };
        self.set_modifiers(modifiers);

        self.has_focus |= pressed;
        // Except on X11, `code` is a physical position and ignores the layout, so shortcuts use the
        // character.
        let is_handled_as_character = |key: Key| {
            !cfg!(target_os = "linux")
                && pressed
                && modifiers.command
                && !alt
                && (Key::A..=Key::Z).contains(&key)
        };
        match (keys::map_key_code(code), self.pending_character.take().and_then(keys::map_character)) {
            (Some(key), _) if !is_handled_as_character(key) => self.queue_key_event(key, pressed, repeat),
            (None, Some(key)) if pressed => self.queue_keystroke(key),
            _ => {}
        }
    }

    /// Queues an event for `key`, or the clipboard event of which it is the shortcut.
    fn queue_key_event(&mut self, key: Key, pressed: bool, repeat: bool) {
        let modifiers = self.modifiers;
        let event = match key {
            Key::C if pressed && modifiers.command => Some(Event::Copy),
            Key::X if pressed && modifiers.command => Some(Event::Cut),
            Key::V if pressed && modifiers.command => window::clipboard_get().map(Event::Paste),
            _ => Some(Event::Key { key, physical_key: None, pressed, repeat, modifiers }),
        };
        if let Some(event) = event {
            self.event_queue.push_back(event);
        }
    }

    fn set_modifiers(&mut self, modifiers: Modifiers) {
        if std::mem::replace(&mut self.modifiers, modifiers) != modifiers {
            self.event_queue.push_back(Event::ModifiersChanged(modifiers));
        }
    }
}

impl EventHandler for InputCollector {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        // macOS reports a window move as focus loss, and never reports the focus as regained.
        self.has_focus |= cfg!(target_os = "macos");
        self.event_queue.push_back(Event::PointerMoved(self.pixels_to_points(x, y)));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.event_queue.push_back(Event::MouseWheel {
            unit: MouseWheelUnit::Line,
            delta: self.wheel_normalizer.normalize_delta(egui::vec2(x, y), Instant::now()),
            phase: TouchPhase::Move,
            source: MouseWheelSource::Unknown,
            modifiers: self.modifiers,
        });
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.handle_button(button, x, y, true);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.handle_button(button, x, y, false);
    }

    fn char_event(&mut self, character: char, key_mods: KeyMods, _repeat: bool) {
        // Windows reports AltGr as Ctrl and Alt. macOS reports arrow keys as private-use characters.
        let is_shortcut = self.modifiers.command && !key_mods.alt;
        if cfg!(target_os = "linux") {
            self.pending_character = Some(character);
        } else if let Some(key) =
            keys::map_character(character).filter(|key| is_shortcut && (Key::A..=Key::Z).contains(key))
        {
            self.queue_keystroke(key);
        }
        if !is_shortcut && !character.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&character) {
            self.event_queue.push_back(Event::Text(character.into()));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, key_mods: KeyMods, repeat: bool) {
        self.handle_key(code, key_mods, true, repeat);
    }

    fn key_up_event(&mut self, code: KeyCode, key_mods: KeyMods) {
        self.handle_key(code, key_mods, false, false);
    }

    /// Also called on focus loss, after which no key release is reported.
    fn window_minimized_event(&mut self) {
        self.has_focus = false;
        self.set_modifiers(Modifiers::NONE);
        self.cancel_drags();
        self.event_queue.push_back(Event::WindowFocused(false));
    }

    fn window_restored_event(&mut self) {
        self.has_focus = true;
        self.event_queue.push_back(Event::WindowFocused(true));
    }
}
