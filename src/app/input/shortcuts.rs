//! Decides which keyboard shortcuts apply in a frame, and whether the player is active.

use egui::{Key, Ui};

use super::action::Action;
use super::keymap::Keymap;

/// The pointer counts as idle this many seconds after it last moved.
const POINTER_IDLE_SECONDS: f32 = 1.0;

/// Appends the actions of this frame's key presses to `actions`.
///
/// A focused text field blocks all shortcuts. With `is_modal`, only screenshot and full screen apply, and
/// Escape applies even in a text field.
pub fn read_shortcuts(ui: &Ui, keymap: &Keymap, is_modal: bool, actions: &mut Vec<Action>) {
    let is_typing = ui.ctx().egui_wants_keyboard_input();
    if ui.input(|input| input.key_pressed(Key::Escape)) && (is_modal || !is_typing) {
        actions.push(Action::Cancel);
    }
    if is_typing {
        return;
    }
    for action in ui.input(|input| keymap.get_triggered_actions(input)) {
        if !is_modal || matches!(action, Action::TakeScreenshot | Action::ToggleFullScreen) {
            actions.push(action);
        }
    }
}

/// Returns whether a key is down or the pointer has moved recently.
pub fn has_recent_input(ui: &Ui) -> bool {
    ui.input(|input| {
        input.pointer.time_since_last_movement() < POINTER_IDLE_SECONDS || !input.keys_down.is_empty()
    })
}
