//! Tokenizes the line-based art and sound files, and suggests spellings for unknown names.
//!
//! Each token keeps its byte offset, so that an error can point at it.

use std::ops::{Range, RangeInclusive};

/// An error message quotes at most this many characters of a token.
const MAX_QUOTED_CHARS: usize = 32;

/// Returns the candidate with the smallest edit distance to `name`, ignoring letter case.
///
/// Returns `None` if every candidate needs more than one edit per three characters of `name`: such a
/// suggestion would mislead. Ties go to the candidate that sorts first.
pub fn suggest_spelling<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    let max_distance = name.chars().count().div_ceil(3);
    let (distance, closest) = candidates
        .into_iter()
        // Skips the distance computation where the byte lengths alone rule out a match.
        .filter(|candidate| candidate.len().abs_diff(name.len()) <= 3 * max_distance)
        .map(|candidate| (strsim::osa_distance(&name, &candidate.to_lowercase()), candidate))
        .min()?;
    (distance <= max_distance).then_some(closest)
}

/// A parse error in a text file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct TextError {
    /// The byte range of the invalid token.
    pub span: Range<usize>,
    pub message: String,
}

impl TextError {
    /// Returns the 1-based line number of the error in `text`, the file that was parsed.
    pub fn line_number_in(&self, text: &str) -> usize {
        text[..self.span.start].matches('\n').count() + 1
    }
}

/// A whitespace-delimited token and its position in the file.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    byte_offset: usize,
}

impl<'a> Token<'a> {
    /// Returns the text in lower case, because names are case-insensitive.
    pub fn to_name(self) -> String {
        self.text.to_lowercase()
    }

    /// Returns the token that covers `byte_range` of this token's text.
    pub fn slice(&self, byte_range: Range<usize>) -> Token<'a> {
        Token { byte_offset: self.byte_offset + byte_range.start, text: &self.text[byte_range] }
    }

    /// Splits at the first `separator`. Without one, returns the whole token and `None`.
    pub fn split_once(&self, separator: char) -> (Token<'a>, Option<Token<'a>>) {
        match self.text.find(separator) {
            Some(index) => {
                (self.slice(0..index), Some(self.slice(index + separator.len_utf8()..self.text.len())))
            }
            None => (*self, None),
        }
    }

    /// Returns an error that points at this token.
    pub fn error(&self, message: impl Into<String>) -> TextError {
        TextError { span: self.byte_offset..self.byte_offset + self.text.len(), message: message.into() }
    }

    /// Returns the error "expected `description`, found this token".
    pub fn expected_error(&self, description: &str) -> TextError {
        self.error(format!("expected {description}, found `{}`", self.truncated_text()))
    }

    /// Returns an error that suggests the closest of `known_names`, or lists them all if none is close.
    pub fn unknown_name_error<'k>(
        &self,
        noun: &str,
        known_names: impl IntoIterator<Item = &'k str>,
    ) -> TextError {
        let name = self.truncated_text();
        if name.starts_with("//") {
            return self.error("a comment starts with `#`");
        }
        let known_names = Vec::from_iter(known_names);
        self.error(match suggest_spelling(&name, known_names.iter().copied()) {
            Some(suggestion) => format!("unknown {noun} `{name}`; did you mean `{suggestion}`?"),
            None => format!("unknown {noun} `{name}`; expected one of: {}", known_names.join(", ")),
        })
    }

    /// Returns the value that `choices` pairs with this token, ignoring ASCII case.
    ///
    /// # Errors
    /// If no name in `choices` matches. The message calls the token a `noun`.
    pub fn parse_choice<T: Copy>(&self, noun: &str, choices: &[(&str, T)]) -> Result<T, TextError> {
        match choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(self.text)) {
            Some(&(_, value)) => Ok(value),
            None => Err(self.unknown_name_error(noun, choices.iter().map(|&(name, _)| name))),
        }
    }

    /// Parses the token as a number.
    ///
    /// # Errors
    /// If it is not a `T` in `range`, which also excludes NaN and the infinities.
    pub fn parse_number<T: Number>(
        &self,
        description: &str,
        range: RangeInclusive<T>,
    ) -> Result<T, TextError> {
        let number = self.text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            let (min, max) = (range.start(), range.end());
            self.expected_error(&format!("{description}, {} from {min} to {max}", T::TYPE_DESCRIPTION))
        })
    }

    fn truncated_text(&self) -> String {
        self.text.chars().take(MAX_QUOTED_CHARS).collect()
    }
}

/// A numeric type that a token can be parsed as.
pub trait Number: std::str::FromStr + PartialOrd + std::fmt::Display {
    /// How error messages describe the type.
    const TYPE_DESCRIPTION: &str;
}

impl Number for f32 {
    const TYPE_DESCRIPTION: &str = "a number";
}

impl Number for i32 {
    const TYPE_DESCRIPTION: &str = "a whole number";
}

impl Number for usize {
    const TYPE_DESCRIPTION: &str = "a whole number";
}

/// The first token of a line, and an iterator over the remaining tokens.
pub struct LineParser<'a> {
    pub first_token: Token<'a>,
    /// The most recently consumed token. An error about a missing token points at it.
    previous_token: Token<'a>,
    remaining_tokens: std::vec::IntoIter<Token<'a>>,
}

impl<'a> LineParser<'a> {
    /// Consumes the next token.
    ///
    /// # Errors
    /// At the end of the line. The message says that `description` was expected.
    pub fn expect_token(&mut self, description: &str) -> Result<Token<'a>, TextError> {
        let previous = self.previous_token;
        self.next().ok_or_else(|| {
            previous.error(format!("expected {description} after `{}`", previous.truncated_text()))
        })
    }

    /// Consumes the next token as a number.
    ///
    /// # Errors
    /// If the token is missing, or is not a `T` in `range`.
    pub fn parse_number<T: Number>(
        &mut self,
        description: &str,
        range: RangeInclusive<T>,
    ) -> Result<T, TextError> {
        self.expect_token(description)?.parse_number(description, range)
    }

    /// Consumes the next token as a number, or returns `default` at the end of the line.
    ///
    /// # Errors
    /// If the token is not a number in `range`.
    pub fn parse_number_or(
        &mut self,
        description: &str,
        range: RangeInclusive<f32>,
        default: f32,
    ) -> Result<f32, TextError> {
        self.next().map_or(Ok(default), |token| token.parse_number(description, range))
    }

    /// Consumes the next token, and returns the value that `choices` pairs with it.
    ///
    /// # Errors
    /// If the token is missing, or is not a name in `choices`.
    pub fn parse_choice<T: Copy>(&mut self, noun: &str, choices: &[(&str, T)]) -> Result<T, TextError> {
        self.expect_token(&format!("the name of the {noun}"))?.parse_choice(noun, choices)
    }

    /// Calls `parse_item` at least once, and then until the end of the line.
    ///
    /// # Errors
    /// Returns the first error of `parse_item`.
    pub fn parse_list<T>(
        &mut self,
        mut parse_item: impl FnMut(&mut Self) -> Result<T, TextError>,
    ) -> Result<Vec<T>, TextError> {
        let mut items = vec![parse_item(self)?];
        while self.remaining_tokens.len() > 0 {
            items.push(parse_item(self)?);
        }
        Ok(items)
    }

    /// Checks a condition on the line as a whole.
    ///
    /// # Errors
    /// Returns `message`, located at the first token, if `condition` is false.
    pub fn ensure(&self, condition: bool, message: &str) -> Result<(), TextError> {
        condition.ok_or_else(|| self.first_token.error(message))
    }

    /// Calls `parse_line` for each of `lines` up to the `end` line of the block that this line opens.
    ///
    /// # Errors
    /// If `parse_line` fails or leaves tokens unconsumed, or if there is no `end` line.
    pub fn parse_block(
        &self,
        lines: &mut TokenizedLines<'a>,
        mut parse_line: impl FnMut(&mut Self) -> Result<(), TextError>,
    ) -> Result<(), TextError> {
        for mut line in lines {
            if line.first_token.to_name() == "end" {
                return line.expect_end();
            }
            parse_line(&mut line)?;
            line.expect_end()?;
        }
        Err(self.first_token.error(format!("this `{}` has no `end`", self.first_token.truncated_text())))
    }

    /// Checks that every token has been consumed.
    ///
    /// # Errors
    /// If a token remains.
    pub fn expect_end(mut self) -> Result<(), TextError> {
        self.next().map_or(Ok(()), |token| Err(token.expected_error("the end of the line")))
    }
}

impl<'a> Iterator for LineParser<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.previous_token = self.remaining_tokens.next()?;
        Some(self.previous_token)
    }
}

/// An iterator over the non-empty lines of a file.
pub type TokenizedLines<'a> = std::vec::IntoIter<LineParser<'a>>;

/// Splits `text` into lines of tokens, skipping `#` comments and lines without tokens.
pub fn tokenize(text: &str) -> TokenizedLines<'_> {
    // Some editors start a file with a byte order mark.
    let is_separator = |character: char| character.is_whitespace() || character == '\u{feff}';
    let parsers = text.split(['\n', '\r']).filter_map(|line| {
        let code = line.split_once('#').map_or(line, |(code, _comment)| code);
        let tokens = code
            .split(is_separator)
            .filter(|token| !token.is_empty())
            .filter_map(|token| Some(Token { text: token, byte_offset: text.substr_range(token)?.start }));
        let mut remaining_tokens = Vec::from_iter(tokens).into_iter();
        let first_token = remaining_tokens.next()?;
        Some(LineParser { first_token, previous_token: first_token, remaining_tokens })
    });
    Vec::from_iter(parsers).into_iter()
}

/// Parses `text`, the embedded copy of `assets/{asset_path}`.
///
/// # Panics
/// If `parse` fails. An invalid built-in file is a bug, which the tests catch.
pub fn parse_built_in<'a, T>(
    asset_path: &str,
    text: &'a str,
    parse: impl FnOnce(&'a str) -> Result<T, TextError>,
) -> T {
    parse(text).unwrap_or_else(|error| panic!("assets/{asset_path}:{}: {error}", error.line_number_in(text)))
}

/// Embeds a file of `assets/` in the binary, and parses it with `parse_built_in`.
macro_rules! parse_embedded_asset {
    ($asset_path:literal, $parse:expr) => {
        text::parse_built_in(
            $asset_path,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/", $asset_path)),
            $parse,
        )
    };
}
pub(crate) use parse_embedded_asset;

#[cfg(test)]
#[path = "../tests/support/mutator.rs"]
mod mutator;

/// Asserts that `parse` never panics on mutated copies of `assets/{asset_path}`, and that its errors have
/// valid spans.
#[cfg(test)]
pub fn assert_mutated_asset_does_not_panic<T>(
    asset_path: &str,
    parse: impl Fn(&'static str) -> Result<T, TextError>,
) {
    let original =
        std::fs::read_to_string(format!("{}/assets/{asset_path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    mutator::assert_mutations_do_not_panic(&[original], 5, |mutated| {
        let result = parse(mutated.clone().leak());
        if let Err(error) = &result {
            assert!(mutated.get(error.span.clone()).is_some());
        }
        result.is_ok()
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggest_spelling_allows_one_edit_per_three_characters() {
        let candidates = ["box", "price", "빵집"];
        assert_eq!(suggest_spelling("bxo", candidates), Some("box"));
        assert_eq!(suggest_spelling("PRYSE", candidates), Some("price"));
        assert_eq!(suggest_spelling("빵잡", candidates), Some("빵집"));
        assert_eq!(suggest_spelling("bag", candidates), None);
        assert_eq!(suggest_spelling("box", []), None);
    }
}
