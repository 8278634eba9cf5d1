//! Overlays JSON values: the top layer wins, and objects merge recursively.

use smallvec::SmallVec;

use super::node::JsonNode;
use crate::content::Diagnostic;

/// No object in the format has this many fields, and detecting duplicates takes quadratic time.
const MAX_FIELDS: usize = 256;

/// The node that each layer has at one path, lowest layer first. It is never empty.
#[derive(Clone, Debug)]
pub struct LayeredValue(SmallVec<JsonNode, 1>);

impl From<JsonNode> for LayeredValue {
    fn from(node: JsonNode) -> Self {
        Self(SmallVec::inline([node]))
    }
}

impl LayeredValue {
    /// Returns the node of the highest layer.
    pub fn top_node(&self) -> &JsonNode {
        &self.0[self.0.len() - 1]
    }

    /// Returns every node, lowest layer first.
    pub fn layers(&self) -> &[JsonNode] {
        &self.0
    }

    /// Puts the layers of `upper` on top.
    pub fn overlay(&mut self, upper: Self) {
        self.0.extend(upper.0);
    }

    /// Merges the layers into one object. Field names are case-insensitive, so they are lowercased.
    ///
    /// # Errors
    /// If the top node is not an object, or a layer repeats a field or has more than `MAX_FIELDS`.
    pub fn to_object(&self) -> Result<LayeredObject, Diagnostic> {
        let mut merged = LayeredObject::new(self.top_node().clone());
        // A non-object shadows the layers below it. The top node is always visited, so that it is reported.
        let shadowed_count = self.0.iter().rposition(|node| !node.is_object()).map_or(0, |index| index + 1);
        for node in &self.0[shadowed_count.min(self.0.len() - 1)..] {
            let mut object = LayeredObject::new(node.clone());
            LayeredField::try_for_each_in(node, |mut field| {
                field.name = field.name.to_lowercase();
                if let Some(first) = object.get(&field.name) {
                    let error = field.key.error(format!("`{}` is given twice", field.name));
                    return Err(error.with_related_location(first.key.location(), "first given here"));
                }
                if object.fields.len() == MAX_FIELDS {
                    return Err(field.key.error(format!("more than {MAX_FIELDS} fields")));
                }
                object.fields.push(field);
                Ok(())
            })?;
            merged.overlay(object);
        }
        Ok(merged)
    }
}

/// One field of an object.
#[derive(Clone, Debug)]
pub struct LayeredField {
    /// The unescaped text of `key`. `LayeredValue::to_object` lowercases it.
    pub name: String,
    /// The key in the highest layer that has the field.
    pub key: JsonNode,
    /// The field's node in each layer that sets it.
    pub value: LayeredValue,
}

impl LayeredField {
    /// Calls `visit` for each field of the object `node` in source order, keeping the names' letter case.
    ///
    /// # Errors
    /// If `node` is not an object, or on the first error of `visit`.
    pub fn try_for_each_in(
        node: &JsonNode,
        mut visit: impl FnMut(Self) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        node.try_for_each_pair(|key, value| {
            visit(Self { name: key.parse_string()?, key, value: value.into() })
        })
    }

    /// Points `diagnostic` at this field's value unless it has a location, and prefixes its path.
    pub fn locate(&self, diagnostic: Diagnostic) -> Diagnostic {
        diagnostic.with_location(self.value.top_node().location()).with_path_prefix(&self.name)
    }
}

/// A merged object whose fields can be removed one at a time.
#[derive(Clone, Debug)]
pub struct LayeredObject {
    /// The node that an error about the whole object, such as a missing field, points at.
    pub owner: JsonNode,
    /// The fields that have not been removed yet. Their names are unique.
    pub fields: Vec<LayeredField>,
}

impl LayeredObject {
    /// Creates an object with no fields.
    pub fn new(owner: JsonNode) -> Self {
        Self { owner, fields: Vec::new() }
    }

    /// Returns the fields of a file's `root`, without the `$schema` key for editors.
    ///
    /// # Errors
    /// If `root` is not a valid object.
    pub fn from_file_root(root: JsonNode) -> Result<Self, Diagnostic> {
        let mut object = LayeredValue::from(root).to_object()?;
        object.take_field("$schema");
        Ok(object)
    }

    /// Returns the field `name`, which must be in lower case, or `None` if it is absent.
    pub fn get(&self, name: &str) -> Option<&LayeredField> {
        self.fields.iter().find(|field| field.name == name)
    }

    /// Removes and returns the field `name`, or returns `None` if it is absent.
    pub fn take_field(&mut self, name: &str) -> Option<LayeredField> {
        let index = self.fields.iter().position(|field| field.name == name)?;
        Some(self.fields.remove(index))
    }

    /// Moves the fields in `names` to a new object.
    pub fn split_off(&mut self, names: &[&str]) -> Self {
        let fields = self.fields.extract_if(.., |field| names.contains(&&*field.name)).collect();
        Self { owner: self.owner.clone(), fields }
    }

    /// Overlays each field of `upper` on the field with the same name, or appends it.
    pub fn overlay(&mut self, upper: Self) {
        self.owner = upper.owner;
        if self.fields.is_empty() {
            self.fields = upper.fields;
            return;
        }
        for upper_field in upper.fields {
            match self.fields.iter_mut().find(|field| field.name == upper_field.name) {
                Some(field) => {
                    field.key = upper_field.key;
                    field.value.overlay(upper_field.value);
                }
                None => self.fields.push(upper_field),
            }
        }
    }

    /// Checks that every field is in `known_names`.
    ///
    /// # Errors
    /// Returns a diagnostic at the key of the first field that isn't.
    pub fn reject_unknown_fields(&self, known_names: &[&str]) -> Result<(), Diagnostic> {
        match self.fields.iter().find(|field| !known_names.contains(&&*field.name)) {
            Some(field) => Err(Diagnostic::for_unknown_field(&field.name, known_names.iter().copied())
                .with_location(field.key.location())),
            None => Ok(()),
        }
    }
}
