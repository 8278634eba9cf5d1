//! CPU cache prefetching. It changes no result.

const CACHE_LINE_BYTES: usize = 64;

/// Prefetches the cache lines that hold `value`, for reading.
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    let size = size_of_val(value);
    // A small value seldom crosses a line boundary, so only larger ones get an extra line.
    let line_count = size.div_ceil(CACHE_LINE_BYTES) + usize::from(size > CACHE_LINE_BYTES / 4);
    for line in 0..line_count {
        branches::prefetch_read_data::<_, 0>(start.wrapping_add((line * CACHE_LINE_BYTES).min(size - 1)));
    }
}
