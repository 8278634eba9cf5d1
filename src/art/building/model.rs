//! Bakes a building's sprites from its model, which is a recipe or a bitmap.

use include_dir::{Dir, include_dir};

use super::super::palette::{Ramp, swap_ramps};
use super::super::{TILE_HEIGHT, TILE_WIDTH};
use super::recipe::Recipe;
use super::render::{RenderedVolume, render_volume};
use super::solid::Vec3;
use super::transform::{FootprintTransform, project_voxel, round_to_voxel};
use super::visibility::{BuildingState, VisibilityFilter};
use super::volume::VoxelVolume;
use crate::art::bitmap::{Bitmap, Sprite};
use crate::season::Season;
use crate::text;

static BUILT_IN_RECIPES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/sprites");

/// The input from which the sprites of a building or a piece of scenery are baked.
#[derive(Clone, Debug, PartialEq)]
pub enum BuildingModel {
    Recipe(Recipe),
    /// Drawn centered on the footprint, with its bottom edge on the near corner.
    Picture(Bitmap),
}

/// The parameters of `BuildingModel::bake`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BakeOptions {
    /// The footprint before rotation, 1 to 4 tiles on each axis. A recipe is scaled to fit it.
    pub size: [u8; 2],
    /// Whether the x and y axes are swapped.
    pub is_rotated: bool,
    /// The ramps to replace, as `(from, to)`.
    pub ramp_swaps: Vec<(Ramp, Ramp)>,
    /// The building's level, from 1 to 3.
    pub level: u8,
    pub season: Season,
    /// The zero-based animation frame. It wraps at `BuildingModel::frame_count`.
    pub frame: u8,
}

impl Default for BakeOptions {
    fn default() -> BakeOptions {
        BakeOptions {
            size: [1, 1],
            is_rotated: false,
            ramp_swaps: Vec::new(),
            level: 1,
            season: Season::Spring,
            frame: 0,
        }
    }
}

/// A building's sprites and attachment points. The sprites are anchored at the top (far) corner of the
/// footprint, and the positions are pixel offsets from that corner.
#[derive(Clone, Debug, PartialEq)]
pub struct BakedBuilding {
    pub body: Sprite,
    /// Translucent, to be blended onto the ground.
    pub shadow: Sprite,
    /// The emissive pixels, such as windows and lamps, which are drawn at night.
    pub glow: Sprite,
    /// The anchor points of the people who use the building, from the recipe's `spot` lines.
    pub occupant_positions: Vec<[i32; 2]>,
    /// The chimney tops, from the recipe's `smoke` lines.
    pub chimney_positions: Vec<[i32; 2]>,
    /// The ground under the largest clusters of emissive pixels. There are at most three.
    pub lamp_positions: Vec<[i32; 2]>,
    /// Whether the building is drawn under people.
    pub is_flat: bool,
}

impl BuildingModel {
    /// Parses the embedded `assets/sprites/{name}.recipe`, or returns `None` if there is no such file.
    pub fn load_built_in(name: &str) -> Option<BuildingModel> {
        let file_name = format!("{name}.recipe");
        let source = BUILT_IN_RECIPES.get_file(&file_name)?.contents_utf8()?;
        Some(BuildingModel::Recipe(text::parse_built_in(
            &format!("sprites/{file_name}"),
            source,
            Recipe::parse,
        )))
    }

    /// Iterates over the names that `load_built_in` accepts.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN_RECIPES.files().filter_map(|file| file.path().to_str()?.strip_suffix(".recipe"))
    }

    /// Returns whether the sprites depend on `BakeOptions::level`.
    pub fn has_level_variants(&self) -> bool {
        match self {
            BuildingModel::Recipe(recipe) => {
                recipe.visibility_filters().any(VisibilityFilter::depends_on_level)
            }
            BuildingModel::Picture(_) => false,
        }
    }

    /// Returns the number of animation frames, which is 1 for a static sprite.
    pub fn frame_count(&self) -> u8 {
        match self {
            BuildingModel::Recipe(recipe) => {
                recipe.visibility_filters().map(VisibilityFilter::min_frame_count).max().unwrap_or(1)
            }
            BuildingModel::Picture(_) => 1,
        }
    }

    /// Renders the building's sprites for `options`.
    pub fn bake(&self, options: &BakeOptions) -> BakedBuilding {
        let BakeOptions { level, season, frame, .. } = *options;
        let (mut baked, mut ramp_swaps) = match self {
            BuildingModel::Recipe(recipe) => {
                let transform = FootprintTransform::new(recipe.size, options.size, options.is_rotated);
                let state = BuildingState { level, season, frame: frame % self.frame_count() };
                (bake_recipe(recipe, &transform, state), recipe.get_seasonal_swaps(season))
            }
            BuildingModel::Picture(bitmap) => (bake_bitmap(bitmap, options), Vec::new()),
        };
        // Later swaps take precedence, so a tree that a mod has recolored keeps its color in every season.
        ramp_swaps.extend(&options.ramp_swaps);
        swap_ramps(&mut baked.body, &ramp_swaps);
        baked
    }
}

fn bake_recipe(recipe: &Recipe, transform: &FootprintTransform, state: BuildingState) -> BakedBuilding {
    let volume = VoxelVolume::from_recipe(recipe, transform, state);
    let RenderedVolume { body, shadow, glow, light_positions } =
        render_volume(&volume, transform, recipe.is_seamless, state.season);
    let project_markers = |markers: &[(VisibilityFilter, Vec3)]| {
        state
            .filter_visible(markers)
            .map(|marker| project_voxel(transform.to_volume_space(*marker).map(round_to_voxel)))
            .collect()
    };
    BakedBuilding {
        body,
        shadow,
        glow,
        occupant_positions: project_markers(&recipe.occupant_markers),
        chimney_positions: project_markers(&recipe.smoke_markers),
        lamp_positions: light_positions,
        is_flat: recipe.is_flat,
    }
}

fn bake_bitmap(bitmap: &Bitmap, options: &BakeOptions) -> BakedBuilding {
    let [width, depth] = FootprintTransform::new([1, 1], options.size, false).footprint_size;
    let center_x = (width - depth) * TILE_WIDTH / 4;
    let near_corner_y = (width + depth) * TILE_HEIGHT / 2;
    let origin = [bitmap.width as i32 / 2 - center_x, bitmap.height as i32 - near_corner_y];
    let uncropped = Sprite { bitmap: bitmap.clone(), origin };
    BakedBuilding {
        body: if options.is_rotated {
            uncropped.to_mirrored()
        } else {
            Sprite::from_pixels(uncropped.iter_opaque_pixels())
        },
        shadow: Sprite::empty(),
        glow: Sprite::empty(),
        occupant_positions: Vec::new(),
        chimney_positions: Vec::new(),
        lamp_positions: Vec::new(),
        is_flat: false,
    }
}
