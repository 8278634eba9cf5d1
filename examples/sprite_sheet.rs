//! Writes a contact sheet of all the built-in art: `cargo run --example sprite_sheet -- sheet.png`.

use std::error::Error;

use maeul::art::{
    Animation, Appearance, BakeOptions, Bitmap, BuildingModel, CliffSide, Creature, Facing, GroundKind,
    Outfit, Rgba, Season, Sprite, Stance, Wearable, list_icon_names, render_cliff, render_creature,
    render_ground, render_icon, render_person,
};

/// In pixels, before upscaling.
const SHEET_WIDTH: usize = 800;
/// The gap between sprites, in pixels before upscaling.
const SPACING: usize = 4;
const SCALE_FACTOR: usize = 2;
const BACKGROUND_COLOR: Rgba = [216, 228, 176, 255];

fn main() -> Result<(), Box<dyn Error>> {
    let output_path = std::env::args_os().nth(1).ok_or("usage: sprite_sheet OUTPUT.png")?;
    let mut sheet = Bitmap { width: SHEET_WIDTH, height: 0, data: Vec::new() };
    let icons = list_icon_names().filter_map(render_icon).collect();
    let sections = [
        render_buildings(),
        render_building_variants(),
        render_outfits(),
        render_animations(),
        render_wearables(),
        render_creatures(),
        icons,
        render_ground_samples(),
        render_cliffs(),
    ];
    for section in sections {
        append_rows(&mut sheet, &section);
    }
    Ok(std::fs::write(output_path, upscale_bitmap(&sheet).to_png())?)
}

/// Renders each built-in recipe with the default options, tallest first.
fn render_buildings() -> Vec<Sprite> {
    let bake_body = |model: BuildingModel| {
        let BuildingModel::Recipe(recipe) = &model else { return None };
        Some(model.bake(&BakeOptions { size: recipe.size(), ..BakeOptions::default() }).body)
    };
    let mut sprites = Vec::from_iter(
        BuildingModel::built_in_names().filter_map(BuildingModel::load_built_in).filter_map(bake_body),
    );
    sprites.sort_by_key(|sprite| std::cmp::Reverse(sprite.bitmap.height));
    sprites
}

/// Renders every level, frame and season in which a building differs from its default sprite.
fn render_building_variants() -> Vec<Sprite> {
    let mut sprites = Vec::new();
    for model in BuildingModel::built_in_names().filter_map(BuildingModel::load_built_in) {
        let BuildingModel::Recipe(recipe) = &model else { continue };
        let defaults = BakeOptions { size: recipe.size(), ..BakeOptions::default() };
        let levels = [2, 3].map(|level| BakeOptions { level, ..defaults.clone() });
        let frames = (1..model.frame_count()).map(|frame| BakeOptions { frame, ..defaults.clone() });
        let seasons = Season::ALL.map(|season| BakeOptions { season, ..defaults.clone() });
        let bodies = levels.into_iter().chain(frames).chain(seasons).map(|options| model.bake(&options).body);
        let default_body = model.bake(&defaults).body;
        sprites.extend(bodies.filter(|body| *body != default_body));
    }
    sprites
}

/// Renders six variants of each outfit.
fn render_outfits() -> Vec<Sprite> {
    let walk = Animation::from_name("walk").expect("the `walk` animation should be built in");
    let facings =
        [Facing::PlusX, Facing::PlusX, Facing::PlusY, Facing::PlusY, Facing::MinusX, Facing::MinusY];
    let render_variants = |outfit| {
        (0..).zip(facings).map(move |(variant, facing)| {
            render_person(Appearance { outfit, variant, gear: [None; 3] }, facing, walk, 0)
        })
    };
    Outfit::names().filter_map(Outfit::from_name).flat_map(render_variants).collect()
}

/// Renders every frame of each animation, from the front and from the back.
fn render_animations() -> Vec<Sprite> {
    let outfit = Outfit::from_name("villager").expect("the `villager` outfit should be built in");
    let mut sprites = Vec::new();
    for (variant, animation) in (0..).zip(Animation::names().filter_map(Animation::from_name)) {
        for facing in [Facing::PlusX, Facing::MinusY] {
            let appearance = Appearance { outfit, variant, gear: [None; 3] };
            sprites.extend(
                (0..animation.frame_count()).map(|frame| render_person(appearance, facing, animation, frame)),
            );
        }
    }
    sprites
}

/// Renders each wearable on an adventurer: standing, from the front and the back, and then attacking.
fn render_wearables() -> Vec<Sprite> {
    let outfits = ["knight", "rogue", "monk", "archer", "healer", "mage"].map(Outfit::from_name);
    let [stand, attack] = ["stand", "attack"]
        .map(|name| Animation::from_name(name).expect("`stand` and `attack` should be built in"));
    let mut sprites = Vec::new();
    for ((variant, name), outfit) in (0..).zip(Wearable::names()).zip(outfits.iter().flatten().cycle()) {
        let appearance =
            Appearance { outfit: *outfit, variant, gear: [Wearable::from_name(name), None, None] };
        sprites.extend(
            [Facing::PlusX, Facing::MinusY].map(|facing| render_person(appearance, facing, stand, 0)),
        );
        sprites.extend(
            (0..attack.frame_count()).map(|frame| render_person(appearance, Facing::PlusX, attack, frame)),
        );
    }
    sprites
}

fn render_creatures() -> Vec<Sprite> {
    let poses = [(Stance::Idle, 0), (Stance::Idle, 1), (Stance::Attack, 0), (Stance::Hurt, 0)];
    let render_poses = |kind| poses.map(|(stance, frame)| render_creature(kind, &[], false, stance, frame));
    Creature::names().filter_map(Creature::from_name).flat_map(render_poses).collect()
}

/// Renders one map with a road junction and a river, in each season and at larger strides.
fn render_ground_samples() -> Vec<Sprite> {
    let get_ground_kind = |x: i32, y: i32| match (x, y) {
        (_, 0) | (0, ..0) => GroundKind::Road,
        _ if (2..4).contains(&(y - x.div_euclid(3))) || (x, y) == (2, -2) => GroundKind::Water,
        (1.., ..=-1) | (1..3, 4..) => GroundKind::Dirt,
        (..=-2, _) => GroundKind::Wild,
        (_, 1..) => GroundKind::Unowned,
        _ => GroundKind::Grass,
    };
    let render_chunk = |(stride, season)| {
        render_ground([-128 * stride, -64 * stride], [256, 160], stride, season, get_ground_kind)
    };
    let views = Season::ALL
        .map(|season| (1, season))
        .into_iter()
        .chain([2, 4].map(|stride| (stride, Season::Spring)));
    views.map(|view| Sprite { bitmap: render_chunk(view), origin: [0, 0] }).collect()
}

fn render_cliffs() -> Vec<Sprite> {
    let kinds = [
        (CliffSide::Left, false),
        (CliffSide::Right, false),
        (CliffSide::Left, true),
        (CliffSide::Right, true),
    ];
    Season::ALL
        .into_iter()
        .flat_map(|season| kinds.map(|(side, is_water)| render_cliff(side, season, is_water, season as u32)))
        .collect()
}

/// Appends `sprites` to the bottom of `sheet`, bottom-aligned and wrapped into rows.
fn append_rows(sheet: &mut Bitmap, mut sprites: &[Sprite]) {
    while !sprites.is_empty() {
        let placements = sprites.iter().scan(SPACING, |next_left, sprite| {
            let left = std::mem::replace(next_left, *next_left + sprite.bitmap.width + SPACING);
            (*next_left <= SHEET_WIDTH).then_some((left, &sprite.bitmap))
        });
        let row = Vec::from_iter(placements);
        sheet.height += row.iter().map(|(_, bitmap)| bitmap.height).max().unwrap_or(0) + SPACING;
        sheet.data.resize(SHEET_WIDTH * sheet.height, BACKGROUND_COLOR);
        for (left, bitmap) in &row {
            let top = sheet.height - bitmap.height;
            for (index, color) in bitmap.data.iter().enumerate().filter(|(_, color)| color[3] > 0) {
                sheet.data[(top + index / bitmap.width) * SHEET_WIDTH + left + index % bitmap.width] = *color;
            }
        }
        sprites = &sprites[row.len()..];
    }
}

/// Enlarges `bitmap` by `SCALE_FACTOR`, with nearest-neighbor sampling.
fn upscale_bitmap(bitmap: &Bitmap) -> Bitmap {
    let width = bitmap.width * SCALE_FACTOR;
    let height = bitmap.height * SCALE_FACTOR;
    let sample_pixel = |index: usize| {
        bitmap.data[index / width / SCALE_FACTOR * bitmap.width + index % width / SCALE_FACTOR]
    };
    Bitmap { width, height, data: (0..width * height).map(sample_pixel).collect() }
}
