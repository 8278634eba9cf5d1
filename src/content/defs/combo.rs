//! The definition of a combo: facilities that buff each other when they are close together.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::buff::BuffMap;
use super::facility::FacilityDef;
use super::reference::Ref;
use super::units::BoundedInt;

/// The maximum length of `ComboDef::members`.
pub const MAX_COMBO_MEMBERS: usize = 8;

/// An entry of `combos`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct ComboDef {
    /// The display name. Defaults to the id.
    #[serde(default)]
    pub name: String,
    /// Whether the combo is active. A disabled combo gives no buffs and is not listed in the combo book.
    #[serde(default = "super::default_enabled")]
    pub enabled: bool,
    /// A riddle that the combo book shows until the combo is discovered.
    #[serde(default)]
    pub hint: String,
    /// The 2 to 8 different facility types that must be near each other.
    pub members: Vec<Ref<FacilityDef>>,
    /// The maximum distance from a member to each of the others, in tiles, including diagonals.
    #[serde(default)]
    pub range: BoundedInt<1, 8>,
    /// The buffs that each member gets. They have no effect on a decoration.
    pub buffs: BuffMap,
}

impl ComboDef {
    /// Returns whether the facility `facility_key` is one of `members`.
    pub fn has_member(&self, facility_key: &str) -> bool {
        self.members.iter().any(|member| member.as_str() == facility_key)
    }
}
