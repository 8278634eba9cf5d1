//! Validates that the target of every `Ref` exists.
//!
//! The deserializer records a `ReferenceSite` for each `Ref`, so no field is listed here.

use std::collections::{BTreeMap, BTreeSet};

use strum::VariantArray;

use crate::content::json::ReferenceSite;
use crate::content::{
    ArtKind, ArtLibrary, Catalog, ConfigLayer, Diagnostic, Effect, FacilityDef, IncidentDef, ReferenceKind,
    Registry, Section,
};

const SPRITE: ReferenceKind = ReferenceKind::Art(ArtKind::Sprite);

/// The kinds that are searched, in order, to explain a name that exists but has the wrong kind.
const CONFUSABLE_KINDS: [ReferenceKind; 7] = [
    ReferenceKind::Entry(Section::Facilities),
    ReferenceKind::Entry(Section::Classes),
    ReferenceKind::Entry(Section::Monsters),
    ReferenceKind::Entry(Section::Gear),
    ReferenceKind::Tag,
    ReferenceKind::Entry(Section::Needs),
    SPRITE,
];

/// The valid targets of each kind of reference. References of a kind that was not added are not validated.
pub struct KnownNames<'a>(BTreeMap<ReferenceKind, BTreeSet<&'a str>>);

impl<'a> KnownNames<'a> {
    /// Starts with the kinds of art that no layer can extend: all but sprites.
    pub fn from_art(art: &dyn ArtLibrary) -> Self {
        let kinds = ArtKind::VARIANTS.iter().filter(|&&kind| kind != ArtKind::Sprite);
        Self(
            kinds
                .map(|&kind| (ReferenceKind::Art(kind), BTreeSet::from_iter(art.list_names(kind))))
                .collect(),
        )
    }

    /// Adds the entry ids of `layers`, and the sprites of both `layers` and `art`.
    pub fn add_layer_names(&mut self, layers: &[&'a ConfigLayer], art: &dyn ArtLibrary) {
        let layer_sprites = layers.iter().flat_map(|layer| layer.sprites.keys()).map(String::as_str);
        let mut sprites: BTreeSet<&str> = layer_sprites.collect();
        sprites.extend(art.list_names(ArtKind::Sprite));
        self.0.insert(SPRITE, sprites);
        for section in Section::all() {
            let ids = layers.iter().flat_map(|layer| layer.entries[section].keys()).map(String::as_str);
            self.0.insert(ReferenceKind::Entry(section), ids.collect());
        }
    }

    /// Adds the tags that `facilities` declare.
    pub fn add_tags(&mut self, facilities: &'a Registry<FacilityDef>) {
        let tags = facilities.iter().flat_map(|(_, facility)| &facility.def.common.tags);
        self.0.insert(ReferenceKind::Tag, tags.map(|tag| &**tag).collect());
    }

    /// Adds the counters that the effects of `incidents` change.
    pub fn add_counters(&mut self, incidents: &'a Registry<IncidentDef>) {
        let choices = incidents.iter().flat_map(|(_, incident)| incident.def.choices.values());
        let names = choices.flat_map(|choice| &choice.effects).filter_map(|effect| match effect {
            Effect::Counter(name, _) => Some(&**name),
            _ => None,
        });
        self.0.insert(ReferenceKind::Counter, names.collect());
    }

    /// Checks that each of `references` names a known target.
    ///
    /// # Errors
    /// Returns a diagnostic at the first that doesn't.
    pub fn validate(&self, references: &[ReferenceSite]) -> Result<(), Diagnostic> {
        for reference in references {
            if let Some(names) = self.0.get(&reference.kind)
                && !names.contains(&*reference.kind.normalize_name(reference.name.clone()))
            {
                let diagnostic = Diagnostic::for_unknown_name(
                    reference.kind.noun(),
                    &reference.name,
                    names.iter().copied(),
                );
                return Err(reference.locate(diagnostic.with_note(self.explain_unknown_name(reference))));
            }
        }
        Ok(())
    }

    fn explain_unknown_name(&self, ReferenceSite { kind, name, .. }: &ReferenceSite) -> Option<String> {
        if *kind == SPRITE {
            let note = "a mod's sprite is a `.recipe` or a `.png` in `sprites/`, named with no directory or extension";
            return Some(note.to_owned());
        }
        let has_name = |other: &ReferenceKind| self.0.get(other).is_some_and(|names| names.contains(&**name));
        let actual_kind = CONFUSABLE_KINDS.into_iter().find(has_name)?;
        Some(format!("the {} `{name}` is no {}", actual_kind.noun(), kind.noun()))
    }
}

impl Catalog {
    /// Checks that each of `references`, which come from a scenario file, names an entry of this catalog.
    ///
    /// # Errors
    /// Returns a diagnostic at the first that doesn't.
    ///
    /// # Panics
    /// If one refers to a tag or to art. The scenario format has no such field outside its `config`.
    pub fn validate_references(&self, references: &[ReferenceSite]) -> Result<(), Diagnostic> {
        for reference in references {
            let ReferenceKind::Entry(section) = reference.kind else {
                panic!("a catalog can't validate a reference of kind {:?}", reference.kind);
            };
            let noun = section.noun();
            let key = &reference.kind.normalize_name(reference.name.clone());
            let result = match section {
                Section::Facilities => self.facilities.resolve(noun, key).map(drop),
                Section::Classes => self.classes.resolve(noun, key).map(drop),
                Section::Monsters => self.monsters.resolve(noun, key).map(drop),
                Section::Dens => self.dens.resolve(noun, key).map(drop),
                Section::Gear => self.gear.resolve(noun, key).map(drop),
                Section::Needs => self.needs.resolve(noun, key).map(drop),
                Section::Combos => self.combos.resolve(noun, key).map(drop),
                Section::Festivals => self.festivals.resolve(noun, key).map(drop),
                Section::Buffs => self.buffs.resolve(noun, key).map(drop),
                Section::Goods => self.goods.resolve(noun, key).map(drop),
                Section::Perks => self.perks.resolve(noun, key).map(drop),
                Section::Incidents => self.incidents.resolve(noun, key).map(drop),
                Section::Ranks => self.ranks.resolve(noun, key).map(drop),
            };
            result.map_err(|error| reference.locate(error))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;
    use crate::content::json::{self, LayeredValue};
    use crate::content::{NeedDef, Ref};

    /// Its field names occur nowhere in the config format.
    #[derive(Deserialize)]
    #[expect(dead_code, reason = "only the recorded references are inspected")]
    struct TestDef {
        rivals: Option<Vec<Ref<FacilityDef>>>,
        craving: Option<Ref<NeedDef>>,
    }

    fn validate_json(text: &str) -> Result<(), String> {
        let known_names = KnownNames(BTreeMap::from([
            (ReferenceKind::Entry(Section::Facilities), BTreeSet::from(["bakery"])),
            (ReferenceKind::Entry(Section::Needs), BTreeSet::from(["hunger"])),
        ]));
        let root = json::decode("test.json", text.as_bytes()).and_then(json::parse).unwrap();
        let mut references = Vec::new();
        LayeredValue::from(root).deserialize_with_references::<TestDef>(&mut references).unwrap();
        known_names.validate(&references).map_err(|error| error.to_string())
    }

    #[test]
    fn a_ref_is_validated_regardless_of_its_field_name() {
        let output = validate_json(r#"{ "rivals": ["bakery", "bakry"] }"#).unwrap_err();
        for expected in ["in `rivals`: unknown facility `bakry`", "test.json:1:24", "did you mean `bakery`?"]
        {
            assert!(output.contains(expected), "{output}");
        }
    }

    #[test]
    fn facility_ids_are_case_sensitive_and_need_ids_are_not() {
        assert!(validate_json(r#"{ "rivals": ["Bakery"] }"#).is_err());
        assert_eq!(validate_json(r#"{ "craving": "Hunger" }"#), Ok(()));
    }

    #[test]
    fn a_name_of_the_wrong_kind_gets_a_note() {
        let output = validate_json(r#"{ "craving": "bakery" }"#).unwrap_err();
        assert!(output.contains("the facility `bakery` is no need"), "{output}");
    }
}
