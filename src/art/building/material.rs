//! Materials: a color ramp and a procedural surface pattern.

use std::sync::LazyLock;

use super::super::noise::{sample_brick_pattern, sample_white_noise};
use super::super::palette::Ramp;
use crate::text::{TextError, Token};

/// The surface appearance of a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    pub ramp: Ramp,
    pub pattern: SurfacePattern,
}

impl Material {
    /// Parses `RAMP` or `RAMP:PATTERN`. Returns `None` for `air`, which subtracts a shape.
    pub fn parse(token: Token) -> Result<Option<Material>, TextError> {
        if token.to_name() == "air" {
            return Ok(None);
        }
        let (ramp, pattern) = token.split_once(':');
        Ok(Some(Material {
            ramp: Ramp::parse(ramp, "material")?,
            pattern: pattern.map_or(Ok(SurfacePattern::Plain), |token| {
                token.parse_choice("pattern", &PATTERN_KEYWORDS)
            })?,
        }))
    }
}

/// A procedural texture that varies the tone of a surface.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SurfacePattern {
    Plain,
    Matte,
    Shingle,
    Rib,
    Straw,
    Brick,
    Plank,
    Board,
    Stripe,
    Speckle,
    Needle,
    Leaf,
}

const PATTERN_KEYWORDS: [(&str, SurfacePattern); 11] = [
    ("matte", SurfacePattern::Matte),
    ("shingle", SurfacePattern::Shingle),
    ("rib", SurfacePattern::Rib),
    ("straw", SurfacePattern::Straw),
    ("brick", SurfacePattern::Brick),
    ("plank", SurfacePattern::Plank),
    ("board", SurfacePattern::Board),
    ("stripe", SurfacePattern::Stripe),
    ("speckle", SurfacePattern::Speckle),
    ("needle", SurfacePattern::Needle),
    ("leaf", SurfacePattern::Leaf),
];

/// A surface voxel, and its texture coordinates: `u` is horizontal and `v` increases downwards.
#[derive(Clone, Copy)]
pub struct Texel {
    pub voxel: [i32; 3],
    pub u: i32,
    pub v: i32,
}

impl Texel {
    /// Derives texture coordinates from the orientation of the unit `normal`.
    pub fn new(voxel: [i32; 3], normal: [f32; 3]) -> Texel {
        let [x, y, z] = voxel;
        let [normal_x, normal_y, normal_z] = normal.map(f32::abs);
        let (u, v) = if normal_z > 0.99 {
            (x, y)
        } else if normal_x.min(normal_y) > 0.02 {
            (x - y, -z)
        } else if normal_y >= normal_x {
            (x, y - z)
        } else {
            (y, x - z)
        };
        Texel { voxel, u, v }
    }
}

impl SurfacePattern {
    /// Returns whether sunlight can give the pattern the highlight tone. Patterns that cover large areas
    /// exclude it, because they would look overexposed.
    pub fn allows_highlight(self) -> bool {
        matches!(self, Self::Plain | Self::Stripe | Self::Needle | Self::Leaf)
    }

    /// Returns whether `texel` is on a white stripe.
    pub fn is_white_at(self, texel: Texel) -> bool {
        self == Self::Stripe && texel.u.rem_euclid(8) < 4
    }

    /// Returns the tone offset at a texel: -1 (darker), 0 or 1 (lighter).
    pub fn sample_tone_offset(self, Texel { voxel: [x, y, z], u, v }: Texel) -> isize {
        let (is_darker, is_lighter) = match self {
            Self::Plain | Self::Matte | Self::Stripe => (false, false),
            Self::Shingle => {
                let ([brick_u, brick_v], noise) = sample_brick_pattern(u, v, [6, 5]);
                (
                    brick_v == if brick_u == 0 { 3 } else { 4 },
                    noise > 0.62 && (1..3).contains(&brick_v) && (2..5).contains(&brick_u),
                )
            }
            Self::Brick => {
                let ([brick_u, brick_v], noise) = sample_brick_pattern(u, v, [8, 4]);
                (brick_v == 3 || brick_u == 0, noise > 0.7 && brick_v == 0)
            }
            Self::Rib => (u.rem_euclid(4) == 0, u.rem_euclid(4) == 2 && v.rem_euclid(6) < 4),
            Self::Straw => {
                let jittered_v = v + (sample_white_noise(u, 0) * 2.4) as i32;
                (jittered_v.rem_euclid(7) == 0, sample_white_noise(u, v.div_euclid(3)) > 0.8)
            }
            Self::Plank => (u.rem_euclid(4) == 0, false),
            Self::Board => (v.rem_euclid(4) == 0, false),
            Self::Needle => ((z + ((x - y).rem_euclid(4) - 2).abs()) % 6 == 0, false),
            Self::Speckle => {
                let noise = sample_white_noise((x - y) >> 1, ((x + y) >> 1) - z);
                (noise < 0.05, noise > 0.95)
            }
            Self::Leaf => {
                let noise = sample_white_noise((x - y) >> 1, (((x + y) >> 1) - z) >> 1);
                (noise < 0.03, noise > 0.95)
            }
        };
        if is_darker { -1 } else { isize::from(is_lighter) }
    }
}

/// Returns whether `ramp` emits light at night.
pub fn is_emissive(ramp: Ramp) -> bool {
    static EMISSIVE_RAMPS: LazyLock<[Ramp; 2]> =
        LazyLock::new(|| ["glass", "lamp"].map(Ramp::from_known_name));
    EMISSIVE_RAMPS.contains(&ramp)
}
