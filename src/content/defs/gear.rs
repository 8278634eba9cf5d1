//! The definition of a piece of gear: a weapon, an armor or a charm.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr};

use super::class::ClassDef;
use super::reference::{Ref, WearableArt};
use super::units::Amount;

/// An equipment slot of a fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, EnumCount, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[schemars(description = "")]
#[expect(missing_docs, reason = "a documented variant turns the JSON schema's `enum` into `oneOf`")]
pub enum GearSlot {
    Weapon,
    Armor,
    Charm,
}

/// An entry of `gear`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct GearDef {
    /// The display name. Defaults to the id.
    #[serde(default)]
    pub name: String,
    /// The equipment slot. A fighter wears one item per slot.
    pub slot: GearSlot,
    /// The price in gold, added to the shop's price. Fighters treat a more expensive item as a better one.
    pub price: Amount,
    /// The bonus to strength in combat.
    #[serde(default)]
    pub str: Amount,
    /// The bonus to speed in combat.
    #[serde(default)]
    pub spd: Amount,
    /// The bonus to armor in combat.
    #[serde(default)]
    pub armor: Amount,
    /// The classes that can use the item. If empty, all can. A class that `extends` a listed class must be
    /// listed too.
    #[serde(default)]
    pub classes: Vec<Ref<ClassDef>>,
    /// The built-in wearable drawn on the owner.
    pub look: Option<Ref<WearableArt>>,
}

impl GearDef {
    /// Returns whether the class `class_key` can use this gear.
    pub fn allows_class(&self, class_key: &str) -> bool {
        self.classes.is_empty() || self.classes.iter().any(|class| class.as_str() == class_key)
    }
}
