//! The color ramps of `assets/palette.txt`, and palette swapping.

use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use super::bitmap::{Rgba, Sprite, TRANSPARENT, rgb};
use crate::text::{self, LineParser, TextError, Token};

// The tone indexes of a ramp, from darkest to lightest.
pub const OUTLINE_TONE: usize = 0;
pub const DEEP_TONE: usize = 1;
pub const SHADE_TONE: usize = 2;
pub const LIT_TONE: usize = 3;
pub const HIGHLIGHT_TONE: usize = 4;

type RampColors = [Rgba; HIGHLIGHT_TONE + 1];

static RAMPS: LazyLock<Vec<(&str, RampColors)>> =
    LazyLock::new(|| text::parse_embedded_asset!("palette.txt", parse_palette));

fn parse_palette(source: &str) -> Result<Vec<(&str, RampColors)>, TextError> {
    text::tokenize(source).map(parse_ramp_definition).collect()
}

fn parse_ramp_definition(mut line: LineParser<'_>) -> Result<(&str, RampColors), TextError> {
    let mut colors = [TRANSPARENT; _];
    for color in &mut colors {
        let token = line.expect_token("a colour")?;
        *color = rgb(u32::from_str_radix(token.text, 16).map_err(|_| token.expected_error("a colour"))?);
    }
    Ok((line.first_token.text, colors))
}

/// A handle to a color ramp: five tones of one hue, from outline to highlight.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ramp(u8);

impl Ramp {
    /// Returns the ramp called `name`, ignoring ASCII case, or `None` if there is none.
    pub fn from_name(name: &str) -> Option<Ramp> {
        Ramp::names()
            .position(|candidate| candidate.eq_ignore_ascii_case(name))
            .map(|index| Ramp(index as u8))
    }

    /// Iterates over all ramp names, in file order.
    pub fn names() -> impl Iterator<Item = &'static str> {
        RAMPS.iter().map(|(name, _)| *name)
    }

    /// Returns the color of `tone`: 0 is outline, 1 deep, 2 shade, 3 lit, and 4 or more highlight.
    pub fn get_tone(self, tone: usize) -> Rgba {
        RAMPS[usize::from(self.0)].1[tone.min(HIGHLIGHT_TONE)]
    }

    /// Returns a ramp whose `name` is hard-coded.
    ///
    /// # Panics
    /// If the palette has no ramp called `name`.
    pub(super) fn from_known_name(name: &str) -> Ramp {
        Ramp::from_name(name).unwrap_or_else(|| panic!("assets/palette.txt defines no ramp `{name}`"))
    }

    /// Parses `token` as a ramp name. `label` is what the error calls the value, such as "material".
    pub(super) fn parse(token: Token, label: &str) -> Result<Ramp, TextError> {
        Ramp::from_name(token.text).ok_or_else(|| token.unknown_name_error(label, Ramp::names()))
    }
}

impl fmt::Debug for Ramp {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(RAMPS[usize::from(self.0)].0)
    }
}

/// Applies the `(from, to)` pairs of `ramp_swaps` simultaneously, so that two ramps can be exchanged.
///
/// This works on rendered pixels because no color belongs to two ramps.
pub fn swap_ramps(sprite: &mut Sprite, ramp_swaps: &[(Ramp, Ramp)]) {
    let to_color_pairs = |&(from, to): &(Ramp, Ramp)| {
        (OUTLINE_TONE..=HIGHLIGHT_TONE).map(move |tone| (from.get_tone(tone), to.get_tone(tone)))
    };
    let replacements: HashMap<Rgba, Rgba> = ramp_swaps.iter().flat_map(to_color_pairs).collect();
    for color in sprite.bitmap.data.iter_mut().filter(|color| **color != TRANSPARENT) {
        *color = *replacements.get(color).unwrap_or(color);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_color_belongs_to_two_ramps() {
        let mut ramp_by_color = HashMap::new();
        for (name, colors) in RAMPS.iter() {
            for color in colors {
                assert_eq!(ramp_by_color.insert(color, name), None, "ramp {name} duplicates color {color:?}");
            }
        }
    }

    #[test]
    fn parsing_a_mutated_file_does_not_panic() {
        text::assert_mutated_asset_does_not_panic("palette.txt", parse_palette);
    }
}
