//! Applies a table of changes to JSON text. It builds no tree, which for a city would take gigabytes.

use std::collections::BTreeMap;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;

/// No stored type nests arrays deeper. The limit bounds the recursion on a corrupt file.
const MAX_ARRAY_DEPTH: u8 = 3;

/// One change to a struct or an enum. A list of changes applies to each element of an array, and leaves
/// `null` alone. Keys are those of the old format, except for a field that `Set` adds.
pub enum FieldChange {
    /// Renames a field or a variant.
    Rename(&'static str, &'static str),
    /// Applies changes to the value of a field or a variant.
    Nested(&'static str, &'static [FieldChange]),
    /// Applies changes to each value of a map, whose keys are data.
    MapValues(&'static [FieldChange]),
    /// Adds or replaces a field, computing it from the old object.
    Set(&'static str, fn(&OldObject) -> Value),
}

/// The fields of an object before any change.
pub struct OldObject<'a>(BTreeMap<&'a str, &'a RawValue>);

impl OldObject<'_> {
    /// Returns the field `key`, or `null` if it is missing. Reading the migrated save reports what is invalid.
    pub fn parse_field(&self, key: &str) -> Value {
        self.0.get(key).and_then(|json| json.get().parse().ok()).unwrap_or_default()
    }
}

/// Returns `json` with `changes` applied.
pub fn transform_json(json: &[u8], changes: &'static [FieldChange]) -> serde_json::Result<Vec<u8>> {
    serde_json::to_vec(&Transformed { json: serde_json::from_slice(json)?, changes, array_depth: 0 })
}

/// Serializes as `json` with `changes` applied. A value of an unexpected type is copied unchanged.
struct Transformed<'a> {
    json: &'a RawValue,
    changes: &'static [FieldChange],
    array_depth: u8,
}

impl Transformed<'_> {
    fn rename_key<'k>(&self, key: &'k str) -> &'k str {
        let new_key = self.changes.iter().find_map(|change| match *change {
            FieldChange::Rename(old, new) if old == key => Some(new),
            _ => None,
        });
        new_key.unwrap_or(key)
    }

    fn serialize_object<S: Serializer>(&self, object: &OldObject, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        'fields: for (&key, &json) in &object.0 {
            let mut changes: &[FieldChange] = &[];
            for change in self.changes {
                match *change {
                    FieldChange::Nested(nested_key, nested_changes) if nested_key == key => {
                        changes = nested_changes
                    }
                    FieldChange::MapValues(value_changes) => changes = value_changes,
                    FieldChange::Set(set_key, _) if set_key == key => continue 'fields,
                    _ => {}
                }
            }
            map.serialize_entry(self.rename_key(key), &Transformed { json, changes, array_depth: 0 })?;
        }
        for change in self.changes {
            if let FieldChange::Set(key, compute_value) = change {
                map.serialize_entry(self.rename_key(key), &compute_value(object))?;
            }
        }
        map.end()
    }
}

impl Serialize for Transformed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = self.json.get();
        match text.as_bytes()[0] {
            _ if self.changes.is_empty() => self.json.serialize(serializer),
            b'{' if let Ok(fields) = serde_json::from_str(text) => {
                self.serialize_object(&OldObject(fields), serializer)
            }
            b'"' if let Ok(variant) = serde_json::from_str(text) => {
                serializer.serialize_str(self.rename_key(variant))
            }
            b'[' if self.array_depth < MAX_ARRAY_DEPTH
                && let Ok(elements) = serde_json::from_str::<Vec<&RawValue>>(text) =>
            {
                let array_depth = self.array_depth + 1;
                serializer.collect_seq(elements.into_iter().map(|json| Transformed {
                    json,
                    array_depth,
                    ..*self
                }))
            }
            _ => self.json.serialize(serializer),
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::FieldChange::{Nested, Rename, Set};
    use super::*;

    const CHANGES: &[FieldChange] = &[
        Rename("rows", "items"),
        Nested("rows", &[Rename("old", "new")]),
        Set("count", |object| object.parse_field("rows").as_array().map(Vec::len).into()),
    ];

    #[test]
    fn changes_reach_fields_variants_and_array_elements() {
        let old =
            json!({ "rows": [null, "old", { "old": "old" }, [7, "old"], "other"], "count": 0, "old": 1 });
        let new: Value =
            serde_json::from_slice(&transform_json(old.to_string().as_bytes(), CHANGES).unwrap()).unwrap();
        assert_eq!(
            new,
            json!({ "items": [null, "new", { "new": "old" }, [7, "new"], "other"], "count": 5, "old": 1 })
        );
    }

    #[test]
    fn deeply_nested_arrays_are_copied_without_recursion() {
        let json = "[".repeat(100_000) + &"]".repeat(100_000);
        assert!(transform_json(json.as_bytes(), CHANGES).unwrap() == json.as_bytes());
    }
}
