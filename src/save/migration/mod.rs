//! Migrates a save of an older format to the current one, one version at a time.
//!
//! A step rewrites JSON text and uses no runtime type, so the runtime types are free to change. A change to
//! anything that is stored must extend the last step; `tests/save/migration.rs` fails until it does.

mod format_1;
mod transform;

use self::transform::{FieldChange, transform_json};

/// The format that this release writes.
pub const FORMAT_VERSION: u64 = STEPS.len() as u64 + 1;

/// The changes from one format to the next.
struct MigrationStep {
    head: &'static [FieldChange],
    body: &'static [FieldChange],
}

/// The step at index 0 reads format 1.
const STEPS: &[MigrationStep] = &[MigrationStep { head: format_1::HEAD, body: format_1::BODY }];

/// Returns line 1 of a save of format `version` in the current format.
///
/// # Errors
/// Fails if a step applies and `json` isn't JSON.
pub fn migrate_head(json: Vec<u8>, version: u64) -> serde_json::Result<Vec<u8>> {
    get_steps_from(version).try_fold(json, |json, step| transform_json(&json, step.head))
}

/// Returns line 2 of a save of format `version` in the current format.
///
/// # Errors
/// Fails if a step applies and `json` isn't JSON.
pub fn migrate_body(json: Vec<u8>, version: u64) -> serde_json::Result<Vec<u8>> {
    get_steps_from(version).try_fold(json, |json, step| transform_json(&json, step.body))
}

fn get_steps_from(version: u64) -> impl Iterator<Item = &'static MigrationStep> {
    STEPS.iter().skip(version.saturating_sub(1) as usize)
}
