//! Pattern set definitions: the melody, backing and drum bars for music in one metre.

use super::style::InstrumentPart;
use crate::audio::notation::{Bar, MAX_PULSES_PER_BAR, PULSES_PER_BEAT, parse_bar};
use crate::audio::parsing::NameTable;
use crate::audio::synth::instrument::InstrumentId;
use crate::text::{LineParser, TextError, TokenizedLines};

/// The instruments that sound on one pulse of a drum pattern, one per drum head. All `None` is a rest.
pub type DrumStroke = [Option<InstrumentPart>; 2];

/// One `tunes` block. A phrase is an opening followed by a question or an answer. No list is empty.
#[derive(Clone, Debug, Default)]
pub struct PatternSet {
    pub pulses_per_bar: usize,
    pub openings: Vec<Bar>,
    /// Phrase endings that don't resolve to the tonic.
    pub questions: Vec<Bar>,
    /// Phrase endings that resolve to the tonic.
    pub answers: Vec<Bar>,
    /// Accompaniment bars, with degrees relative to the current bass note.
    pub backings: Vec<Bar>,
    /// The first is the basic pattern, and the others are variations.
    pub drum_patterns: Vec<Vec<DrumStroke>>,
}

impl PatternSet {
    /// Parses the `tunes` block that `header` opens, consuming `lines` up to its `end`.
    pub fn parse<'a>(
        header: &mut LineParser<'a>,
        lines: &mut TokenizedLines<'a>,
        drum_strokes: &NameTable<DrumStroke>,
    ) -> Result<PatternSet, TextError> {
        let pulses_per_bar =
            PULSES_PER_BEAT * header.parse_number("beats", 2..=MAX_PULSES_PER_BAR / PULSES_PER_BEAT)?;
        let mut patterns = PatternSet { pulses_per_bar, ..PatternSet::default() };
        header.parse_block(lines, |line| patterns.parse_line(line, drum_strokes))?;
        let bar_lists = [&patterns.openings, &patterns.questions, &patterns.answers, &patterns.backings];
        let is_complete = bar_lists.iter().all(|bars| !bars.is_empty()) && !patterns.drum_patterns.is_empty();
        header.ensure(is_complete, "tunes need `open`, `ask`, `answer`, `under` and `drum` lines")?;
        Ok(patterns)
    }

    fn parse_line(
        &mut self,
        line: &mut LineParser,
        drum_strokes: &NameTable<DrumStroke>,
    ) -> Result<(), TextError> {
        let add_bar = |bars: &mut Vec<Bar>, line: &mut LineParser| {
            let (bar, pulse_count) = parse_bar(line)?;
            bars.push(bar);
            Ok(pulse_count)
        };
        let pulse_count = match line.first_token.text {
            "open" => add_bar(&mut self.openings, line)?,
            "ask" => add_bar(&mut self.questions, line)?,
            "answer" => add_bar(&mut self.answers, line)?,
            "under" => add_bar(&mut self.backings, line)?,
            "drum" => {
                let drum_pattern = line.parse_list(|line| line.parse_choice("stroke", drum_strokes))?;
                self.drum_patterns.push_mut(drum_pattern).len()
            }
            _ => return Err(line.first_token.expected_error("open, ask, answer, under, drum or end")),
        };
        line.ensure(
            pulse_count == self.pulses_per_bar,
            &format!("expected {} pulses, found {pulse_count}", self.pulses_per_bar),
        )
    }
}

/// Parses the rest of a `stroke` line: one or two instruments, each followed by its level in decibels.
pub fn parse_drum_stroke(
    line: &mut LineParser,
    instrument_ids: &NameTable<InstrumentId>,
) -> Result<DrumStroke, TextError> {
    let parts = line
        .parse_list(|line| Ok((line.parse_choice("instrument", instrument_ids)?, line.parse_decibels()?)))?;
    line.ensure(parts.len() <= 2, "a stroke has one instrument or two")?;
    Ok([parts.first().copied(), parts.get(1).copied()])
}
