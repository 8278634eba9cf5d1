//! Synthesizes effects, music and ambience from the text files in `assets/sounds/`.
//!
//! This module opens no audio device and doesn't depend on the game rules. After construction, a `Mixer`
//! neither allocates nor locks. `docs/sound.md` describes the file format.

mod ambience;
mod controls;
mod effects;
mod library;
mod mixer;
mod mixer_handle;
mod music;
mod notation;
mod parsing;
mod scale;
mod synth;
#[cfg(test)]
mod tests;
mod units;

pub use controls::{AudioScene, SoundEffect, TimeOfDay, Volumes};
pub use library::{SoundError, SoundLibrary};
pub use mixer::Mixer;
pub use mixer_handle::MixerHandle;
pub use units::{SAMPLE_RATE, StereoFrame};
