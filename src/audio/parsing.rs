//! Extends the line parser with the value types of the sound files: units, enum variants and unique names.

use std::ops::RangeInclusive;

use strum::VariantArray;

use super::scale::Degree;
use super::synth::instrument::InstrumentId;
use super::units::{Gain, Hertz, Seconds};
use crate::text::{LineParser, TextError};

/// The `(name, value)` pairs that later lines can refer to.
pub type NameTable<'a, T> = Vec<(&'a str, T)>;

/// The names that a `style` block can refer to.
#[derive(Default)]
pub struct SymbolTables<'a> {
    pub instrument_ids: NameTable<'a, InstrumentId>,
    pub pattern_set_indices: NameTable<'a, usize>,
    pub mode_tonics: NameTable<'a, Degree>,
}

impl<'a> LineParser<'a> {
    pub(super) fn parse_seconds(&mut self, range: RangeInclusive<f32>) -> Result<Seconds, TextError> {
        self.parse_number("seconds", range).map(Seconds)
    }

    /// Parses a minimum and then a maximum duration, both within `range`.
    pub(super) fn parse_seconds_range(
        &mut self,
        range: RangeInclusive<f32>,
    ) -> Result<RangeInclusive<Seconds>, TextError> {
        let min = self.parse_seconds(range.clone())?;
        Ok(min..=self.parse_seconds(min.0..=*range.end())?)
    }

    pub(super) fn parse_hertz(&mut self, range: RangeInclusive<f32>) -> Result<Hertz, TextError> {
        self.parse_number("hertz", range).map(Hertz)
    }

    pub(super) fn parse_decibels(&mut self) -> Result<Gain, TextError> {
        self.parse_number("decibels", -80.0..=12.0).map(Gain::from_decibels)
    }

    /// Parses the name of a variant of `T`. Error messages refer to `T` as `type_label`.
    pub(super) fn parse_variant<T>(&mut self, type_label: &str) -> Result<T, TextError>
    where
        T: VariantArray + Copy + Into<&'static str>,
    {
        self.parse_choice(
            type_label,
            &Vec::from_iter(T::VARIANTS.iter().map(|&variant| (variant.into(), variant))),
        )
    }

    /// Parses a name that is not already in `table`, ignoring ASCII case.
    pub(super) fn parse_unique_name<T>(&mut self, table: &NameTable<T>) -> Result<&'a str, TextError> {
        let name = self.expect_token("a name")?.text;
        let is_unique = table.iter().all(|(existing_name, _)| !existing_name.eq_ignore_ascii_case(name));
        self.ensure(is_unique, &format!("`{name:.32}` is defined twice"))?;
        Ok(name)
    }
}
