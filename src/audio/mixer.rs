//! Mixes music, ambience and effects into stereo frames, and skips processing while the output is silent.

use fastrand::Rng;

use super::controls::{AudioScene, SoundEffect, Volumes};
use super::effects::throttle::EffectThrottle;
use super::library::SoundLibrary;
use super::music::composer::Composer;
use super::synth::limiter::Limiter;
use super::synth::reverb::{REVERB_DECAY_TIME, Reverb};
use super::synth::voice_pool::VoicePool;
use super::units::{BLOCK_DURATION, FRAMES_PER_BLOCK, Gain, SILENT_BLOCK, Seconds, StereoBlock, StereoFrame};

/// How long the music continues at full gain while paused, because players pause to build.
const PAUSE_FADE_DELAY: Seconds = Seconds(20.0);
const PAUSE_FADE_DURATION: Seconds = Seconds(4.0);
/// The gain on the music while a fanfare plays.
const MIN_DUCKING_GAIN: f32 = 0.35;
/// The time for the ducking gain to fall by 1. It recovers at a quarter of that rate.
const DUCKING_ATTACK: Seconds = Seconds(0.25);

/// Renders the game's audio output at `SAMPLE_RATE`.
pub struct Mixer {
    library: SoundLibrary,
    composer: Composer,
    effect_throttle: EffectThrottle,
    /// Plays both music and ambience.
    music_voices: VoicePool,
    effect_voices: VoicePool,
    reverb: Reverb,
    limiter: Limiter,
    scene: AudioScene,
    volumes: Volumes,
    /// The time until the music has faded out. `None` unless the game is paused.
    pause_timer: Option<Seconds>,
    ducking_gain: f32,
    /// The time until the reverb tail is inaudible.
    reverb_tail_timer: Seconds,
    block: StereoBlock,
    /// The index of the first frame of `block` that has not been output.
    read_index: usize,
    rng: Rng,
}

impl Mixer {
    /// Creates a mixer that is silent until `set_parameters` sets its volumes. `seed` determines the music.
    pub fn new(library: SoundLibrary, seed: u64) -> Mixer {
        let mut rng = Rng::with_seed(seed);
        Mixer {
            composer: Composer::new(&library, rng.fork()),
            library,
            effect_throttle: EffectThrottle::new(rng.fork()),
            music_voices: VoicePool::new(rng.fork()),
            effect_voices: VoicePool::new(rng.fork()),
            reverb: Reverb::new(),
            limiter: Limiter::new(),
            scene: AudioScene::default(),
            volumes: Volumes::SILENT,
            pause_timer: None,
            ducking_gain: 1.0,
            reverb_tail_timer: Seconds::ZERO,
            block: SILENT_BLOCK,
            read_index: FRAMES_PER_BLOCK,
            rng,
        }
    }

    /// Sets the scene, the volumes and whether the game is paused. A long pause fades the music out.
    pub fn set_parameters(&mut self, scene: AudioScene, volumes: Volumes, is_paused: bool) {
        // Changing the music volume restarts the timer, so that the player can hear the new setting.
        let running_timer = self.pause_timer.filter(|_| volumes.music == self.volumes.music);
        self.pause_timer = is_paused.then(|| running_timer.unwrap_or(PAUSE_FADE_DELAY + PAUSE_FADE_DURATION));
        self.scene = scene;
        self.volumes = volumes;
    }

    /// Plays `effect` at `pan`, from -1 (left) to 1 (right), unless the rate limit drops it.
    pub fn play_effect(&mut self, effect: SoundEffect, pan: f32) {
        if self.volumes.effects > 0 {
            let effect_def = &self.library.effect_defs[effect as usize];
            self.effect_throttle.play_effect(
                effect,
                pan,
                effect_def,
                &self.composer.scale,
                &mut self.effect_voices,
            );
        }
    }

    /// Returns whether the output stays silent until the next `set_parameters` or `play_effect` call.
    pub fn is_idle(&self) -> bool {
        self.compute_music_gain().0 == 0.0 && self.is_silent()
    }

    /// Overwrites `output`, which can have any length, with the next frames of the mix.
    pub fn fill_buffer(&mut self, mut output: &mut [StereoFrame]) {
        while !output.is_empty() {
            if self.read_index == FRAMES_PER_BLOCK {
                self.mix_block();
                self.read_index = 0;
            }
            let (chunk, remainder) =
                output.split_at_mut(output.len().min(FRAMES_PER_BLOCK - self.read_index));
            chunk.copy_from_slice(&self.block[self.read_index..][..chunk.len()]);
            self.read_index += chunk.len();
            output = remainder;
        }
    }

    fn is_silent(&self) -> bool {
        self.music_voices.is_empty()
            && self.effect_voices.is_empty()
            && self.reverb_tail_timer <= Seconds::ZERO
    }

    fn compute_music_gain(&self) -> Gain {
        let fade_level =
            self.pause_timer.map_or(1.0, |timer| (timer.0 / PAUSE_FADE_DURATION.0).clamp(0.0, 1.0));
        Gain::from_volume(self.volumes.music) * fade_level.powi(2) * self.ducking_gain
    }

    fn mix_block(&mut self) {
        self.block = SILENT_BLOCK;
        self.effect_throttle.advance_block();
        self.advance_music();
        if self.is_silent() {
            return;
        }
        if !(self.music_voices.is_empty() && self.effect_voices.is_empty()) {
            self.reverb_tail_timer = REVERB_DECAY_TIME * 1.2;
        }
        let music_gain = self.compute_music_gain();
        let instruments = &self.library.instruments;
        self.music_voices.mix_into(&mut self.block, music_gain, instruments);
        self.effect_voices.mix_into(&mut self.block, Gain::from_volume(self.volumes.effects), instruments);
        self.reverb.process_block(&mut self.block);
        self.limiter.process_block(&mut self.block);
        self.reverb_tail_timer.count_down_block();
        if self.is_idle() {
            // The device may be stopped while idle, which would freeze the cooldown timers.
            self.effect_throttle.reset();
        }
    }

    /// Advances the pause fade and the ducking by one block, and schedules due music and ambience notes.
    fn advance_music(&mut self) {
        if let Some(timer) = &mut self.pause_timer {
            timer.count_down_block();
        }
        let attack_step = BLOCK_DURATION.0 / DUCKING_ATTACK.0;
        let gain_step =
            if self.effect_throttle.is_fanfare_playing() { -attack_step } else { attack_step / 4.0 };
        self.ducking_gain = (self.ducking_gain + gain_step).clamp(MIN_DUCKING_GAIN, 1.0);
        if self.compute_music_gain().0 == 0.0 {
            self.composer.stop_piece();
            return;
        }
        let music_occasion = self.scene.to_music_occasion();
        self.composer
            .advance_block(&self.library, music_occasion, &mut |note| self.music_voices.schedule_note(note));
        let ambience_occasion = self.scene.to_ambience_occasion();
        for ambience in &mut self.library.ambiences {
            if ambience.occasion == ambience_occasion
                && let Some(note) = ambience.advance_block(&self.composer.scale, &mut self.rng)
            {
                self.music_voices.schedule_note(note);
            }
        }
    }
}
