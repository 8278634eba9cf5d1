//! Selects the cheapest shader for each part of a mesh. In software OpenGL, sampling, tinting and blending
//! each add a cost per pixel, so large areas skip the steps that they don't need.

use egui::epaint::{Vertex, WHITE_UV};
use egui::{Color32, Mesh, Rect, TextureId};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::{Material, MaterialParams, PipelineParams, ShaderSource, load_material};

/// In square points. A smaller batch doesn't justify a separate draw call.
const MIN_BATCH_AREA: f32 = 1500.0;
/// In square points. A smaller rectangle doesn't justify occlusion culling.
const MIN_OCCLUDER_AREA: f32 = 8000.0;

// Everything is `highp`: Mesa computes lower precisions in half floats, which is slower.
const VERTEX_SHADER: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
uniform mat4 Projection;
varying highp vec2 uv;
varying highp vec4 tint;
void main() {
    gl_Position = Projection * vec4(position, 1);
    uv = texcoord;
    tint = color0 / 255.0;
}";

/// Three indices into a mesh's vertices.
pub type Triangle = [u32; 3];

/// A combination of fragment shader and blend state.
#[derive(Clone, Copy, PartialEq, strum::VariantArray)]
pub enum ShadingMode {
    /// Samples, tints and blends, so it is correct for any triangle.
    BlendedTexture,
    /// Samples and tints, without blending.
    TintedTexture,
    /// Only samples.
    OpaqueTexture,
    /// Writes the vertex color, without blending.
    OpaqueColor,
    /// Blends the vertex color.
    BlendedColor,
}

impl ShadingMode {
    /// Compiles the material for this mode.
    ///
    /// # Panics
    /// If the driver rejects the shaders.
    pub fn create_material(self) -> Material {
        let color_expression = match self {
            Self::BlendedTexture | Self::TintedTexture => "tint * texture2D(Texture, uv)",
            Self::OpaqueTexture => "texture2D(Texture, uv)",
            Self::OpaqueColor | Self::BlendedColor => "tint",
        };
        let fragment = format!(
            "#version 100
            varying highp vec2 uv;
            varying highp vec4 tint;
            uniform highp sampler2D Texture;
            void main() {{ gl_FragColor = {color_expression}; }}"
        );
        let premultiplied = BlendState::new(
            Equation::Add,
            BlendFactor::One,
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        );
        let color_blend = matches!(self, Self::BlendedTexture | Self::BlendedColor).then_some(premultiplied);
        let pipeline_params = PipelineParams { color_blend, ..PipelineParams::default() };
        let shader = ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: &fragment };
        load_material(shader, MaterialParams { pipeline_params, ..MaterialParams::default() })
            .expect("the driver should compile GLSL 100 shaders")
    }

    /// Returns the cheapest mode that draws `triangle` correctly.
    fn from_triangle(mesh: &Mesh, triangle: &Triangle, is_texture_opaque: bool) -> Self {
        let vertices = get_vertices(mesh, triangle);
        let is_untextured =
            mesh.texture_id == TextureId::default() && vertices.iter().all(|vertex| vertex.uv == WHITE_UV);
        match (is_untextured, vertices.iter().all(|vertex| vertex.color.is_opaque())) {
            (true, true) => Self::OpaqueColor,
            (true, false) => Self::BlendedColor,
            (false, is_tint_opaque) if !(is_tint_opaque && is_texture_opaque) => Self::BlendedTexture,
            _ if vertices.iter().all(|vertex| vertex.color == Color32::WHITE) => Self::OpaqueTexture,
            _ => Self::TintedTexture,
        }
    }
}

/// Returns the vertices of `mesh` that `triangle` indexes.
pub fn get_vertices(mesh: &Mesh, triangle: &Triangle) -> [Vertex; 3] {
    triangle.map(|index| mesh.vertices[index as usize])
}

/// Splits the triangles of `mesh` into consecutive batches, each with its shading mode.
pub fn split_into_batches(
    mesh: &Mesh,
    is_texture_opaque: bool,
) -> impl Iterator<Item = (ShadingMode, &[Triangle])> {
    let get_mode = move |triangle: &Triangle| ShadingMode::from_triangle(mesh, triangle, is_texture_opaque);
    let get_area = |triangle| {
        let [a, b, c] = get_vertices(mesh, triangle).map(|vertex| vertex.pos);
        (b - a).rot90().dot(c - a).abs() / 2.0
    };
    let batches =
        mesh.indices.as_chunks().0.chunk_by(move |triangle, next| get_mode(triangle) == get_mode(next));
    batches.map(move |batch| {
        let is_small = batch.iter().map(get_area).sum::<f32>() < MIN_BATCH_AREA;
        (if is_small { ShadingMode::BlendedTexture } else { get_mode(&batch[0]) }, batch)
    })
}

/// Returns the opaque, untextured rectangles in `mesh` whose area is at least `MIN_OCCLUDER_AREA`.
pub fn find_occluder_rects(mesh: &Mesh) -> impl Iterator<Item = Rect> {
    mesh.indices.as_chunks().0.array_windows().filter_map(|[first, second]| {
        let [top_left, top_right, bottom_left] = get_vertices(mesh, first).map(|vertex| vertex.pos);
        let rect = Rect::from_min_max(top_left, get_vertices(mesh, second)[2].pos);
        let is_rectangle = [top_right, bottom_left] == [rect.right_top(), rect.left_bottom()]
            && second[..2] == [first[2], first[1]];
        let is_opaque = || {
            [first, second]
                .iter()
                .all(|triangle| ShadingMode::from_triangle(mesh, triangle, false) == ShadingMode::OpaqueColor)
        };
        (is_rectangle && rect.area() >= MIN_OCCLUDER_AREA && is_opaque()).then_some(rect)
    })
}

#[cfg(test)]
mod tests {
    use egui::{pos2, vec2};

    use super::*;

    #[test]
    fn only_large_opaque_untextured_rectangles_are_occluders() {
        let large_rect = Rect::from_min_size(pos2(5.0, 9.0), vec2(300.0, 90.0));
        let mut mesh = Mesh::default();
        mesh.add_colored_rect(large_rect.expand(20.0), Color32::RED.gamma_multiply(0.5));
        mesh.add_colored_rect(large_rect.shrink(40.0), Color32::RED);
        mesh.add_colored_rect(large_rect, Color32::RED);
        mesh.add_rect_with_uv(large_rect.expand(9.0), large_rect, Color32::WHITE);
        assert_eq!(Vec::from_iter(find_occluder_rects(&mesh)), [large_rect]);
    }
}
