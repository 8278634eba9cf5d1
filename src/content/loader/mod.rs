//! Reads config files into layers, and deserializes the merged layers into definitions.

pub mod art_library;
pub mod definition;
pub mod diagnostic;
pub mod directory;
mod facility_definition;
mod incident_definition;
pub mod inheritance;
pub mod json;
pub mod layer;
pub mod provenance;
pub mod schema;
pub mod source;
pub mod stack;
