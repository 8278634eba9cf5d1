//! Renders the ellipse of light that a lamp casts on the ground at night.

use super::bitmap::{Rgba, Sprite};

/// The colors of the concentric bands, from the center (yellow, high alpha) to the rim (orange, low alpha).
const BAND_COLORS: [Rgba; 5] =
    [[255, 220, 130, 112], [255, 204, 108, 88], [255, 188, 92, 64], [255, 168, 80, 40], [255, 148, 76, 20]];
const MAX_RADIUS_PX: u32 = 512;

/// Renders a translucent ellipse, anchored at its center. The horizontal radius is `radius_px`, clamped to
/// `1..=512`, and the vertical radius is half of that.
pub fn render_light_pool(radius_px: u32) -> Sprite {
    let radius_x = radius_px.clamp(1, MAX_RADIUS_PX) as i32;
    let radius_y = (radius_x + 1) / 2;
    let positions = (-radius_y..radius_y).flat_map(|y| (-radius_x..radius_x).map(move |x| [x, y]));
    Sprite::from_pixels(positions.filter_map(|[x, y]| {
        let distance = (x as f32 + 0.5).hypot((y as f32 + 0.5) * 2.0);
        // Checkerboard dithering softens the band boundaries without blurring them.
        let dithered_distance = distance + ((x + y) & 1) as f32 * 1.5;
        // The exponent makes the central band wider than the outer ones.
        let band_index = (dithered_distance / radius_x as f32).powf(1.3) * BAND_COLORS.len() as f32;
        BAND_COLORS.get(band_index as usize).map(|color| ([x, y], *color))
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn light_pool_is_a_centered_ellipse_whose_alpha_decreases_outwards() {
        let sprite = render_light_pool(40);
        assert_eq!((sprite.bitmap.width, sprite.bitmap.height, sprite.origin), (80, 40, [40, 20]));
        let get_alpha = |target| {
            sprite
                .iter_opaque_pixels()
                .find(|(position, _)| *position == target)
                .map_or(0, |(_, color)| color[3])
        };
        let alphas = [255, get_alpha([0, 0]), get_alpha([24, 0]), get_alpha([36, 0]), 0];
        assert!(alphas.is_sorted_by(|inner, outer| inner > outer));
        assert_eq!(render_light_pool(u32::MAX).bitmap.width, 1024);
    }
}
