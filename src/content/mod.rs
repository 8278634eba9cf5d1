//! Loads JSON config files into validated, immutable prototypes.
//!
//! Each config directory or scenario provides a `ConfigLayer`. The layers merge into a `Config`, whose
//! `Catalog` is the only part that the simulation uses.

mod catalog;
mod config;
mod defs;
mod loader;
mod modifier_index;
mod validation;

pub use catalog::{
    BuffId, Catalog, ClassId, ComboId, DenTypeId, FacilityTypeId, FestivalId, GearId, GoodId, IncidentId,
    MonsterId, NeedId, PerkId, Prototype, Registry,
};
pub use config::Config;
pub use defs::*;
pub use loader::art_library::{ArtLibrary, SpriteSource};
pub use loader::diagnostic::{Diagnostic, Diagnostics};
pub use loader::layer::{ConfigLayer, ContentFile, is_built_in_text};
pub use loader::provenance::{ValueProvenance, find_conflicts};
pub use loader::source::SourceSpan;
pub use loader::stack::{ConfigDirectories, ConfigFingerprint, LayerStack};
pub use loader::{directory, json, schema};
pub use modifier_index::{ModifierDependencies, ModifierIndex};
pub use validation::misplaced::suggest_parent_field;

pub use crate::season::Season;
