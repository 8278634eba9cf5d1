//! Parses a recipe, and rejects one that would be too slow to bake.

use std::sync::Arc;

use super::super::palette::Ramp;
use super::decal::{DECAL_PLANE_KEYWORDS, Decal, DecalPlane, DecalTable, SHARED_DECALS};
use super::shape::{SHAPE_PARSERS, ShapeParser, ShapePrimitive, parse_point};
use super::solid::Vec3;
use super::transform::{FootprintTransform, MAX_FOOTPRINT_SIDE};
use super::visibility::{VisibilityFilter, parse_season};
use crate::art::letter_grid::{InkTable, LetterGrid, SHARED_INKS};
use crate::season::Season;
use crate::text::{self, LineParser, TextError, Token, TokenizedLines};

const MAX_SOURCE_BYTES: usize = 64 * 1024;
const MAX_PRIMITIVE_COUNT: usize = 4096;
const MAX_DECAL_CELL_COUNT: usize = 32_768;
/// Applies to `spot` lines and to `smoke` lines separately.
const MAX_MARKER_COUNT: usize = 64;
/// The limit on the estimated cost of baking at the largest footprint, in voxels filled.
const MAX_BAKE_COST: usize = 40_000_000;
/// Intersecting a column with a solid costs about as much as filling this many voxels.
const COLUMN_COST: usize = 16;

/// A validated `.recipe` file: the voxel model of a building. It bakes in bounded time at any size.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recipe {
    pub(super) size: [u8; 2],
    pub(super) primitives: Vec<(VisibilityFilter, ShapePrimitive)>,
    pub(super) decals: Vec<(VisibilityFilter, Decal)>,
    /// The points of the `spot` lines.
    pub(super) occupant_markers: Vec<(VisibilityFilter, Vec3)>,
    /// The points of the `smoke` lines.
    pub(super) smoke_markers: Vec<(VisibilityFilter, Vec3)>,
    /// The ramps to replace in a season, as `(from, to)`.
    seasonal_swaps: Vec<(Season, (Ramp, Ramp))>,
    pub(super) is_flat: bool,
    pub(super) is_seamless: bool,
}

impl Recipe {
    /// Parses the text of a `.recipe` file, whose format is in `docs/art.md`.
    ///
    /// # Errors
    /// If `source` has a syntax error or an unknown name, draws nothing, or exceeds a size limit.
    pub fn parse(source: &str) -> Result<Recipe, TextError> {
        if source.len() > MAX_SOURCE_BYTES {
            let start = source.floor_char_boundary(MAX_SOURCE_BYTES);
            let message =
                format!("expected a recipe of at most {MAX_SOURCE_BYTES} bytes, found {}", source.len());
            return Err(TextError { span: start..source.ceil_char_boundary(start + 1), message });
        }
        let mut parser = RecipeParser {
            recipe: Recipe { size: [1, 1], ..Recipe::default() },
            inks: SHARED_INKS.clone(),
            decals: SHARED_DECALS.clone(),
            visibility: VisibilityFilter::default(),
            bake_cost: 0,
            decal_cell_count: 0,
        };
        let mut lines = text::tokenize(source);
        while let Some(mut line) = lines.next() {
            parser.parse_line(&mut line, &mut lines)?;
            line.expect_end()?;
        }
        if parser.recipe.primitives.is_empty() && parser.recipe.decals.is_empty() {
            let message = "expected at least one shape, such as `box wood 4 4 0 24 24 16`".into();
            return Err(TextError { span: 0..0, message });
        }
        Ok(parser.recipe)
    }

    /// Returns the footprint that the recipe declares, in tiles.
    pub fn size(&self) -> [u8; 2] {
        self.size
    }

    /// Returns the `(from, to)` ramp swaps for `season`.
    pub(super) fn get_seasonal_swaps(&self, season: Season) -> Vec<(Ramp, Ramp)> {
        self.seasonal_swaps
            .iter()
            .filter(|(swap_season, _)| *swap_season == season)
            .map(|(_, swap)| *swap)
            .collect()
    }

    /// Iterates over the filters of all primitives and decals.
    pub(super) fn visibility_filters(&self) -> impl Iterator<Item = VisibilityFilter> {
        self.primitives.iter().map(|(filter, _)| *filter).chain(self.decals.iter().map(|(filter, _)| *filter))
    }
}

/// A partial recipe, the names in scope, and the running totals that are checked against the limits.
struct RecipeParser {
    recipe: Recipe,
    inks: InkTable,
    decals: DecalTable,
    /// The filter that applies to subsequent lines.
    visibility: VisibilityFilter,
    bake_cost: usize,
    decal_cell_count: usize,
}

/// The first token of a recipe line.
#[derive(Clone, Copy)]
enum RecipeKeyword {
    Shape(ShapeParser),
    DecalPlane(DecalPlane),
    Size,
    Flat,
    Seamless,
    Spot,
    Smoke,
    Ink,
    Decal,
    Level,
    Phase,
    During,
    Always,
    In,
}

impl RecipeKeyword {
    fn parse(token: Token) -> Result<RecipeKeyword, TextError> {
        let shapes = SHAPE_PARSERS.map(|(name, parse_shape)| (name, Self::Shape(parse_shape)));
        let decal_planes = DECAL_PLANE_KEYWORDS.map(|(name, plane)| (name, Self::DecalPlane(plane)));
        let directives = [
            ("size", Self::Size),
            ("flat", Self::Flat),
            ("seamless", Self::Seamless),
            ("spot", Self::Spot),
            ("smoke", Self::Smoke),
            ("ink", Self::Ink),
            ("decal", Self::Decal),
            ("level", Self::Level),
            ("phase", Self::Phase),
            ("during", Self::During),
            ("always", Self::Always),
            ("in", Self::In),
        ];
        token.parse_choice("shape", &[&shapes[..], &decal_planes, &directives].concat())
    }
}

impl RecipeParser {
    /// Parses `line`. A `decal` definition also consumes its rows from `remaining_lines`.
    fn parse_line(
        &mut self,
        line: &mut LineParser,
        remaining_lines: &mut TokenizedLines,
    ) -> Result<(), TextError> {
        match RecipeKeyword::parse(line.first_token)? {
            RecipeKeyword::Shape(parse_shape) => self.add_shape(parse_shape, line)?,
            RecipeKeyword::DecalPlane(plane) => self.add_decal(plane, line)?,
            RecipeKeyword::Size => self.set_size(line)?,
            RecipeKeyword::Flat => self.recipe.is_flat = true,
            RecipeKeyword::Seamless => self.recipe.is_seamless = true,
            RecipeKeyword::Spot => add_marker(&mut self.recipe.occupant_markers, self.visibility, line)?,
            RecipeKeyword::Smoke => add_marker(&mut self.recipe.smoke_markers, self.visibility, line)?,
            RecipeKeyword::Level => self.visibility.parse_level(line)?,
            RecipeKeyword::Phase => self.visibility.parse_phase(line)?,
            RecipeKeyword::During => self.visibility.parse_seasons(line)?,
            RecipeKeyword::Always => self.visibility.clear_seasons_and_frame(),
            RecipeKeyword::In => self.add_seasonal_swap(line)?,
            RecipeKeyword::Ink => self.inks.parse_definition(line)?,
            RecipeKeyword::Decal => {
                let name = line.expect_token("a name")?;
                self.decals
                    .insert(name.to_name(), Arc::new(LetterGrid::parse(name, remaining_lines, &self.inks)?));
            }
        }
        Ok(())
    }

    fn set_size(&mut self, line: &mut LineParser) -> Result<(), TextError> {
        // The `bake_cost` of any earlier shapes was computed with the previous size.
        if !self.recipe.primitives.is_empty() {
            return Err(line.first_token.error("expected `size` before the first shape"));
        }
        for (side, label) in self.recipe.size.iter_mut().zip(["the width", "the depth"]) {
            *side = line.parse_number(label, 1..=i32::from(MAX_FOOTPRINT_SIDE))? as u8;
        }
        Ok(())
    }

    fn add_shape(&mut self, parse_shape: ShapeParser, line: &mut LineParser) -> Result<(), TextError> {
        let primitives = parse_shape(line.expect_token("a material")?, line)?;
        let clip_bounds = FootprintTransform::new(self.recipe.size, self.recipe.size, false).clip_bounds();
        let overlaps_clip_bounds = |[min, max]: [Vec3; 2]| {
            (0..3).all(|axis| {
                max[axis] > clip_bounds[axis].start as f32 && min[axis] < clip_bounds[axis].end as f32
            })
        };
        line.ensure(
            primitives.iter().any(|primitive| overlaps_clip_bounds(primitive.solid.bounds())),
            "this shape would be clipped entirely: it is underground, too high, or far outside the `size`",
        )?;
        let max_size_transform = FootprintTransform::new(self.recipe.size, [MAX_FOOTPRINT_SIDE; 2], false);
        for primitive in &primitives {
            let [width, depth, height] =
                max_size_transform.to_voxel_box(primitive.solid.bounds()).map(|range| range.len());
            self.bake_cost += width * depth * (height + COLUMN_COST);
        }
        self.recipe.primitives.extend(primitives.into_iter().map(|primitive| (self.visibility, primitive)));
        check_limit(line, self.recipe.primitives.len(), MAX_PRIMITIVE_COUNT, "solids")?;
        check_limit(line, self.bake_cost, MAX_BAKE_COST, "voxels of work at the largest size")
    }

    fn add_seasonal_swap(&mut self, line: &mut LineParser) -> Result<(), TextError> {
        let season = parse_season(line.expect_token("a season")?)?;
        let from = Ramp::parse(line.expect_token("the ramp to replace")?, "ramp")?;
        let to = Ramp::parse(line.expect_token("the ramp to use instead")?, "ramp")?;
        self.recipe.seasonal_swaps.push((season, (from, to)));
        Ok(())
    }

    fn add_decal(&mut self, plane: DecalPlane, line: &mut LineParser) -> Result<(), TextError> {
        let name = line.expect_token("a decal")?;
        let create_error = || name.unknown_name_error("decal", self.decals.keys().map(String::as_str));
        let grid = Arc::clone(self.decals.get(&name.to_name()).ok_or_else(create_error)?);
        self.decal_cell_count += grid.cells.len();
        self.recipe.decals.push((self.visibility, Decal { grid, plane, position: parse_point(line)? }));
        check_limit(line, self.decal_cell_count, MAX_DECAL_CELL_COUNT, "letters in the decals that it places")
    }
}

fn add_marker(
    markers: &mut Vec<(VisibilityFilter, Vec3)>,
    visibility: VisibilityFilter,
    line: &mut LineParser,
) -> Result<(), TextError> {
    markers.push((visibility, parse_point(line)?));
    check_limit(line, markers.len(), MAX_MARKER_COUNT, "lines of this kind")
}

/// Returns an error at `line` if `total` exceeds `limit`. `unit` names what is counted.
fn check_limit(line: &LineParser, total: usize, limit: usize, unit: &str) -> Result<(), TextError> {
    line.ensure(total <= limit, &format!("the recipe is too big: expected at most {limit} {unit}"))
}
