//! A fixed-capacity pool of scheduled notes and active voices, mixed with one shared gain.

use fastrand::Rng;

use super::instrument::Instrument;
use super::voice::{Note, Voice};
use crate::audio::units::{BLOCK_DURATION, Gain, SILENT_BLOCK, Seconds, StereoBlock};

const MAX_SCHEDULED_NOTES: usize = 192;
const MAX_VOICES: usize = 48;
/// The time for the pool's gain to ramp between 0 and 1.
const GAIN_RAMP_DURATION: Seconds = Seconds(0.1);

/// Plays notes polyphonically, without allocating after construction.
pub struct VoicePool {
    scheduled_notes: Vec<Note>,
    voices: Vec<Voice>,
    gain: Gain,
    rng: Rng,
}

impl VoicePool {
    pub fn new(rng: Rng) -> VoicePool {
        VoicePool {
            scheduled_notes: Vec::with_capacity(MAX_SCHEDULED_NOTES),
            voices: Vec::with_capacity(MAX_VOICES),
            gain: Gain(0.0),
            rng,
        }
    }

    /// Schedules `note` to start after its `delay`.
    ///
    /// If the pool is full, `note` is dropped, which is less audible than stealing a voice.
    pub fn schedule_note(&mut self, note: Note) {
        if self.scheduled_notes.len() < MAX_SCHEDULED_NOTES {
            self.scheduled_notes.push(note);
        }
    }

    /// Returns whether no note is scheduled or playing.
    pub fn is_empty(&self) -> bool {
        self.scheduled_notes.is_empty() && self.voices.is_empty()
    }

    /// Renders one block and adds it to `output`, ramping the pool's gain towards `target_gain`.
    pub fn mix_into(&mut self, output: &mut StereoBlock, target_gain: Gain, instruments: &[Instrument]) {
        if self.voices.is_empty() {
            self.gain = target_gain;
        }
        if self.gain.0 == 0.0 && target_gain.0 == 0.0 {
            self.scheduled_notes.clear();
            self.voices.clear();
        }
        self.scheduled_notes.retain_mut(|note| {
            let is_due = note.delay.count_down_block();
            if is_due && self.voices.len() < MAX_VOICES {
                self.voices.push(Voice::new(*note, &instruments[note.instrument_id.0]));
            }
            !is_due
        });
        if self.voices.is_empty() {
            return;
        }
        let mut block = SILENT_BLOCK;
        self.voices.retain_mut(|voice| voice.mix_into(&mut block, instruments, &mut self.rng));
        let max_gain_step = BLOCK_DURATION.0 / GAIN_RAMP_DURATION.0;
        let end_gain = Gain(target_gain.0.clamp(self.gain.0 - max_gain_step, self.gain.0 + max_gain_step));
        self.gain.apply_ramp(end_gain, &mut block);
        self.gain = end_gain;
        for (output_sample, sample) in output.as_flattened_mut().iter_mut().zip(block.as_flattened()) {
            *output_sample += sample;
        }
    }
}
