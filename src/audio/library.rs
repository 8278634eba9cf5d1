//! Parses and validates the sound files, so that playback can't fail.

use strum::{EnumCount, VariantArray};

use super::ambience::Ambience;
use super::controls::{Occasion, SoundEffect};
use super::effects::definition::SoundEffectDef;
use super::music::pattern_set::{DrumStroke, PatternSet, parse_drum_stroke};
use super::music::style::MusicStyle;
use super::parsing::{NameTable, SymbolTables};
use super::scale::{DEGREES_PER_OCTAVE, Degree, Scale};
use super::synth::instrument::{Instrument, InstrumentId};
use super::units::Semitones;
use crate::text::{self, LineParser, TextError, TokenizedLines};

/// Expands to an array of `(file name, contents)` for files in `assets/sounds/`.
macro_rules! include_sound_files {
    ($($file_name:literal),*) => {
        [$(($file_name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/sounds/", $file_name)))),*]
    };
}

const BUILT_IN_FILES: [(&str, &str); 4] =
    include_sound_files!("instruments.txt", "effects.txt", "tunes.txt", "styles.txt");

/// A syntax or validation error in a sound file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{line}: {message}")]
pub struct SoundError {
    pub file: String,
    /// The 1-based line number.
    pub line: usize,
    pub message: String,
}

/// All definitions from the sound files, with their references resolved.
#[derive(Clone, Debug)]
pub struct SoundLibrary {
    pub(super) scale: Scale,
    /// The transpositions of `scale` that a piece can use.
    pub(super) keys: Vec<Semitones>,
    pub(super) instruments: Vec<Instrument>,
    /// Indexed by `SoundEffect as usize`.
    pub(super) effect_defs: Vec<SoundEffectDef>,
    pub(super) pattern_sets: Vec<PatternSet>,
    pub(super) styles: Vec<MusicStyle>,
    pub(super) ambiences: Vec<Ambience>,
}

impl SoundLibrary {
    /// Parses the sound files that are compiled into the binary.
    ///
    /// # Errors
    /// As for `parse_files`.
    pub fn load_built_in() -> Result<SoundLibrary, SoundError> {
        SoundLibrary::parse_files(&BUILT_IN_FILES)
    }

    /// Parses `files`, given as `(file name, contents)`. A file can refer to names that earlier files define.
    ///
    /// # Errors
    /// Returns the first invalid line. A missing required definition is reported at the end of the last file.
    pub fn parse_files(files: &[(&str, &str)]) -> Result<SoundLibrary, SoundError> {
        let drum_strokes = vec![(".", DrumStroke::default())];
        let mut builder = SoundLibraryBuilder { drum_strokes, ..SoundLibraryBuilder::default() };
        for &(file_name, contents) in files {
            builder.parse_file(contents).map_err(|error| SoundError {
                file: file_name.into(),
                line: error.line_number_in(contents),
                message: error.message,
            })?;
        }
        builder.build().map_err(|missing_definition| {
            let (file_name, contents) = files.last().copied().unwrap_or_default();
            let message = format!("the sound files end without any `{missing_definition}`");
            SoundError { file: file_name.into(), line: contents.lines().count().max(1), message }
        })
    }
}

/// The definitions that have been parsed so far.
#[derive(Default)]
struct SoundLibraryBuilder<'a> {
    symbols: SymbolTables<'a>,
    drum_strokes: NameTable<'a, DrumStroke>,
    scale: Option<Scale>,
    keys: Option<Vec<Semitones>>,
    instruments: Vec<Instrument>,
    effect_defs: [Option<SoundEffectDef>; SoundEffect::COUNT],
    pattern_sets: Vec<PatternSet>,
    styles: Vec<MusicStyle>,
    ambiences: Vec<Ambience>,
}

impl<'a> SoundLibraryBuilder<'a> {
    fn parse_file(&mut self, contents: &'a str) -> Result<(), TextError> {
        let mut lines = text::tokenize(contents);
        while let Some(mut line) = lines.next() {
            self.parse_definition(&mut line, &mut lines)?;
            line.expect_end()?;
        }
        Ok(())
    }

    /// Parses the top-level definition that starts at `line`. A block consumes `lines` up to its `end`.
    fn parse_definition(
        &mut self,
        line: &mut LineParser<'a>,
        lines: &mut TokenizedLines<'a>,
    ) -> Result<(), TextError> {
        let SymbolTables { instrument_ids, pattern_set_indices, mode_tonics } = &mut self.symbols;
        match line.first_token.text {
            "scale" => self.scale = Some(Scale::parse(line)?),
            "keys" => {
                let parse_key =
                    |line: &mut LineParser| Ok(Semitones(line.parse_number("semitones", -6..=6)? as f32));
                self.keys = Some(line.parse_list(parse_key)?);
            }
            "mode" => {
                let name = line.parse_unique_name(mode_tonics)?;
                mode_tonics.push((name, Degree(line.parse_number("the note", 1..=DEGREES_PER_OCTAVE)? - 1)));
            }
            "instrument" => {
                instrument_ids
                    .push((line.parse_unique_name(instrument_ids)?, InstrumentId(self.instruments.len())));
                self.instruments.push(Instrument::parse(line, lines)?);
            }
            "effect" => {
                let effect_def = &mut self.effect_defs[line.parse_variant::<SoundEffect>("effect")? as usize];
                line.ensure(effect_def.is_none(), "this effect is defined twice")?;
                *effect_def = Some(SoundEffectDef::parse(line, lines, instrument_ids)?);
            }
            "stroke" => {
                let name = line.parse_unique_name(&self.drum_strokes)?;
                self.drum_strokes.push((name, parse_drum_stroke(line, instrument_ids)?));
            }
            "tunes" => {
                pattern_set_indices
                    .push((line.parse_unique_name(pattern_set_indices)?, self.pattern_sets.len()));
                self.pattern_sets.push(PatternSet::parse(line, lines, &self.drum_strokes)?);
            }
            "style" => self.styles.push(MusicStyle::parse(line, lines, &self.symbols)?),
            "ambience" => self.ambiences.push(Ambience::parse(line, instrument_ids)?),
            _ => {
                let keywords = "scale, keys, mode, instrument, effect, stroke, tunes, style or ambience";
                return Err(line.first_token.expected_error(keywords));
            }
        }
        Ok(())
    }

    /// Builds the library, or returns the header of a missing required definition, such as `style dawn`.
    fn build(self) -> Result<SoundLibrary, String> {
        let has_style = |occasion| self.styles.iter().any(|style| style.occasion == occasion);
        if let Some(occasion) = Occasion::VARIANTS.iter().find(|&&occasion| !has_style(occasion)) {
            return Err(format!("style {}", <&str>::from(occasion)));
        }
        let effect_defs = SoundEffect::VARIANTS
            .iter()
            .zip(self.effect_defs)
            .map(|(effect, effect_def)| effect_def.ok_or(format!("effect {}", <&str>::from(effect))));
        Ok(SoundLibrary {
            scale: self.scale.ok_or("scale")?,
            keys: self.keys.ok_or("keys")?,
            instruments: self.instruments,
            effect_defs: effect_defs.collect::<Result<_, _>>()?,
            pattern_sets: self.pattern_sets,
            styles: self.styles,
            ambiences: self.ambiences,
        })
    }
}
