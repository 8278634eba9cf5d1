//! The beveled box that is the background of every panel, button and tag.

use egui::{Color32, Mesh, Rect, Shape, pos2};

use super::color::{self, from_hex};
use crate::app::platform::occlusion::subtract_rect;

/// The size of one art pixel, in points.
const PIXEL_SIZE: f32 = 2.0;

/// The colors of a box and of the text on it.
#[derive(Clone, Copy, Debug)]
pub struct Skin {
    pub fill: Color32,
    pub text: Color32,
    border_color: Color32,
    top_bevel_color: Color32,
    bottom_bevel_color: Color32,
}

impl Skin {
    pub const WOOD: Self =
        Self::new_beveled(color::WOOD, from_hex(0xdca060), from_hex(0x633830), Color32::WHITE);
    pub const PAPER: Self = Self::new_beveled(color::PAPER, color::PAPER, color::TAN, color::INK);
    pub const BUTTON: Self = Self::new_beveled(color::TAN, color::PAPER, from_hex(0xc88e4c), color::INK);
    pub const SELECTED: Self =
        Self::new_beveled(color::GOLD, from_hex(0xfff4a0), from_hex(0xe8a42c), color::INK);
    pub const GREEN: Self =
        Self::new_beveled(from_hex(0x38883c), from_hex(0x70bc48), from_hex(0x28683c), Color32::WHITE);
    pub const RED: Self =
        Self::new_beveled(color::LOSS, from_hex(0xe8604a), from_hex(0x8c2838), Color32::WHITE);
    pub const ORANGE: Self =
        Self::new_beveled(from_hex(0xb85820), from_hex(0xf4943c), from_hex(0x8c4420), Color32::WHITE);
    pub const SLATE: Self =
        Self::new_beveled(from_hex(0x4c5c80), from_hex(0x6c84a4), from_hex(0x343c5c), Color32::WHITE);
    pub const DARK: Self = Self::new_flat(color::OUTLINE, color::OUTLINE, color::GOLD);
    pub const FLAT_TAN: Self = Self::new_flat(color::TAN, color::TAN, color::WOOD);
    pub const SKY: Self = Self::new_flat(from_hex(0xc4e4e4), color::WOOD, color::INK);
    pub const HINT: Self = Self::new_flat(from_hex(0xdcf0b8), from_hex(0x409440), color::GAIN);

    const fn new_beveled(
        fill_color: Color32,
        top_bevel_color: Color32,
        bottom_bevel_color: Color32,
        text_color: Color32,
    ) -> Self {
        Self {
            fill: fill_color,
            text: text_color,
            border_color: color::OUTLINE,
            top_bevel_color,
            bottom_bevel_color,
        }
    }

    const fn new_flat(fill_color: Color32, border_color: Color32, text_color: Color32) -> Self {
        Self {
            fill: fill_color,
            text: text_color,
            border_color,
            top_bevel_color: fill_color,
            bottom_bevel_color: fill_color,
        }
    }

    /// Returns the skin with a lighter fill.
    pub fn to_hovered(self) -> Self {
        Self { fill: self.fill.lerp_to_gamma(Color32::WHITE, 0.25), ..self }
    }

    /// Returns the skin with an inset bevel.
    pub fn to_pressed(self) -> Self {
        Self { top_bevel_color: self.bottom_bevel_color, bottom_bevel_color: self.fill, ..self }
    }

    /// Returns a box that fills `rect`. Its mesh has no overdraw, which is slow in software OpenGL.
    pub fn to_shape(self, rect: Rect) -> Shape {
        self.to_shape_with_hole(rect, Rect::NOTHING)
    }

    /// Returns a box that fills `rect` except for `hole`, which the caller covers with something opaque.
    pub fn to_shape_with_hole(self, rect: Rect, hole: Rect) -> Shape {
        let rect = Rect::from_min_max(rect.min.round(), rect.max.round());
        let mut mesh = Mesh::default();
        let mut add_row = |top: f32, bottom: f32, inset: f32, inner_color: Color32| {
            let edges = [
                rect.left() + inset,
                rect.left() + inset + PIXEL_SIZE,
                rect.right() - inset - PIXEL_SIZE,
                rect.right() - inset,
            ];
            let spans = [
                (edges[0], edges[1], self.border_color),
                (edges[1], edges[2], inner_color),
                (edges[2], edges[3], self.border_color),
            ];
            // Adjacent spans of one color are merged.
            for run in spans.chunk_by(|(.., color), (.., next_color)| color == next_color) {
                let (left, _, color) = run[0];
                let (_, right, _) = run[run.len() - 1];
                for part in subtract_rect(Rect::from_min_max(pos2(left, top), pos2(right, bottom)), hole) {
                    mesh.add_colored_rect(part, color);
                }
            }
        };
        let top = rect.top();
        let bottom = rect.bottom();
        add_row(top, top + PIXEL_SIZE, 2.0 * PIXEL_SIZE, self.border_color);
        add_row(top + PIXEL_SIZE, top + 2.0 * PIXEL_SIZE, PIXEL_SIZE, self.top_bevel_color);
        add_row(top + 2.0 * PIXEL_SIZE, bottom - 2.0 * PIXEL_SIZE, 0.0, self.fill);
        add_row(bottom - 2.0 * PIXEL_SIZE, bottom - PIXEL_SIZE, PIXEL_SIZE, self.bottom_bevel_color);
        add_row(bottom - PIXEL_SIZE, bottom, 2.0 * PIXEL_SIZE, self.border_color);
        mesh.into()
    }
}
