//! The four geometric primitives that every shape is composed of.
//!
//! A vertical line intersects each in a single interval. So a volume is filled one column at a time, and
//! normals are computed only for the few visible voxels.

use std::array::from_fn;

/// A position, size or direction, as `[x, y, z]` in voxels.
pub type Vec3 = [f32; 3];

const UP: Vec3 = [0.0, 0.0, 1.0];

/// A geometric primitive, in recipe space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Solid {
    Prism(Prism),
    Cone(Cone),
    Ellipsoid(Ellipsoid),
    Roof(Roof),
}

/// A box whose sides may taper inwards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prism {
    pub min_corner: Vec3,
    pub size: Vec3,
    /// The inward displacement of the x and the y sides per unit of height.
    pub taper: [f32; 2],
    /// Whether only the near sides taper, as on an awning.
    pub has_vertical_far_sides: bool,
}

/// A vertical cylinder or truncated cone, elongated along x by `length` into a stadium shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    pub base_center: Vec3,
    pub base_radius: f32,
    pub top_radius: f32,
    pub height: f32,
    pub length: f32,
}

/// An axis-aligned ellipsoid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ellipsoid {
    pub center: Vec3,
    pub radii: Vec3,
    /// The center and radius of the `blob` that this is a clump of. Its normal is blended in, so that the
    /// clumps are shaded as one object.
    pub parent_sphere: Option<(Vec3, f32)>,
}

/// A hipped roof with concave slopes and raised corners.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Roof {
    pub min_corner: Vec3,
    pub size: Vec3,
    /// Whether the solid is only the ridge and the hips, raised slightly above the slopes.
    pub is_ridges_only: bool,
}

impl Solid {
    /// Returns the `[min, max]` corners of the axis-aligned bounding box.
    pub fn bounds(&self) -> [Vec3; 2] {
        match *self {
            Solid::Prism(Prism { min_corner, size, .. }) => {
                [min_corner, from_fn(|axis| min_corner[axis] + size[axis])]
            }
            Solid::Roof(Roof { min_corner: [x, y, z], size: [width, depth, height], .. }) => {
                let top = z + height + Roof::CORNER_LIFT + Roof::RIDGE_THICKNESS + Roof::EAVES_THICKNESS;
                [[x, y, z], [x + width, y + depth, top]]
            }
            Solid::Cone(Cone { base_center: [x, y, z], base_radius, top_radius, height, length }) => {
                let radius = base_radius.max(top_radius);
                [[x - radius, y - radius, z], [x + radius + length, y + radius, z + height]]
            }
            Solid::Ellipsoid(Ellipsoid { center, radii, .. }) => {
                [-1.0, 1.0].map(|sign| from_fn(|axis| center[axis] + sign * radii[axis]))
            }
        }
    }

    /// Returns the `[bottom, top]` of the solid on the vertical line through `point`, or `None` if the line
    /// misses it. `point` must be within `bounds`.
    pub fn intersect_column(&self, point: [f32; 2]) -> Option<[f32; 2]> {
        match self {
            Solid::Prism(prism) => Some(prism.intersect_column(point)),
            Solid::Cone(cone) => cone.intersect_column(point),
            Solid::Ellipsoid(ellipsoid) => ellipsoid.intersect_column(point),
            Solid::Roof(roof) => roof.intersect_column(point),
        }
    }

    /// Returns the outward normal of the face nearest to `point`. It is not normalized.
    pub fn compute_normal(&self, point: Vec3) -> Vec3 {
        match self {
            Solid::Prism(prism) => prism.compute_normal(point),
            Solid::Cone(cone) => cone.compute_normal(point),
            Solid::Ellipsoid(ellipsoid) => ellipsoid.compute_normal(point),
            Solid::Roof(roof) => roof.compute_normal(point),
        }
    }
}

/// Returns the distance from `coordinate` to the nearer end of `start..start + length`, and the sign of that
/// end's outward direction: -1 or 1.
fn compute_inset(coordinate: f32, start: f32, length: f32) -> (f32, f32) {
    let start_distance = coordinate - start;
    let end_distance = start + length - coordinate;
    if start_distance < end_distance { (start_distance, -1.0) } else { (end_distance, 1.0) }
}

impl Prism {
    fn compute_inset(&self, axis: usize, coordinate: f32) -> (f32, f32) {
        // A vertical far side is never visible, and must not affect the shading of the top face's edge.
        if self.has_vertical_far_sides || self.taper[axis] == 0.0 {
            return (self.min_corner[axis] + self.size[axis] - coordinate, 1.0);
        }
        compute_inset(coordinate, self.min_corner[axis], self.size[axis])
    }

    fn intersect_column(&self, point: [f32; 2]) -> [f32; 2] {
        let tapered_axes = (0..2).filter(|axis| self.taper[*axis] > 0.0);
        let height = tapered_axes
            .map(|axis| self.compute_inset(axis, point[axis]).0 / self.taper[axis])
            .fold(self.size[2], f32::min);
        [self.min_corner[2], self.min_corner[2] + height]
    }

    fn compute_normal(&self, point: Vec3) -> Vec3 {
        let local_z = point[2] - self.min_corner[2];
        let mut min_distance = self.size[2] - local_z;
        let mut normal = UP;
        for axis in [1, 0] {
            let (inset, sign) = self.compute_inset(axis, point[axis]);
            let taper = self.taper[axis];
            let distance = (inset - taper * local_z) / taper.hypot(1.0);
            if distance < min_distance {
                min_distance = distance;
                normal = [0.0, 0.0, taper];
                normal[axis] = sign;
            }
        }
        normal
    }
}

impl Cone {
    /// Returns the decrease in radius per unit of height.
    fn taper(&self) -> f32 {
        (self.base_radius - self.top_radius) / self.height
    }

    /// Returns the horizontal vector from the axis to `(x, y)`, and its length.
    fn compute_radial_offset(&self, x: f32, y: f32) -> ([f32; 2], f32) {
        let [center_x, center_y, _] = self.base_center;
        let offset = [x - x.clamp(center_x, center_x + self.length), y - center_y];
        (offset, (offset[0] * offset[0] + offset[1] * offset[1]).sqrt())
    }

    fn intersect_column(&self, [x, y]: [f32; 2]) -> Option<[f32; 2]> {
        let (_, distance) = self.compute_radial_offset(x, y);
        let bottom = self.base_center[2];
        let compute_side_z = || bottom + (self.base_radius - distance) / self.taper();
        match (distance <= self.base_radius, distance <= self.top_radius) {
            (true, true) => Some([bottom, bottom + self.height]),
            (true, false) => Some([bottom, compute_side_z()]),
            (false, true) => Some([compute_side_z(), bottom + self.height]),
            (false, false) => None,
        }
    }

    fn compute_normal(&self, [x, y, z]: Vec3) -> Vec3 {
        let (offset, distance) = self.compute_radial_offset(x, y);
        let local_z = z - self.base_center[2];
        if self.height - local_z <= self.base_radius - self.taper() * local_z - distance {
            return UP;
        }
        [offset[0], offset[1], self.taper() * distance]
    }
}

impl Ellipsoid {
    fn intersect_column(&self, point: [f32; 2]) -> Option<[f32; 2]> {
        let [x, y] = from_fn(|axis| (point[axis] - self.center[axis]) / self.radii[axis]);
        let z_squared = 1.0 - x * x - y * y;
        (z_squared >= 0.0)
            .then(|| [-1.0, 1.0].map(|sign| self.center[2] + sign * z_squared.sqrt() * self.radii[2]))
    }

    fn compute_normal(&self, point: Vec3) -> Vec3 {
        from_fn(|axis| {
            let unit_offset = (point[axis] - self.center[axis]) / self.radii[axis];
            match self.parent_sphere {
                Some((center, radius)) => unit_offset * 0.8 + (point[axis] - center[axis]) / radius * 0.7,
                None => unit_offset / self.radii[axis],
            }
        })
    }
}

impl Roof {
    /// The height by which the corners are raised.
    const CORNER_LIFT: f32 = 4.0;
    /// The distance along the eaves over which `CORNER_LIFT` decreases to zero.
    const CORNER_LIFT_RANGE: f32 = 15.0;
    const EAVES_THICKNESS: f32 = 1.5;
    /// The height of the ridges above the slopes.
    const RIDGE_THICKNESS: f32 = 1.5;
    /// The z component of a slope's normal: just low enough for the right slope to get the shade tone.
    const NORMAL_Z: f32 = 0.85;

    fn compute_insets(&self, point: [f32; 2]) -> [(f32, f32); 2] {
        from_fn(|axis| compute_inset(point[axis], self.min_corner[axis], self.size[axis]))
    }

    /// Returns the horizontal distance from the eaves to the ridge.
    fn half_span(&self) -> f32 {
        self.size[0].min(self.size[1]) / 2.0
    }

    fn intersect_column(&self, point: [f32; 2]) -> Option<[f32; 2]> {
        let [(inset_x, _), (inset_y, _)] = self.compute_insets(point);
        let eaves_distance = inset_x.min(inset_y);
        let corner_distance = inset_x.max(inset_y);
        let slope_fraction = eaves_distance / self.half_span();
        let lift = Roof::CORNER_LIFT * (1.0 - corner_distance / Roof::CORNER_LIFT_RANGE).max(0.0).powi(2);
        let bottom = self.min_corner[2] + lift;
        let top =
            bottom + Roof::EAVES_THICKNESS + self.size[2] * slope_fraction * (0.6 + 0.4 * slope_fraction);
        if !self.is_ridges_only {
            return Some([bottom, top]);
        }
        let is_on_ridge = corner_distance - eaves_distance < 1.1 || self.half_span() - eaves_distance < 1.1;
        is_on_ridge.then_some([top - 1.0, top + Roof::RIDGE_THICKNESS])
    }

    /// Each slope has a constant normal, which keeps the rows of the roof-tile pattern sharp.
    fn compute_normal(&self, [x, y, _]: Vec3) -> Vec3 {
        let [(inset_x, sign_x), (inset_y, sign_y)] = self.compute_insets([x, y]);
        if inset_x < inset_y { [sign_x, 0.0, Roof::NORMAL_Z] } else { [0.0, sign_y, Roof::NORMAL_Z] }
    }
}
