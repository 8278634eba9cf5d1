//! The JSON schemas document every field, and agree with the config loader.

use maeul::art_bindings::BuiltInArt;
use maeul::content::{Config, ConfigLayer, Section, schema};
use serde_json::{Value, json};

use crate::cli_harness::CliHarness;

/// Returns the dotted path, such as `walking.max_speed`, and the schema of every field in `schema`.
pub fn list_fields(schema: &Value) -> Vec<(String, &Value)> {
    let element_schemas = ["additionalProperties", "items"].into_iter().filter_map(|key| schema.get(key));
    let mut all_fields: Vec<_> = element_schemas.flat_map(list_fields).collect();
    for (name, field) in schema["properties"].as_object().into_iter().flatten() {
        if name != "$schema" {
            all_fields.push((name.clone(), field));
            // A scenario's `config` repeats the other schemas.
            let nested_fields = list_fields(field).into_iter().filter(|_| name != "config");
            all_fields.extend(nested_fields.map(|(path, nested)| (format!("{name}.{path}"), nested)));
        }
    }
    all_fields
}

/// Returns the name and the schema of each config section, and of the rules.
pub fn list_config_schemas() -> impl Iterator<Item = (&'static str, Value)> {
    let sections =
        Section::all().map(|section| (section.into(), schema::build_section_schema(section, &BuiltInArt)));
    sections.chain([("rules", schema::build_rules_schema())])
}

/// Returns an override of `base` that sets the number at `path`. An array can only be replaced whole, so the
/// override holds a modified copy of its first element. In a map by id, it changes the first entry with the field.
fn build_override(base: &Value, path: &[&str], number: f64) -> Value {
    let Some((&key, remaining_path)) = path.split_first() else { return number.into() };
    if base.get(key).is_none()
        && let Some((id, entry)) =
            base.as_object().into_iter().flatten().find(|(_, entry)| entry.get(key).is_some())
    {
        return json!({ id: build_override(entry, path, number) });
    }
    let Some(mut element) = base.get(0).cloned() else {
        return json!({ key: build_override(&base[key], remaining_path, number) });
    };
    element[key] = build_override(&element[key], remaining_path, number);
    json!([element])
}

#[test]
fn every_schema_field_has_a_description() {
    let cli = CliHarness::new();
    cli.run("init mod").expect_success();
    for name in list_config_schemas().map(|(name, _)| name).chain(["scenario"]) {
        let schema = cli.read_file(&format!("mod/schemas/{name}.json")).parse().unwrap();
        let undocumented =
            list_fields(&schema).into_iter().filter(|(_, field)| field["description"].as_str().is_none());
        assert_eq!(undocumented.map(|(path, _)| path).collect::<Vec<_>>(), [""; 0], "in {name}");
    }
}

#[test]
fn the_schemas_and_the_loader_agree_on_every_field_and_its_range() {
    // These entries have the numeric fields that no built-in entry does. Their ids sort first.
    let modifiers = json!({
        "flat": { "stat": "price", "add": 1, "per": { "terrain": "water", "range": 1, "limit": 1 },
            "when": [{ "terrain": "water", "range": 1, "min": -1_000_000_000, "max": 1_000_000_000 }] },
        "relative": { "stat": "price", "percent": 1 },
    });
    let fixture = json!({
        "buffs": { "a_buff": { "modifiers": modifiers } },
        "facilities": { "a_shop": { "kind": "sell", "modifiers": modifiers, "open": { "from": 5, "to": 7 },
            "produces": { "goods": {}, "every": 1 } } },
        "goods": { "a_good": {} },
        "perks": { "a_perk": { "modifiers": modifiers } },
        "incidents": { "an_incident": { "max_count": 1, "default": "z", "choices": { "z": {} } } },
    });
    let cli = CliHarness::new();
    for (section, entries) in fixture.as_object().unwrap() {
        cli.write_file(&format!("mod/{section}/a.json"), entries.to_string());
    }
    let config = cli.run("check --json --config mod").expect_json();
    let fixture_layer = ConfigLayer::from_text("fixture", &fixture.to_string());
    for (section, schema) in list_config_schemas() {
        let entries: Vec<_> = match section {
            "rules" => vec![("/rules".to_owned(), &config[section])],
            _ => config[section]
                .as_object()
                .unwrap()
                .iter()
                .map(|(id, entry)| (format!("/{section}/{id}"), entry))
                .collect(),
        };
        let schema_fields = list_fields(&schema);
        for name in entries.iter().flat_map(|(_, entry)| entry.as_object().unwrap().keys()) {
            assert!(schema_fields.iter().any(|(path, _)| path == name), "the schema lacks {name}");
        }
        // The fields of an effect exclude each other, so no one element can take them all.
        let is_testable =
            |path: &str, field: &Value| field["maximum"].is_number() && !path.starts_with("choices.effects.");
        for (path, field) in schema_fields.iter().filter(|(path, field)| is_testable(path, field)) {
            let top_level_key = path.split('.').next().unwrap();
            let has_field = |entry: &Value| ![json!(null), json!([])].contains(&entry[top_level_key]);
            let (entry_pointer, _) =
                entries.iter().find(|(_, entry)| has_field(entry)).expect("a built-in entry has the field");
            let [minimum, maximum] = ["minimum", "maximum"].map(|key| field[key].as_f64().unwrap());
            for (number, is_valid) in
                [(minimum - 1.0, false), (minimum, true), (maximum, true), (maximum + 1.0, false)]
            {
                let keys: Vec<_> = entry_pointer[1..].split('/').chain(path.split('.')).collect();
                let override_json = build_override(&config, &keys, number).to_string();
                let ranks: Value = if top_level_key == "rank" {
                    // Some rank must unlock an entry that requires the maximum `rank`.
                    json!({ "test_top": { "stars": 9, "goals": [] } })
                } else {
                    // No two ranks may have the same `stars`, so the other ranks are disabled.
                    entries
                        .iter()
                        .filter(|(pointer, _)| section == "ranks" && pointer != entry_pointer)
                        .map(|(pointer, _)| {
                            (pointer.rsplit('/').next().unwrap(), json!({ "enabled": false }))
                        })
                        .collect()
                };
                let ranks_layer = ConfigLayer::from_text("ranks", &json!({ "ranks": ranks }).to_string());
                let layers = [
                    &ConfigLayer::built_in(),
                    &fixture_layer,
                    &ranks_layer,
                    &ConfigLayer::from_text("test", &override_json),
                ];
                assert_eq!(Config::merge(&layers).is_ok(), is_valid, "{override_json}");
            }
        }
    }
}
