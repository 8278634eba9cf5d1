//! Instrument definitions: sine partials and band-passed noise, each with its own exponential decay.

use crate::audio::units::{Gain, Hertz, Seconds, Semitones};
use crate::text::{LineParser, TextError, TokenizedLines};

pub const MAX_PARTIALS: usize = 8;

/// An index into `SoundLibrary::instruments`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InstrumentId(pub usize);

/// One frequency component of an instrument.
#[derive(Clone, Copy, Debug)]
pub struct Partial {
    /// The partial's frequency divided by the note's frequency.
    pub frequency_ratio: f32,
    pub gain: Gain,
    /// The time for the amplitude to fall by 60 dB.
    pub decay_time: Seconds,
}

/// An instrument's band-passed noise component.
#[derive(Clone, Copy, Debug)]
pub struct NoiseDef {
    /// The centre frequency, gain and decay of the band.
    pub band: Partial,
    /// The filter's Q. A higher value gives a narrower band.
    pub q_factor: f32,
}

/// The synthesis parameters in one `instrument` block.
#[derive(Clone, Debug, Default)]
pub struct Instrument {
    pub partials: Vec<Partial>,
    pub noise: Option<NoiseDef>,
    pub attack: Seconds,
    pub release: Seconds,
    /// Overrides the pitch of every note, as for a drum.
    pub fixed_pitch: Option<Hertz>,
    pub transposition: Semitones,
    /// The pitch offset at the start of a note, and the time in which it decays to zero.
    pub pitch_envelope: Option<(Semitones, Seconds)>,
    /// The rate and depth of pitch modulation.
    pub vibrato: Option<(Hertz, Semitones)>,
    /// The rate of amplitude modulation.
    pub tremolo_rate: Option<Hertz>,
}

impl Instrument {
    /// Parses the `instrument` block that `header` opens, consuming `lines` up to its `end`.
    pub fn parse<'a>(
        header: &mut LineParser<'a>,
        lines: &mut TokenizedLines<'a>,
    ) -> Result<Instrument, TextError> {
        let mut instrument =
            Instrument { attack: Seconds(0.002), release: Seconds(0.1), ..Instrument::default() };
        header.parse_block(lines, |line| instrument.parse_line(line))?;
        let has_source = !instrument.partials.is_empty() || instrument.noise.is_some();
        header.ensure(has_source, "an instrument needs a `partial` or a `noise`")?;
        Ok(instrument)
    }

    fn parse_line(&mut self, line: &mut LineParser) -> Result<(), TextError> {
        let parse_semitones =
            |line: &mut LineParser, range| line.parse_number("semitones", range).map(Semitones);
        match line.first_token.text {
            "partial" => {
                let has_capacity = self.partials.len() < MAX_PARTIALS;
                line.ensure(has_capacity, &format!("an instrument has at most {MAX_PARTIALS} partials"))?;
                self.partials.push(parse_partial(line)?);
            }
            "noise" => {
                let band = parse_partial(line)?;
                self.noise =
                    Some(NoiseDef { band, q_factor: line.parse_number("the Q factor", 0.3..=30.0)? });
            }
            "attack" => self.attack = line.parse_seconds(0.001..=5.0)?,
            "release" => self.release = line.parse_seconds(0.005..=5.0)?,
            "fixed" => self.fixed_pitch = Some(line.parse_hertz(30.0..=10_000.0)?),
            "octave" => self.transposition = Semitones(12.0 * line.parse_number("octaves", -2..=3)? as f32),
            "swoop" => {
                self.pitch_envelope =
                    Some((parse_semitones(line, -24.0..=24.0)?, line.parse_seconds(0.005..=5.0)?))
            }
            "vibrato" => {
                self.vibrato = Some((line.parse_hertz(0.1..=20.0)?, parse_semitones(line, 0.0..=2.0)?))
            }
            "tremolo" => self.tremolo_rate = Some(line.parse_hertz(0.1..=60.0)?),
            _ => {
                let keywords =
                    "partial, noise, attack, release, fixed, octave, swoop, vibrato, tremolo or end";
                return Err(line.first_token.expected_error(keywords));
            }
        }
        Ok(())
    }
}

fn parse_partial(line: &mut LineParser) -> Result<Partial, TextError> {
    let frequency_ratio = line.parse_number("the ratio", 0.25..=40.0)?;
    Ok(Partial {
        frequency_ratio,
        gain: line.parse_decibels()?,
        decay_time: line.parse_seconds(0.005..=100.0)?,
    })
}
