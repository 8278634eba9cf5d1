//! The `Deco` kind: a decoration, which buffs the surrounding tiles and can't be entered.

use super::facility::Facility;
use super::stat::Stat;
use crate::content::DecoDef;

/// A decoration.
pub struct Deco(DecoDef);

impl Deco {
    pub fn new(def: &DecoDef) -> Self {
        Self(def.clone())
    }
}

impl Facility for Deco {
    fn aura(&self) -> Option<&DecoDef> {
        Some(&self.0)
    }

    fn get_stats(&self) -> Vec<Stat> {
        let falloff =
            (self.0.falloff.get() > 0).then(|| Stat::from_constant("falloff", self.0.falloff.get()));
        let max_stack = self.0.max_stack.map(|max_stack| Stat::from_constant("max_stack", max_stack.get()));
        [Stat::from_constant("range", self.0.range.get())]
            .into_iter()
            .chain(falloff)
            .chain(max_stack)
            .collect()
    }
}
