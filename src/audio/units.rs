//! Unit types for time, pitch and gain, and the sample block types.

use std::ops::{Add, Mul, RangeInclusive};

use fastrand::Rng;

/// The output rate, in frames per second.
pub const SAMPLE_RATE: u32 = 48_000;
/// Envelopes, pitch bends and timers are updated once per block, which keeps the per-sample cost low.
pub const FRAMES_PER_BLOCK: usize = 64;
pub const BLOCK_DURATION: Seconds = Seconds(FRAMES_PER_BLOCK as f32 / SAMPLE_RATE as f32);
pub const SILENT_BLOCK: StereoBlock = [[0.0; 2]; FRAMES_PER_BLOCK];

/// A left and a right sample.
pub type StereoFrame = [f32; 2];
pub type StereoBlock = [StereoFrame; FRAMES_PER_BLOCK];
pub type MonoBlock = [f32; FRAMES_PER_BLOCK];

/// A duration, or the remaining time of a timer.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Seconds(pub f32);

impl Seconds {
    pub const ZERO: Seconds = Seconds(0.0);

    /// Returns a uniformly random duration in `range`.
    pub fn gen_range(range: &RangeInclusive<Seconds>, rng: &mut Rng) -> Seconds {
        Seconds(range.start().0 + (range.end().0 - range.start().0) * rng.f32())
    }

    /// Subtracts `BLOCK_DURATION` from this timer if it is positive. Returns whether it has expired.
    pub fn count_down_block(&mut self) -> bool {
        if self.0 > 0.0 {
            self.0 -= BLOCK_DURATION.0;
        }
        self.0 <= 0.0
    }

    /// Returns the factor that, applied once per `step_duration`, attenuates by 60 dB in this duration.
    pub fn to_decay_factor(self, step_duration: Seconds) -> f32 {
        0.001_f32.powf(step_duration.0 / self.0)
    }
}

impl Add for Seconds {
    type Output = Seconds;

    fn add(self, other: Seconds) -> Seconds {
        Seconds(self.0 + other.0)
    }
}

impl Mul<f32> for Seconds {
    type Output = Seconds;

    fn mul(self, factor: f32) -> Seconds {
        Seconds(self.0 * factor)
    }
}

/// A frequency.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Hertz(pub f32);

impl Hertz {
    pub fn transposed(self, interval: Semitones) -> Hertz {
        Hertz(self.0 * (interval.0 / 12.0).exp2())
    }

    pub fn to_radians_per_sample(self) -> f32 {
        self.0 * std::f32::consts::TAU / SAMPLE_RATE as f32
    }
}

/// A pitch interval in equal temperament.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Semitones(pub f32);

/// A linear amplitude factor.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Gain(pub f32);

impl Gain {
    pub const UNITY: Gain = Gain(1.0);

    pub fn from_decibels(decibels: f32) -> Gain {
        Gain(10_f32.powf(decibels / 20.0))
    }

    /// Converts a `volume` from 0 to 100. The curve is quadratic, so that equal steps sound about equal.
    pub fn from_volume(volume: u8) -> Gain {
        Gain((f32::from(volume.min(100)) / 100.0).powi(2))
    }

    /// Multiplies `block` by a linear ramp from this gain to `end_gain`. A step change would click.
    pub fn apply_ramp(self, end_gain: Gain, block: &mut StereoBlock) {
        let gain_step = (end_gain.0 - self.0) / FRAMES_PER_BLOCK as f32;
        let mut gain = self.0;
        for [left, right] in block {
            gain += gain_step;
            *left *= gain;
            *right *= gain;
        }
    }
}

impl Mul<f32> for Gain {
    type Output = Gain;

    fn mul(self, factor: f32) -> Gain {
        Gain(self.0 * factor)
    }
}
