//! JSON with source locations: every value keeps its file and span, so that every error can point at it.
//!
//! Text is parsed to a `JsonNode`. The nodes of several layers form a `LayeredValue`, which serde
//! deserializes.

mod deserializer;
mod layered;
mod node;
mod syntax;

pub use deserializer::ReferenceSite;
pub use layered::{LayeredField, LayeredObject, LayeredValue};
pub use node::JsonNode;
pub use syntax::{MAX_FILE_BYTES, decode, parse, read_file};

pub use super::diagnostic::escape_control_chars;
