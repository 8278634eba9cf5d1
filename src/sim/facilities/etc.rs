//! The `Etc` kind: a home or, with a fee, a public rest facility. Its user stays until its HP is full.

use super::facility::{Facility, FacilityUser, Offer, UsageParams, VisitStatus};
use super::stat::{ModifiedValue, Stat, StatAdjustments};
use crate::content::{EtcDef, Gold, StatKind};

/// A home or a rest facility.
pub struct Etc {
    usage_params: UsageParams,
    /// HP restored per round.
    recovery: ModifiedValue,
    /// `None` for a home.
    fee: Option<ModifiedValue>,
}

impl Etc {
    pub fn new(usage_params: UsageParams, def: &EtcDef) -> Self {
        let fee = (def.fee.get() > 0).then(|| ModifiedValue::new(def.fee.get()));
        Self { usage_params, recovery: ModifiedValue::new(def.recovery.get()), fee }
    }
}

impl Facility for Etc {
    fn apply_buffs(&mut self, adjustments: &StatAdjustments) {
        self.recovery.apply_adjustments(StatKind::Recovery, adjustments);
        if let Some(fee) = &mut self.fee {
            fee.apply_adjustments(StatKind::Fee, adjustments);
        }
        self.usage_params.apply_adjustments(adjustments);
    }

    fn usage_params(&self) -> Option<UsageParams> {
        Some(self.usage_params)
    }

    fn offer(&self) -> Option<Offer> {
        self.fee.map(|fee| Offer { fee: Gold(fee.value()), fame: 0, is_rest: true })
    }

    fn interact(&mut self, user: &mut FacilityUser) -> VisitStatus {
        let Some(health) = &mut user.health else { return VisitStatus::Done };
        health.heal(self.recovery.value() as u32);
        if health.is_full() { VisitStatus::Done } else { VisitStatus::Continue }
    }

    fn animation(&self) -> &'static str {
        if self.is_home() { "sleep" } else { "doze" }
    }

    fn get_stats(&self) -> Vec<Stat> {
        let fee = self.fee.map(|fee| fee.to_stat(StatKind::Fee));
        fee.into_iter().chain([self.recovery.to_stat(StatKind::Recovery)]).collect()
    }
}
