//! Sprites that a mod provides.

use std::assert_matches;

use maeul::art::{Bitmap, BuildingModel, Ramp};
use maeul::art_bindings::decode_sprite;
use maeul::content::ConfigDirectories;
use serde_json::json;

use crate::cli_harness::CliHarness;

const RECIPE: &str = "size 1 1\nhip stone 7 10 0 14 11 6 0.15\n";

fn create_png(width: usize) -> Vec<u8> {
    Bitmap { width, height: 1, data: vec![[1, 2, 3, 255]; width] }.to_png()
}

fn create_mod_with_sprite(sprite: &str) -> CliHarness {
    CliHarness::with_facilities(json!({ "x": { "kind": "deco", "sprite": sprite } }).to_string())
}

#[test]
fn a_mod_can_provide_a_recipe_or_a_png_named_by_its_file_stem() {
    let cli = create_mod_with_sprite("Test_Cairn")
        .with_file("mod/sprites/test_cairn.recipe", RECIPE)
        .with_file("mod/sprites/Flag.PNG", create_png(512));
    let config =
        ConfigDirectories { built_in: None, mods: vec![cli.get_path("mod")] }.load().merge(None).unwrap();
    assert_matches!(decode_sprite(&config.sprites["test_cairn"]), BuildingModel::Recipe(_));
    assert_matches!(&decode_sprite(&config.sprites["flag"]), BuildingModel::Picture(picture) if picture.width == 512);
}

#[test]
fn a_misspelled_sprite_name_gets_a_suggestion() {
    let cli = create_mod_with_sprite("test_carin").with_file("mod/sprites/test_cairn.recipe", RECIPE);
    cli.check_mod().expect_failure(&["x.sprite", "did you mean `test_cairn`?"]);
}

#[test]
fn a_sprite_is_a_name_and_never_a_path() {
    create_mod_with_sprite("../../flag")
        .with_file("flag.png", create_png(1))
        .check_mod()
        .expect_failure(&["unknown sprite"]);
}

#[test]
fn two_files_cannot_define_the_same_sprite() {
    let cli = create_mod_with_sprite("a")
        .with_file("mod/sprites/a.recipe", RECIPE)
        .with_file("mod/sprites/a.png", create_png(1));
    cli.check_mod().expect_failure(&["also called `a`"]);
}

#[test]
fn colors_are_remapped_by_palette_name() {
    let source_color = Ramp::names().next().unwrap();
    let target_color = Ramp::names().last().unwrap();
    let create_mod_with_color = |target_color: &str| {
        CliHarness::with_facilities(
            json!({ "x": { "kind": "deco", "colors": { source_color: target_color } } }).to_string(),
        )
    };
    assert_eq!(
        create_mod_with_color(target_color).get_merged_facility("x")["colors"],
        json!({ source_color: target_color })
    );
    create_mod_with_color("#ff0000").check_mod().expect_failure(&["x.colors", "unknown colour"]);
}

#[test]
fn a_recipe_error_is_reported_with_its_location() {
    let cli = create_mod_with_sprite("a").with_file("mod/sprites/a.recipe", RECIPE.replace("stone", "stoen"));
    cli.check_mod().expect_failure(&["a.recipe:2:5", "stone"]);
}

#[test]
fn an_oversized_or_corrupt_png_or_recipe_is_rejected() {
    for (name, bytes, phrase) in [
        ("a.png", create_png(513), "512x512"),
        ("a.png", create_png(8)[..40].to_vec(), "PNG"),
        ("a.recipe", [RECIPE, &"# padding\n".repeat(100_000)].concat().into(), "a.recipe:"),
    ] {
        create_mod_with_sprite("a")
            .with_file(&format!("mod/sprites/{name}"), bytes)
            .check_mod()
            .expect_failure(&[name, phrase]);
    }
}
