//! Parses letter grids: small images written as rows of letters, where each letter selects a palette color.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::bitmap::Rgba;
use super::palette::{HIGHLIGHT_TONE, Ramp};
use crate::text::{self, LineParser, TextError, Token, TokenizedLines};

const TRANSPARENT_LETTER: char = '.';
/// The maximum width and height of a grid, in letters.
const MAX_SIDE_LENGTH: usize = 64;

/// A palette color: a ramp and a tone index. Asset files bind one to a letter with an `ink` line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink {
    pub ramp: Ramp,
    pub tone: usize,
}

impl Ink {
    pub fn color(self) -> Rgba {
        self.ramp.get_tone(self.tone)
    }
}

/// Maps each letter to its `Ink`.
#[derive(Clone, Default)]
pub struct InkTable(BTreeMap<char, Ink>);

/// The inks of `assets/inks.txt`, which are predefined for decals, icons and creatures.
pub static SHARED_INKS: LazyLock<InkTable> =
    LazyLock::new(|| text::parse_embedded_asset!("inks.txt", InkTable::parse));

impl InkTable {
    /// Parses a file of `ink` lines.
    pub fn parse(source: &str) -> Result<InkTable, TextError> {
        let mut inks = InkTable::default();
        for mut line in text::tokenize(source) {
            inks.parse_definition(&mut line)?;
        }
        Ok(inks)
    }

    /// Parses the arguments of `ink LETTER RAMP TONE`, and adds or replaces the ink for `LETTER`.
    pub fn parse_definition(&mut self, line: &mut LineParser) -> Result<(), TextError> {
        let token = line.expect_token("a letter")?;
        let letter = token.text.parse().ok().filter(|letter| *letter != TRANSPARENT_LETTER);
        let letter = letter.ok_or_else(|| token.expected_error("one letter other than `.`"))?;
        let ramp = Ramp::parse(line.expect_token("a ramp")?, "ramp")?;
        let tone = line.parse_number("the tone", 0..=HIGHLIGHT_TONE as i32)? as usize;
        self.0.insert(letter, Ink { ramp, tone });
        Ok(())
    }

    /// Returns the ink for `letter`, or an error at `token` if it is undefined.
    fn resolve_letter(&self, letter: char, token: Token) -> Result<Ink, TextError> {
        let describe_valid_letters =
            || format!("`.` or one of the inks {}", String::from_iter(self.0.keys()));
        self.0.get(&letter).copied().ok_or_else(|| token.expected_error(&describe_valid_letters()))
    }
}

/// A sparse image with one `Ink` per non-transparent letter.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LetterGrid {
    pub width: i32,
    pub height: i32,
    /// The non-transparent cells, each with its `[column, row]` from the top left.
    pub cells: Vec<([i32; 2], Ink)>,
}

impl LetterGrid {
    /// Parses rows up to an `end` line. If `end` is missing, the error points at `name`.
    pub fn parse(name: Token, lines: &mut TokenizedLines, inks: &InkTable) -> Result<LetterGrid, TextError> {
        let mut grid = LetterGrid::default();
        for mut line in lines {
            let row = line.first_token;
            if row.to_name() == "end" {
                return line.expect_end().map(|()| grid);
            }
            if line.next().is_some() {
                return Err(row.expected_error("a row of letters with no spaces, or `end`"));
            }
            grid.add_row(row, inks)?;
        }
        Err(name.error("expected a line that says `end` after this picture's rows"))
    }

    /// Parses a file of grids, each with a header line such as `decal NAME`, and returns them by name.
    pub fn parse_all(source: &str, inks: &InkTable) -> Result<BTreeMap<String, LetterGrid>, TextError> {
        let mut lines = text::tokenize(source);
        let mut grids = BTreeMap::new();
        while let Some(mut line) = lines.next() {
            let name = line.expect_token("a name")?;
            grids.insert(name.to_name(), LetterGrid::parse(name, &mut lines, inks)?);
        }
        Ok(grids)
    }

    /// Iterates over the position and color of each cell, with the grid's top left at `[left, top]`.
    pub fn to_bitmap(&self, [left, top]: [i32; 2]) -> impl Iterator<Item = ([i32; 2], Rgba)> {
        self.cells.iter().map(move |([x, y], ink)| ([left + x, top + y], ink.color()))
    }

    fn add_row(&mut self, row: Token, inks: &InkTable) -> Result<(), TextError> {
        let width = row.text.chars().count();
        if width > MAX_SIDE_LENGTH || self.height as usize == MAX_SIDE_LENGTH {
            return Err(
                row.error(format!("expected at most {MAX_SIDE_LENGTH} rows of {MAX_SIDE_LENGTH} letters"))
            );
        }
        for (column, (byte_offset, letter)) in (0..).zip(row.text.char_indices()) {
            if letter != TRANSPARENT_LETTER {
                let ink =
                    inks.resolve_letter(letter, row.slice(byte_offset..byte_offset + letter.len_utf8()))?;
                self.cells.push(([column, self.height], ink));
            }
        }
        self.width = self.width.max(width as i32);
        self.height += 1;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parsing_a_mutated_file_does_not_panic() {
        text::assert_mutated_asset_does_not_panic("inks.txt", InkTable::parse);
        text::assert_mutated_asset_does_not_panic("decals.txt", |source| {
            LetterGrid::parse_all(source, &SHARED_INKS)
        });
    }
}
