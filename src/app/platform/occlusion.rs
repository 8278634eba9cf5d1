//! Rectangle subtraction, for skipping occluded pixels. In software OpenGL, cost grows with the pixel count.

use egui::Rect;

/// Returns up to four disjoint rectangles that cover `rect` except for `hole`.
pub fn subtract_rect(rect: Rect, hole: Rect) -> impl Iterator<Item = Rect> {
    let overlap = hole.intersect(rect);
    let hole = if overlap.is_positive() { overlap } else { rect.with_min_y(rect.bottom()) };
    let middle_row = rect.with_min_y(hole.top()).with_max_y(hole.bottom());
    let parts = [
        rect.with_max_y(hole.top()),
        rect.with_min_y(hole.bottom()),
        middle_row.with_max_x(hole.left()),
        middle_row.with_min_x(hole.right()),
    ];
    parts.into_iter().filter(Rect::is_positive)
}

/// Returns disjoint rectangles that cover `rect` except for all of `holes`.
pub fn subtract_rects(rect: Rect, holes: impl IntoIterator<Item = Rect>) -> Vec<Rect> {
    let mut parts = vec![rect];
    for hole in holes {
        parts = parts.into_iter().flat_map(|part| subtract_rect(part, hole)).collect();
    }
    parts
}

#[cfg(test)]
mod tests {
    use egui::{pos2, vec2};

    use super::*;

    #[test]
    fn each_point_outside_the_holes_is_in_exactly_one_part() {
        let mut rng = fastrand::Rng::with_seed(1);
        let rect = Rect::from_min_size(pos2(2.0, 2.0), vec2(12.0, 12.0));
        for _ in 0..100 {
            let mut generate_point = || pos2(rng.u8(..17).into(), rng.u8(..17).into());
            let holes: [_; 4] =
                std::array::from_fn(|_| Rect::from_two_pos(generate_point(), generate_point()));
            let parts = subtract_rects(rect, holes);
            for point in (0..256).map(|index| pos2((index % 16) as f32 + 0.5, (index / 16) as f32 + 0.5)) {
                let is_visible = rect.contains(point) && !holes.iter().any(|hole| hole.contains(point));
                assert_eq!(parts.iter().filter(|part| part.contains(point)).count(), usize::from(is_visible));
            }
        }
    }
}
