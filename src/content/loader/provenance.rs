//! Reports which file and line set each config value.

use std::collections::BTreeMap;

use super::json::{JsonNode, LayeredObject, LayeredValue};
use super::layer::ConfigLayer;
use super::source::SourceSpan;
use crate::content::{Config, Section};

/// The assignments to one config value.
#[derive(Clone, Debug)]
pub struct ValueProvenance {
    /// The dotted path, such as `facilities.bakery.price`.
    pub path: String,
    /// Every assigned value, in overlay order. The last one is in effect.
    pub assignments: Vec<JsonNode>,
}

impl Config {
    /// Returns where `field_path`, such as `buffs.price`, of the facility `facility_key` was set.
    ///
    /// Returns `None` if the field has its default value or the facility is unknown.
    pub fn find_facility_field_location(&self, facility_key: &str, field_path: &str) -> Option<SourceSpan> {
        let mut leaves = Vec::new();
        flatten_object(self.entry_objects[Section::Facilities].get(facility_key)?, "", &mut leaves);
        let leaf = leaves.into_iter().find(|leaf| leaf.path.strip_prefix('.') == Some(field_path))?;
        leaf.assignments.last().map(JsonNode::location)
    }

    /// Returns the provenance of every value that a layer has set.
    pub fn list_provenance(&self) -> Vec<ValueProvenance> {
        let mut leaves = Vec::new();
        flatten_object(&self.rules_object, "rules", &mut leaves);
        for (section, objects) in self.entry_objects.iter() {
            for (id, object) in objects {
                flatten_object(object, &format!("{section}.{id}"), &mut leaves);
            }
        }
        leaves
    }
}

/// Returns the values that more than one of `layers` sets, sorted by path.
pub fn find_conflicts<'a>(layers: impl IntoIterator<Item = &'a ConfigLayer>) -> Vec<ValueProvenance> {
    let mut leaves = Vec::new();
    for layer in layers {
        if let Some(rules) = layer.rules.clone().and_then(|node| LayeredObject::from_file_root(node).ok()) {
            flatten_object(&rules, "rules", &mut leaves);
        }
        for (section, entries) in layer.entries.iter() {
            for (id, entry) in entries {
                flatten_value(&entry.value, format!("{section}.{id}"), &mut leaves);
            }
        }
    }
    let mut assignments_by_path = BTreeMap::<_, Vec<_>>::new();
    for leaf in leaves {
        assignments_by_path.entry(leaf.path).or_default().extend(leaf.assignments);
    }
    assignments_by_path
        .into_iter()
        .filter(|(_, nodes)| nodes.len() > 1)
        .map(|(path, nodes)| ValueProvenance { path, assignments: nodes })
        .collect()
}

fn flatten_object(object: &LayeredObject, path: &str, leaves: &mut Vec<ValueProvenance>) {
    for field in &object.fields {
        flatten_value(&field.value, format!("{path}.{}", field.name), leaves);
    }
}

fn flatten_value(value: &LayeredValue, path: String, leaves: &mut Vec<ValueProvenance>) {
    if value.top_node().is_object()
        && let Ok(object) = value.to_object()
    {
        flatten_object(&object, &path, leaves);
    } else {
        leaves.push(ValueProvenance { path, assignments: value.layers().to_vec() });
    }
}
