//! The texture atlas. It holds every sprite, so that the town takes few draw calls.

use egui::{Color32, ColorImage, Pos2, Rect, TextureHandle, TextureId, TextureOptions, Vec2, pos2, vec2};
use etagere::{AllocId, AtlasAllocator, size2};
use rustc_hash::FxHashMap;

use crate::art::{Bitmap, Sprite};

/// The atlas's width and height, in pixels.
const ATLAS_SIZE: usize = 2048;

/// A sprite's location in the atlas.
#[derive(Clone, Copy, Debug)]
pub struct AtlasRegion {
    /// The sprite's bounds, in atlas pixels.
    pub atlas_rect: Rect,
    /// The offset from the sprite's anchor to its top left.
    pub offset: Vec2,
    /// `None` if the sprite didn't fit.
    allocation_id: Option<AllocId>,
}

impl AtlasRegion {
    /// Crops `fraction` of the height from the bottom, and moves the rest down by the same distance.
    pub fn crop_bottom(self, fraction: f32) -> Self {
        let cropped_height = (self.atlas_rect.height() * fraction).round();
        Self {
            atlas_rect: self.atlas_rect.with_max_y(self.atlas_rect.bottom() - cropped_height),
            offset: self.offset + vec2(0.0, cropped_height),
            ..self
        }
    }

    /// Returns the sprite's bounds in world pixels when its anchor is at `anchor`.
    pub fn to_world_rect(self, anchor: Pos2) -> Rect {
        Rect::from_min_size(anchor.round() + self.offset, self.atlas_rect.size())
    }
}

/// A GPU texture, and the allocator of its regions.
pub struct Atlas {
    texture: TextureHandle,
    /// A CPU copy of the texture, for picking and rasterizing.
    image: ColorImage,
    allocator: AtlasAllocator,
    has_overflowed: bool,
    /// The results of `trim_transparent`, keyed by left, top, right and bottom.
    trimmed_rects: FxHashMap<[u16; 4], Rect>,
}

/// Converts `pixels`, which have straight alpha, to an egui image.
pub fn to_color_image(pixels: &Bitmap) -> ColorImage {
    ColorImage::from_rgba_unmultiplied([pixels.width, pixels.height], pixels.data.as_flattened())
}

impl Atlas {
    /// Creates an empty atlas, and registers its texture with `egui_context`.
    pub fn new(egui_context: &egui::Context) -> Self {
        let image = ColorImage::filled([ATLAS_SIZE; 2], Color32::TRANSPARENT);
        let texture = egui_context.load_texture("atlas", image.clone(), TextureOptions::NEAREST);
        Self {
            texture,
            image,
            allocator: AtlasAllocator::new(size2(ATLAS_SIZE as i32, ATLAS_SIZE as i32)),
            has_overflowed: false,
            trimmed_rects: FxHashMap::default(),
        }
    }

    pub fn texture_id(&self) -> TextureId {
        self.texture.id()
    }

    /// Returns whether a sprite has failed to fit since the last `clear`. Such a sprite is invisible.
    pub fn has_overflowed(&self) -> bool {
        self.has_overflowed
    }

    /// Frees all space, which invalidates every `AtlasRegion`.
    pub fn clear(&mut self) {
        self.allocator.clear();
        self.trimmed_rects.clear();
        self.has_overflowed = false;
    }

    /// Copies `sprite` into the atlas. If it doesn't fit, returns an empty region and sets `has_overflowed`.
    pub fn add_sprite(&mut self, sprite: &Sprite) -> AtlasRegion {
        let Bitmap { width, height, .. } = sprite.bitmap;
        let Some(allocation) = self.allocator.allocate(size2(width as i32 + 2, height as i32 + 2)) else {
            self.has_overflowed = true;
            return AtlasRegion { atlas_rect: Rect::ZERO, offset: Vec2::ZERO, allocation_id: None };
        };
        let sprite_image = to_color_image(&sprite.bitmap);
        let [left, top] = [allocation.rectangle.min.x as usize, allocation.rectangle.min.y as usize];
        // One pixel of padding repeats the edge, so that sampling never bleeds into a neighboring sprite.
        let mut padded = ColorImage::filled([width + 2, height + 2], Color32::TRANSPARENT);
        for y in 0..height + 2 {
            for x in 0..width + 2 {
                padded[(x, y)] = sprite_image[(x.clamp(1, width) - 1, y.clamp(1, height) - 1)];
                self.image[(left + x, top + y)] = padded[(x, y)];
            }
        }
        self.texture.set_partial([left, top], padded, TextureOptions::NEAREST);
        let atlas_rect =
            Rect::from_min_size(pos2(left as f32 + 1.0, top as f32 + 1.0), vec2(width as f32, height as f32));
        AtlasRegion {
            atlas_rect,
            offset: -vec2(sprite.origin[0] as f32, sprite.origin[1] as f32),
            allocation_id: Some(allocation.id),
        }
    }

    /// Makes the space of `region` available for other sprites.
    pub fn free_region(&mut self, region: AtlasRegion) {
        self.trimmed_rects.clear();
        if let Some(allocation_id) = region.allocation_id {
            self.allocator.deallocate(allocation_id);
        }
    }

    /// Returns the color at `position`, which is in atlas pixels and is clamped to the atlas.
    pub fn get_pixel(&self, position: Pos2) -> Color32 {
        self.image[((position.x as usize).min(ATLAS_SIZE - 1), (position.y as usize).min(ATLAS_SIZE - 1))]
    }

    /// Returns the bounds of the non-transparent pixels in `atlas_rect`, or `Rect::NOTHING` if it has none.
    /// This reduces overdraw, since much of a building's bounding box is transparent.
    pub fn trim_transparent(&mut self, atlas_rect: Rect) -> Rect {
        let Rect { min, max } = atlas_rect;
        let key @ [left, top, right, bottom] = [min.x, min.y, max.x, max.y].map(|edge| edge as u16);
        *self.trimmed_rects.entry(key).or_insert_with(|| {
            (top..bottom)
                .flat_map(|y| (left..right).map(move |x| (x, y)))
                .filter(|&(x, y)| self.image[(x.into(), y.into())] != Color32::TRANSPARENT)
                .fold(Rect::NOTHING, |bounds, (x, y)| {
                    bounds.union(Rect::from_min_size(pos2(x.into(), y.into()), Vec2::splat(1.0)))
                })
        })
    }

    /// Converts `atlas_rect` from atlas pixels to texture coordinates.
    pub fn pixels_to_uv(atlas_rect: Rect) -> Rect {
        atlas_rect / ATLAS_SIZE as f32
    }
}
