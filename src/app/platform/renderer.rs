//! Draws a frame's egui meshes with macroquad, for both the town and the UI.

use std::collections::HashMap;

use egui::emath::RectTransform;
use egui::epaint::{ClippedPrimitive, ImageData, ImageDelta, Primitive};
use egui::{Color32, FullOutput, Rect, TextureFilter, TextureId};
use macroquad::prelude::*;
use strum::VariantArray;

use super::shading::{self, ShadingMode, Triangle};
use crate::app::platform::occlusion;
use crate::app::platform::render_resolution::RenderResolution;

/// The maximum number of vertices in a draw call. macroquad keeps a buffer of this size for each call, and a
/// zoomed-out city takes hundreds of calls.
pub const DRAW_CALL_CAPACITY: usize = 2048;

/// Owns the GPU resources for drawing egui's output.
pub struct Renderer {
    /// Indexed by `ShadingMode`.
    materials: Vec<Material>,
    textures: HashMap<TextureId, GpuTexture>,
    /// The target for `RenderResolution::Upscaled`. It is reused while its size is unchanged.
    render_target: Option<RenderTarget>,
    /// macroquad points per egui point.
    ui_scale: f32,
}

struct GpuTexture {
    texture: Texture2D,
    /// Whether every pixel is opaque.
    is_opaque: bool,
}

impl Renderer {
    /// Compiles the materials. The window must be open.
    pub fn new() -> Self {
        let materials = ShadingMode::VARIANTS.iter().map(|mode| mode.create_material()).collect();
        Self { materials, textures: HashMap::new(), render_target: None, ui_scale: 1.0 }
    }

    /// Applies the texture changes in `output`, and draws its shapes.
    ///
    /// Two `RenderResolution` markers split the shapes into background, town and UI layers. The town layer
    /// skips what the UI occludes.
    pub fn draw_frame(&mut self, context: &egui::Context, mut output: FullOutput) {
        for (texture_id, deltas) in output.textures_delta.set.drain() {
            for delta in deltas {
                self.upload_texture(texture_id, delta);
            }
        }
        let pixels_per_point = output.pixels_per_point;
        let screen_bounds = context.viewport_rect();
        self.ui_scale = pixels_per_point / screen_dpi_scale();
        let primitives = context.tessellate(output.shapes, pixels_per_point);
        let town_resolution = primitives.iter().find_map(get_resolution_marker);
        let mut layers = primitives.split(|primitive| get_resolution_marker(primitive).is_some());
        let background_layer = layers.next().unwrap_or_default();
        let town_layer = layers.next().unwrap_or_default();
        let ui_layer = layers.next().unwrap_or_default();
        let occluders = iter_meshes(ui_layer).flat_map(|(clip_rect, mesh)| {
            shading::find_occluder_rects(mesh).map(move |occluder| occluder.intersect(clip_rect))
        });
        let visible_rects = occlusion::subtract_rects(screen_bounds, occluders);
        let visible_bounds =
            visible_rects.iter().fold(Rect::NOTHING, |bounds, rect| bounds.union(*rect)).expand(1.0);

        self.draw_layer(background_layer, screen_bounds, pixels_per_point);
        match town_resolution {
            Some(RenderResolution::Upscaled { screen_rect, target_size }) => {
                self.draw_layer_upscaled(
                    town_layer,
                    screen_rect,
                    target_size,
                    visible_bounds,
                    &visible_rects,
                );
            }
            _ => self.draw_layer(town_layer, visible_bounds.intersect(screen_bounds), pixels_per_point),
        }
        self.draw_layer(ui_layer, screen_bounds, pixels_per_point);
        gl_use_default_material();
        for texture_id in output.textures_delta.free.drain() {
            self.textures.remove(&texture_id);
        }
    }

    /// Draws `layer` to the screen, clipped to `bounds`, which is in points.
    fn draw_layer(&self, layer: &[ClippedPrimitive], bounds: Rect, pixels_per_point: f32) {
        for (clip_rect, mesh) in iter_meshes(layer) {
            set_scissor(Some(clip_rect.intersect(bounds) * pixels_per_point));
            self.draw_mesh(mesh);
        }
        set_scissor(None);
    }

    /// Draws `layer` to a render target of `target_size` pixels that covers `screen_rect`, clipped to
    /// `visible_bounds`. Then upscales the `visible_rects` of it to the screen.
    fn draw_layer_upscaled(
        &mut self,
        layer: &[ClippedPrimitive],
        screen_rect: Rect,
        target_size: [u32; 2],
        visible_bounds: Rect,
        visible_rects: &[Rect],
    ) {
        let [width, height] = target_size;
        let size = egui::vec2(width as f32, height as f32);
        self.render_target.take_if(|target| target.texture.size() != vec2(size.x, size.y));
        let params = RenderTargetParams { sample_count: 0, depth: false };
        let render_target =
            self.render_target.get_or_insert_with(|| render_target_ex(width, height, params)).clone();
        render_target.texture.set_filter(FilterMode::Nearest);
        let center = screen_rect.center() * self.ui_scale;
        let zoom = egui::Vec2::splat(2.0 / self.ui_scale) / screen_rect.size();
        set_camera(&Camera2D {
            target: vec2(center.x, center.y),
            zoom: vec2(zoom.x, zoom.y),
            render_target: Some(render_target.clone()),
            ..Camera2D::default()
        });
        let screen_to_pixels =
            RectTransform::from_to(screen_rect, Rect::from_min_size(egui::Pos2::ZERO, size));
        let clip_rect = screen_to_pixels.transform_rect(visible_bounds).expand(1.0);
        // The scissor's y axis is flipped on a render target.
        set_scissor(Some(Rect::from_x_y_ranges(
            clip_rect.x_range(),
            size.y - clip_rect.bottom()..=size.y - clip_rect.top(),
        )));
        for (_, mesh) in iter_meshes(layer) {
            self.draw_mesh(mesh);
        }
        set_scissor(None);
        set_default_camera();

        let screen_to_uv = RectTransform::from_to(
            screen_rect,
            Rect::from_min_size(egui::Pos2::ZERO, egui::Vec2::splat(1.0)),
        );
        let mut mesh = egui::Mesh::default();
        for &rect in visible_rects {
            mesh.add_rect_with_uv(rect, screen_to_uv.transform_rect(rect), Color32::WHITE);
        }
        self.draw_triangles(
            &mesh,
            mesh.indices.as_chunks().0,
            ShadingMode::OpaqueTexture,
            &render_target.texture,
        );
    }

    /// Updates part of the texture `texture_id` if `delta` has a position, and otherwise replaces it.
    fn upload_texture(&mut self, texture_id: TextureId, delta: ImageDelta) {
        let ImageDelta { image: ImageData::Color(image), options, pos } = delta;
        let [width, height] = image.resolution().map(|side| side as u16);
        let is_opaque = image.pixels().iter().all(|pixel| pixel.is_opaque());
        let bytes = image.pixels().iter().flat_map(|pixel| pixel.to_array()).collect();
        let image = Image { bytes, width, height };
        if let Some([x, y]) = pos
            && let Some(existing) = self.textures.get_mut(&texture_id)
        {
            existing.is_opaque &= is_opaque;
            existing.texture.update_part(&image, x as i32, y as i32, width.into(), height.into());
            return;
        }
        let texture = Texture2D::from_image(&image);
        // The font texture needs no linear filtering, since glyphs are pixel-aligned. Small solid fills
        // sample it too, and filtering would double their cost in software OpenGL.
        let is_nearest =
            options.magnification == TextureFilter::Nearest || texture_id == TextureId::default();
        texture.set_filter(if is_nearest { FilterMode::Nearest } else { FilterMode::Linear });
        self.textures.insert(texture_id, GpuTexture { texture, is_opaque });
    }

    fn draw_mesh(&self, mesh: &egui::Mesh) {
        let Some(GpuTexture { texture, is_opaque }) = self.textures.get(&mesh.texture_id) else { return };
        for (mode, triangles) in shading::split_into_batches(mesh, *is_opaque) {
            self.draw_triangles(mesh, triangles, mode, texture);
        }
    }

    fn draw_triangles(
        &self,
        mesh: &egui::Mesh,
        triangles: &[Triangle],
        mode: ShadingMode,
        texture: &Texture2D,
    ) {
        gl_use_material(&self.materials[mode as usize]);
        for chunk in triangles.chunks(DRAW_CALL_CAPACITY / 3) {
            let vertices =
                chunk.iter().flat_map(|triangle| shading::get_vertices(mesh, triangle)).map(|vertex| {
                    Vertex {
                        position: vec3(vertex.pos.x, vertex.pos.y, 0.0) * self.ui_scale,
                        uv: vec2(vertex.uv.x, vertex.uv.y),
                        color: vertex.color.to_array(),
                        normal: Vec4::ZERO,
                    }
                });
            let indices = (0..3 * chunk.len() as u16).collect();
            draw_mesh(&Mesh { vertices: vertices.collect(), indices, texture: Some(texture.clone()) });
        }
    }
}

/// Returns the resolution that `clipped` sets, or `None` if it is not a marker.
fn get_resolution_marker(clipped: &ClippedPrimitive) -> Option<RenderResolution> {
    let Primitive::Callback(callback) = &clipped.primitive else { return None };
    callback.callback.downcast_ref().copied()
}

/// Returns the meshes in `layer`, each with its clip rectangle.
fn iter_meshes(layer: &[ClippedPrimitive]) -> impl Iterator<Item = (Rect, &egui::Mesh)> {
    layer.iter().filter_map(|clipped| match &clipped.primitive {
        Primitive::Mesh(mesh) => Some((clipped.clip_rect, mesh)),
        _ => None,
    })
}

/// Clips drawing to `clip_rect`, which is in physical pixels. `None` disables clipping.
fn set_scissor(clip_rect: Option<Rect>) {
    let scissor = clip_rect.map(|Rect { min, max }| {
        let [left, top, right, bottom] =
            [min.x, min.y, max.x, max.y].map(|edge| edge.clamp(0.0, 1e6).round() as i32);
        (left, top, (right - left).max(0), (bottom - top).max(0))
    });
    // SAFETY: this is the main thread, and the borrow ends before any other call into macroquad.
    unsafe { get_internal_gl() }.quad_gl.scissor(scissor);
}
