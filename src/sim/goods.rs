//! The town's one stock of goods, and production.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::content::{Catalog, FacilityTypeId, GoodId, GoodMap, ProductionDef};
use crate::sim::map::TileMap;
use crate::sim::time::Tick;

/// The units of each good that the town has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stock(BTreeMap<GoodId, u32>);

/// The reason for which a batch can't be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BatchError {
    /// The stock has too little of this input.
    MissingInput(GoodId),
    /// The output would exceed the `capacity` of this good.
    StockFull(GoodId),
}

/// Iterates over the nonzero entries of `amounts`.
pub fn iter_good_amounts(amounts: &GoodMap, catalog: &Catalog) -> impl Iterator<Item = (GoodId, i64)> {
    let nonzero_amounts = amounts.iter().filter(|(_, amount)| amount.get() > 0);
    nonzero_amounts.filter_map(|(key, amount)| Some((catalog.goods.find(key)?, amount.get())))
}

impl Stock {
    /// Returns the units of `good`.
    pub fn get_amount(&self, good: GoodId) -> i64 {
        self.0.get(&good).map_or(0, |&amount| amount.into())
    }

    /// Returns the first good of which the stock has less than `amounts`.
    pub fn find_shortage(&self, amounts: &GoodMap, catalog: &Catalog) -> Option<GoodId> {
        iter_good_amounts(amounts, catalog)
            .find(|&(good, amount)| self.get_amount(good) < amount)
            .map(|(good, _)| good)
    }

    /// Checks that one batch of `production` can be made.
    ///
    /// # Errors
    /// Fails if an input is missing, or if an output doesn't fit once the inputs are taken.
    pub fn check_batch(&self, production: &ProductionDef, catalog: &Catalog) -> Result<(), BatchError> {
        if let Some(good) = self.find_shortage(&production.inputs, catalog) {
            return Err(BatchError::MissingInput(good));
        }
        for (good, output) in iter_good_amounts(&production.goods, catalog) {
            let prototype = &catalog.goods[good];
            let input = production.inputs.get(prototype.key.as_str()).map_or(0, |amount| amount.get());
            if self.get_amount(good) - input + output > prototype.def.capacity.get() {
                return Err(BatchError::StockFull(good));
            }
        }
        Ok(())
    }

    /// Changes the units of `good`, to no less than 0. A gain past its `capacity` is discarded, but a stock
    /// that a new config has left above it is kept.
    pub(super) fn adjust_amount(&mut self, good: GoodId, change: i64, catalog: &Catalog) {
        let amount = self.get_amount(good);
        let limit = catalog.goods[good].def.capacity.get().max(amount);
        self.0.insert(good, (amount + change).clamp(0, limit) as u32);
    }

    /// Adds `amounts`, as far as they fit.
    pub(super) fn add_goods(&mut self, amounts: &GoodMap, catalog: &Catalog) {
        for (good, amount) in iter_good_amounts(amounts, catalog) {
            self.adjust_amount(good, amount, catalog);
        }
    }

    /// Removes `amounts`. The caller has checked `find_shortage`.
    pub(super) fn take_goods(&mut self, amounts: &GoodMap, catalog: &Catalog) {
        for (good, amount) in iter_good_amounts(amounts, catalog) {
            self.adjust_amount(good, -amount, catalog);
        }
    }
}

/// Makes the batches that are due at `now`. Returns each prototype that made any, with their number.
///
/// All instances of a prototype share one schedule, so producers need no timers, and moving one resets nothing.
pub fn run_production(
    stock: &mut Stock,
    now: Tick,
    tiles: &TileMap,
    catalog: &Catalog,
) -> Vec<(FacilityTypeId, u32)> {
    let mut batch_counts = Vec::new();
    for &prototype in &catalog.modifier_index().producers {
        let production = catalog.facilities[prototype].def.common.produces.as_ref();
        let Some(production) = production.filter(|production| now.0.is_multiple_of(production.every.0.0))
        else {
            continue;
        };
        let mut batch_count = 0;
        while batch_count < tiles.counts().get_open_count(prototype)
            && stock.check_batch(production, catalog).is_ok()
        {
            stock.take_goods(&production.inputs, catalog);
            stock.add_goods(&production.goods, catalog);
            batch_count += 1;
        }
        batch_counts.extend((batch_count > 0).then_some((prototype, batch_count)));
    }
    batch_counts
}
