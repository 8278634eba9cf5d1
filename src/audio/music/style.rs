//! Music style definitions: the instruments, tempo and forms of the pieces for one occasion.

use std::ops::RangeInclusive;

use crate::audio::controls::Occasion;
use crate::audio::notation::PULSES_PER_BEAT;
use crate::audio::parsing::SymbolTables;
use crate::audio::scale::Degree;
use crate::audio::synth::instrument::InstrumentId;
use crate::audio::units::{Gain, Seconds};
use crate::text::{LineParser, TextError, TokenizedLines};

/// A piece has themes A, B and C.
pub const THEME_COUNT: usize = 3;

/// The instrument and gain of one part of an arrangement.
pub type InstrumentPart = (InstrumentId, Gain);

/// The source of a bar's melody.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BarRole {
    /// Accompaniment with no melody.
    Vamp,
    /// The theme with this index, which opens a phrase.
    Theme(usize),
    /// A phrase ending that doesn't resolve to the tonic.
    Question,
    /// A phrase ending that resolves to the tonic.
    Answer,
}

/// One bar of a form.
#[derive(Clone, Copy, Debug)]
pub struct FormBar {
    pub role: BarRole,
    /// Whether `MusicStyle::second` plays the melody instead of `MusicStyle::lead`.
    pub uses_second_part: bool,
}

/// One `style` block.
#[derive(Clone, Debug)]
pub struct MusicStyle {
    pub occasion: Occasion,
    /// An index into `SoundLibrary::pattern_sets`.
    pub pattern_set_index: usize,
    /// The tonic of the style's mode.
    pub tonic: Degree,
    pub pulse_duration_range: RangeInclusive<Seconds>,
    /// The duration of the silence after a piece.
    pub rest_range: RangeInclusive<Seconds>,
    /// The probability that the last pulse of a long note is replaced with a passing note.
    pub passing_note_probability: f32,
    pub lead: Option<InstrumentPart>,
    pub second: Option<InstrumentPart>,
    pub backing: Option<InstrumentPart>,
    pub bell: Option<InstrumentPart>,
    /// `None` if the style has no drums.
    pub drum_gain: Option<Gain>,
    /// The bar sequences that a piece can follow.
    pub forms: Vec<Vec<FormBar>>,
}

impl MusicStyle {
    /// Parses the `style` block that `header` opens, consuming `lines` up to its `end`.
    pub fn parse<'a>(
        header: &mut LineParser<'a>,
        lines: &mut TokenizedLines<'a>,
        symbols: &SymbolTables,
    ) -> Result<MusicStyle, TextError> {
        let mut style = MusicStyle {
            occasion: header.parse_variant("occasion")?,
            pattern_set_index: header.parse_choice("tunes", &symbols.pattern_set_indices)?,
            tonic: header.parse_choice("mode", &symbols.mode_tonics)?,
            pulse_duration_range: compute_pulse_duration(60.0)..=compute_pulse_duration(60.0),
            rest_range: Seconds(5.0)..=Seconds(10.0),
            passing_note_probability: 0.0,
            lead: None,
            second: None,
            backing: None,
            bell: None,
            drum_gain: None,
            forms: Vec::new(),
        };
        header.parse_block(lines, |line| style.parse_line(line, symbols))?;
        let is_complete = style.lead.is_some() && !style.forms.is_empty();
        header.ensure(is_complete, "a style needs a `lead` and a `form`")?;
        Ok(style)
    }

    fn parse_line(&mut self, line: &mut LineParser, symbols: &SymbolTables) -> Result<(), TextError> {
        let parse_part = |line: &mut LineParser| {
            Ok(Some((line.parse_choice("instrument", &symbols.instrument_ids)?, line.parse_decibels()?)))
        };
        match line.first_token.text {
            "tempo" => {
                let min_tempo = line.parse_number("beats a minute", 30.0..=160.0)?;
                let max_tempo = line.parse_number("beats a minute", min_tempo..=160.0)?;
                self.pulse_duration_range =
                    compute_pulse_duration(max_tempo)..=compute_pulse_duration(min_tempo);
            }
            "rest" => self.rest_range = line.parse_seconds_range(0.0..=120.0)?,
            "busy" => self.passing_note_probability = line.parse_number("the chance", 0.0..=1.0)?,
            "lead" => self.lead = parse_part(line)?,
            "second" => self.second = parse_part(line)?,
            "backing" => self.backing = parse_part(line)?,
            "bell" => self.bell = parse_part(line)?,
            "drums" => self.drum_gain = Some(line.parse_decibels()?),
            "form" => self.forms.push(line.parse_list(parse_phrase)?.concat()),
            _ => {
                let keywords = "tempo, rest, busy, lead, second, backing, bell, drums, form or end";
                return Err(line.first_token.expected_error(keywords));
            }
        }
        Ok(())
    }
}

fn compute_pulse_duration(beats_per_minute: f32) -> Seconds {
    Seconds(60.0 / beats_per_minute / PULSES_PER_BEAT as f32)
}

/// Parses one token of a `form` line: `-` is one bar, and a phrase such as `A?` or `b.` is two.
fn parse_phrase(line: &mut LineParser) -> Result<Vec<FormBar>, TextError> {
    let token = line.expect_token("a phrase")?;
    match *token.text.as_bytes() {
        [b'-'] => Ok(vec![FormBar { role: BarRole::Vamp, uses_second_part: false }]),
        [letter @ (b'A'..=b'C' | b'a'..=b'c'), suffix @ (b'?' | b'.')] => {
            let opening = BarRole::Theme(usize::from(letter.to_ascii_uppercase() - b'A'));
            let ending = if suffix == b'?' { BarRole::Question } else { BarRole::Answer };
            Ok([opening, ending]
                .map(|role| FormBar { role, uses_second_part: letter.is_ascii_lowercase() })
                .into())
        }
        _ => Err(token.expected_error("`-`, or a letter from A to C followed by `?` or `.`")),
    }
}
