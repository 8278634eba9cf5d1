//! Renders monster sprites from the layered letter grids of `assets/creatures.txt`.

use std::sync::LazyLock;

use super::bitmap::Sprite;
use super::letter_grid::{LetterGrid, SHARED_INKS};
use super::palette::{self, Ramp};
use crate::text::{self, LineParser, TextError};

/// A handle to a `creature` entry of `assets/creatures.txt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Creature(usize);

/// The animation state of a creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stance {
    /// A two-frame loop, which is also used for movement.
    Idle,
    Attack,
    Hurt,
}

/// One frame of a `Stance`.
#[derive(Clone, Copy, PartialEq)]
enum Pose {
    Rest,
    Step,
    Attack,
    Hurt,
}

const POSE_KEYWORDS: [(&str, Pose); 4] =
    [("rest", Pose::Rest), ("step", Pose::Step), ("attack", Pose::Attack), ("hurt", Pose::Hurt)];

struct CreatureLayer {
    top_left: [i32; 2],
    /// The poses in which the layer is visible. Empty means every pose.
    poses: Vec<Pose>,
    grid: LetterGrid,
}

struct CreatureDef {
    name: &'static str,
    /// The point between the feet.
    anchor: [i32; 2],
    /// The rows above this one use the pose's upper-body offset.
    waist_row: i32,
    layers: Vec<CreatureLayer>,
}

static CREATURE_DEFS: LazyLock<Vec<CreatureDef>> =
    LazyLock::new(|| text::parse_embedded_asset!("creatures.txt", parse_creatures));

impl Creature {
    /// Returns the creature called `name`, or `None` if there is none.
    pub fn from_name(name: &str) -> Option<Creature> {
        Creature::names().position(|candidate| candidate == name).map(Creature)
    }

    /// Iterates over all creature names, in file order.
    pub fn names() -> impl Iterator<Item = &'static str> {
        CREATURE_DEFS.iter().map(|creature_def| creature_def.name)
    }
}

impl Pose {
    fn from_stance(stance: Stance, frame: usize) -> Pose {
        match stance {
            Stance::Idle => [Pose::Rest, Pose::Step][frame % 2],
            Stance::Attack => Pose::Attack,
            Stance::Hurt => Pose::Hurt,
        }
    }

    /// Returns the pixel offsets of the `[lower, upper]` body.
    fn body_offsets(self) -> [[i32; 2]; 2] {
        match self {
            Pose::Rest => [[0, 0], [0, 0]],
            Pose::Step => [[0, 0], [0, 1]],
            Pose::Attack => [[2, 0], [3, 0]],
            Pose::Hurt => [[-1, 0], [-2, 1]],
        }
    }
}

/// Renders one frame of `creature`, anchored between its feet. A flying creature is above its anchor.
/// `ramp_swaps` holds `(from, to)` pairs, and `frame` wraps at the length of `stance`.
pub fn render_creature(
    creature: Creature,
    ramp_swaps: &[(Ramp, Ramp)],
    faces_left: bool,
    stance: Stance,
    frame: usize,
) -> Sprite {
    let CreatureDef { anchor, waist_row, layers, .. } = &CREATURE_DEFS[creature.0];
    let pose = Pose::from_stance(stance, frame);
    let visible_layers = layers.iter().filter(|layer| layer.poses.is_empty() || layer.poses.contains(&pose));
    let pixels =
        visible_layers.flat_map(|layer| layer.grid.to_bitmap(layer.top_left)).map(|([x, y], color)| {
            let [dx, dy] = pose.body_offsets()[usize::from(y < *waist_row)];
            ([x + dx - anchor[0], y + dy - anchor[1]], color)
        });
    let mut sprite = Sprite::from_pixels(pixels);
    palette::swap_ramps(&mut sprite, ramp_swaps);
    if faces_left { sprite.to_outlined().to_mirrored() } else { sprite.to_outlined() }
}

fn parse_creatures(source: &'static str) -> Result<Vec<CreatureDef>, TextError> {
    let mut lines = text::tokenize(source);
    let mut inks = SHARED_INKS.clone();
    let mut creature_defs = Vec::<CreatureDef>::new();
    while let Some(mut line) = lines.next() {
        match (line.first_token.text, creature_defs.last_mut()) {
            ("ink", _) => inks.parse_definition(&mut line)?,
            ("creature", _) => creature_defs.push(CreatureDef {
                name: line.expect_token("a name")?.text,
                anchor: parse_point(&mut line)?,
                waist_row: line.parse_number("the waist", 0..=64)?,
                layers: Vec::new(),
            }),
            ("layer", Some(creature_def)) => creature_def.layers.push(CreatureLayer {
                top_left: parse_point(&mut line)?,
                grid: LetterGrid::parse(line.first_token, &mut lines, &inks)?,
                poses: line
                    .map(|token| token.parse_choice("pose", &POSE_KEYWORDS))
                    .collect::<Result<_, _>>()?,
            }),
            _ => return Err(line.first_token.expected_error("`ink`, or `creature` and then `layer`")),
        }
    }
    Ok(creature_defs)
}

fn parse_point(line: &mut LineParser) -> Result<[i32; 2], TextError> {
    Ok([line.parse_number("x", -64..=64)?, line.parse_number("y", -64..=64)?])
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_creature_has_four_distinct_poses_above_its_anchor() {
        for name in Creature::names() {
            let render_pose = |(stance, frame)| {
                render_creature(Creature::from_name(name).unwrap(), &[], false, stance, frame)
            };
            let sprites = [(Stance::Idle, 0), (Stance::Idle, 1), (Stance::Attack, 0), (Stance::Hurt, 0)]
                .map(render_pose);
            let distinct_bitmaps = HashSet::<_>::from_iter(sprites.iter().map(|sprite| &sprite.bitmap.data));
            assert_eq!(distinct_bitmaps.len(), 4, "{name}");
            assert!(sprites.iter().flat_map(Sprite::iter_opaque_pixels).all(|([_, y], _)| y <= 0), "{name}");
            assert_eq!(render_pose((Stance::Idle, usize::MAX)), sprites[1], "{name}");
        }
    }

    #[test]
    fn rendering_applies_ramp_swaps_and_mirroring() {
        let render_slime = |ramp_swaps: &[_], faces_left| {
            render_creature(Creature::from_name("slime").unwrap(), ramp_swaps, faces_left, Stance::Idle, 0)
        };
        let [teal, gold] = ["teal", "gold"].map(Ramp::from_known_name);
        let colors = render_slime(&[(teal, gold)], false).bitmap.data;
        assert!(
            colors.contains(&gold.get_tone(palette::LIT_TONE))
                && !colors.contains(&teal.get_tone(palette::LIT_TONE))
        );
        assert_eq!(render_slime(&[], true), render_slime(&[], false).to_mirrored());
    }

    #[test]
    fn parsing_a_mutated_file_does_not_panic() {
        text::assert_mutated_asset_does_not_panic("creatures.txt", parse_creatures);
    }
}
