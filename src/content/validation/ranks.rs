//! Validates that the ranks have a total order.

use std::collections::BTreeMap;

use crate::content::config::EntryObjects;
use crate::content::{Diagnostic, RankDef, Registry, Section};

/// Checks that no two enabled ranks have the same `stars`.
///
/// # Errors
/// Returns a diagnostic at the first rank that repeats a value.
pub fn validate_unique_stars(
    ranks: &Registry<RankDef>,
    entry_objects: &EntryObjects,
) -> Result<(), Diagnostic> {
    let mut keys_by_stars = BTreeMap::new();
    for (_, rank) in ranks.iter().filter(|(_, rank)| !rank.is_retired) {
        if let Some(other_key) = keys_by_stars.insert(rank.def.stars.get(), &rank.key) {
            return Err(entry_objects[Section::Ranks][&rank.key]
                .owner
                .error(format!("`{}` and `{other_key}` have the same `stars`", rank.key))
                .with_help("give one other stars, or `\"enabled\": false`"));
        }
    }
    Ok(())
}
