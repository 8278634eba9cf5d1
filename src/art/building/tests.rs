//! Tests the parsing and baking of recipes.

use super::super::palette::Ramp;
use super::{BakeOptions, BakedBuilding, BuildingModel, Recipe};
use crate::art::bitmap::{Bitmap, Rgba, Sprite, rgb};

const RED_BOX: &str = "box red 0 0 0 32 32 10\n";

pub fn create_options(size: [u8; 2], is_rotated: bool) -> BakeOptions {
    BakeOptions { size, is_rotated, ..BakeOptions::default() }
}

pub fn parse_model(recipe_text: &str) -> BuildingModel {
    BuildingModel::Recipe(Recipe::parse(recipe_text).unwrap())
}

fn bake_default(recipe_text: &str) -> BakedBuilding {
    parse_model(recipe_text).bake(&create_options([1, 1], false))
}

pub fn get_ramp(name: &str) -> Ramp {
    Ramp::from_name(name).unwrap()
}

/// Returns the offsets of a sprite's `[left, right, bottom]` pixels from its anchor.
fn get_extents(Sprite { bitmap, origin: [x, y] }: &Sprite) -> [i32; 3] {
    [-x, bitmap.width as i32 - x - 1, bitmap.height as i32 - y - 1]
}

pub fn count_ramp_pixels(sprite: &Sprite, ramp_name: &str) -> usize {
    let ramp_colors: [Rgba; 5] = std::array::from_fn(|tone| get_ramp(ramp_name).get_tone(tone));
    sprite.iter_opaque_pixels().filter(|(_, color)| ramp_colors.contains(color)).count()
}

/// Returns the source text that the parse error points at, and its message.
fn get_parse_error(recipe_text: &str) -> (&str, String) {
    let error = Recipe::parse(recipe_text).unwrap_err();
    (&recipe_text[error.span], error.message)
}

#[test]
fn every_built_in_recipe_bakes_within_its_footprint() {
    const MAX_OVERHANG: i32 = 12;
    assert!(BuildingModel::built_in_names().count() > 30);
    for name in BuildingModel::built_in_names() {
        let Some(BuildingModel::Recipe(recipe)) = BuildingModel::load_built_in(name) else {
            panic!("{name} is missing")
        };
        let size = recipe.size();
        let model = BuildingModel::Recipe(recipe);
        for (level, frame) in
            [1, 3].into_iter().flat_map(|level| (0..model.frame_count()).map(move |frame| (level, frame)))
        {
            let body = model.bake(&BakeOptions { level, frame, ..create_options(size, false) }).body;
            let [left, right, bottom] = get_extents(&body);
            let [width, depth] = size.map(i32::from);
            assert!(body.iter_opaque_pixels().count() > 100, "{name}");
            assert!(-left <= depth * 32 + MAX_OVERHANG && right <= width * 32 + MAX_OVERHANG, "{name}");
            assert!(bottom <= (width + depth) * 16, "{name}");
        }
    }
    assert_eq!(BuildingModel::load_built_in("../palette"), None);
}

#[test]
fn full_tile_box_spans_the_tile_plus_its_outline() {
    assert_eq!(get_extents(&bake_default(RED_BOX).body), [-32, 32, 32]);
}

#[test]
fn rotation_swaps_x_and_y() {
    let along_x = parse_model("size 2 1\nbox red 0 0 0 64 20 10\nleft window 5 19 1\nspot 50 10 0");
    let along_y = parse_model("size 1 2\nbox red 0 0 0 20 64 10\nright window 19 5 1\nspot 10 50 0");
    let rotated = along_x.bake(&create_options([2, 1], true));
    let expected = along_y.bake(&create_options([1, 2], false));
    assert_eq!(get_extents(&rotated.body), get_extents(&expected.body));
    assert_eq!((rotated.glow, rotated.shadow), (expected.glow, expected.shadow));
    assert_eq!(rotated.occupant_positions, [[-40, 30]]);
}

#[test]
fn scaling_fills_the_footprint_and_moves_markers() {
    let baked = parse_model(&format!("{RED_BOX}smoke 16 16 10")).bake(&create_options([3, 2], false));
    assert_eq!(get_extents(&baked.body), [-64, 96, 80]);
    assert_eq!(baked.chimney_positions, [[16, 30]]);
}

#[test]
fn decals_stay_on_the_surface_of_a_scaled_wall() {
    let wall = "box red 2 2 0 27 27 20\n";
    for windows in ["left window 9 28 6\nright window 28 9 6", "left window 9 29 6\nright window 29 9 6"] {
        let house = format!("{wall}{windows}");
        for (size, is_rotated) in [([4, 4], false), ([2, 3], true), ([1, 4], false)] {
            let baked = parse_model(&house).bake(&create_options(size, is_rotated));
            assert_eq!(
                count_ramp_pixels(&baked.body, "glass"),
                count_ramp_pixels(&bake_default(&house).body, "glass")
            );
        }
    }
    let bake_glow = |recipe_text: &str| parse_model(recipe_text).bake(&create_options([4, 4], false)).glow;
    let full_size_recipe = "size 4 4\nbox red 8 8 0 108 108 20\nleft window 47 116 6";
    assert_eq!(bake_glow(&format!("{wall}left window 9 29 6")), bake_glow(full_size_recipe));
}

#[test]
fn ramp_swaps_apply_simultaneously() {
    let create_house =
        |roof, wall| parse_model(&format!("box {wall} 4 4 0 20 20 9\nhip {roof}:shingle 2 2 9 24 24 9"));
    let ramp_swaps = vec![(get_ramp("red"), get_ramp("blue")), (get_ramp("blue"), get_ramp("red"))];
    let swapped =
        create_house("red", "blue").bake(&BakeOptions { ramp_swaps, ..create_options([1, 1], false) });
    assert_eq!(swapped, create_house("blue", "red").bake(&create_options([1, 1], false)));
}

#[test]
fn glow_sprite_contains_only_emissive_pixels() {
    assert_eq!(bake_default(RED_BOX).glow.iter_opaque_pixels().count(), 0);
    let house = bake_default(&format!("{RED_BOX}left window 5 31 1"));
    assert_eq!(count_ramp_pixels(&house.glow, "lamp"), count_ramp_pixels(&house.body, "glass"));
    assert!(count_ramp_pixels(&house.glow, "lamp") > 0);
}

#[test]
fn seamless_recipe_has_no_outline_on_the_footprint_border() {
    assert_eq!(get_extents(&bake_default(&format!("seamless\n{RED_BOX}")).body), [-31, 31, 31]);
}

#[test]
fn bitmap_is_centered_with_its_bottom_on_the_near_corner() {
    let model = BuildingModel::Picture(Bitmap { width: 2, height: 1, data: vec![rgb(1), rgb(2)] });
    let bake_pixels = |is_rotated| {
        Vec::from_iter(model.bake(&create_options([2, 1], is_rotated)).body.iter_opaque_pixels())
    };
    assert_eq!(bake_pixels(false), [([15, 47], rgb(1)), ([16, 47], rgb(2))]);
    assert_eq!(bake_pixels(true), [([-17, 47], rgb(2)), ([-16, 47], rgb(1))]);
}

#[test]
fn parsing_ignores_whitespace_comments_and_case() {
    let irregular_text = "\u{feff}# A hut\r\n\r\n\tBOX  Red:Brick\t0 0 0 9 9 9#walls\r\nLeft DOOR 0 8 0";
    assert_eq!(parse_model(irregular_text), parse_model("box red:brick 0 0 0 9 9 9\nleft door 0 8 0\n"));
}

#[test]
fn recipe_can_define_inks_and_decals() {
    let baked = bake_default("ink @ teal 3\ndecal Sign\n  @@@\n  .@.\nEND\nface sign 16 16 5");
    assert_eq!(
        baked.body.iter_opaque_pixels().filter(|(_, color)| *color == get_ramp("teal").get_tone(3)).count(),
        4
    );
}

#[test]
fn parse_error_reports_the_token_and_the_expected_input() {
    for (recipe_text, expected_token, expected_message) in [
        ("# 마을\nbxo red 0 0 0 1 1 1", "bxo", "did you mean `box`?"),
        ("box ornage 0 0 0 1 1 1", "ornage", "did you mean `orange`?"),
        ("gablex red/cream:brik 0 0 0 9 9 9", "brik", "did you mean `brick`?"),
        ("box red/blue 0 0 0 9 9 9", "blue", "at most 1"),
        ("left windw 0 0 0", "windw", "did you mean `window`?"),
        ("box red 0 NaN 0 1 1 1", "NaN", "y, a number from -256 to 256"),
        ("ball red 0 0 0 -3", "-3", "the radius"),
        ("box red 0 0 0 1 7", "7", "the height"),
        ("box red 0 0 0 1 1 1 extra", "extra", "the end of the line"),
        ("box red 70 0 0 9 9 9", "box", "outside the `size`"),
        ("ball red 9 9 -5 4", "ball", "underground"),
        ("// A hut", "//", "starts with `#`"),
        ("size 5 1", "5", "from 1 to 4"),
        ("box red 0 0 0 1 1 1\nsize 1 1", "size", "before the first shape"),
        ("decal sign\nRR집R\nend", "집", "one of the inks"),
        ("decal sign\nRRR", "sign", "`end`"),
        ("level 4", "4", "from 1 to 3"),
        ("phase 0", "0", "from 1 to 8"),
        ("during", "during", "a season"),
        ("during spring autum", "autum", "did you mean `autumn`?"),
        ("in winter leaf", "leaf", "the ramp to use instead"),
        ("# nothing", "", "at least one shape"),
    ] {
        let (token, message) = get_parse_error(recipe_text);
        assert!(
            token == expected_token && message.contains(expected_message),
            "{recipe_text:?} has an error at {token:?}: {message}"
        );
    }
}

#[test]
fn recipe_that_exceeds_a_limit_is_rejected() {
    for (recipe_text, expected_unit) in [
        ("마을".repeat(20_000), "bytes"),
        ("box red 0 0 0 1 1 1\n".repeat(3000) + &"blob red 0 0 0 9 1\n".repeat(6), "solids"),
        ("box red -9 -9 0 99 99 99\n".repeat(20), "voxels"),
        ("left door 0 0 0\n".repeat(400), "letters"),
        ("spot 0 0 0\n".repeat(65), "lines"),
        (format!("decal wide\n{}\nend", "R".repeat(65)), "rows"),
    ] {
        assert!(get_parse_error(&recipe_text).1.contains(expected_unit), "{expected_unit}");
    }
}
