//! In-memory RGBA bitmaps and sprites.

/// A color with straight (not premultiplied) alpha.
pub type Rgba = [u8; 4];

pub const TRANSPARENT: Rgba = [0; 4];
/// The color of all shadows. More blue would turn shadowed roads gray.
pub const SHADOW_COLOR: Rgba = [28, 20, 60, 70];
/// The offsets of a pixel's four edge-adjacent neighbors.
pub const NEIGHBOR_OFFSETS: [[i32; 2]; 4] = [[0, 1], [1, 0], [-1, 0], [0, -1]];

/// Converts `0xRRGGBB` to an opaque color.
pub const fn rgb(hex: u32) -> Rgba {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue, 255]
}

/// An RGBA image.
#[derive(Clone, Debug, PartialEq)]
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    /// `width * height` pixels in row-major order, from the top left.
    pub data: Vec<Rgba>,
}

/// A bitmap with an anchor point.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    pub bitmap: Bitmap,
    /// The bitmap coordinates of the anchor point. They may be outside the bitmap.
    pub origin: [i32; 2],
}

impl Sprite {
    /// Creates a tightly cropped sprite from `(offset from the anchor, color)` pairs. Later pixels overwrite
    /// earlier ones. If none is visible, the result is one transparent pixel, because a texture can't be
    /// empty.
    pub(super) fn from_pixels(pixels: impl IntoIterator<Item = ([i32; 2], Rgba)>) -> Sprite {
        let visible_pixels = Vec::from_iter(pixels.into_iter().filter(|(_, color)| color[3] > 0));
        let iter_coordinates = |axis: usize| visible_pixels.iter().map(move |(position, _)| position[axis]);
        let [left, top] = [0, 1].map(|axis| iter_coordinates(axis).min().unwrap_or(0));
        let [right, bottom] = [0, 1].map(|axis| iter_coordinates(axis).max().unwrap_or(0));
        let width = (right - left + 1) as usize;
        let height = (bottom - top + 1) as usize;
        let mut data = vec![TRANSPARENT; width * height];
        for ([x, y], color) in visible_pixels {
            data[(y - top) as usize * width + (x - left) as usize] = color;
        }
        Sprite { bitmap: Bitmap { width, height, data }, origin: [-left, -top] }
    }

    /// Returns a sprite with no visible pixels.
    pub(super) fn empty() -> Sprite {
        Sprite::from_pixels([])
    }

    /// Iterates over the pixels with nonzero alpha, as `(offset from the anchor, color)`.
    pub fn iter_opaque_pixels(&self) -> impl Iterator<Item = ([i32; 2], Rgba)> {
        let width = self.bitmap.width;
        let [origin_x, origin_y] = self.origin;
        let visible_pixels = self.bitmap.data.iter().enumerate().filter(|(_, color)| color[3] > 0);
        visible_pixels.map(move |(index, color)| {
            ([(index % width) as i32 - origin_x, (index / width) as i32 - origin_y], *color)
        })
    }

    /// Returns a copy that is flipped horizontally about the anchor.
    pub(super) fn to_mirrored(&self) -> Sprite {
        Sprite::from_pixels(self.iter_opaque_pixels().map(|([x, y], color)| ([-1 - x, y], color)))
    }

    /// Returns a copy outlined in a dark tint of the adjacent color, which is softer than black.
    pub(super) fn to_outlined(&self) -> Sprite {
        let darken_channel = |channel: u8, minimum: u8| (f32::from(channel) * 0.22) as u8 + minimum;
        let outline = self.iter_opaque_pixels().flat_map(|([x, y], [red, green, blue, _])| {
            let color = [darken_channel(red, 28), darken_channel(green, 12), darken_channel(blue, 28), 255];
            NEIGHBOR_OFFSETS.map(|[dx, dy]| ([x + dx, y + dy], color))
        });
        Sprite::from_pixels(outline.chain(self.iter_opaque_pixels()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sprite_is_cropped_to_its_visible_pixels() {
        let sprite = Sprite::from_pixels([([3, -5], rgb(1)), ([4, -5], rgb(2)), ([9, 9], TRANSPARENT)]);
        assert_eq!(sprite.bitmap, Bitmap { width: 2, height: 1, data: vec![rgb(1), rgb(2)] });
        assert_eq!(sprite.origin, [-3, 5]);
    }

    #[test]
    fn outline_covers_edge_neighbors_but_not_diagonals() {
        let sprite = Sprite::from_pixels([([0, 0], rgb(0xffffff))]).to_outlined();
        assert_eq!((sprite.iter_opaque_pixels().count(), sprite.bitmap.data[4]), (5, rgb(0xffffff)));
    }
}
