//! Converts a scenario's starting `goods` and its enabled `incidents`.

use std::collections::BTreeSet;

use crate::content::{Catalog, Diagnostic, GoodMap, Keyword};
use crate::sim::{IncidentSelection, iter_good_amounts};

const POOL_PREFIX: &str = "pool:";

/// Checks that each of `amounts` fits in the stock.
///
/// # Errors
/// Names the first good that exceeds its `capacity`.
pub fn validate_starting_stock(amounts: &GoodMap, catalog: &Catalog) -> Result<(), Diagnostic> {
    for (good, amount) in iter_good_amounts(amounts, catalog) {
        let (key, capacity) = (&catalog.goods[good].key, catalog.goods[good].def.capacity.get());
        if amount > capacity {
            return Err(Diagnostic::new(format!(
                "{amount} exceeds the `capacity` of `{key}`, which is {capacity}"
            )));
        }
    }
    Ok(())
}

/// Resolves `names`, each of which is an incident's id or `pool:` and the name of a pool.
///
/// # Errors
/// Names the first unknown incident, or the first pool that no incident belongs to.
pub fn convert_incident_names(names: &[String], catalog: &Catalog) -> Result<IncidentSelection, Diagnostic> {
    let mut selection = IncidentSelection::default();
    let pools = catalog.incidents.iter().flat_map(|(_, incident)| &incident.def.pools);
    let known_pools: BTreeSet<&str> = pools.map(|pool| &**pool).collect();
    for name in names {
        let Some(pool) = name.strip_prefix(POOL_PREFIX).map(|pool| Keyword::from(pool.trim().to_owned()))
        else {
            selection.ids.insert(catalog.incidents.resolve("incident", name)?);
            continue;
        };
        if !known_pools.contains(&*pool) {
            return Err(Diagnostic::for_unknown_name("pool", &pool, known_pools));
        }
        selection.pools.insert(pool);
    }
    Ok(selection)
}
