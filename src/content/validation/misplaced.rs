//! Explains where an unknown field belongs, if it is at the wrong nesting level or in the wrong section.

use std::sync::LazyLock;

use serde_json::Value;

use crate::content::{Diagnostic, Section, schema};

/// The schema of an entry, indexed by `Section`.
static ENTRY_SCHEMAS: LazyLock<Vec<Value>> =
    LazyLock::new(|| Section::all().map(schema::build_entry_schema).collect());

/// Adds a note to `diagnostic`, which loading the entry `id` of `section` produced, if it is about a field
/// that is valid somewhere else.
pub fn add_misplaced_field_note(diagnostic: Diagnostic, section: Section, id: &str) -> Diagnostic {
    let note = diagnostic.unrecognized_field().and_then(|field_name| {
        if id.parse() == Ok(section) {
            return Some(format!("ids go at the top of the file, with no `\"{id}\"` around them"));
        }
        suggest_parent_field(&ENTRY_SCHEMAS[section as usize], field_name)
            .or_else(|| suggest_sections(field_name))
    });
    diagnostic.with_note(note)
}

/// Returns a note that names the property of `schema` that has a field `field_name`, or `None` if none has.
pub fn suggest_parent_field(schema: &Value, field_name: &str) -> Option<String> {
    let mut properties = schema["properties"].as_object()?.iter();
    let (parent, _) = properties.find(|(_, property)| property["properties"].get(field_name).is_some())?;
    Some(format!("it goes within `{parent}`: `\"{parent}\": {{ \"{field_name}\": … }}`"))
}

fn suggest_sections(field_name: &str) -> Option<String> {
    let section_names: Vec<_> = Section::all()
        .filter(|&section| ENTRY_SCHEMAS[section as usize]["properties"].get(field_name).is_some())
        .map(<&str>::from)
        .collect();
    (!section_names.is_empty())
        .then(|| format!("`{field_name}` is a field in `{}`", section_names.join("`, `")))
}
