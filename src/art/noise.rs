//! Deterministic noise functions of a position, so that a location always renders the same.

/// Returns a pseudorandom 32-bit hash of `(x, y)`.
pub fn hash_point(x: i32, y: i32) -> u32 {
    let mixed = (x as u32).wrapping_mul(374_761_393).wrapping_add((y as u32).wrapping_mul(668_265_263));
    let mixed = (mixed ^ (mixed >> 13)).wrapping_mul(1_274_126_177);
    mixed ^ (mixed >> 16)
}

/// Returns a value in `0.0..1.0` that is uncorrelated with the values at neighboring points.
pub fn sample_white_noise(x: i32, y: i32) -> f32 {
    (hash_point(x, y) & 0xffff) as f32 / 65536.0
}

/// Returns a value in `0.0..1.0`, interpolated bilinearly between lattice points `CELL_SIZE` apart.
#[inline]
pub fn sample_value_noise<const CELL_SIZE: i32>(x: i32, y: i32) -> f32 {
    let column = x.div_euclid(CELL_SIZE);
    // Offsetting the row by `CELL_SIZE` decorrelates the noise at different scales.
    let row = y.div_euclid(CELL_SIZE) + CELL_SIZE * 31;
    let [fraction_x, fraction_y] =
        [x, y].map(|coordinate| coordinate.rem_euclid(CELL_SIZE) as f32 * (1.0 / CELL_SIZE as f32));
    let sample_row =
        |row| lerp(sample_white_noise(column, row), sample_white_noise(column + 1, row), fraction_x);
    lerp(sample_row(row), sample_row(row + 1), fraction_y)
}

/// Interpolates linearly from `start`, at a `fraction` of 0, to `end`, at 1.
pub fn lerp(start: f32, end: f32, fraction: f32) -> f32 {
    start + (end - start) * fraction
}

/// Tiles the plane with `width` by `height` bricks, with odd rows offset by half a brick. Returns the
/// position of `(x, y)` within its brick, and a noise value in `0.0..1.0` for that brick.
pub fn sample_brick_pattern(x: i32, y: i32, [width, height]: [i32; 2]) -> ([i32; 2], f32) {
    let row = y.div_euclid(height);
    let shifted_x = x + (row & 1) * width / 2;
    (
        [shifted_x.rem_euclid(width), y.rem_euclid(height)],
        sample_white_noise(shifted_x.div_euclid(width), row),
    )
}
