//! The actor components that facilities can change: health and abilities.

use serde::{Deserialize, Serialize};

use crate::content::{Ability, ClassDef};

/// An actor's hit points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Health {
    /// Current hit points. A fighter faints at 0.
    pub hp: u32,
    /// The upper limit for healing.
    pub max_hp: u32,
}

impl Health {
    /// Returns full health for `class_def`, or `None` if it defines no `health`.
    pub fn from_class_def(class_def: &ClassDef) -> Option<Self> {
        let max_hp = class_def.health.as_ref()?.max_hp.get() as u32;
        Some(Self { hp: max_hp, max_hp })
    }

    /// Returns `hp` as a percentage of `max_hp`, rounded down, from 0 to 100.
    pub fn percent(self) -> u32 {
        (u64::from(self.hp.min(self.max_hp)) * 100 / u64::from(self.max_hp.max(1))) as u32
    }

    /// Returns whether `hp` has reached `max_hp`.
    pub fn is_full(self) -> bool {
        self.hp >= self.max_hp
    }

    /// Adds `hp` hit points, up to `max_hp`.
    pub fn heal(&mut self, hp: u32) {
        self.hp = self.hp.saturating_add(hp).min(self.max_hp);
    }

    /// Subtracts `hp_cost` hit points, but never the last one.
    pub fn apply_fatigue(&mut self, hp_cost: u32) {
        self.hp = self.hp.saturating_sub(hp_cost).max(self.hp.min(1));
    }
}

/// An actor's trainable ability scores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Abilities {
    /// Strength.
    pub str: u32,
    /// Speed.
    pub spd: u32,
}

impl Abilities {
    /// Returns the initial scores for `class_def`, or `None` if it defines no `abilities`.
    pub fn from_class_def(class_def: &ClassDef) -> Option<Self> {
        let abilities = class_def.abilities.as_ref()?;
        Some(Self { str: abilities.str.get() as u32, spd: abilities.spd.get() as u32 })
    }

    /// Raises `ability` by `gain`, up to `ceiling`, and returns the actual increase. A score that already
    /// exceeds `ceiling` is unchanged.
    pub fn train(&mut self, ability: Ability, gain: u32, ceiling: u32) -> u32 {
        let score = match ability {
            Ability::Str => &mut self.str,
            Ability::Spd => &mut self.spd,
        };
        let increase = gain.min(ceiling.saturating_sub(*score));
        *score += increase;
        increase
    }
}
