//! Localized text for goods and production.

use super::catalog::translate_name;
use super::numbers::format_number;
use crate::content::{Catalog, GoodId, GoodMap};
use crate::sim::{BatchError, iter_good_amounts};
use crate::tr;

/// Returns the name of a good.
pub fn get_good_name(catalog: &Catalog, id: GoodId) -> String {
    translate_name("good", &catalog.goods[id].key, &catalog.goods[id].def.name)
}

/// Returns the name of the good `key`, or `key` itself if `catalog` lacks it.
pub(super) fn get_good_name_by_key(catalog: &Catalog, key: &str) -> String {
    catalog.goods.find(key).map_or_else(|| key.to_owned(), |id| get_good_name(catalog, id))
}

/// Formats `amounts` as a list such as "2 Wheat, 1 Egg". It is empty if they are all 0.
pub fn format_goods(amounts: &GoodMap, catalog: &Catalog) -> String {
    let format_entry = |(good, amount)| {
        tr!("goods-amount", amount = format_number(amount), good = get_good_name(catalog, good))
    };
    iter_good_amounts(amounts, catalog).map(format_entry).collect::<Vec<_>>().join(", ")
}

/// Formats why a batch can't be made.
pub fn format_batch_error(error: BatchError, catalog: &Catalog) -> String {
    match error {
        BatchError::MissingInput(good) => tr!("goods-missing", good = get_good_name(catalog, good)),
        BatchError::StockFull(good) => tr!("goods-full", good = get_good_name(catalog, good)),
    }
}
