//! Per-user data: paths, settings and records.

mod json_store;
mod records;
mod settings;
mod user_paths;

pub use json_store::{JsonStore, JsonStoreError};
pub use records::Records;
pub use settings::{Settings, Volume};
pub use user_paths::UserPaths;
