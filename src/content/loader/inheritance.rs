//! Merges an entry's fields across layers and along its `extends` chain.

use std::collections::BTreeMap;

use super::definition::{Definition, EntryContext};
use super::diagnostic::Diagnostic;
use super::json::{LayeredField, LayeredObject, ReferenceSite};
use super::layer::ConfigLayer;
use crate::content::Section;

const MAX_ANCESTORS: usize = 32;
/// A derived entry has its own name, and stays enabled when its base is disabled.
const NON_INHERITED_FIELDS: [&str; 2] = ["name", "enabled"];

/// A deserialized definition whose references are not yet validated.
pub struct LoadedDef<T> {
    pub def: T,
    /// The merged JSON that `def` was deserialized from.
    pub object: LayeredObject,
    /// Each `Ref` in `def`, in the order of the fields of `object`.
    pub references: Vec<ReferenceSite>,
}

/// The entries of one section in every layer.
pub struct SectionEntries<'a> {
    section: Section,
    /// The entry of each layer that has the id, lowest layer first.
    entries_by_id: BTreeMap<&'a str, Vec<&'a LayeredField>>,
    /// The keys of `entries_by_id`.
    sorted_ids: Vec<&'a str>,
}

impl<'a> SectionEntries<'a> {
    /// Groups the entries of `section` in `layers` by id.
    pub fn new(section: Section, layers: &[&'a ConfigLayer]) -> Self {
        let mut entries_by_id = BTreeMap::<_, Vec<_>>::new();
        for (id, entry) in layers.iter().flat_map(|layer| &layer.entries[section]) {
            entries_by_id.entry(id.as_str()).or_default().push(entry);
        }
        Self { section, sorted_ids: entries_by_id.keys().copied().collect(), entries_by_id }
    }

    /// Iterates over the ids in sorted order.
    pub fn ids(&self) -> impl Iterator<Item = &'a str> + '_ {
        self.sorted_ids.iter().copied()
    }

    /// Merges and deserializes the entry `id`.
    ///
    /// # Errors
    /// If its `extends` chain is invalid, or if the entry is invalid after any of its layers.
    ///
    /// # Panics
    /// If `id` is not one of `ids`.
    pub fn load_entry<T: Definition>(&self, id: &str) -> Result<LoadedDef<T>, Diagnostic> {
        let (own_objects, extends) = self.get_layer_objects(id)?;
        let mut merged = LayeredObject::new(own_objects[0].owner.clone());
        for mut inherited in self.collect_inherited_objects(id, extends)? {
            inherited.split_off(&NON_INHERITED_FIELDS);
            T::remove_incompatible_fields(&mut merged, &inherited);
            merged.overlay(inherited);
        }
        // Deserializing after every layer finds an error even if a later layer overrides the value.
        let mut context = EntryContext { id, section_ids: &self.sorted_ids, references: Vec::new() };
        let mut def = None;
        for object in own_objects {
            T::remove_incompatible_fields(&mut merged, &object);
            merged.overlay(object);
            context.references.clear();
            def = Some(T::from_object(merged.clone(), &mut context)?);
        }
        // A facility is deserialized in two parts, which records its references out of order.
        let mut references = context.references;
        references.sort_by_key(|reference| {
            merged.fields.iter().position(|field| reference.root_field() == Some(&field.name))
        });
        Ok(LoadedDef { def: def.expect("an id occurs in at least one layer"), object: merged, references })
    }

    /// Follows the chain that starts at `extends`, and returns the ancestors' objects in overlay order.
    fn collect_inherited_objects(
        &self,
        id: &str,
        mut extends: Option<LayeredField>,
    ) -> Result<Vec<LayeredObject>, Diagnostic> {
        let mut chain = vec![id];
        let mut inherited = Vec::new();
        while let Some(field) = extends {
            let base_name: String = field.deserialize()?;
            let Some((&base_id, _)) = self.entries_by_id.get_key_value(&*base_name) else {
                return Err(field.locate(Diagnostic::for_unknown_name(
                    self.section.noun(),
                    &base_name,
                    self.ids(),
                )));
            };
            if chain.contains(&base_id) {
                let message =
                    format!("entries extend each other in a cycle: {} -> {base_id}", chain.join(" -> "));
                return Err(field.locate(Diagnostic::new(message)));
            }
            if chain.len() > MAX_ANCESTORS {
                return Err(
                    field.locate(Diagnostic::new(format!("more than {MAX_ANCESTORS} entries in a line")))
                );
            }
            chain.push(base_id);
            let (base_objects, base_extends) = self.get_layer_objects(base_id)?;
            inherited.extend(base_objects.into_iter().rev());
            extends = base_extends;
        }
        inherited.reverse();
        Ok(inherited)
    }

    /// Returns the object of `id` in each layer, lowest first and without `extends`, and the topmost `extends`.
    fn get_layer_objects(&self, id: &str) -> Result<(Vec<LayeredObject>, Option<LayeredField>), Diagnostic> {
        let mut objects = Vec::new();
        let mut extends = None;
        for entry in &self.entries_by_id[id] {
            let mut object = entry.value.to_object()?;
            object.owner = entry.key.clone();
            extends = object.take_field("extends").or(extends);
            objects.push(object);
        }
        Ok((objects, extends))
    }
}
