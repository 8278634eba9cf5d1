//! Maps keyboard shortcuts to actions. The player can rebind all of them except Escape.

use std::collections::BTreeMap;

use egui::{Event, InputState, Key, KeyboardShortcut, Modifiers, Vec2, vec2};

use super::action::{Action, DialogId, TownHallTab};
use super::tool::Tool;
use crate::app::overlay::Overlay;
use crate::app::session::GAME_SPEEDS;
use crate::save::SaveSlot;

const MODIFIER_NAMES: [(&str, Modifiers); 3] =
    [("Ctrl", Modifiers::COMMAND), ("Alt", Modifiers::ALT), ("Shift", Modifiers::SHIFT)];

/// An action or a pan direction, with its shortcuts.
pub struct KeyBinding {
    /// The key in the settings file, and the suffix of `action-` in the string files.
    pub name: &'static str,
    pub shortcuts: Vec<KeyboardShortcut>,
    target: BindingTarget,
}

enum BindingTarget {
    /// Triggers once for each key press.
    Action(Action),
    /// Pans in this direction while the key is held.
    Pan(Vec2),
}

/// All bindings, in the order in which the controls dialog lists them.
pub struct Keymap(pub Vec<KeyBinding>);

impl Keymap {
    /// Returns the default bindings with `overrides` from the settings. Invalid shortcuts are ignored.
    pub fn new(overrides: &BTreeMap<String, Vec<String>>) -> Self {
        let pan_defaults = [
            ("pan-up", "W Up", vec2(0.0, -1.0)),
            ("pan-left", "A Left", vec2(-1.0, 0.0)),
            ("pan-down", "S Down", vec2(0.0, 1.0)),
            ("pan-right", "D Right", vec2(1.0, 0.0)),
        ];
        let action_defaults = [
            ("zoom-in", "Plus Equals", Action::Zoom(1)),
            ("zoom-out", "Minus", Action::Zoom(-1)),
            ("pause", "Space", Action::TogglePause),
            ("speed-normal", "1", Action::SetSpeed(GAME_SPEEDS[0])),
            ("speed-fast", "2", Action::SetSpeed(GAME_SPEEDS[1])),
            ("speed-fastest", "3", Action::SetSpeed(GAME_SPEEDS[2])),
            ("undo", "Ctrl+Z", Action::Undo),
            ("redo", "Ctrl+Y Ctrl+Shift+Z", Action::Redo),
            ("turn", "R", Action::Rotate),
            ("move", "M", Action::SelectTool(Tool::Move)),
            ("demolish", "X", Action::SelectTool(Tool::Demolish)),
            ("lay-road", "G", Action::SelectTool(Tool::BuildRoad)),
            ("buy-land", "V", Action::SelectTool(Tool::BuyLand)),
            ("pipette", "Q", Action::PickToolFromMap),
            ("upgrade", "U", Action::Upgrade),
            ("rename", "F2", Action::SetDialog(Some(DialogId::Rename))),
            ("follow", "F", Action::ToggleFollow),
            ("census", "P", Action::ToggleCensus),
            ("ledger", "L", Action::SetDialog(Some(DialogId::TownHall(TownHallTab::Buildings)))),
            ("combos", "C", Action::SetDialog(Some(DialogId::TownHall(TownHallTab::Combos)))),
            ("festivals", "E", Action::SetDialog(Some(DialogId::TownHall(TownHallTab::Festivals)))),
            ("overlays", "O", Action::NextOverlay),
            ("best-tiles", "B", Action::ToggleOverlay(Overlay::BestTiles)),
            ("minimap", "N", Action::ToggleMinimap),
            ("rewind", "T", Action::OpenTimeline(None)),
            ("quick-save", "F5", Action::Save(SaveSlot::Quick)),
            ("quick-load", "F9", Action::QuickLoad),
            ("full-screen", "F11", Action::ToggleFullScreen),
            ("screenshot", "F12", Action::TakeScreenshot),
            ("help", "F1", Action::SetDialog(Some(DialogId::Help))),
        ];
        let create_binding = |name: &'static str, default_text: &str, target| {
            let text =
                overrides.get(name).map_or_else(|| default_text.to_owned(), |shortcuts| shortcuts.join(" "));
            KeyBinding { name, shortcuts: text.split(' ').filter_map(parse_shortcut).collect(), target }
        };
        let mut bindings = Vec::new();
        for (name, default_text, direction) in pan_defaults {
            bindings.push(create_binding(name, default_text, BindingTarget::Pan(direction)));
        }
        for (name, default_text, action) in action_defaults {
            bindings.push(create_binding(name, default_text, BindingTarget::Action(action)));
        }
        Self(bindings)
    }

    /// Returns the binding that triggers `action`, or `None` if `action` can't be bound.
    pub fn find_binding(&self, action: &Action) -> Option<&KeyBinding> {
        self.0
            .iter()
            .find(|binding| matches!(&binding.target, BindingTarget::Action(bound_action) if bound_action == action))
    }

    /// Returns the settings overrides that make `shortcut` the only one of the binding `name`, and remove it
    /// from all other bindings.
    pub fn get_rebind_overrides(
        &self,
        name: &str,
        shortcut: KeyboardShortcut,
    ) -> BTreeMap<String, Vec<String>> {
        let mut overrides = BTreeMap::new();
        for binding in self.0.iter().filter(|binding| binding.shortcuts.contains(&shortcut)) {
            let remaining = binding.shortcuts.iter().filter(|&&other| other != shortcut).map(format_shortcut);
            overrides.insert(binding.name.to_owned(), remaining.collect());
        }
        overrides.insert(name.to_owned(), vec![format_shortcut(&shortcut)]);
        overrides
    }

    /// Returns the actions of this frame's key presses. Key repeat triggers only undo, redo and zoom.
    pub fn get_triggered_actions(&self, input: &InputState) -> Vec<Action> {
        let find_binding = |shortcut| self.0.iter().find(|binding| binding.shortcuts.contains(&shortcut));
        let mut actions = Vec::new();
        for (shortcut, is_repeat) in iter_key_presses(input) {
            // Some keyboard layouts need Shift for a digit or a plus.
            let unshifted =
                KeyboardShortcut::new(Modifiers { shift: false, ..shortcut.modifiers }, shortcut.logical_key);
            if let Some(binding) = find_binding(shortcut).or_else(|| find_binding(unshifted))
                && let BindingTarget::Action(action) = &binding.target
                && (!is_repeat || matches!(action, Action::Undo | Action::Redo | Action::Zoom(_)))
            {
                actions.push(action.clone());
            }
        }
        actions
    }

    /// Returns the sum of the directions of the pan keys that are held.
    pub fn get_pan_direction(&self, input: &InputState) -> Vec2 {
        let is_held = |shortcut: &KeyboardShortcut| {
            input.key_down(shortcut.logical_key) && input.modifiers.command == shortcut.modifiers.command
        };
        let mut total_direction = Vec2::ZERO;
        for binding in &self.0 {
            if let BindingTarget::Pan(direction) = binding.target
                && binding.shortcuts.iter().any(is_held)
            {
                total_direction += direction;
            }
        }
        total_direction
    }
}

/// Iterates over this frame's key presses, each with whether it is a key repeat.
pub fn iter_key_presses(input: &InputState) -> impl Iterator<Item = (KeyboardShortcut, bool)> {
    input.events.iter().filter_map(|event| match *event {
        Event::Key {
            key, pressed: true, repeat, modifiers: Modifiers { command, shift, alt, .. }, ..
        } => Some((KeyboardShortcut::new(Modifiers { command, shift, alt, ..Modifiers::NONE }, key), repeat)),
        _ => None,
    })
}

/// Parses text such as `Ctrl+Shift+Z`. Returns `None` for an unknown key or modifier.
fn parse_shortcut(text: &str) -> Option<KeyboardShortcut> {
    let mut parts = text.rsplit('+');
    let key = Key::from_name(parts.next()?)?;
    let mut modifiers = Modifiers::NONE;
    for part in parts {
        let &(_, modifier) = MODIFIER_NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(part))?;
        modifiers |= modifier;
    }
    Some(KeyboardShortcut::new(modifiers, key))
}

/// The inverse of `parse_shortcut`.
fn format_shortcut(shortcut: &KeyboardShortcut) -> String {
    let modifier_names = MODIFIER_NAMES
        .iter()
        .filter(|&&(_, modifier)| shortcut.modifiers.contains(modifier))
        .map(|&(name, _)| name);
    modifier_names.chain([shortcut.logical_key.name()]).collect::<Vec<_>>().join("+")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_binding_has_unique_default_shortcuts() {
        let keymap = Keymap::new(&BTreeMap::new());
        let shortcuts: Vec<_> =
            keymap.0.iter().flat_map(|binding| &binding.shortcuts).map(format_shortcut).collect();
        assert!(keymap.0.iter().all(|binding| !binding.shortcuts.is_empty()));
        assert_eq!(std::collections::BTreeSet::from_iter(&shortcuts).len(), shortcuts.len());
    }

    #[test]
    fn rebinding_a_shortcut_removes_it_from_its_previous_binding() {
        let redo_shortcut = parse_shortcut("Ctrl+Shift+Z").unwrap();
        let keymap = Keymap::new(&Keymap::new(&BTreeMap::new()).get_rebind_overrides("pause", redo_shortcut));
        assert_eq!(keymap.find_binding(&Action::TogglePause).unwrap().shortcuts, [redo_shortcut]);
        assert_eq!(
            keymap.find_binding(&Action::Redo).unwrap().shortcuts,
            [parse_shortcut("Ctrl+Y").unwrap()]
        );
    }
}
