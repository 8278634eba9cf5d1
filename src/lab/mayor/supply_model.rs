//! Estimates how many visits the town's production can supply.

use std::collections::BTreeMap;

use crate::content::{Catalog, FacilityTypeId, GoodId, GoodMap};
use crate::sim::iter_good_amounts;

/// The longest chain of producers that the estimate follows.
const MAX_CHAIN_LENGTH: usize = 4;

/// The rate at which each good is produced, and the demand that shares it.
#[derive(Clone, Default)]
pub struct SupplyModel {
    /// In units per minute.
    output_by_good: BTreeMap<GoodId, f64>,
    /// The sum, over the facility instances that use the good, of its units in one visit or batch.
    demand_by_good: BTreeMap<GoodId, f64>,
}

impl SupplyModel {
    /// Models a town with `get_count` instances of each prototype. The stock and drops are ignored.
    pub fn new(catalog: &Catalog, get_count: impl Fn(FacilityTypeId) -> f64) -> Self {
        let mut model = Self::default();
        for (id, prototype) in catalog.facilities.iter() {
            let common = &prototype.def.common;
            let used_goods =
                common.produces.iter().map(|production| &production.inputs).chain([&common.consumes]);
            for (good, amount) in used_goods.flat_map(|amounts| iter_good_amounts(amounts, catalog)) {
                *model.demand_by_good.entry(good).or_default() += amount as f64 * get_count(id);
            }
        }
        for _ in 0..MAX_CHAIN_LENGTH {
            let mut output_by_good = BTreeMap::new();
            for &id in &catalog.modifier_index().producers {
                let Some(production) = &catalog.facilities[id].def.common.produces else { continue };
                let batches_per_minute = model
                    .estimate_max_rate(&production.inputs, catalog)
                    .min(60.0 / production.every.0.as_seconds());
                for (good, amount) in iter_good_amounts(&production.goods, catalog) {
                    *output_by_good.entry(good).or_default() +=
                        amount as f64 * batches_per_minute * get_count(id);
                }
            }
            model.output_by_good = output_by_good;
        }
        model
    }

    /// Returns how many times per minute one facility can take `amounts`. It is infinite if they are empty.
    pub fn estimate_max_rate(&self, amounts: &GoodMap, catalog: &Catalog) -> f64 {
        let get_rate = |(good, amount): (GoodId, i64)| {
            let [output, demand] = [&self.output_by_good, &self.demand_by_good]
                .map(|map| map.get(&good).copied().unwrap_or(0.0));
            output / demand.max(amount as f64)
        };
        iter_good_amounts(amounts, catalog).map(get_rate).fold(f64::INFINITY, f64::min)
    }
}
