//! The pentatonic scale, which maps the degrees of all music and effects to frequencies.

use super::units::{Hertz, Semitones};
use crate::text::{LineParser, TextError};

pub const DEGREES_PER_OCTAVE: i32 = 5;

/// A pitch in scale steps above the tonic. Negative values are below it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Degree(pub i32);

impl Degree {
    pub const TONIC: Degree = Degree(0);

    pub fn transposed(self, step_count: i32) -> Degree {
        Degree(self.0 + step_count)
    }

    /// Returns the same pitch class in the octave that is centred on the tonic, from -2 to 2.
    pub fn to_central_octave(self) -> Degree {
        Degree((self.0 + DEGREES_PER_OCTAVE / 2).rem_euclid(DEGREES_PER_OCTAVE) - DEGREES_PER_OCTAVE / 2)
    }
}

/// A scale in one key and mode.
#[derive(Clone, Copy, Debug)]
pub struct Scale {
    base_pitch: Hertz,
    /// The offset of each note above `base_pitch`, strictly increasing and below 12.
    semitone_offsets: [i32; DEGREES_PER_OCTAVE as usize],
    /// The index of the mode's tonic in `semitone_offsets`.
    tonic: Degree,
}

impl Scale {
    /// Parses the arguments of a `scale` line.
    pub fn parse(line: &mut LineParser) -> Result<Scale, TextError> {
        let base_pitch = line.parse_hertz(100.0..=500.0)?;
        let mut semitone_offsets = [0; DEGREES_PER_OCTAVE as usize];
        let mut min_offset = 0;
        for (offset, max_offset) in semitone_offsets.iter_mut().zip(12 - DEGREES_PER_OCTAVE..) {
            *offset = line.parse_number("semitones", min_offset..=max_offset)?;
            min_offset = *offset + 1;
        }
        Ok(Scale { base_pitch, semitone_offsets, tonic: Degree::TONIC })
    }

    pub fn transposed(self, interval: Semitones) -> Scale {
        Scale { base_pitch: self.base_pitch.transposed(interval), ..self }
    }

    /// Returns the mode of this scale that has the same five notes and `tonic` as its tonic.
    pub fn with_tonic(self, tonic: Degree) -> Scale {
        Scale { tonic, ..self }
    }

    pub fn get_pitch(&self, degree: Degree) -> Hertz {
        self.base_pitch.transposed(Semitones(self.get_semitone_offset(degree) as f32))
    }

    /// Returns the interval from `from` to `to`, which is negative if `to` is lower.
    pub fn get_interval(&self, from: Degree, to: Degree) -> Semitones {
        Semitones((self.get_semitone_offset(to) - self.get_semitone_offset(from)) as f32)
    }

    /// Returns the offset of `degree` from `base_pitch`.
    fn get_semitone_offset(&self, degree: Degree) -> i32 {
        let step = self.tonic.0 + degree.0;
        self.semitone_offsets[step.rem_euclid(DEGREES_PER_OCTAVE) as usize]
            + 12 * step.div_euclid(DEGREES_PER_OCTAVE)
    }
}
