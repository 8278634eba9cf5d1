//! The `Sell` kind: a shop, whose customers pay its price to the town.

use super::facility::{Facility, Offer, UsageParams};
use super::stat::{ModifiedValue, Stat, StatAdjustments};
use crate::content::{DecoDef, GearDef, Gold, Ref, SellDef, StatKind};

/// A shop.
pub struct Sell {
    usage_params: UsageParams,
    price: ModifiedValue,
    fame: ModifiedValue,
    gear_for_sale: Vec<Ref<GearDef>>,
    aura: Option<Box<DecoDef>>,
}

impl Sell {
    pub fn new(usage_params: UsageParams, def: &SellDef) -> Self {
        Self {
            usage_params,
            price: ModifiedValue::new(def.price.get()),
            fame: ModifiedValue::new(def.fame.get()),
            gear_for_sale: def.sells.clone(),
            aura: def.aura.clone().map(Box::new),
        }
    }
}

impl Facility for Sell {
    fn aura(&self) -> Option<&DecoDef> {
        self.aura.as_deref()
    }

    fn apply_buffs(&mut self, adjustments: &StatAdjustments) {
        self.price.apply_adjustments(StatKind::Price, adjustments);
        self.fame.apply_adjustments(StatKind::Fame, adjustments);
        self.usage_params.apply_adjustments(adjustments);
    }

    fn usage_params(&self) -> Option<UsageParams> {
        Some(self.usage_params)
    }

    fn offer(&self) -> Option<Offer> {
        Some(Offer { fee: Gold(self.price.value()), fame: self.fame.value(), is_rest: false })
    }

    fn gear_for_sale(&self) -> &[Ref<GearDef>] {
        &self.gear_for_sale
    }

    fn animation(&self) -> &'static str {
        "browse"
    }

    fn get_stats(&self) -> Vec<Stat> {
        vec![self.price.to_stat(StatKind::Price), self.fame.to_stat(StatKind::Fame)]
    }
}
