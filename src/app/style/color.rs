//! The UI's color palette.

use egui::Color32;

/// Converts `rgb`, written as `0xRRGGBB`, to an opaque color.
pub const fn from_hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

/// Borders and text outlines.
pub const OUTLINE: Color32 = from_hex(0x3e2230);
/// Body text.
pub const INK: Color32 = from_hex(0x4a2c2c);
/// Panel frames and separators.
pub const WOOD: Color32 = from_hex(0x8c5236);
/// Secondary or inactive text.
pub const FADED: Color32 = from_hex(0x98785c);
/// Buttons, headings and the tracks of meters.
pub const TAN: Color32 = from_hex(0xecd4a4);
/// Panel backgrounds.
pub const PAPER: Color32 = from_hex(0xfff4d8);
/// Money and selected items.
pub const GOLD: Color32 = from_hex(0xfcd448);
/// A positive change, on a light background.
pub const GAIN: Color32 = from_hex(0x2c8040);
/// A negative change, on a light background.
pub const LOSS: Color32 = from_hex(0xc03c3c);
/// A positive change, on a dark background or over the town.
pub const BRIGHT_GAIN: Color32 = from_hex(0xc8f078);
/// A negative change, on a dark background or over the town.
pub const BRIGHT_LOSS: Color32 = from_hex(0xff9c84);

/// Returns `LOSS` if `delta` is negative, and `GAIN` otherwise.
pub fn get_change_color(delta: i64) -> Color32 {
    if delta < 0 { LOSS } else { GAIN }
}
