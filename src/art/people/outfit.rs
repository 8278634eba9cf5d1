//! Selects a person's parts and colors from the outfits of `assets/people/outfits.txt`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::super::noise::hash_point;
use super::super::palette::Ramp;
use super::parts::Part;
use super::wearable::Wearable;
use crate::text::{self, LineParser, TextError};

/// A handle to an `outfit` entry of `assets/people/outfits.txt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outfit(usize);

/// The inputs that determine a person's parts and colors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Appearance {
    pub outfit: Outfit,
    /// Selects the hair, skin, face and colors among the outfit's options. It wraps at `VARIANT_COUNT`.
    pub variant: u32,
    /// Each wearable overrides the outfit's part in its slot. If two share a slot, the first is used.
    pub gear: [Option<Wearable>; 3],
}

/// The options from which each variant of an outfit is selected.
#[derive(Clone, Default)]
struct OutfitDef {
    /// The candidate parts for each slot. `None` leaves the slot empty.
    part_options: BTreeMap<&'static str, Vec<Option<&'static Part>>>,
    /// The candidate replacements for each ramp.
    ramp_options: BTreeMap<Ramp, Vec<Ramp>>,
    /// The number of pixels by which the wearer is shorter than an adult.
    height_reduction: i32,
}

static OUTFIT_DEFS: LazyLock<Vec<(&str, OutfitDef)>> =
    LazyLock::new(|| text::parse_embedded_asset!("people/outfits.txt", parse_outfits));

impl Outfit {
    /// Returns the outfit called `name`, or `None` if there is none.
    pub fn from_name(name: &str) -> Option<Outfit> {
        Outfit::names().position(|candidate| candidate == name).map(Outfit)
    }

    /// Iterates over all outfit names, in file order.
    pub fn names() -> impl Iterator<Item = &'static str> {
        OUTFIT_DEFS.iter().map(|(name, _)| *name)
    }
}

impl Appearance {
    /// The number of variants of each outfit.
    pub const VARIANT_COUNT: u32 = 24;

    /// Returns the part in `slot`, from `gear` or else from the outfit, or `None` if the slot is empty.
    pub(super) fn get_part(self, slot: &str) -> Option<&'static Part> {
        let gear_part = self.gear.into_iter().flatten().find_map(|wearable| wearable.get_part(slot));
        gear_part.or_else(|| self.select_outfit_part(slot))
    }

    fn select_outfit_part(self, slot: &str) -> Option<&'static Part> {
        let (salt, (_, parts)) =
            (0..).zip(&self.outfit_def().part_options).find(|(_, (name, _))| **name == slot)?;
        self.select_option(parts, salt)
    }

    /// Returns this variant's `(from, to)` ramp swaps.
    pub(super) fn select_ramp_swaps(self) -> Vec<(Ramp, Ramp)> {
        (100..)
            .zip(&self.outfit_def().ramp_options)
            .map(|(salt, (from, options))| (*from, self.select_option(options, salt)))
            .collect()
    }

    /// Returns the number of pixels by which the person is shorter than an adult.
    pub(super) fn height_reduction(self) -> i32 {
        self.outfit_def().height_reduction
    }

    fn outfit_def(self) -> &'static OutfitDef {
        &OUTFIT_DEFS[self.outfit.0].1
    }

    /// Selects this variant's element of `options`. The options are distributed evenly among the variants,
    /// in a different permutation for each `salt`.
    fn select_option<T: Copy>(self, options: &[T], salt: i32) -> T {
        let hash_variant = |variant: u32| hash_point(variant as i32, salt + 1000 * self.outfit.0 as i32);
        let own_hash = hash_variant(self.variant % Appearance::VARIANT_COUNT);
        let rank = (0..Appearance::VARIANT_COUNT).filter(|variant| hash_variant(*variant) < own_hash).count();
        options[rank % options.len()]
    }
}

/// Parses the outfits file. The lines before the first `outfit` set the defaults of every outfit.
fn parse_outfits(source: &'static str) -> Result<Vec<(&'static str, OutfitDef)>, TextError> {
    let mut defaults = OutfitDef::default();
    let mut outfit_defs = Vec::new();
    for mut line in text::tokenize(source) {
        if line.first_token.text == "outfit" {
            outfit_defs.push((line.expect_token("a name")?.text, defaults.clone()));
        } else if let Some((_, outfit_def)) = outfit_defs.last_mut() {
            outfit_def.parse_line(line)?;
        } else {
            defaults.parse_line(line)?;
        }
    }
    Ok(outfit_defs)
}

impl OutfitDef {
    /// Parses a `wear`, `dye` or `sink` line into `self`.
    fn parse_line(&mut self, mut line: LineParser<'static>) -> Result<(), TextError> {
        if line.first_token.text == "sink" {
            self.height_reduction = line.parse_number("the pixels", 0..=2)?;
            return line.expect_end();
        }
        let keyword = line.first_token;
        let target = line.expect_token("a slot or a ramp")?;
        let options = [line.expect_token("a choice")?].into_iter().chain(line);
        match keyword.text {
            "wear" => {
                let parts =
                    options.map(|name| (name.text != "none").then(|| Part::resolve_name(name)).transpose());
                self.part_options.insert(target.text, parts.collect::<Result<_, _>>()?);
            }
            "dye" => {
                let ramps = options.map(|name| Ramp::parse(name, "ramp"));
                self.ramp_options.insert(Ramp::parse(target, "ramp")?, ramps.collect::<Result<_, _>>()?);
            }
            _ => return Err(keyword.expected_error("`outfit`, `wear`, `dye` or `sink`")),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parsing_a_mutated_file_does_not_panic() {
        text::assert_mutated_asset_does_not_panic("people/outfits.txt", parse_outfits);
    }
}
