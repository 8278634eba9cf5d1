//! Merges config layers into one validated `Config`.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::catalog::{Catalog, LazyCache, Prototype, Registry};
use super::defs::{FacilityDef, Rules, Section, SectionMap};
use super::loader::art_library::{ArtLibrary, SpriteSource};
use super::loader::definition::Definition;
use super::loader::diagnostic::{Diagnostic, Diagnostics};
use super::loader::inheritance::{LoadedDef, SectionEntries};
use super::loader::json::{LayeredObject, ReferenceSite};
use super::loader::layer::ConfigLayer;
use super::validation::references::KnownNames;
use super::validation::{misplaced, ranks, reachable};

/// The merged JSON of every entry, by section and id.
pub(super) type EntryObjects = SectionMap<BTreeMap<String, LayeredObject>>;

/// The result of merging config layers.
#[derive(Clone, Debug)]
pub struct Config {
    /// The rules and prototypes: the only part of the config that the simulation uses.
    pub catalog: Arc<Catalog>,
    /// The layers' sprite files, by name. One with the name of a built-in sprite replaces it.
    pub sprites: BTreeMap<String, Arc<SpriteSource>>,
    /// With `entry_objects`, the JSON that `catalog` was deserialized from. It locates each value.
    pub(super) rules_object: LayeredObject,
    pub(super) entry_objects: EntryObjects,
}

impl Config {
    /// Merges `layers`, each overriding those before it, and validates art names against `art`.
    ///
    /// The first layer must set every rule, as the built-in layer does.
    ///
    /// # Errors
    /// Returns the diagnostics of every invalid file and entry.
    pub fn merge_with_art(layers: &[&ConfigLayer], art: &dyn ArtLibrary) -> Result<Self, Diagnostics> {
        let mut loader = SectionLoader { layers, ..SectionLoader::default() };
        for layer in layers {
            loader.diagnostics.record_errors(layer.diagnostics.clone().into_result(()));
        }
        // A file or facility that failed to load may have defined a name, so references to names of that
        // kind are not reported as unknown.
        let mut known_names = KnownNames::from_art(art);
        if loader.diagnostics.is_empty() {
            known_names.add_layer_names(layers, art);
        }
        let facilities: Registry<FacilityDef> = loader.load_section(Section::Facilities);
        if loader.diagnostics.is_empty() {
            known_names.add_tags(&facilities);
        }
        let classes = loader.load_section(Section::Classes);
        let monsters = loader.load_section(Section::Monsters);
        let dens = loader.load_section(Section::Dens);
        let gear = loader.load_section(Section::Gear);
        let needs = loader.load_section(Section::Needs);
        let combos = loader.load_section(Section::Combos);
        let festivals = loader.load_section(Section::Festivals);
        let ranks = loader.load_section(Section::Ranks);
        let buffs = loader.load_section(Section::Buffs);
        let goods = loader.load_section(Section::Goods);
        let perks = loader.load_section(Section::Perks);
        let incidents = loader.load_section(Section::Incidents);
        if loader.diagnostics.is_empty() {
            known_names.add_counters(&incidents);
        }
        let SectionLoader { entry_objects, references_by_entry, mut diagnostics, .. } = loader;
        let rules = diagnostics.record_errors(load_rules(layers));

        for (id, references) in references_by_entry {
            if diagnostics.is_full() {
                break;
            }
            diagnostics
                .record_errors(known_names.validate(&references).map_err(|error| error.with_path_prefix(id)));
        }
        diagnostics.record_errors(ranks::validate_unique_stars(&ranks, &entry_objects));
        let Some(rules) = rules else { return Err(diagnostics) };
        diagnostics.record_errors(known_names.validate(&rules.references));
        diagnostics.into_result(())?;

        let catalog = Arc::new(Catalog {
            rules: rules.def,
            facilities,
            classes,
            monsters,
            dens,
            gear,
            needs,
            combos,
            festivals,
            ranks,
            buffs,
            goods,
            perks,
            incidents,
            modifier_index: LazyCache::default(),
            needs_by_class: LazyCache::default(),
            tastes_by_class: LazyCache::default(),
        });
        reachable::validate_reachability(&catalog, layers, &entry_objects)?;
        let sprites = layers.iter().flat_map(|layer| layer.sprites.clone()).collect();
        Ok(Self { catalog, sprites, rules_object: rules.object, entry_objects })
    }
}

/// Loads one section at a time, and accumulates what validation needs.
#[derive(Default)]
struct SectionLoader<'a> {
    layers: &'a [&'a ConfigLayer],
    entry_objects: EntryObjects,
    /// The id and the references of each entry, in load order.
    references_by_entry: Vec<(&'a str, Vec<ReferenceSite>)>,
    diagnostics: Diagnostics,
}

impl SectionLoader<'_> {
    /// Returns the valid entries of `section`, and records a diagnostic for each invalid one.
    fn load_section<T: Definition>(&mut self, section: Section) -> Registry<T> {
        let entries = SectionEntries::new(section, self.layers);
        let mut prototypes = Vec::new();
        for id in entries.ids() {
            if self.diagnostics.is_full() {
                break;
            }
            let result = entries.load_entry::<T>(id).map_err(|error| {
                misplaced::add_misplaced_field_note(error, section, id).with_path_prefix(id)
            });
            if let Some(LoadedDef { def, object, references }) = self.diagnostics.record_errors(result) {
                prototypes.push(Prototype {
                    key: id.to_owned(),
                    is_retired: def.is_disabled(),
                    def: Arc::new(def),
                });
                self.entry_objects[section].insert(id.to_owned(), object);
                self.references_by_entry.push((id, references));
            }
        }
        prototypes.into()
    }
}

/// Deserializes after every layer, so that an error is found even if a later layer overrides the value.
fn load_rules(layers: &[&ConfigLayer]) -> Result<LoadedDef<Rules>, Diagnostic> {
    let mut loaded: Option<LoadedDef<Rules>> = None;
    for node in layers.iter().filter_map(|layer| layer.rules.clone()) {
        let mut object = loaded.map_or_else(|| LayeredObject::new(node.clone()), |lower| lower.object);
        object.overlay(LayeredObject::from_file_root(node)?);
        let mut references = Vec::new();
        let def = object.deserialize_with_references(&mut references)?;
        loaded = Some(LoadedDef { def, object, references });
    }
    loaded.ok_or_else(|| Diagnostic::new("the built-in `rules.json` could not be read"))
}
