//! Passes requests from the window thread to the audio thread through atomics, with no lock or queue.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI8, AtomicU64};

use strum::{EnumCount, VariantArray};

use super::controls::{AudioScene, SoundEffect, TimeOfDay, Volumes};
use super::mixer::Mixer;

/// The value of a `requested_pans` slot with no pending request.
const NO_REQUEST: i8 = i8::MIN;
/// A pan is stored as an integer, multiplied by this.
const PAN_SCALE: f32 = 100.0;

/// Controls a `Mixer` that another thread owns.
pub struct MixerHandle {
    /// One slot per effect, so that a burst of one effect can't displace a request for another.
    requested_pans: [AtomicI8; SoundEffect::COUNT],
    /// The arguments of the latest `set_parameters` call, one byte per field.
    packed_parameters: AtomicU64,
}

impl Default for MixerHandle {
    fn default() -> Self {
        MixerHandle {
            requested_pans: std::array::from_fn(|_| AtomicI8::new(NO_REQUEST)),
            packed_parameters: AtomicU64::new(0),
        }
    }
}

impl MixerHandle {
    /// Requests `effect` at `pan`, from -1 (left) to 1 (right), replacing any pending request for it.
    ///
    /// Returns `false`, and stores nothing, if the effects volume is 0.
    pub fn play_effect(&self, effect: SoundEffect, pan: f32) -> bool {
        let (_, volumes, _) = self.load_parameters();
        let is_audible = volumes.effects > 0;
        if is_audible {
            self.requested_pans[effect as usize].store((pan.clamp(-1.0, 1.0) * PAN_SCALE) as i8, Relaxed);
        }
        is_audible
    }

    /// Stores the arguments for `Mixer::set_parameters`. Returns whether any of them changed.
    pub fn set_parameters(&self, scene: AudioScene, volumes: Volumes, is_paused: bool) -> bool {
        let [is_festival, is_raining, is_paused] =
            [scene.is_festival, scene.is_raining, is_paused].map(u8::from);
        let bytes = [
            scene.time_of_day as u8,
            is_festival,
            is_raining,
            volumes.music,
            volumes.effects,
            is_paused,
            0,
            0,
        ];
        let packed = u64::from_le_bytes(bytes);
        self.packed_parameters.swap(packed, Relaxed) != packed
    }

    /// Applies the stored parameters to `mixer`, and plays the effects requested since the previous call.
    pub fn forward_to_mixer(&self, mixer: &mut Mixer) {
        let (scene, volumes, is_paused) = self.load_parameters();
        mixer.set_parameters(scene, volumes, is_paused);
        for (&effect, slot) in SoundEffect::VARIANTS.iter().zip(&self.requested_pans) {
            let scaled_pan = slot.swap(NO_REQUEST, Relaxed);
            if scaled_pan != NO_REQUEST {
                mixer.play_effect(effect, f32::from(scaled_pan) / PAN_SCALE);
            }
        }
    }

    /// Returns `(scene, volumes, is_paused)`.
    fn load_parameters(&self) -> (AudioScene, Volumes, bool) {
        let [time_of_day, is_festival, is_raining, music, effects, is_paused, ..] =
            self.packed_parameters.load(Relaxed).to_le_bytes();
        let time_of_day = TimeOfDay::from_repr(time_of_day).unwrap_or_default();
        let scene = AudioScene { time_of_day, is_festival: is_festival != 0, is_raining: is_raining != 0 };
        (scene, Volumes { music, effects }, is_paused != 0)
    }
}
