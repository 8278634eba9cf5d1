//! A marker shape that sets the resolution at which the renderer draws the shapes after it.

use std::sync::Arc;

use egui::{PaintCallback, Rect, Shape};

/// One marker precedes the town's shapes, and a `Native` marker follows them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RenderResolution {
    /// Draws directly to the screen.
    Native,
    /// Draws to a render target of `target_size` pixels, then upscales it to `screen_rect`, which is in
    /// points. At 2x zoom this shades a quarter of the pixels, which dominate the cost in software OpenGL.
    Upscaled { screen_rect: Rect, target_size: [u32; 2] },
}

impl From<RenderResolution> for Shape {
    fn from(resolution: RenderResolution) -> Self {
        Shape::Callback(PaintCallback { rect: Rect::EVERYTHING, callback: Arc::new(resolution) })
    }
}
