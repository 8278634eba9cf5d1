//! The interface through which the loader validates art, without depending on the `art` module.

use std::fmt::Debug;

use crate::content::ArtKind;
use crate::text::TextError;

/// Lists the built-in art and validates sprite files. `art_bindings` implements it.
pub trait ArtLibrary: Debug + Sync {
    /// Returns the names of the built-in art of `kind`.
    fn list_names(&self, kind: ArtKind) -> Vec<&'static str>;

    /// Validates the text of a `.recipe` file.
    ///
    /// # Errors
    /// Returns the first parse error.
    fn validate_recipe(&self, text: &str) -> Result<(), TextError>;

    /// Validates the bytes of a `.png` file.
    ///
    /// # Errors
    /// Returns a message if the image is malformed or too large.
    fn validate_png(&self, bytes: &[u8]) -> Result<(), String>;
}

/// The contents of a validated file in a layer's `sprites` directory.
#[derive(Debug, PartialEq, Eq)]
pub enum SpriteSource {
    /// The source text of a `.recipe` file.
    Recipe(String),
    /// The encoded bytes of a `.png` file.
    Png(Vec<u8>),
}
