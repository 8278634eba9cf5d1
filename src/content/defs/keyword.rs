//! `Keyword`: a case-insensitive name, such as a tag.

use std::borrow::Borrow;
use std::ops::Deref;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// A string in lower case and Unicode NFC, so that it matches regardless of how it was typed. NFC also
/// matches file names on macOS, which decomposes Korean syllables.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(from = "String")]
#[schemars(inline, description = "")]
pub struct Keyword(String);

impl From<String> for Keyword {
    fn from(text: String) -> Self {
        Self(text.to_lowercase().nfc().collect())
    }
}

impl Borrow<str> for Keyword {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl Deref for Keyword {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}
