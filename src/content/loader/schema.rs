//! Generates JSON Schemas for editors from the types that the config files deserialize to.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::{Map, Value, json};

use super::art_library::ArtLibrary;
use crate::content::{
    ArtKind, BuffDef, CLASS_ONLY_FIELDS, ClassDef, ComboDef, DenDef, FacilityCommon, FacilityKind,
    FestivalDef, GearDef, GoodDef, IncidentDef, NeedDef, PerkDef, RankDef, Rules, Section,
};

/// Returns the schema of `T` with every subschema inlined. Like the loader, it rejects unknown fields.
pub fn build_type_schema<T: JsonSchema>() -> Value {
    let reject_unknown_fields = RecursiveTransform(|schema: &mut schemars::Schema| {
        if schema.get("properties").is_some() {
            schema.insert("additionalProperties".into(), false.into());
        }
    });
    let mut settings = SchemaSettings::draft07().with_transform(reject_unknown_fields);
    settings.inline_subschemas = true;
    settings.meta_schema = None;
    let mut schema = settings.into_generator().into_root_schema_for::<T>();
    schema.remove("title");
    schema.to_value()
}

/// Adds the keys that the root schema of a file needs. The two `allow` keys are VS Code extensions.
pub fn add_file_metadata(mut schema: Value, description: &str) -> Value {
    schema["properties"]["$schema"] =
        json!({ "type": "string", "description": "Where your editor finds this schema." });
    schema["description"] = description.into();
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["allowComments"] = true.into();
    schema["allowTrailingCommas"] = true.into();
    schema
}

/// Removes `required` recursively, because a layer may override any single field.
fn make_fields_optional(mut schema: Value) -> Value {
    if let Some(object) = schema.as_object_mut() {
        object.remove("required");
        if let Some(properties) = object.get_mut("properties").and_then(Value::as_object_mut) {
            for property in properties.values_mut() {
                *property = make_fields_optional(property.take());
            }
        }
    }
    schema
}

/// Returns the schema of `rules.json`.
pub fn build_rules_schema() -> Value {
    add_file_metadata(
        make_fields_optional(build_type_schema::<Rules>()),
        "The numbers behind the game's rules.",
    )
}

/// Returns the schema of a file in the directory of `section`, with the names in `art` as completions.
pub fn build_section_schema(section: Section, art: &dyn ArtLibrary) -> Value {
    let mut entry = build_entry_schema(section);
    add_art_completions(&mut entry, art);
    let description = "Entries by id. A new id adds one; a known id changes just the fields that it names.";
    add_file_metadata(
        json!({ "type": "object", "additionalProperties": make_fields_optional(entry) }),
        description,
    )
}

/// Returns the schema of one complete entry of `section`, without art names.
pub(in crate::content) fn build_entry_schema(section: Section) -> Value {
    let mut entry = match section {
        Section::Facilities => build_facility_schema(),
        Section::Classes | Section::Monsters => build_type_schema::<ClassDef>(),
        Section::Dens => build_type_schema::<DenDef>(),
        Section::Gear => build_type_schema::<GearDef>(),
        Section::Needs => build_type_schema::<NeedDef>(),
        Section::Combos => build_type_schema::<ComboDef>(),
        Section::Festivals => build_type_schema::<FestivalDef>(),
        Section::Buffs => build_type_schema::<BuffDef>(),
        Section::Goods => build_type_schema::<GoodDef>(),
        Section::Perks => build_type_schema::<PerkDef>(),
        Section::Incidents => build_type_schema::<IncidentDef>(),
        Section::Ranks => build_type_schema::<RankDef>(),
    };
    if section == Section::Monsters
        && let Some(properties) = entry["properties"].as_object_mut()
    {
        properties.retain(|name, _| !CLASS_ONLY_FIELDS.contains(&name.as_str()));
    }
    let description = "The id of an entry to start from. All but its `name` and `enabled` is inherited.";
    entry["properties"]["extends"] = json!({ "type": "string", "description": description });
    entry
}

fn add_art_completions(entry: &mut Value, art: &dyn ArtLibrary) {
    let Some(properties) = entry["properties"].as_object_mut() else { return };
    let list_names = |kind| Value::from(art.list_names(kind));
    for (name, property) in properties {
        match name.as_str() {
            "sprite" => property["examples"] = list_names(ArtKind::Sprite),
            "animation" => property["examples"] = list_names(ArtKind::Animation),
            "creature" => property["examples"] = list_names(ArtKind::Creature),
            "look" => property["examples"] = list_names(ArtKind::Wearable),
            "outfits" => property["items"]["examples"] = list_names(ArtKind::Outfit),
            "colors" => {
                let colors = json!({ "enum": list_names(ArtKind::Color) });
                property["propertyNames"] = colors.clone();
                property["additionalProperties"] = colors;
            }
            _ => {}
        }
    }
}

/// An override need not repeat `kind`, so the schema allows the fields of every kind. Once an entry sets
/// `kind`, the fields of the other kinds are rejected.
fn build_facility_schema() -> Value {
    let mut entry = build_type_schema::<FacilityCommon>();
    let kind_schema = build_type_schema::<FacilityKind>();
    let kinds = kind_schema["oneOf"].as_array().expect("an enum's schema has `oneOf`");
    let kind_properties = merge_kind_properties(kinds);
    let kind_constraints = kinds.iter().map(|kind| {
        let forbidden_properties: Map<_, _> = kind_properties
            .keys()
            .filter(|&name| kind["properties"].get(name).is_none())
            .map(|name| (name.clone(), false.into()))
            .collect();
        json!({
            "if": { "properties": { "kind": kind["properties"]["kind"] }, "required": ["kind"] },
            "then": { "properties": forbidden_properties },
        })
    });
    entry["allOf"] = kind_constraints.collect();
    for (name, property) in kind_properties {
        entry["properties"][name] = property;
    }
    let kind_choices: Value = kinds
        .iter()
        .map(|kind| json!({ "const": kind["properties"]["kind"]["const"], "description": kind["description"] }))
        .collect();
    entry["properties"]["kind"] = json!({ "description": "The facility's behavior. Required for a new facility.", "anyOf": kind_choices });
    describe_extra_properties(&mut entry);
    entry
}

/// Returns the union of the properties of `kinds`. Differing descriptions of one property are joined.
fn merge_kind_properties(kinds: &[Value]) -> Map<String, Value> {
    let mut merged: Map<String, Value> = Map::new();
    for kind in kinds {
        for (name, mut property) in kind["properties"].as_object().cloned().unwrap_or_default() {
            if let Some(previous) = merged.get(&name).and_then(|previous| previous["description"].as_str())
                && let Some(current) = property["description"].as_str()
                && previous != current
            {
                property["description"] = format!("{previous}\n{current}").into();
            }
            merged.insert(name, property);
        }
    }
    merged
}

/// Gives each key of a facility's `extra` maps its own description.
fn describe_extra_properties(entry: &mut Value) {
    for pointer in ["/properties/extra/properties", "/properties/aura/properties/extra/properties"] {
        let Some(periods) = entry.pointer_mut(pointer).and_then(Value::as_object_mut) else { continue };
        for (period, property) in periods {
            property["description"] = format!("What it adds while it is {period}.").into();
        }
    }
}
