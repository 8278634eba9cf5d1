//! Sound effect definitions: the notes of an effect and its rate limit.

use crate::audio::notation::{Bar, parse_bar};
use crate::audio::parsing::NameTable;
use crate::audio::synth::instrument::InstrumentId;
use crate::audio::units::{Gain, Seconds};
use crate::text::{LineParser, TextError, TokenizedLines};

/// One `play` line: the notes of one instrument.
#[derive(Clone, Debug)]
pub struct EffectTrack {
    pub instrument_id: InstrumentId,
    pub gain: Gain,
    pub pulse_duration: Seconds,
    pub bar: Bar,
}

/// One `effect` block.
#[derive(Clone, Debug, Default)]
pub struct SoundEffectDef {
    /// All tracks start at the same time.
    pub tracks: Vec<EffectTrack>,
    /// The duration of the longest track, excluding the release of its last note.
    pub duration: Seconds,
    /// The minimum time between two starts of this effect.
    pub cooldown: Seconds,
    /// The maximum random upward transposition, in scale degrees.
    pub max_transposition: i32,
    /// A high-frequency effect. It has a randomized cooldown, shares a second cooldown with all other
    /// `chatter` effects, and is attenuated when repeated.
    pub is_chatter: bool,
    /// An effect that ducks the music, and is queued behind other `fanfare` effects.
    pub is_fanfare: bool,
}

impl SoundEffectDef {
    /// Parses the `effect` block that `header` opens, consuming `lines` up to its `end`.
    pub fn parse<'a>(
        header: &mut LineParser<'a>,
        lines: &mut TokenizedLines<'a>,
        instrument_ids: &NameTable<InstrumentId>,
    ) -> Result<SoundEffectDef, TextError> {
        let mut effect_def = SoundEffectDef { cooldown: Seconds(0.1), ..SoundEffectDef::default() };
        header.parse_block(lines, |line| effect_def.parse_line(line, instrument_ids))?;
        header.ensure(!effect_def.tracks.is_empty(), "an effect needs a `play` line")?;
        Ok(effect_def)
    }

    fn parse_line(
        &mut self,
        line: &mut LineParser,
        instrument_ids: &NameTable<InstrumentId>,
    ) -> Result<(), TextError> {
        match line.first_token.text {
            "play" => {
                let instrument_id = line.parse_choice("instrument", instrument_ids)?;
                let gain = line.parse_decibels()?;
                let pulse_duration = line.parse_seconds(0.01..=1.0)?;
                let (bar, pulse_count) = parse_bar(line)?;
                self.duration = Seconds(self.duration.0.max(pulse_duration.0 * pulse_count as f32));
                self.tracks.push(EffectTrack { instrument_id, gain, pulse_duration, bar });
            }
            "gap" => self.cooldown = line.parse_seconds(0.02..=60.0)?,
            "vary" => self.max_transposition = line.parse_number("steps", 0..=5)?,
            "chatter" => self.is_chatter = true,
            "fanfare" => self.is_fanfare = true,
            _ => return Err(line.first_token.expected_error("play, gap, vary, chatter, fanfare or end")),
        }
        Ok(())
    }
}
