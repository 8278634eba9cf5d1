//! Deserializes each type of entry, and enforces the constraints between its fields.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::diagnostic::Diagnostic;
use super::json::{LayeredObject, ReferenceSite};
use crate::content::{
    BuffDef, CLASS_ONLY_FIELDS, ClassDef, ComboDef, DenDef, FestivalDef, GearDef, GoodDef, Keyword,
    MAX_COMBO_MEMBERS, MAX_MODIFIER_COUNT, ModifierMap, MonsterDef, NeedDef, PerkDef, RankDef,
};

/// The type of the entries of one config section.
pub trait Definition: Sized {
    /// Removes the fields of `lower` that `upper` makes invalid, before `upper` is overlaid on it.
    fn remove_incompatible_fields(_lower: &mut LayeredObject, _upper: &LayeredObject) {}

    /// Returns whether the entry goes into the catalog as retired.
    fn is_disabled(&self) -> bool {
        false
    }

    /// Deserializes and validates `object`, the merged fields of one entry.
    ///
    /// # Errors
    /// Returns a diagnostic at the first invalid field.
    fn from_object(object: LayeredObject, context: &mut EntryContext) -> Result<Self, Diagnostic>;
}

/// The entry that is being deserialized.
pub struct EntryContext<'a> {
    pub id: &'a str,
    /// Every id in the entry's section, for spelling suggestions.
    pub section_ids: &'a [&'a str],
    /// Receives a site for each `Ref` in the entry.
    pub references: Vec<ReferenceSite>,
}

impl EntryContext<'_> {
    pub(super) fn deserialize<T: DeserializeOwned>(
        &mut self,
        object: &LayeredObject,
    ) -> Result<T, Diagnostic> {
        object.deserialize_with_references(&mut self.references)
    }

    /// Like `deserialize`, and sets the field that `get_name` returns to the entry's id if it is empty.
    pub(super) fn deserialize_named<T: DeserializeOwned>(
        &mut self,
        object: &LayeredObject,
        get_name: fn(&mut T) -> &mut String,
    ) -> Result<T, Diagnostic> {
        let mut def = self.deserialize(object)?;
        let name = get_name(&mut def);
        if name.is_empty() {
            self.id.clone_into(name);
        }
        Ok(def)
    }
}

/// Returns the keys that `def` serializes to. It leaks them, so only statics call it.
pub(super) fn list_field_names(def: impl Serialize) -> Vec<&'static str> {
    let json = serde_json::to_value(def).expect("a definition serializes to JSON");
    json.as_object().into_iter().flatten().map(|(name, _)| &*name.clone().leak()).collect()
}

/// A default `ClassDef` doesn't serialize `CLASS_ONLY_FIELDS`, which leaves the fields of a monster.
static MONSTER_FIELDS: LazyLock<Vec<&str>> = LazyLock::new(|| list_field_names(ClassDef::default()));

pub(super) fn validate_modifier_count(
    modifiers: &ModifierMap,
    object: &LayeredObject,
) -> Result<(), Diagnostic> {
    match object.get("modifiers") {
        Some(field) if modifiers.len() > MAX_MODIFIER_COUNT => {
            Err(field.key.error(format!("an entry may have at most {MAX_MODIFIER_COUNT} `modifiers`")))
        }
        _ => Ok(()),
    }
}

impl Definition for BuffDef {
    fn from_object(object: LayeredObject, context: &mut EntryContext) -> Result<Self, Diagnostic> {
        if context.id != &*Keyword::from(context.id.to_owned()) {
            return Err(object.owner.error("a buff's id is a keyword, so write it in lower case"));
        }
        if context.id == "at" {
            return Err(object
                .owner
                .error("a buff's id can't be `at`, which is the position in the report's `tiles`"));
        }
        let buff = context.deserialize_named(&object, |buff: &mut Self| &mut buff.name)?;
        validate_modifier_count(&buff.modifiers, &object)?;
        Ok(buff)
    }
}

impl Definition for GoodDef {
    fn from_object(object: LayeredObject, context: &mut EntryContext) -> Result<Self, Diagnostic> {
        context.deserialize_named(&object, |good: &mut Self| &mut good.name)
    }
}

impl Definition for PerkDef {
    fn from_object(object: LayeredObject, context: &mut EntryContext) -> Result<Self, Diagnostic> {
        let perk = context.deserialize_named(&object, |perk: &mut Self| &mut perk.name)?;
        validate_modifier_count(&perk.modifiers, &object)?;
        Ok(perk)
    }
}

impl Definition for ClassDef {
    fn from_object(object: LayeredObject, context: &mut EntryContext) -> Result<Self, Diagnostic> {
        let class = context.deserialize_named(&object, |class: &mut Self| &mut class.name)?;
        if class.fighter.is_some() && (class.health.is_none() || class.abilities.is_none()) {
            return Err(object.owner.error("a `fighter` needs `health` and `abilities` too"));
        }
        Ok(class)
    }
}

impl Definition for MonsterDef {
    fn from_object(object: LayeredObject, context: &mut EntryContext) -> Result<Self, Diagnostic> {
        if let Some(field) = CLASS_ONLY_FIELDS.into_iter().find_map(|name| object.get(name)) {
            return Err(field.key.error(format!("`{}` is a field of classes, not of monsters", field.name)));
        }
        object.reject_unknown_fields(&MONSTER_FIELDS)?;
        let owner = object.owner.clone();
        let class_def = ClassDef::from_object(object, context)?;
        if class_def.fighter.is_none() {
            return Err(owner.error("a monster needs `fighter`, `health` and `abilities`"));
        }
        Ok(Self(class_def))
    }
}

impl Definition for DenDef {
    fn from_object(object: LayeredObject, context: &mut EntryContext) -> Result<Self, Diagnostic> {
        context.deserialize_named(&object, |den: &mut Self| &mut den.name)
    }
}

impl Definition for GearDef {
    fn from_object(object: LayeredObject, context: &mut EntryContext) -> Result<Self, Diagnostic> {
        context.deserialize_named(&object, |gear: &mut Self| &mut gear.name)
    }
}

impl Definition for NeedDef {
    fn from_object(object: LayeredObject, context: &mut EntryContext) -> Result<Self, Diagnostic> {
        if context.id != &*Keyword::from(context.id.to_owned()) {
            return Err(object.owner.error("a need's id is a keyword, so write it in lower case"));
        }
        context.deserialize_named(&object, |need: &mut Self| &mut need.name)
    }
}

impl Definition for ComboDef {
    fn is_disabled(&self) -> bool {
        !self.enabled
    }

    fn from_object(object: LayeredObject, context: &mut EntryContext) -> Result<Self, Diagnostic> {
        let combo = context.deserialize_named(&object, |combo: &mut Self| &mut combo.name)?;
        let member_count = combo.members.len();
        let has_duplicates = BTreeSet::from_iter(&combo.members).len() < member_count;
        if (has_duplicates || !(2..=MAX_COMBO_MEMBERS).contains(&member_count))
            && let Some(members) = object.get("members")
        {
            let message = format!("expected 2 to {MAX_COMBO_MEMBERS} different facilities");
            return Err(members.locate(Diagnostic::new(message)));
        }
        Ok(combo)
    }
}

impl Definition for FestivalDef {
    fn is_disabled(&self) -> bool {
        !self.enabled
    }

    fn from_object(object: LayeredObject, context: &mut EntryContext) -> Result<Self, Diagnostic> {
        context.deserialize_named(&object, |festival: &mut Self| &mut festival.name)
    }
}

impl Definition for RankDef {
    fn is_disabled(&self) -> bool {
        !self.enabled
    }

    fn from_object(object: LayeredObject, context: &mut EntryContext) -> Result<Self, Diagnostic> {
        context.deserialize_named(&object, |rank: &mut Self| &mut rank.name)
    }
}
