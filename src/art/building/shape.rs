//! Parses a recipe's shape lines and decomposes each shape into primitives.

use std::array::from_fn;
use std::ops::RangeInclusive;

use super::super::noise::{lerp, sample_white_noise};
use super::material::Material;
use super::solid::{Cone, Ellipsoid, Prism, Roof, Solid, Vec3};
use crate::text::{LineParser, TextError, Token};

const COORDINATE_RANGE: RangeInclusive<f32> = -256.0..=256.0;
const LENGTH_RANGE: RangeInclusive<f32> = 0.5..=256.0;
const LENGTH_OR_ZERO_RANGE: RangeInclusive<f32> = 0.0..=256.0;
const MAX_CLUMP_COUNT: i32 = 200;

/// A solid and its material.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapePrimitive {
    pub solid: Solid,
    /// `None` subtracts the solid from the earlier primitives.
    pub material: Option<Material>,
}

type ShapeResult = Result<Vec<ShapePrimitive>, TextError>;
/// Parses a shape from its material token and the numbers on the rest of its line.
pub type ShapeParser = fn(Token, &mut LineParser) -> ShapeResult;

/// The parser for each shape keyword.
pub const SHAPE_PARSERS: [(&str, ShapeParser); 11] = [
    ("box", parse_box),
    ("frame", parse_frame),
    ("hip", parse_hip),
    ("awning", parse_awning),
    ("gablex", |material_token, line| parse_gable(0, material_token, line)),
    ("gabley", |material_token, line| parse_gable(1, material_token, line)),
    ("giwa", parse_giwa),
    ("cyl", parse_cylinder),
    ("ball", parse_ball),
    ("rod", parse_rod),
    ("blob", parse_blob),
];

/// Parses the next three tokens of `line` as `x y z`.
pub fn parse_point(line: &mut LineParser) -> Result<Vec3, TextError> {
    Ok([
        line.parse_number("x", COORDINATE_RANGE)?,
        line.parse_number("y", COORDINATE_RANGE)?,
        line.parse_number("z", COORDINATE_RANGE)?,
    ])
}

/// Parses `x y z width depth height`.
fn parse_cuboid(line: &mut LineParser) -> Result<Prism, TextError> {
    let min_corner = parse_point(line)?;
    let size = [
        line.parse_number("the width", LENGTH_RANGE)?,
        line.parse_number("the depth", LENGTH_RANGE)?,
        line.parse_number("the height", LENGTH_RANGE)?,
    ];
    Ok(create_cuboid(min_corner, size))
}

/// Parses `FIRST/SECOND/...`. A list of fewer than `COUNT` materials is padded with its last one.
fn parse_materials<const COUNT: usize>(token: Token) -> Result<[Option<Material>; COUNT], TextError> {
    let mut materials = [None; COUNT];
    let mut remainder = Some(token);
    for index in 0..COUNT {
        let Some((first, rest)) = remainder.map(|token| token.split_once('/')) else { break };
        materials[index..].fill(Material::parse(first)?);
        remainder = rest;
    }
    match remainder {
        Some(excess) => Err(excess.expected_error(&format!("at most {COUNT} material(s)"))),
        None => Ok(materials),
    }
}

fn create_cuboid(min_corner: Vec3, size: Vec3) -> Prism {
    Prism { min_corner, size, taper: [0.0; 2], has_vertical_far_sides: false }
}

fn create_sphere(center: Vec3, radius: f32) -> Ellipsoid {
    Ellipsoid { center, radii: [radius; 3], parent_sphere: None }
}

/// Parses `material_token` as a single material, and assigns it to all `solids`.
fn assign_material(material_token: Token, solids: impl IntoIterator<Item = Solid>) -> ShapeResult {
    let [material] = parse_materials(material_token)?;
    Ok(solids.into_iter().map(|solid| ShapePrimitive { solid, material }).collect())
}

fn parse_box(material_token: Token, line: &mut LineParser) -> ShapeResult {
    assign_material(material_token, [Solid::Prism(parse_cuboid(line)?)])
}

/// Parses a `frame`: the three visible corner posts, and a beam around the top.
fn parse_frame(material_token: Token, line: &mut LineParser) -> ShapeResult {
    let Prism { min_corner: [x, y, z], size: [width, depth, height], .. } = parse_cuboid(line)?;
    let near_x = x + width - 2.0;
    let near_y = y + depth - 2.0;
    let posts = [[x, near_y, z], [near_x, near_y, z], [near_x, y, z]]
        .map(|min_corner| create_cuboid(min_corner, [2.0, 2.0, height]));
    let beam = create_cuboid([x, y, z + height - 2.0], [width, depth, 2.0]);
    assign_material(material_token, posts.into_iter().chain([beam]).map(Solid::Prism))
}

/// Parses a `hip`: a box whose four sides taper equally.
fn parse_hip(material_token: Token, line: &mut LineParser) -> ShapeResult {
    let cuboid = parse_cuboid(line)?;
    let taper = line.parse_number_or("the lean", 0.0..=16.0, 1.0)?;
    assign_material(material_token, [Solid::Prism(Prism { taper: [taper; 2], ..cuboid })])
}

/// Parses an `awning`: a slope that descends towards +y, with a valance below its edge.
fn parse_awning(material_token: Token, line: &mut LineParser) -> ShapeResult {
    let cuboid @ Prism { min_corner: [x, y, z], size: [width, depth, height], .. } = parse_cuboid(line)?;
    let slope =
        Prism { taper: [0.0, (depth - 1.0).max(0.0) / height], has_vertical_far_sides: true, ..cuboid };
    let valance = create_cuboid([x, y + depth - 1.0, z - 2.0], [width, 1.0, 2.0]);
    assign_material(material_token, [slope, valance].map(Solid::Prism))
}

/// Parses a pitched roof whose ridge is parallel to `ridge_axis`, with a recessed wall under its near end.
fn parse_gable(ridge_axis: usize, material_token: Token, line: &mut LineParser) -> ShapeResult {
    const WALL_INSET: f32 = 3.0;
    let [roof, wall, trim] = parse_materials(material_token)?;
    let Prism { min_corner, size, .. } = parse_cuboid(line)?;
    // Local coordinates are `[along the ridge, across the ridge, z]`. Swapping the axes is its own inverse.
    let swap_axes = |[x, y, z]: Vec3| if ridge_axis == 0 { [x, y, z] } else { [y, x, z] };
    let [length, span, height] = swap_axes(size);
    let taper = span / 2.0 / height;
    let create_prism = |material, local_offset: Vec3, local_size: Vec3, taper: f32| {
        let [taper_x, taper_y, _] = swap_axes([0.0, taper, 0.0]);
        let cuboid = create_cuboid(
            from_fn(|axis| min_corner[axis] + swap_axes(local_offset)[axis]),
            swap_axes(local_size),
        );
        ShapePrimitive { solid: Solid::Prism(Prism { taper: [taper_x, taper_y], ..cuboid }), material }
    };
    let wall_span = span - 2.0 * WALL_INSET;
    let wall_height = height - WALL_INSET / taper;
    Ok(vec![
        create_prism(roof, [0.0; 3], [length, span, height], taper),
        create_prism(trim, [length - 1.0, 0.0, 0.0], [1.0, span, height], taper),
        create_prism(
            None,
            [length - WALL_INSET, WALL_INSET, 0.0],
            [WALL_INSET, wall_span, wall_height],
            taper,
        ),
        create_prism(
            wall,
            [2.0, WALL_INSET, 0.0],
            [length - 2.0 - WALL_INSET, wall_span, wall_height],
            taper,
        ),
        create_prism(trim, [0.0, (span / 2.0).floor() - 1.0, height - 1.0], [length, 2.0, 1.0], 0.0),
    ])
}

/// Parses a `giwa`: a Korean tiled roof.
fn parse_giwa(material_token: Token, line: &mut LineParser) -> ShapeResult {
    let [slope_material, ridge_material] = parse_materials(material_token)?;
    let Prism { min_corner, size, .. } = parse_cuboid(line)?;
    let create_roof = |material, is_ridges_only| ShapePrimitive {
        solid: Solid::Roof(Roof { min_corner, size, is_ridges_only }),
        material,
    };
    Ok(vec![create_roof(slope_material, false), create_roof(ridge_material, true)])
}

fn parse_cylinder(material_token: Token, line: &mut LineParser) -> ShapeResult {
    let base_center = parse_point(line)?;
    let base_radius = line.parse_number("the radius", LENGTH_RANGE)?;
    let height = line.parse_number("the height", LENGTH_RANGE)?;
    let top_radius = line.parse_number_or("the top radius", LENGTH_OR_ZERO_RANGE, base_radius)?;
    let length = line.parse_number_or("the length", LENGTH_OR_ZERO_RANGE, 0.0)?;
    assign_material(
        material_token,
        [Solid::Cone(Cone { base_center, base_radius, top_radius, height, length })],
    )
}

fn parse_ball(material_token: Token, line: &mut LineParser) -> ShapeResult {
    let center = parse_point(line)?;
    let radius = line.parse_number("the radius", LENGTH_RANGE)?;
    let radii = [
        radius,
        line.parse_number_or("the y radius", LENGTH_RANGE, radius)?,
        line.parse_number_or("the z radius", LENGTH_RANGE, radius)?,
    ];
    assign_material(material_token, [Solid::Ellipsoid(Ellipsoid { center, radii, parent_sphere: None })])
}

/// Parses a `rod`: spheres along a line segment, at most one voxel apart so that it looks smooth.
fn parse_rod(material_token: Token, line: &mut LineParser) -> ShapeResult {
    let start = parse_point(line)?;
    let end = parse_point(line)?;
    let radius = line.parse_number("the radius", LENGTH_RANGE)?;
    let step_count = (0..3).map(|axis| (end[axis] - start[axis]).abs()).fold(1.0, f32::max).ceil();
    let get_center = |step: i32| from_fn(|axis| lerp(start[axis], end[axis], step as f32 / step_count));
    assign_material(
        material_token,
        (0..=step_count as i32).map(|step| Solid::Ellipsoid(create_sphere(get_center(step), radius))),
    )
}

/// Parses a `blob` of foliage: a core ellipsoid, covered with spherical clumps along a golden-angle spiral.
fn parse_blob(material_token: Token, line: &mut LineParser) -> ShapeResult {
    const GOLDEN_ANGLE: f32 = 2.4;
    let center @ [x, y, z] = parse_point(line)?;
    let radius = line.parse_number("the radius", LENGTH_RANGE)?;
    let clump_radius = line.parse_number("the clumps' radius", LENGTH_RANGE)?;
    let clump_count = (((radius / clump_radius).powi(2) * 3.6) as i32 + 2).min(MAX_CLUMP_COUNT);
    let seed = (x * 7.0 + y * 13.0 + z) as i32;
    let clumps = (0..clump_count).map(|index| {
        let unit_z = 1.0 - 1.6 * (index as f32 + 0.5) / clump_count as f32;
        let ring_radius = (1.0 - unit_z * unit_z).sqrt() * radius * 0.9;
        let (sin, cos) = (index as f32 * GOLDEN_ANGLE + sample_white_noise(index, seed) * 0.5).sin_cos();
        let jittered_radius = clump_radius * lerp(0.85, 1.15, sample_white_noise(seed, index));
        let clump_center = [x + ring_radius * cos, y + ring_radius * sin, z + unit_z * radius * 0.7];
        Ellipsoid { parent_sphere: Some((center, radius)), ..create_sphere(clump_center, jittered_radius) }
    });
    let core =
        Ellipsoid { center, radii: [0.85, 0.85, 0.7].map(|factor| factor * radius), parent_sphere: None };
    assign_material(material_token, [core].into_iter().chain(clumps).map(Solid::Ellipsoid))
}
