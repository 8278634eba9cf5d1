//! The simulation's only source of randomness.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng as _, SeedableRng};
use serde::{Deserialize, Serialize};

/// A seeded random number generator that yields the same sequence on every platform.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rng(Pcg32);

impl Rng {
    /// Returns a generator at the start of the sequence for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    /// Returns a random index into `weights`, with a probability proportional to its weight. Returns `None`,
    /// without advancing the generator, if no weight is positive.
    pub fn choose_weighted_index(&mut self, weights: &[u64]) -> Option<usize> {
        let total_weight: u64 = weights.iter().sum();
        if total_weight == 0 {
            return None;
        }
        let mut remainder = self.gen_below(total_weight);
        for (index, &weight) in weights.iter().enumerate() {
            if remainder < weight {
                return Some(index);
            }
            remainder -= weight;
        }
        None
    }

    /// Returns a random number in `0..limit`, or 0 if `limit` is 0.
    pub fn gen_below(&mut self, limit: u64) -> u64 {
        ((u128::from(self.0.next_u64()) * u128::from(limit)) >> 64) as u64
    }
}
