//! The character animations of `assets/people/animations.txt`.

use std::sync::LazyLock;

use super::parts::Part;
use crate::text::{self, LineParser, TextError};

/// A handle to an `animation` entry of `assets/people/animations.txt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Animation(usize);

/// Selects the part that one layer of a frame draws.
#[derive(Clone, Copy)]
pub enum PartSelector {
    Fixed(&'static Part),
    /// The part that the person wears in the slot with this name.
    Slot(&'static str),
}

/// The rotation and translation of one layer of a frame.
#[derive(Clone, Copy, Default)]
pub struct PartTransform {
    /// The translation, in pixels.
    pub offset: [i32; 2],
    /// The clockwise rotation about the hand, applied before `offset`.
    pub quarter_turns: i32,
}

/// The layers of one frame, from back to front.
type AnimationFrame = Vec<(PartSelector, PartTransform)>;

struct AnimationDef {
    name: &'static str,
    frame_duration_ms: u32,
    /// Never empty.
    frames: Vec<AnimationFrame>,
}

static ANIMATION_DEFS: LazyLock<Vec<AnimationDef>> =
    LazyLock::new(|| text::parse_embedded_asset!("people/animations.txt", parse_animations));

impl Animation {
    /// Returns the animation called `name`, or `None` if there is none.
    pub fn from_name(name: &str) -> Option<Animation> {
        Animation::names().position(|candidate| candidate == name).map(Animation)
    }

    /// Iterates over all animation names, in file order.
    pub fn names() -> impl Iterator<Item = &'static str> {
        ANIMATION_DEFS.iter().map(|animation_def| animation_def.name)
    }

    /// Returns the number of frames, which is at least 1.
    pub fn frame_count(self) -> usize {
        ANIMATION_DEFS[self.0].frames.len()
    }

    /// Returns the duration of each frame, in milliseconds.
    pub fn frame_millis(self) -> u32 {
        ANIMATION_DEFS[self.0].frame_duration_ms
    }

    /// Returns the frame at `index`, which wraps at `frame_count`.
    pub(super) fn get_frame(self, index: usize) -> &'static AnimationFrame {
        &ANIMATION_DEFS[self.0].frames[index % self.frame_count()]
    }
}

fn parse_animations(source: &'static str) -> Result<Vec<AnimationDef>, TextError> {
    let mut animation_defs = Vec::<AnimationDef>::new();
    let mut lines = text::tokenize(source).peekable();
    while let Some(mut line) = lines.next() {
        let is_followed_by_frame =
            lines.peek().is_some_and(|next_line| next_line.first_token.text == "frame");
        match (line.first_token.text, animation_defs.last_mut()) {
            ("animation", _) if !is_followed_by_frame => {
                return Err(line.first_token.error("an animation needs a `frame`"));
            }
            ("frame", Some(animation_def)) => animation_def.frames.push(parse_frame(line)?),
            ("animation", _) => animation_defs.push(AnimationDef {
                name: line.expect_token("a name")?.text,
                frame_duration_ms: line.parse_number("a frame's milliseconds", 1..=10_000)? as u32,
                frames: Vec::new(),
            }),
            _ => return Err(line.first_token.expected_error("`animation`, then `frame`")),
        }
    }
    Ok(animation_defs)
}

/// Parses the arguments of a `frame` line. Each is a part name, a `$slot`, or `X,Y[,TURNS]`, which sets the
/// transform of the layers after it.
fn parse_frame(line: LineParser<'static>) -> Result<AnimationFrame, TextError> {
    let mut frame = AnimationFrame::new();
    let mut transform = PartTransform::default();
    for token in line {
        if let (x, Some(rest)) = token.split_once(',') {
            let (y, turns) = rest.split_once(',');
            transform = PartTransform {
                offset: [x.parse_number("x", -32..=32)?, y.parse_number("y", -32..=32)?],
                quarter_turns: turns.map_or(Ok(0), |turns| turns.parse_number("the turns", 0..=3))?,
            };
        } else if let Some(slot) = token.text.strip_prefix('$') {
            frame.push((PartSelector::Slot(slot), transform));
        } else {
            frame.push((PartSelector::Fixed(Part::resolve_name(token)?), transform));
        }
    }
    Ok(frame)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parsing_a_mutated_file_neither_panics_nor_yields_an_empty_animation() {
        text::assert_mutated_asset_does_not_panic("people/animations.txt", |source| {
            let animation_defs = parse_animations(source)?;
            assert!(animation_defs.iter().all(|animation_def| !animation_def.frames.is_empty()));
            Ok(animation_defs)
        });
    }
}
