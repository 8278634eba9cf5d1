//! The images that people are composited from: heads, hair, clothes, limbs and held items.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::art::letter_grid::{InkTable, LetterGrid};
use crate::text::{self, TextError, Token};

/// The side of a person that faces the camera.
#[derive(Clone, Copy)]
pub enum BodySide {
    Front,
    Back,
}

/// The image of a part from one side.
#[derive(Clone)]
pub struct PartImage {
    pub top_left: [i32; 2],
    pub grid: LetterGrid,
    /// Text, such as the Z of the sleep animation, is never mirrored.
    pub is_text: bool,
    /// An upright image is never rotated, so that the frame that swings a sword only translates a bow.
    pub is_upright: bool,
}

/// A named component of a person, with an optional image for each side.
#[derive(Default)]
pub struct Part {
    front: Option<PartImage>,
    back: Option<PartImage>,
}

/// The keywords that start an image, each with its visibility from `[front, back]`.
const SIDE_KEYWORDS: [(&str, [bool; 2]); 5] = [
    ("front", [true, false]),
    ("back", [false, true]),
    ("both", [true, true]),
    ("writing", [true, true]),
    ("upright", [true, true]),
];

static PARTS: LazyLock<BTreeMap<&str, Part>> = LazyLock::new(|| {
    let inks = text::parse_embedded_asset!("people/inks.txt", InkTable::parse);
    let mut parts = BTreeMap::new();
    text::parse_embedded_asset!("people/heads.txt", |source| parse_parts(source, &inks, &mut parts));
    text::parse_embedded_asset!("people/clothes.txt", |source| parse_parts(source, &inks, &mut parts));
    text::parse_embedded_asset!("people/gear.txt", |source| parse_parts(source, &inks, &mut parts));
    text::parse_embedded_asset!("people/poses.txt", |source| parse_parts(source, &inks, &mut parts));
    parts
});

impl Part {
    /// Returns the part called `name`, or an error at `name` if there is none.
    pub fn resolve_name(name: Token) -> Result<&'static Part, TextError> {
        PARTS.get(name.text).ok_or_else(|| name.unknown_name_error("part", PARTS.keys().copied()))
    }

    /// Returns the image for `side`, or `None` if the part is not visible from it.
    pub fn get_image(&self, side: BodySide) -> Option<&PartImage> {
        match side {
            BodySide::Front => self.front.as_ref(),
            BodySide::Back => self.back.as_ref(),
        }
    }
}

/// Parses images with the header `SIDE NAME X Y`, and adds them to `parts`.
fn parse_parts<'a>(
    source: &'a str,
    inks: &InkTable,
    parts: &mut BTreeMap<&'a str, Part>,
) -> Result<(), TextError> {
    let mut lines = text::tokenize(source);
    while let Some(mut line) = lines.next() {
        let [is_front_visible, is_back_visible] = line.first_token.parse_choice("side", &SIDE_KEYWORDS)?;
        let name = line.expect_token("a name")?;
        let top_left = [line.parse_number("x", -32..=32)?, line.parse_number("y", -32..=32)?];
        let grid = LetterGrid::parse(name, &mut lines, inks)?;
        let image = PartImage {
            top_left,
            grid,
            is_text: line.first_token.text == "writing",
            is_upright: line.first_token.text == "upright",
        };
        let part = parts.entry(name.text).or_default();
        if is_front_visible {
            part.front = Some(image.clone());
        }
        if is_back_visible {
            part.back = Some(image);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parsing_a_mutated_file_does_not_panic() {
        let inks = text::parse_embedded_asset!("people/inks.txt", InkTable::parse);
        text::assert_mutated_asset_does_not_panic("people/gear.txt", |source| {
            parse_parts(source, &inks, &mut BTreeMap::new())
        });
    }
}
