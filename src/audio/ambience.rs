//! Ambient sounds (rain, crickets, birds): one note repeated at random intervals, pitches and pans.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::controls::Occasion;
use super::parsing::NameTable;
use super::scale::{DEGREES_PER_OCTAVE, Degree, Scale};
use super::synth::instrument::InstrumentId;
use super::synth::voice::Note;
use super::units::{Gain, Seconds};
use crate::text::{LineParser, TextError};

/// One `ambience` line, with the timer that triggers its notes.
#[derive(Clone, Debug)]
pub struct Ambience {
    pub occasion: Occasion,
    instrument_id: InstrumentId,
    gain: Gain,
    note_duration: Seconds,
    interval_range: RangeInclusive<Seconds>,
    time_until_next_note: Seconds,
}

impl Ambience {
    /// Parses the arguments of an `ambience` line.
    pub fn parse(
        line: &mut LineParser,
        instrument_ids: &NameTable<InstrumentId>,
    ) -> Result<Ambience, TextError> {
        Ok(Ambience {
            occasion: line.parse_variant("occasion")?,
            instrument_id: line.parse_choice("instrument", instrument_ids)?,
            gain: line.parse_decibels()?,
            note_duration: line.parse_seconds(0.01..=10.0)?,
            interval_range: line.parse_seconds_range(0.02..=120.0)?,
            time_until_next_note: Seconds::ZERO,
        })
    }

    /// Advances the timer by one block. Returns a note if one is due.
    pub fn advance_block(&mut self, scale: &Scale, rng: &mut Rng) -> Option<Note> {
        if !self.time_until_next_note.count_down_block() {
            return None;
        }
        self.time_until_next_note = Seconds::gen_range(&self.interval_range, rng);
        let pitch = scale.get_pitch(Degree(rng.i32(0..DEGREES_PER_OCTAVE)));
        let note = Note::new(self.instrument_id, pitch, self.note_duration);
        Some(Note { gain: self.gain * (1.0 - 0.4 * rng.f32()), pan: 1.4 * rng.f32() - 0.7, ..note })
    }
}
