//! Tests how a building's sprites depend on its level, the season and the frame, and its night lighting.

use super::tests::{count_ramp_pixels, get_ramp, parse_model};
use super::{BakeOptions, BakedBuilding, BuildingModel};
use crate::season::Season;

const BUSINESS_NAMES: &str = "archery_range armor_shop bakery bathhouse cafe dojo fruit_stall inn \
    night_market noodle_bar pavilion plain_gym plain_sell potion_shop pottery puppet_theatre tea_house \
    weapon_shop";

fn bake_built_in(name: &str, options: BakeOptions) -> BakedBuilding {
    let Some(BuildingModel::Recipe(recipe)) = BuildingModel::load_built_in(name) else {
        panic!("{name} is missing")
    };
    let size = recipe.size();
    BuildingModel::Recipe(recipe).bake(&BakeOptions { size, ..options })
}

fn create_season_options(season: Season) -> BakeOptions {
    BakeOptions { season, ..BakeOptions::default() }
}

#[test]
fn higher_level_includes_the_lines_of_lower_levels() {
    let shop = parse_model(
        "box red 0 0 0 9 9 9\nlevel 2\nbox blue 20 0 0 9 9 9\nspot 1 1 1\nlevel 3\nface star 9 29 0",
    );
    let actual = [0, 1, 2, 3, 9].map(|level| {
        let BakedBuilding { body, occupant_positions, .. } =
            shop.bake(&BakeOptions { level, ..BakeOptions::default() });
        (
            ["red", "blue", "gold"].iter().filter(|name| count_ramp_pixels(&body, name) > 0).count(),
            occupant_positions.len(),
        )
    });
    assert_eq!(actual, [(1, 0), (1, 0), (2, 1), (3, 1), (3, 1)]);
    assert!(shop.has_level_variants() && !parse_model("box red 0 0 0 9 9 9\nlevel 2").has_level_variants());
}

#[test]
fn every_business_has_a_distinct_sprite_per_level() {
    for name in BUSINESS_NAMES.split(' ').chain(["track", "training_yard", "wrestling_ring"]) {
        let [level_1, level_2, level_3] =
            [1, 2, 3].map(|level| bake_built_in(name, BakeOptions { level, ..BakeOptions::default() }).body);
        assert!(
            level_1 != level_2
                && count_ramp_pixels(&level_3, "gold") > count_ramp_pixels(&level_2, "gold") + 30,
            "{name}"
        );
    }
}

#[test]
fn frame_selects_a_phase_and_wraps() {
    let sign =
        parse_model("phase 1\nbox red 0 0 0 9 9 9\nphase 2\nbox blue 0 0 0 9 9 9\nalways\nface star 9 29 0");
    let actual = [0, 1, 2].map(|frame| {
        let body = sign.bake(&BakeOptions { frame, ..BakeOptions::default() }).body;
        ["red", "blue", "gold"].map(|name| count_ramp_pixels(&body, name) > 0)
    });
    assert_eq!(
        (sign.frame_count(), actual),
        (2, [[true, false, true], [false, true, true], [true, false, true]])
    );
}

#[test]
fn season_selects_lines_and_swaps_but_explicit_swaps_take_precedence() {
    let tree = parse_model("in autumn leaf amber\nball leaf 9 9 9 8\nduring spring summer\nface star 9 29 0");
    let detect_ramps = |options| {
        ["leaf", "amber", "gold"].map(|name| count_ramp_pixels(&tree.bake(&options).body, name) > 0)
    };
    assert_eq!(detect_ramps(create_season_options(Season::Summer)), [true, false, true]);
    assert_eq!(detect_ramps(create_season_options(Season::Autumn)), [false, true, false]);
    let ramp_swaps = vec![(get_ramp("leaf"), get_ramp("gold"))];
    assert_eq!(
        detect_ramps(BakeOptions { ramp_swaps, ..create_season_options(Season::Autumn) }),
        [false, false, true]
    );
}

#[test]
fn snow_covers_roofs_but_not_floors_or_water() {
    let count_snow_pixels = |recipe_text: &str, season| {
        count_ramp_pixels(&parse_model(recipe_text).bake(&create_season_options(season)).body, "snow")
    };
    let roof = "hip red:shingle 0 0 9 32 32 16";
    assert!(count_snow_pixels(roof, Season::Winter) > 300 && count_snow_pixels(roof, Season::Autumn) == 0);
    assert!(
        count_ramp_pixels(&parse_model(roof).bake(&create_season_options(Season::Winter)).body, "red") > 100
    );
    assert_eq!(count_snow_pixels("box sand 0 0 0 32 32 1\nbox water 9 9 0 9 9 9", Season::Winter), 0);
}

#[test]
fn light_positions_are_under_emissive_voxels_and_at_most_three() {
    let find_lights =
        |recipe_text: &str| parse_model(recipe_text).bake(&BakeOptions::default()).lamp_positions;
    assert_eq!(find_lights("box lamp 20 4 30 1 1 6"), [[16, 12]]);
    assert_eq!(find_lights("box red 0 0 0 9 9 9").len(), 0);
    assert_eq!(find_lights("box glass -16 -16 0 64 64 9").len(), 3);
}

#[test]
fn homes_businesses_and_lanterns_emit_light() {
    for name in BUSINESS_NAMES.split(' ').chain(["cottage", "hanok", "thatched_house", "lantern", "brazier"])
    {
        let baked = bake_built_in(name, BakeOptions::default());
        assert!(count_ramp_pixels(&baked.glow, "lamp") >= 12 && !baked.lamp_positions.is_empty(), "{name}");
    }
}
