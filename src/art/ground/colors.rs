//! The colors of the ground in each season.

use crate::art::bitmap::{Rgba, rgb};
use crate::season::Season;

/// One season's ground colors. Arrays are ordered from dark to light.
pub struct GroundColors {
    pub grass: [Rgba; 6],
    pub unowned_grass: [Rgba; 6],
    /// The `[stem, tip]` of the tall blades in unowned grass.
    pub tall_grass: [Rgba; 2],
    /// The one-pixel border of grass next to dirt, a road or water.
    pub grass_border: Rgba,
    pub grass_detail: GrassDetail,
    pub dirt: [Rgba; 3],
    pub dirt_speck: Rgba,
    pub road_border: Rgba,
    pub paving_joint: Rgba,
    pub paving: [Rgba; 3],
    /// `[far bank shadow, deep, shallow, highlight, foam]`.
    pub water: [Rgba; 5],
}

/// The seasonal details that are scattered over grass.
pub enum GrassDetail {
    Flowers([Rgba; 3]),
    Leaves([Rgba; 3]),
    Sparkles,
}

impl GroundColors {
    pub fn from_season(season: Season) -> &'static GroundColors {
        match season {
            Season::Spring => &SPRING,
            Season::Summer => &SUMMER,
            Season::Autumn => &AUTUMN,
            Season::Winter => &WINTER,
        }
    }
}

/// Converts each `0xRRGGBB` to an opaque color.
const fn to_colors<const COUNT: usize>(hex_colors: [u32; COUNT]) -> [Rgba; COUNT] {
    let mut colors = [[0; 4]; COUNT];
    let mut index = 0;
    while index < COUNT {
        colors[index] = rgb(hex_colors[index]);
        index += 1;
    }
    colors
}

const SPRING: GroundColors = GroundColors {
    grass: to_colors([0x347848, 0x489450, 0x60ac50, 0x78c058, 0x8ccc60, 0xacdc74]),
    unowned_grass: to_colors([0x4c7c48, 0x5c9050, 0x70a054, 0x80ac5c, 0x8cb464, 0xacc87c]),
    tall_grass: to_colors([0x588848, 0xb8cc84]),
    grass_border: rgb(0x489450),
    grass_detail: GrassDetail::Flowers(to_colors([0xffffff, 0xfff4a0, 0xfcb8cc])),
    dirt: to_colors([0xb49064, 0xbc9c6c, 0xc4a474]),
    dirt_speck: rgb(0x9c7c58),
    road_border: rgb(0xb08c68),
    paving_joint: rgb(0xd0b084),
    paving: to_colors([0xe0c498, 0xe8d0a4, 0xf0dcb4]),
    water: to_colors([0x3890c8, 0x44a4d8, 0x58b8e0, 0xa0e4f4, 0xd4f8fc]),
};

const SUMMER: GroundColors = GroundColors {
    grass: to_colors([0x246844, 0x308048, 0x409848, 0x50a84c, 0x64b850, 0x88d060]),
    unowned_grass: to_colors([0x386844, 0x487c48, 0x588c4c, 0x649850, 0x70a058, 0x94b86c]),
    tall_grass: to_colors([0x407040, 0xa0bc70]),
    grass_border: rgb(0x308048),
    grass_detail: GrassDetail::Flowers(to_colors([0xfcd448, 0xff9468, 0x8cc8f8])),
    water: to_colors([0x2888c4, 0x30a0d8, 0x48bce0, 0xa0ecf4, 0xd4f8fc]),
    ..SPRING
};

const AUTUMN: GroundColors = GroundColors {
    grass: to_colors([0x707038, 0x8c8c40, 0xaca448, 0xc4b454, 0xd4c060, 0xecd87c]),
    unowned_grass: to_colors([0x706440, 0x887c48, 0x9c8c50, 0xa89858, 0xb4a060, 0xd0bc80]),
    tall_grass: to_colors([0x806c40, 0xe4d4a0]),
    grass_border: rgb(0x84883c),
    grass_detail: GrassDetail::Leaves(to_colors([0xd0502c, 0xec8830, 0xa85830])),
    dirt: to_colors([0xa07850, 0xa88458, 0xb08c60]),
    dirt_speck: rgb(0x886448),
    water: to_colors([0x3480b4, 0x4094c4, 0x54a8d0, 0x9cd8ec, 0xd4f8fc]),
    ..SPRING
};

const WINTER: GroundColors = GroundColors {
    grass: to_colors([0xa4b4d4, 0xbccce4, 0xd4e0f0, 0xe4ecf8, 0xf0f4fc, 0xffffff]),
    unowned_grass: to_colors([0xa0a8c0, 0xb8bcd0, 0xc8ccdc, 0xd4d8e4, 0xdce0e8, 0xf0f0f4]),
    tall_grass: to_colors([0x988878, 0xc4ac84]),
    grass_border: rgb(0xa4b4d4),
    grass_detail: GrassDetail::Sparkles,
    dirt: to_colors([0xa08c7c, 0xac9888, 0xb8a89c]),
    dirt_speck: rgb(0xe4ecf8),
    road_border: rgb(0x94807c),
    paving_joint: rgb(0xb49c88),
    paving: to_colors([0xc8b098, 0xd0bca4, 0xdcccb8]),
    water: to_colors([0x4478ac, 0x5090c4, 0x84bce0, 0xc0e4f4, 0xf0fcff]),
};
