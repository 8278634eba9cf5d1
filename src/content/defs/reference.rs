//! `Ref<T>`: a name that refers to a config entry, a tag or a piece of art.

use std::borrow::{Borrow, Cow};
use std::cmp::Ordering;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::de::Visitor;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use strum::VariantArray;

use super::{
    BuffDef, ClassDef, ComboDef, DenDef, FacilityDef, FestivalDef, GearDef, GoodDef, IncidentDef, Keyword,
    MonsterDef, NeedDef, PerkDef, RankDef, Section,
};

/// The name of a `T`. It dereferences to `str`, and serializes as a plain string.
///
/// The config loader reports an error for every `Ref` whose target doesn't exist, whichever field holds it.
/// A `Ref` from a save is not validated, because its target may belong to a mod that has been removed.
pub struct Ref<T>(String, PhantomData<fn() -> T>);

/// A type that a `Ref` can refer to.
pub trait RefTarget {
    /// The namespace in which the loader looks up the name of a `Ref<Self>`.
    const KIND: ReferenceKind;
    /// The name that `Ref<Self>` passes to `deserialize_newtype_struct`. The loader's deserializer recognizes
    /// it and records the reference; other deserializers ignore it.
    const NEWTYPE_NAME: &str;
}

/// The target type of a `Ref`, as a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ReferenceKind {
    /// The id of an entry of the given section.
    Entry(Section),
    /// A word in the `tags` of some facility.
    Tag,
    /// The name of a counter that some effect changes.
    Counter,
    /// The name of an art asset of the given category.
    Art(ArtKind),
}

/// A category of named art.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum ArtKind {
    /// The image of a facility or a den: built in, or a file in a layer's `sprites` directory.
    Sprite,
    /// A built-in character animation, named by a facility's `animation`.
    Animation,
    /// A built-in set of clothes, named in a class's `outfits`.
    Outfit,
    /// A built-in non-human body, named by the `creature` of a class or a monster.
    Creature,
    /// A built-in image of equipped gear, named by the gear's `look`.
    Wearable,
    /// A built-in small image, named by a need's `bubble`.
    Icon,
    /// A color ramp of the palette, named by a key or a value of `colors`.
    Color,
}

/// `Ref` target: a word in the `tags` of some facility.
pub enum Tag {}
/// `Ref` target: the name of a counter that some effect changes.
pub enum CounterName {}
/// `Ref` target: a built-in sprite, or a file in a layer's `sprites` directory.
pub enum SpriteArt {}
/// `Ref` target: a built-in character animation.
pub enum AnimationArt {}
/// `Ref` target: a built-in outfit.
pub enum OutfitArt {}
/// `Ref` target: a built-in creature.
pub enum CreatureArt {}
/// `Ref` target: a built-in wearable.
pub enum WearableArt {}
/// `Ref` target: a built-in icon.
pub enum IconArt {}
/// `Ref` target: a color ramp of the palette.
pub enum ColorArt {}

/// Implements `RefTarget` for each type, and `from_newtype_name` as its inverse.
macro_rules! impl_ref_targets {
    ($($target:ident => $kind:expr,)*) => {
        $(impl RefTarget for $target {
            const KIND: ReferenceKind = $kind;
            const NEWTYPE_NAME: &str = concat!("Ref<", stringify!($target), ">");
        })*

        impl ReferenceKind {
            /// Returns the kind of the target whose `NEWTYPE_NAME` is `name`, or `None` if there is none.
            pub(in crate::content) fn from_newtype_name(name: &str) -> Option<Self> {
                match name {
                    $(<$target>::NEWTYPE_NAME => Some(<$target>::KIND),)*
                    _ => None,
                }
            }
        }
    };
}

impl_ref_targets! {
    FacilityDef => ReferenceKind::Entry(Section::Facilities),
    ClassDef => ReferenceKind::Entry(Section::Classes),
    MonsterDef => ReferenceKind::Entry(Section::Monsters),
    DenDef => ReferenceKind::Entry(Section::Dens),
    GearDef => ReferenceKind::Entry(Section::Gear),
    NeedDef => ReferenceKind::Entry(Section::Needs),
    ComboDef => ReferenceKind::Entry(Section::Combos),
    FestivalDef => ReferenceKind::Entry(Section::Festivals),
    RankDef => ReferenceKind::Entry(Section::Ranks),
    BuffDef => ReferenceKind::Entry(Section::Buffs),
    GoodDef => ReferenceKind::Entry(Section::Goods),
    PerkDef => ReferenceKind::Entry(Section::Perks),
    IncidentDef => ReferenceKind::Entry(Section::Incidents),
    Tag => ReferenceKind::Tag,
    CounterName => ReferenceKind::Counter,
    SpriteArt => ReferenceKind::Art(ArtKind::Sprite),
    AnimationArt => ReferenceKind::Art(ArtKind::Animation),
    OutfitArt => ReferenceKind::Art(ArtKind::Outfit),
    CreatureArt => ReferenceKind::Art(ArtKind::Creature),
    WearableArt => ReferenceKind::Art(ArtKind::Wearable),
    IconArt => ReferenceKind::Art(ArtKind::Icon),
    ColorArt => ReferenceKind::Art(ArtKind::Color),
}

impl ReferenceKind {
    /// Returns the word that diagnostics use for a target of this kind.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Entry(section) => section.noun(),
            Self::Tag => "tag",
            Self::Counter => "counter",
            Self::Art(ArtKind::Sprite) => "sprite",
            Self::Art(ArtKind::Animation) => "animation",
            Self::Art(ArtKind::Outfit) => "outfit",
            Self::Art(ArtKind::Creature) => "creature",
            Self::Art(ArtKind::Wearable) => "wearable",
            Self::Art(ArtKind::Icon) => "icon",
            Self::Art(ArtKind::Color) => "colour",
        }
    }

    /// Returns `name` in the form that is compared. Needs, buffs, tags, counters and art are `Keyword`s; other ids
    /// match exactly.
    pub fn normalize_name(self, name: String) -> String {
        match self {
            Self::Entry(Section::Needs | Section::Buffs) | Self::Tag | Self::Counter | Self::Art(_) => {
                Keyword::from(name).to_string()
            }
            Self::Entry(_) => name,
        }
    }
}

impl<T> Ref<T> {
    /// Returns the target's name.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl<T> Deref for Ref<T> {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<T> Borrow<str> for Ref<T> {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl<T> PartialEq<String> for Ref<T> {
    fn eq(&self, key: &String) -> bool {
        self.0 == *key
    }
}

// Deriving these traits would require `T` to implement them too.
impl<T> Clone for Ref<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<T> fmt::Debug for Ref<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T> PartialEq for Ref<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for Ref<T> {}

impl<T> PartialOrd for Ref<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Ord for Ref<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> Serialize for Ref<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

impl<'de, T: RefTarget> Deserialize<'de> for Ref<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = deserializer.deserialize_newtype_struct(T::NEWTYPE_NAME, NameVisitor)?;
        Ok(Self(T::KIND.normalize_name(name), PhantomData))
    }
}

struct NameVisitor;

impl<'de> Visitor<'de> for NameVisitor {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<String, D::Error> {
        String::deserialize(deserializer)
    }
}

impl<T: RefTarget> JsonSchema for Ref<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::NEWTYPE_NAME.into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        String::json_schema(generator)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_ref_round_trips_as_a_plain_string_in_values_map_keys_and_flattened_structs() {
        let input = json!({ "kind": "sell", "sells": ["Iron_Sword"], "colors": { "Red": "BLUE" } });
        let facility: FacilityDef = serde_json::from_str(&input.to_string()).unwrap();
        let output = serde_json::to_value(&facility).unwrap();
        assert_eq!(output["sells"], json!(["Iron_Sword"]));
        assert_eq!(output["colors"], json!({ "red": "blue" }));

        let class: ClassDef = serde_json::from_str(r#"{ "tastes": { "Food": 50 } }"#).unwrap();
        assert_eq!(serde_json::to_value(&class).unwrap()["tastes"], json!({ "food": 50 }));
    }
}
