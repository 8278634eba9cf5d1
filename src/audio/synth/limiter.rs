//! A look-ahead peak limiter that keeps the mix from clipping.

use crate::audio::units::{BLOCK_DURATION, Gain, SILENT_BLOCK, Seconds, StereoBlock};

/// The maximum output amplitude: about -2 dB, which leaves headroom for inter-sample peaks.
pub const LIMITER_CEILING: f32 = 0.79;
/// The time for the gain to recover from 0 to 1.
const RELEASE_DURATION: Seconds = Seconds(0.3);

/// Delays the signal by one block, so the gain is already reduced when a peak arrives and nothing distorts.
pub struct Limiter {
    delayed_block: StereoBlock,
    /// The highest gain that keeps `delayed_block` within `LIMITER_CEILING`.
    max_delayed_gain: f32,
    gain: Gain,
}

impl Limiter {
    pub fn new() -> Limiter {
        Limiter { delayed_block: SILENT_BLOCK, max_delayed_gain: 1.0, gain: Gain::UNITY }
    }

    /// Stores `block` and replaces it with the previous block, limited.
    pub fn process_block(&mut self, block: &mut StereoBlock) {
        let peak = block.as_flattened().iter().fold(LIMITER_CEILING, |peak, sample| peak.max(sample.abs()));
        let released_gain = self.gain.0 + BLOCK_DURATION.0 / RELEASE_DURATION.0;
        let end_gain = Gain(released_gain.min(self.max_delayed_gain).min(LIMITER_CEILING / peak));
        std::mem::swap(block, &mut self.delayed_block);
        self.gain.apply_ramp(end_gain, block);
        self.gain = end_gain;
        self.max_delayed_gain = LIMITER_CEILING / peak;
    }
}
