//! The `Gym` kind: its user gains `str` or `spd`, and loses HP on exit.

use super::facility::{Facility, FacilityUser, Offer, UsageParams, VisitStatus};
use super::stat::{ModifiedValue, Stat, StatAdjustments};
use crate::content::{DecoDef, Gold, GymDef, ModifierMap, StatKind};
use crate::sim::components::Abilities;

/// A training facility.
pub struct Gym {
    usage_params: UsageParams,
    def: GymDef,
    fame: ModifiedValue,
    fee: ModifiedValue,
    gain: ModifiedValue,
    has_gain_modifiers: bool,
}

impl Gym {
    pub fn new(usage_params: UsageParams, def: &GymDef, modifiers: &ModifierMap) -> Self {
        let [fame, fee, gain] = [def.fame, def.fee, def.gain].map(|base| ModifiedValue::new(base.get()));
        let has_gain_modifiers = modifiers.values().any(|modifier| modifier.stat == StatKind::Gain);
        Self { usage_params, def: def.clone(), fame, fee, gain, has_gain_modifiers }
    }

    /// Returns the value above which it trains nobody.
    fn get_ceiling(&self, max_stat: u32) -> u32 {
        self.def.ceiling.map_or(max_stat, |ceiling| max_stat.min(ceiling.get() as u32))
    }
}

impl Facility for Gym {
    fn aura(&self) -> Option<&DecoDef> {
        self.def.aura.as_ref()
    }

    fn apply_buffs(&mut self, adjustments: &StatAdjustments) {
        self.fame.apply_adjustments(StatKind::Fame, adjustments);
        self.fee.apply_adjustments(StatKind::Fee, adjustments);
        self.gain.apply_adjustments(StatKind::Gain, adjustments);
        self.usage_params.apply_adjustments(adjustments);
    }

    fn usage_params(&self) -> Option<UsageParams> {
        Some(self.usage_params)
    }

    fn offer(&self) -> Option<Offer> {
        Some(Offer { fee: Gold(self.fee.value()), fame: self.fame.value(), is_rest: false })
    }

    fn is_useful_to(&self, abilities: Option<&Abilities>, max_stat: u32) -> bool {
        // Modifiers give each instance its own gain, so this asks only whether one could be positive.
        let gain = u32::from(self.def.gain.get() > 0 || self.has_gain_modifiers);
        abilities
            .copied()
            .is_some_and(|mut copy| copy.train(self.def.ability, gain, self.get_ceiling(max_stat)) > 0)
    }

    fn interact(&mut self, user: &mut FacilityUser) -> VisitStatus {
        if let Some(abilities) = &mut user.abilities {
            let increase =
                abilities.train(self.def.ability, self.gain.value() as u32, self.get_ceiling(user.max_stat));
            user.ability_gain = Some((self.def.ability, increase));
        }
        VisitStatus::Done
    }

    fn on_exit(&mut self, user: &mut FacilityUser) {
        if let Some(health) = &mut user.health {
            health.apply_fatigue(self.def.hp_cost.get() as u32);
        }
    }

    fn animation(&self) -> &'static str {
        "punch"
    }

    fn get_stats(&self) -> Vec<Stat> {
        let with_ability = |stat| Stat { ability: Some(self.def.ability), ..stat };
        let mut stats = vec![
            self.fame.to_stat(StatKind::Fame),
            self.fee.to_stat(StatKind::Fee),
            with_ability(self.gain.to_stat(StatKind::Gain)),
        ];
        if let Some(ceiling) = self.def.ceiling {
            stats.push(with_ability(Stat::from_constant("ceiling", ceiling.get())));
        }
        stats.push(Stat::from_constant("hp_cost", self.def.hp_cost.get()));
        stats
    }
}
