//! Maps miniquad's key codes and typed characters to egui's keys.

use egui::Key;
use macroquad::miniquad::KeyCode;

/// Returns the key for `code`, or `None` for a modifier or a key that egui lacks. A keypad key maps to the
/// same key as its counterpart on the main keyboard.
pub fn map_key_code(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Space => Key::Space,
        KeyCode::Apostrophe => Key::Quote,
        KeyCode::Comma => Key::Comma,
        KeyCode::Minus | KeyCode::KpSubtract => Key::Minus,
        KeyCode::Period | KeyCode::KpDecimal => Key::Period,
        KeyCode::Slash | KeyCode::KpDivide => Key::Slash,
        KeyCode::Key0 | KeyCode::Kp0 => Key::Num0,
        KeyCode::Key1 | KeyCode::Kp1 => Key::Num1,
        KeyCode::Key2 | KeyCode::Kp2 => Key::Num2,
        KeyCode::Key3 | KeyCode::Kp3 => Key::Num3,
        KeyCode::Key4 | KeyCode::Kp4 => Key::Num4,
        KeyCode::Key5 | KeyCode::Kp5 => Key::Num5,
        KeyCode::Key6 | KeyCode::Kp6 => Key::Num6,
        KeyCode::Key7 | KeyCode::Kp7 => Key::Num7,
        KeyCode::Key8 | KeyCode::Kp8 => Key::Num8,
        KeyCode::Key9 | KeyCode::Kp9 => Key::Num9,
        KeyCode::Semicolon => Key::Semicolon,
        KeyCode::Equal | KeyCode::KpEqual => Key::Equals,
        KeyCode::A => Key::A,
        KeyCode::B => Key::B,
        KeyCode::C => Key::C,
        KeyCode::D => Key::D,
        KeyCode::E => Key::E,
        KeyCode::F => Key::F,
        KeyCode::G => Key::G,
        KeyCode::H => Key::H,
        KeyCode::I => Key::I,
        KeyCode::J => Key::J,
        KeyCode::K => Key::K,
        KeyCode::L => Key::L,
        KeyCode::M => Key::M,
        KeyCode::N => Key::N,
        KeyCode::O => Key::O,
        KeyCode::P => Key::P,
        KeyCode::Q => Key::Q,
        KeyCode::R => Key::R,
        KeyCode::S => Key::S,
        KeyCode::T => Key::T,
        KeyCode::U => Key::U,
        KeyCode::V => Key::V,
        KeyCode::W => Key::W,
        KeyCode::X => Key::X,
        KeyCode::Y => Key::Y,
        KeyCode::Z => Key::Z,
        KeyCode::LeftBracket => Key::OpenBracket,
        KeyCode::Backslash => Key::Backslash,
        KeyCode::RightBracket => Key::CloseBracket,
        KeyCode::GraveAccent => Key::Backtick,
        KeyCode::Escape => Key::Escape,
        KeyCode::Enter | KeyCode::KpEnter => Key::Enter,
        KeyCode::Tab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Insert => Key::Insert,
        KeyCode::Delete => Key::Delete,
        KeyCode::Right => Key::ArrowRight,
        KeyCode::Left => Key::ArrowLeft,
        KeyCode::Down => Key::ArrowDown,
        KeyCode::Up => Key::ArrowUp,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::CapsLock => Key::CapsLock,
        KeyCode::ScrollLock => Key::ScrollLock,
        KeyCode::NumLock => Key::NumLock,
        KeyCode::PrintScreen => Key::PrintScreen,
        KeyCode::Pause => Key::Pause,
        KeyCode::F1 => Key::F1,
        KeyCode::F2 => Key::F2,
        KeyCode::F3 => Key::F3,
        KeyCode::F4 => Key::F4,
        KeyCode::F5 => Key::F5,
        KeyCode::F6 => Key::F6,
        KeyCode::F7 => Key::F7,
        KeyCode::F8 => Key::F8,
        KeyCode::F9 => Key::F9,
        KeyCode::F10 => Key::F10,
        KeyCode::F11 => Key::F11,
        KeyCode::F12 => Key::F12,
        KeyCode::F13 => Key::F13,
        KeyCode::F14 => Key::F14,
        KeyCode::F15 => Key::F15,
        KeyCode::F16 => Key::F16,
        KeyCode::F17 => Key::F17,
        KeyCode::F18 => Key::F18,
        KeyCode::F19 => Key::F19,
        KeyCode::F20 => Key::F20,
        KeyCode::F21 => Key::F21,
        KeyCode::F22 => Key::F22,
        KeyCode::F23 => Key::F23,
        KeyCode::F24 => Key::F24,
        KeyCode::F25 => Key::F25,
        KeyCode::KpAdd => Key::Plus,
        KeyCode::Menu => Key::Menu,
        KeyCode::World1
        | KeyCode::World2
        | KeyCode::KpMultiply
        | KeyCode::LeftShift
        | KeyCode::LeftControl
        | KeyCode::LeftAlt
        | KeyCode::LeftSuper
        | KeyCode::RightShift
        | KeyCode::RightControl
        | KeyCode::RightAlt
        | KeyCode::RightSuper
        | KeyCode::Back
        | KeyCode::Unknown => return None,
    })
}

/// Returns the key that types `character`, or `None` if egui has no such key. A control character maps to its
/// letter, because Windows reports Ctrl plus a letter that way.
pub fn map_character(character: char) -> Option<Key> {
    let printable =
        if ('\x01'..='\x1a').contains(&character) { char::from(character as u8 + 0x60) } else { character };
    Key::from_name(&printable.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keypad_codes_and_characters_map_to_the_same_keys_as_main_codes() {
        assert_eq!([KeyCode::Kp2, KeyCode::Key2].map(map_key_code), [Some(Key::Num2); 2]);
        assert_eq!([map_key_code(KeyCode::KpAdd), map_character('+')], [Some(Key::Plus); 2]);
        assert_eq!([map_key_code(KeyCode::Z), map_character('z'), map_character('\x1a')], [Some(Key::Z); 3]);
        assert_eq!([map_key_code(KeyCode::Unknown), map_character('한')], [None; 2]);
    }
}
