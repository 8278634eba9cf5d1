//! Stateless pseudorandom values for cosmetic variation.

use xxhash_rust::xxh3::xxh3_64_with_seed;

/// Hashes `seed` and `salt` to a value in `0..limit`, or to 0 if `limit` is 0.
pub fn hash_to_index(seed: u64, salt: &str, limit: usize) -> usize {
    (xxh3_64_with_seed(salt.as_bytes(), seed) % limit.max(1) as u64) as usize
}

/// Hashes `seed` and `salt` to a value in `-1.0..=1.0`.
pub fn hash_to_jitter(seed: u64, salt: &str) -> f32 {
    hash_to_index(seed, salt, 201) as f32 / 100.0 - 1.0
}
