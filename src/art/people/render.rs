//! Composites a person's parts into a sprite.

use super::super::palette::swap_ramps;
use super::animation::{Animation, PartSelector, PartTransform};
use super::outfit::Appearance;
use super::parts::{BodySide, PartImage};
use crate::art::bitmap::Sprite;

/// The point between the feet, in part coordinates.
const ANCHOR: [i32; 2] = [7, 20];
/// The pivot of part rotation: the pixel at which a weapon is held.
const HAND_POSITION: [i32; 2] = [12, 15];
/// Parts whose top is above this row move down by the outfit's height reduction.
const HIP_ROW: i32 = 17;

/// The map direction that a person faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Facing {
    /// Down and to the right on screen.
    PlusX,
    /// Down and to the left on screen.
    PlusY,
    /// Up and to the left on screen.
    MinusX,
    /// Up and to the right on screen.
    MinusY,
}

/// Renders one frame of a person, anchored between the feet. `frame` wraps at the length of `animation`.
pub fn render_person(appearance: Appearance, facing: Facing, animation: Animation, frame: usize) -> Sprite {
    let (side, is_mirrored) = match facing {
        Facing::PlusX => (BodySide::Front, false),
        Facing::PlusY => (BodySide::Front, true),
        Facing::MinusX => (BodySide::Back, true),
        Facing::MinusY => (BodySide::Back, false),
    };
    let layers = animation.get_frame(frame).iter().filter_map(|&(selector, transform)| {
        let part = match selector {
            PartSelector::Fixed(part) => part,
            PartSelector::Slot(slot) => appearance.get_part(slot)?,
        };
        Some((part.get_image(side)?, transform))
    });
    let pixels = layers.flat_map(|(image, PartTransform { offset, quarter_turns })| {
        let PartImage { top_left: [left, top], grid, is_text, is_upright } = image;
        let should_mirror = is_mirrored && !is_text;
        let height_reduction = if *top < HIP_ROW { appearance.height_reduction() } else { 0 };
        let quarter_turns = if *is_upright { 0 } else { quarter_turns };
        grid.to_bitmap([*left, top + height_reduction]).map(move |(position, color)| {
            let position = rotate_about_hand(position, quarter_turns);
            let [x, y] = [0, 1].map(|axis| position[axis] + offset[axis] - ANCHOR[axis]);
            ([if should_mirror { -1 - x } else { x }, y], color)
        })
    });
    let mut sprite = Sprite::from_pixels(pixels);
    swap_ramps(&mut sprite, &appearance.select_ramp_swaps());
    sprite.to_outlined()
}

fn rotate_about_hand(position: [i32; 2], quarter_turns: i32) -> [i32; 2] {
    let [hand_x, hand_y] = HAND_POSITION;
    (0..quarter_turns).fold(position, |[x, y], _| [hand_x - (y - hand_y), hand_y + (x - hand_x)])
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::super::outfit::Outfit;
    use super::super::wearable::Wearable;
    use super::*;

    fn create_appearance(outfit_name: &str, variant: u32) -> Appearance {
        Appearance { outfit: Outfit::from_name(outfit_name).unwrap(), variant, gear: [None; 3] }
    }

    fn get_animation(name: &str) -> Animation {
        Animation::from_name(name).unwrap()
    }

    fn render_archer(gear_name: &str, animation_name: &str, frame: usize) -> Sprite {
        let appearance = Appearance {
            gear: [None, Wearable::from_name(gear_name), None],
            ..create_appearance("archer", 0)
        };
        render_person(appearance, Facing::PlusX, get_animation(animation_name), frame)
    }

    #[test]
    fn every_animation_has_distinct_frames_and_loops_from_front_and_back() {
        for name in Animation::names() {
            for facing in [Facing::PlusX, Facing::MinusX] {
                let render_frame = |frame| {
                    render_person(create_appearance("villager", 0), facing, get_animation(name), frame)
                };
                let frame_count = get_animation(name).frame_count();
                assert!(
                    frame_count == 1 || (1..frame_count).any(|frame| render_frame(frame) != render_frame(0)),
                    "{name}"
                );
                assert_eq!(render_frame(frame_count), render_frame(0));
            }
        }
    }

    #[test]
    fn every_outfit_has_distinct_variants_anchored_at_the_bottom_row() {
        for outfit_name in Outfit::names() {
            let render_variant = |variant| {
                render_person(
                    create_appearance(outfit_name, variant),
                    Facing::PlusX,
                    get_animation("stand"),
                    0,
                )
            };
            let sprites = Vec::from_iter((0..Appearance::VARIANT_COUNT).map(render_variant));
            assert!(
                sprites.iter().all(|sprite| sprite.origin[1] == sprite.bitmap.height as i32 - 1),
                "{outfit_name}"
            );
            let distinct_count =
                HashSet::<_>::from_iter(sprites.into_iter().map(|sprite| sprite.bitmap.data)).len();
            assert!(distinct_count >= 16, "{outfit_name} has only {distinct_count} distinct variants");
        }
    }

    #[test]
    fn every_wearable_renders_a_distinct_sprite() {
        for animation_name in ["stand", "walk", "attack"] {
            for frame in 0..get_animation(animation_name).frame_count() {
                let mut seen_bitmaps = HashSet::new();
                for gear_name in Wearable::names().chain(["nothing"]) {
                    let sprite = render_archer(gear_name, animation_name, frame);
                    assert!(seen_bitmaps.insert(sprite.bitmap.data), "{gear_name} in {animation_name}");
                }
            }
        }
    }

    #[test]
    fn attack_animation_rotates_a_sword_but_not_a_bow() {
        let get_max_x = |gear_name| {
            render_archer(gear_name, "attack", 1).iter_opaque_pixels().map(|([x, _], _)| x).max().unwrap()
        };
        assert!(get_max_x("iron_sword") > get_max_x("long_bow") + 3);
    }

    #[test]
    fn faint_animation_is_horizontal_and_at_ground_level() {
        let Sprite { bitmap, origin } = render_archer("nothing", "faint", 0);
        assert!(bitmap.width >= 20 && (0..4).contains(&(bitmap.height as i32 - origin[1])));
    }

    #[test]
    fn facing_left_mirrors_the_body_but_not_text() {
        let render_knight =
            |facing, name| render_person(create_appearance("knight", 3), facing, get_animation(name), 1);
        let get_silhouette =
            |sprite: Sprite| Vec::from_iter(sprite.iter_opaque_pixels().map(|(position, _)| position));
        assert_eq!(
            get_silhouette(render_knight(Facing::PlusY, "walk")),
            get_silhouette(render_knight(Facing::PlusX, "walk").to_mirrored())
        );
        assert_ne!(render_knight(Facing::MinusY, "walk"), render_knight(Facing::PlusX, "walk"));
        assert_eq!(render_knight(Facing::PlusY, "sleep"), render_knight(Facing::PlusX, "sleep"));
    }
}
