//! Rate-limits and attenuates sound effects, so that a burst of requests doesn't saturate the mix.

use fastrand::Rng;
use strum::EnumCount;

use super::definition::SoundEffectDef;
use crate::audio::controls::SoundEffect;
use crate::audio::notation::ScoreNote;
use crate::audio::scale::Scale;
use crate::audio::synth::voice::Note;
use crate::audio::synth::voice_pool::VoicePool;
use crate::audio::units::{BLOCK_DURATION, Seconds};

/// The minimum time between any two `chatter` effects.
const CHATTER_COOLDOWN: Seconds = Seconds(0.06);
/// An effect's gain is divided by `1 + this * count`, where `count` is the recent count of its category.
const ATTENUATION_PER_RECENT_EFFECT: f32 = 0.12;
/// A regular effect's cooldown is multiplied by `1 + this * count`.
const COOLDOWN_GROWTH_PER_RECENT_EFFECT: f32 = 0.5;
/// Up to this many recent regular effects cause no attenuation and no cooldown growth.
const REGULAR_BURST_SIZE: f32 = 2.0;
/// The time constant of the exponential decay of the recent counts.
const RECENT_COUNT_TIME_CONSTANT: Seconds = Seconds(1.5);
/// A fanfare that would be queued for longer is dropped, since the player wouldn't link it to its cause.
const MAX_FANFARE_DELAY: Seconds = Seconds(8.0);
/// Hard panning is tiring on headphones.
const MAX_PAN: f32 = 0.7;

/// The rate-limiting state of all effects. An effect's category is `fanfare`, `chatter` or regular.
pub struct EffectThrottle {
    /// The remaining cooldown of each effect, indexed by `SoundEffect as usize`.
    cooldown_timers: [Seconds; SoundEffect::COUNT],
    /// The latest transposition of each effect, in scale degrees.
    last_transpositions: [i32; SoundEffect::COUNT],
    chatter_cooldown_timer: Seconds,
    recent_chatter_count: f32,
    recent_regular_count: f32,
    /// The time until the last queued fanfare ends.
    fanfare_timer: Seconds,
    rng: Rng,
}

impl EffectThrottle {
    pub fn new(rng: Rng) -> EffectThrottle {
        EffectThrottle {
            cooldown_timers: [Seconds::ZERO; SoundEffect::COUNT],
            last_transpositions: [0; SoundEffect::COUNT],
            chatter_cooldown_timer: Seconds::ZERO,
            recent_chatter_count: 0.0,
            recent_regular_count: 0.0,
            fanfare_timer: Seconds::ZERO,
            rng,
        }
    }

    /// Advances the timers and decays the recent counts by one block.
    pub fn advance_block(&mut self) {
        for timer in
            self.cooldown_timers.iter_mut().chain([&mut self.chatter_cooldown_timer, &mut self.fanfare_timer])
        {
            timer.count_down_block();
        }
        for count in [&mut self.recent_chatter_count, &mut self.recent_regular_count] {
            // The lower bound keeps `count` from decaying into denormal numbers.
            *count = (*count * (1.0 - BLOCK_DURATION.0 / RECENT_COUNT_TIME_CONSTANT.0)).max(1e-6);
        }
    }

    /// Clears all timers and counts. Call it before `advance_block` stops being called.
    pub fn reset(&mut self) {
        *self = EffectThrottle::new(self.rng.fork());
    }

    pub fn is_fanfare_playing(&self) -> bool {
        self.fanfare_timer > Seconds::ZERO
    }

    /// Schedules the notes of `effect_def` in `voice_pool`, unless `effect` is rate-limited.
    ///
    /// `pan` is clamped to -1 (left) to 1 (right). NaN is treated as 0.
    pub fn play_effect(
        &mut self,
        effect: SoundEffect,
        pan: f32,
        effect_def: &SoundEffectDef,
        scale: &Scale,
        voice_pool: &mut VoicePool,
    ) {
        let is_rate_limited = self.cooldown_timers[effect as usize] > Seconds::ZERO
            || (effect_def.is_chatter && self.chatter_cooldown_timer > Seconds::ZERO)
            || (effect_def.is_fanfare && self.fanfare_timer > MAX_FANFARE_DELAY);
        if is_rate_limited {
            return;
        }
        let mut delay = Seconds::ZERO;
        let mut cooldown = effect_def.cooldown;
        let mut gain_factor = 1.0;
        if effect_def.is_fanfare {
            delay = self.fanfare_timer;
            self.fanfare_timer = delay + effect_def.duration;
        } else if effect_def.is_chatter {
            // A constant interval would sound mechanical.
            cooldown = cooldown * (1.0 + 1.5 * self.rng.f32());
            gain_factor = (1.0 - 0.3 * self.rng.f32())
                / (1.0 + ATTENUATION_PER_RECENT_EFFECT * self.recent_chatter_count);
            self.recent_chatter_count += 1.0;
            self.chatter_cooldown_timer = CHATTER_COOLDOWN;
        } else {
            let excess_count = (self.recent_regular_count - REGULAR_BURST_SIZE).max(0.0);
            cooldown = cooldown * (1.0 + COOLDOWN_GROWTH_PER_RECENT_EFFECT * excess_count);
            gain_factor = 1.0 / (1.0 + ATTENUATION_PER_RECENT_EFFECT * excess_count);
            self.recent_regular_count += 1.0;
        }
        self.cooldown_timers[effect as usize] = delay + cooldown;

        // The increment is at least 1, so consecutive plays differ in pitch unless `max_transposition` is 0.
        let transposition = &mut self.last_transpositions[effect as usize];
        *transposition = (*transposition + self.rng.i32(1..=effect_def.max_transposition.max(1)))
            % (effect_def.max_transposition + 1);
        let pan = if pan.is_nan() { 0.0 } else { pan.clamp(-1.0, 1.0) * MAX_PAN };
        for track in &effect_def.tracks {
            for &score_note in &track.bar {
                let transposed =
                    ScoreNote { degree: score_note.degree.transposed(*transposition), ..score_note };
                let note =
                    Note::from_score_note(track.instrument_id, transposed, scale, track.pulse_duration);
                voice_pool.schedule_note(Note {
                    delay: delay + note.delay,
                    gain: track.gain * gain_factor,
                    pan,
                    ..note
                });
            }
        }
    }
}
