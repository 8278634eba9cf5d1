//! The definition of a den, which spawns monsters.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::facility::MAX_FOOTPRINT_SIDE;
use super::gear::GearDef;
use super::monster::MonsterDef;
use super::reference::{ColorArt, Ref, SpriteArt};
use super::units::{BoundedInt, BoundedSeconds, DurationSeconds, PositiveAmount, Ticks};

/// An entry of `dens`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(description = "")]
pub struct DenDef {
    /// The display name. Defaults to the id.
    pub name: String,
    /// The footprint, in tiles along x and y.
    pub size: [BoundedInt<1, MAX_FOOTPRINT_SIDE>; 2],
    /// A built-in sprite, or the name of a file in a `sprites` directory without its extension.
    pub sprite: Option<Ref<SpriteArt>>,
    /// Color replacements for the sprite, such as `{ "orange": "blue" }`.
    pub colors: BTreeMap<Ref<ColorArt>, Ref<ColorArt>>,
    /// The monster types that the den spawns. Listing one twice doubles its weight.
    pub monsters: Vec<Ref<MonsterDef>>,
    /// The interval between spawns, in seconds.
    pub spawn_time: DurationSeconds,
    /// The maximum number of monsters outside the den.
    pub capacity: BoundedInt<1, 32>,
    /// The threat at which the den warns of a raid. Each spawn that finds no room outside adds 1, and each
    /// defeated monster subtracts 1.
    pub raids_at: PositiveAmount,
    /// The monster that spawns after `boss_after` of the den's other monsters are defeated.
    pub boss: Option<Ref<MonsterDef>>,
    /// The number of defeated monsters needed for each boss spawn.
    pub boss_after: PositiveAmount,
    /// The monster that a party fights when a bounty sends it into the den. Without one, the den can't be
    /// entered.
    pub keeper: Option<Ref<MonsterDef>>,
    /// The gear awarded for defeating the keeper: one item per victory, in rotation.
    pub treasures: Vec<Ref<GearDef>>,
    /// How long the den is inactive after its keeper is defeated, in seconds.
    pub sleep_time: DurationSeconds,
}

impl Default for DenDef {
    fn default() -> Self {
        Self {
            name: String::new(),
            size: [BoundedInt::new(2); 2],
            sprite: None,
            colors: BTreeMap::new(),
            monsters: Vec::new(),
            spawn_time: BoundedSeconds(Ticks::from_seconds(10.0)),
            capacity: BoundedInt::new(5),
            raids_at: BoundedInt::new(20),
            boss: None,
            boss_after: BoundedInt::new(30),
            keeper: None,
            treasures: Vec::new(),
            sleep_time: BoundedSeconds(Ticks::from_seconds(120.0)),
        }
    }
}
