//! Renders one note by additive synthesis and filtered noise.

use std::f32::consts::{FRAC_PI_4, SQRT_2, TAU};

use fastrand::Rng;

use super::instrument::{Instrument, InstrumentId, MAX_PARTIALS, NoiseDef};
use crate::audio::notation::{Ornament, ScoreNote};
use crate::audio::scale::Scale;
use crate::audio::units::{
    BLOCK_DURATION, FRAMES_PER_BLOCK, Gain, Hertz, MonoBlock, SAMPLE_RATE, Seconds, Semitones, StereoBlock,
};

/// Partials at or above this frequency are muted, which prevents aliasing.
const MAX_FREQUENCY: Hertz = Hertz(16_000.0);
/// Lower amplitudes are treated as zero, so that they don't decay into denormal numbers, which are slow.
const MIN_AUDIBLE_AMPLITUDE: f32 = 1e-4;
const SAMPLE_DURATION: Seconds = Seconds(1.0 / SAMPLE_RATE as f32);
const BEND_FROM_BELOW_DURATION: Seconds = Seconds(0.16);
const BEND_FROM_ABOVE_DURATION: Seconds = Seconds(0.08);
/// Vibrato fades in over this time, as a performer establishes the pitch first.
const VIBRATO_FADE_IN_DURATION: Seconds = Seconds(0.6);
/// The fraction of an instrument's vibrato depth that applies to notes without `Ornament::Vibrato`.
const DEFAULT_VIBRATO_FRACTION: f32 = 0.2;

/// A note in physical units (seconds and hertz), ready for synthesis.
#[derive(Clone, Copy, Debug)]
pub struct Note {
    pub instrument_id: InstrumentId,
    /// The time until the note starts.
    pub delay: Seconds,
    /// The time from the start of the note to the start of its release.
    pub duration: Seconds,
    pub pitch: Hertz,
    pub ornament: Ornament,
    /// The interval to the adjacent degree that `ornament` bends from or to.
    pub bend_interval: Semitones,
    pub gain: Gain,
    /// From -1 (left) to 1 (right).
    pub pan: f32,
}

impl Note {
    /// Creates a centred note at unity gain, with no delay and no ornament.
    pub fn new(instrument_id: InstrumentId, pitch: Hertz, duration: Seconds) -> Note {
        Note {
            instrument_id,
            delay: Seconds::ZERO,
            duration,
            pitch,
            ornament: Ornament::Plain,
            bend_interval: Semitones(0.0),
            gain: Gain::UNITY,
            pan: 0.0,
        }
    }

    /// Converts `score_note` to physical units. The resulting `delay` is relative to the start of its bar.
    pub fn from_score_note(
        instrument_id: InstrumentId,
        score_note: ScoreNote,
        scale: &Scale,
        pulse_duration: Seconds,
    ) -> Note {
        let ScoreNote { start_pulse, pulse_count, degree, ornament } = score_note;
        let adjacent_degree = degree.transposed(if ornament == Ornament::BendFromAbove { 1 } else { -1 });
        let bend_interval = scale.get_interval(degree, adjacent_degree);
        let note = Note::new(instrument_id, scale.get_pitch(degree), pulse_duration * pulse_count as f32);
        Note { delay: pulse_duration * start_pulse as f32, ornament, bend_interval, ..note }
    }
}

/// One value per partial, as an array that the compiler can vectorize over.
type PartialLanes = [f32; MAX_PARTIALS];

/// The synthesis state of one playing note.
///
/// Each partial is a complex phasor that is multiplied by a constant once per sample, which rotates and
/// attenuates it. That costs four real multiplications, vectorized across the partials.
pub struct Voice {
    note: Note,
    elapsed: Seconds,
    /// The amplitude envelope at the end of the previous block.
    envelope: f32,
    /// The left and right gains.
    channel_gains: [f32; 2],
    /// The real and imaginary parts of each phasor.
    phasors: [PartialLanes; 2],
    /// The real and imaginary parts of each phasor's per-sample multiplier.
    phasor_steps: [PartialLanes; 2],
    /// The per-sample decay factor of each partial.
    decay_factors: PartialLanes,
    /// The pitch that `phasor_steps` was computed for.
    current_pitch: Hertz,
    noise: Option<NoiseGenerator>,
}

impl Voice {
    pub fn new(mut note: Note, instrument: &Instrument) -> Voice {
        note.pitch = instrument.fixed_pitch.unwrap_or(note.pitch.transposed(instrument.transposition));
        let mut phasors = [PartialLanes::default(); 2];
        let mut decay_factors = PartialLanes::default();
        for (lane, partial) in instrument.partials.iter().enumerate() {
            phasors[0][lane] = partial.gain.0;
            decay_factors[lane] = partial.decay_time.to_decay_factor(SAMPLE_DURATION);
        }
        // Constant-power panning, normalized to unity gain at the centre.
        let (right, left) = ((note.pan + 1.0) * FRAC_PI_4).sin_cos();
        Voice {
            note,
            elapsed: Seconds::ZERO,
            envelope: 0.0,
            channel_gains: [left, right].map(|pan_gain| pan_gain * SQRT_2 * note.gain.0),
            phasors,
            phasor_steps: Default::default(),
            decay_factors,
            current_pitch: Hertz(0.0),
            noise: instrument.noise.map(|noise_def| NoiseGenerator::new(noise_def, note.pitch)),
        }
    }

    /// Renders one block and adds it to `output`. Returns `false` once the voice has finished.
    pub fn mix_into(&mut self, output: &mut StereoBlock, instruments: &[Instrument], rng: &mut Rng) -> bool {
        let instrument = &instruments[self.note.instrument_id.0];
        self.elapsed = self.elapsed + BLOCK_DURATION;
        self.update_pitch(instrument);
        let mut samples = [0.0; FRAMES_PER_BLOCK];
        let has_audible_partial = self.render_partials(&mut samples);
        let has_audible_noise = self.noise.as_mut().is_some_and(|noise| noise.mix_into(&mut samples, rng));

        let end_envelope = self.compute_envelope(instrument);
        let envelope_step = (end_envelope - self.envelope) / FRAMES_PER_BLOCK as f32;
        let mut envelope = self.envelope;
        for ([left, right], sample) in output.iter_mut().zip(samples) {
            envelope += envelope_step;
            *left += sample * envelope * self.channel_gains[0];
            *right += sample * envelope * self.channel_gains[1];
        }
        self.envelope = end_envelope;
        (has_audible_partial || has_audible_noise) && self.elapsed < self.note.duration + instrument.release
    }

    /// Returns the product of the attack, release and tremolo at the current time, from 0 to 1.
    fn compute_envelope(&self, instrument: &Instrument) -> f32 {
        let elapsed = self.elapsed.0;
        let release_progress = smoothstep((elapsed - self.note.duration.0) / instrument.release.0);
        let tremolo = instrument.tremolo_rate.map_or(1.0, |rate| 0.5 - 0.5 * (TAU * rate.0 * elapsed).cos());
        smoothstep(elapsed / instrument.attack.0) * (1.0 - release_progress) * tremolo
    }

    /// Returns the sum of the ornament's bend, the pitch envelope and the vibrato at the current time.
    fn compute_pitch_offset(&self, instrument: &Instrument) -> Semitones {
        let elapsed = self.elapsed.0;
        let note = &self.note;
        let bend_fraction = match note.ornament {
            Ornament::Plain | Ornament::Vibrato => 0.0,
            Ornament::BendFromBelow => {
                1.0 - smoothstep(elapsed / BEND_FROM_BELOW_DURATION.0.min(note.duration.0 / 2.0))
            }
            Ornament::BendFromAbove => 1.0 - smoothstep(2.0 * elapsed / BEND_FROM_ABOVE_DURATION.0 - 1.0),
            Ornament::BendToBelow => smoothstep(3.0 * elapsed / note.duration.0 - 2.0),
        };
        let envelope_offset = instrument
            .pitch_envelope
            .map_or(0.0, |(offset, duration)| offset.0 * (1.0 - elapsed / duration.0).max(0.0).powi(2));
        let vibrato_offset = instrument.vibrato.map_or(0.0, |(rate, depth)| {
            let depth_fraction =
                if note.ornament == Ornament::Vibrato { 1.0 } else { DEFAULT_VIBRATO_FRACTION };
            depth_fraction
                * depth.0
                * smoothstep(elapsed / VIBRATO_FADE_IN_DURATION.0)
                * (TAU * rate.0 * elapsed).sin()
        });
        Semitones(bend_fraction * note.bend_interval.0 + envelope_offset + vibrato_offset)
    }

    /// Recomputes `phasor_steps` if the pitch has changed.
    fn update_pitch(&mut self, instrument: &Instrument) {
        let pitch = self.note.pitch.transposed(self.compute_pitch_offset(instrument));
        if std::mem::replace(&mut self.current_pitch, pitch) == pitch {
            return;
        }
        for (lane, partial) in instrument.partials.iter().enumerate() {
            let frequency = Hertz(pitch.0 * partial.frequency_ratio);
            let decay_factor = if frequency < MAX_FREQUENCY { self.decay_factors[lane] } else { 0.0 };
            let (sin, cos) = frequency.to_radians_per_sample().sin_cos();
            self.phasor_steps[0][lane] = cos * decay_factor;
            self.phasor_steps[1][lane] = sin * decay_factor;
        }
    }

    /// Writes the sum of the partials to `samples`. Returns `false`, and writes nothing, if none is audible.
    fn render_partials(&mut self, samples: &mut MonoBlock) -> bool {
        let [mut real, mut imaginary] = self.phasors;
        let [cos, sin] = self.phasor_steps;
        let mut is_audible = false;
        for (real, imaginary) in real.iter_mut().zip(&mut imaginary) {
            if real.abs() + imaginary.abs() < MIN_AUDIBLE_AMPLITUDE {
                *real = 0.0;
                *imaginary = 0.0;
            } else {
                is_audible = true;
            }
        }
        if is_audible {
            let mut outputs_by_frame = [PartialLanes::default(); FRAMES_PER_BLOCK];
            for outputs in &mut outputs_by_frame {
                for lane in 0..MAX_PARTIALS {
                    outputs[lane] = real[lane] * sin[lane] + imaginary[lane] * cos[lane];
                    real[lane] = real[lane] * cos[lane] - imaginary[lane] * sin[lane];
                }
                imaginary = *outputs;
            }
            for (sample, outputs) in samples.iter_mut().zip(&outputs_by_frame) {
                *sample = outputs.iter().sum();
            }
        }
        self.phasors = [real, imaginary];
        is_audible
    }
}

/// White noise through a state-variable band-pass filter.
struct NoiseGenerator {
    amplitude: f32,
    /// The per-sample factor on `amplitude`.
    decay_factor: f32,
    /// The integrators' gain, `tan(pi * centre frequency / SAMPLE_RATE)`.
    integrator_gain: f32,
    feedback_gain: f32,
    /// The states of the band-pass and the low-pass integrator.
    integrator_states: [f32; 2],
}

impl NoiseGenerator {
    fn new(NoiseDef { band, q_factor }: NoiseDef, pitch: Hertz) -> NoiseGenerator {
        let centre_frequency = Hertz((pitch.0 * band.frequency_ratio).min(MAX_FREQUENCY.0));
        let integrator_gain = (centre_frequency.to_radians_per_sample() / 2.0).tan();
        NoiseGenerator {
            // The divisor makes the loudness roughly independent of the centre frequency and `q_factor`.
            amplitude: band.gain.0 / (integrator_gain * q_factor).sqrt(),
            decay_factor: band.decay_time.to_decay_factor(SAMPLE_DURATION),
            integrator_gain,
            feedback_gain: 1.0 / (1.0 + integrator_gain * (integrator_gain + 1.0 / q_factor)),
            integrator_states: [0.0; 2],
        }
    }

    /// Adds one block of noise to `samples`. Returns `false`, and adds nothing, if the noise is inaudible.
    fn mix_into(&mut self, samples: &mut MonoBlock, rng: &mut Rng) -> bool {
        if self.amplitude < MIN_AUDIBLE_AMPLITUDE {
            return false;
        }
        for sample in samples {
            let [band_state, low_state] = self.integrator_states;
            let band_output = self.feedback_gain
                * (band_state + self.integrator_gain * (2.0 * rng.f32() - 1.0 - low_state));
            self.integrator_states =
                [2.0 * band_output - band_state, low_state + 2.0 * self.integrator_gain * band_output];
            self.amplitude *= self.decay_factor;
            *sample += band_output * self.amplitude;
        }
        true
    }
}

/// Cubic Hermite interpolation from 0 to 1. `progress` is clamped to that range.
fn smoothstep(progress: f32) -> f32 {
    let progress = progress.clamp(0.0, 1.0);
    progress * progress * (3.0 - 2.0 * progress)
}
