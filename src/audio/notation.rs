//! Parses the bar notation, which has one token per pulse: `1 - 2 3~ - - 5, . 1'`.

use smallvec::SmallVec;

use super::scale::{DEGREES_PER_OCTAVE, Degree};
use crate::text::{LineParser, TextError};

pub const MAX_PULSES_PER_BAR: usize = 24;
/// All music is in compound metre, such as 12/8 or 9/8.
pub const PULSES_PER_BEAT: usize = 3;

/// The pitch modulation of a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ornament {
    Plain,
    /// `~`: vibrato at the instrument's full depth.
    Vibrato,
    /// `/`: starts one degree lower and bends up.
    BendFromBelow,
    /// `^`: starts one degree higher and bends down quickly.
    BendFromAbove,
    /// `\`: bends down by one degree at the end.
    BendToBelow,
}

/// A note in musical units (pulses and degrees), independent of tempo, key and instrument.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScoreNote {
    /// The offset from the start of the bar, in pulses.
    pub start_pulse: usize,
    pub pulse_count: usize,
    pub degree: Degree,
    pub ornament: Ornament,
}

/// Notes sorted by `start_pulse`. They don't overlap, so a bar always fits inline and never allocates.
pub type Bar = SmallVec<ScoreNote, MAX_PULSES_PER_BAR>;

/// Returns the degree of the first note of `bar`, or the tonic if `bar` is empty.
pub fn get_first_degree(bar: &Bar) -> Degree {
    bar.first().map_or(Degree::TONIC, |note| note.degree)
}

/// Returns the degree of the last note of `bar`, or the tonic if `bar` is empty.
pub fn get_last_degree(bar: &Bar) -> Degree {
    bar.last().map_or(Degree::TONIC, |note| note.degree)
}

/// Parses the rest of `line` as a bar of at least one note. Returns the bar and its length in pulses.
pub fn parse_bar(line: &mut LineParser) -> Result<(Bar, usize), TextError> {
    let tokens = line.parse_list(|line| line.expect_token("a note"))?;
    line.ensure(
        tokens.len() <= MAX_PULSES_PER_BAR,
        &format!("a bar has at most {MAX_PULSES_PER_BAR} pulses"),
    )?;
    let mut bar = Bar::new();
    for (pulse_index, &token) in tokens.iter().enumerate() {
        match token.text {
            "." => {}
            "-" => {
                let tied_note =
                    bar.last_mut().filter(|note| note.start_pulse + note.pulse_count == pulse_index);
                tied_note.ok_or_else(|| token.error("`-` has no note before it to hold"))?.pulse_count += 1;
            }
            _ => bar.push(parse_note(token.text, pulse_index).ok_or_else(|| {
                token.expected_error("`.`, `-` or a note from 1 to 5, such as `3`, `5,` or `1'~`")
            })?),
        }
    }
    line.ensure(!bar.is_empty(), "a bar needs a note")?;
    Ok((bar, tokens.len()))
}

/// Parses a digit with optional octave and ornament suffixes. Returns `None` if `token` is malformed.
fn parse_note(token: &str, start_pulse: usize) -> Option<ScoreNote> {
    let ornament_suffixes = [
        ('~', Ornament::Vibrato),
        ('/', Ornament::BendFromBelow),
        ('^', Ornament::BendFromAbove),
        ('\\', Ornament::BendToBelow),
    ];
    let (pitch_text, ornament) = ornament_suffixes
        .iter()
        .find_map(|&(suffix, ornament)| Some((token.strip_suffix(suffix)?, ornament)))
        .unwrap_or((token, Ornament::Plain));
    let (digit, octave_suffix) = pitch_text.split_at_checked(1)?;
    let note_number: i32 = digit.parse().ok().filter(|number| (1..=DEGREES_PER_OCTAVE).contains(number))?;
    let (octave, _) = (-2..).zip([",,", ",", "", "'", "''"]).find(|(_, suffix)| *suffix == octave_suffix)?;
    Some(ScoreNote {
        start_pulse,
        pulse_count: 1,
        degree: Degree(note_number - 1 + octave * DEGREES_PER_OCTAVE),
        ornament,
    })
}
