//! Looks up the combos that a facility can be part of.

use crate::content::{Catalog, ComboDef, ComboId, FacilityTypeId};
use crate::grid::Rect;
use crate::sim::facilities::FacilityInstance;

/// Iterates over the combos that list `prototype` as a member, except retired ones.
pub fn find_by_member(
    prototype: FacilityTypeId,
    catalog: &Catalog,
) -> impl Iterator<Item = (ComboId, &ComboDef)> {
    let key = &catalog.facilities[prototype].key;
    catalog
        .combos
        .iter()
        .filter(move |(_, combo)| !combo.is_retired && combo.def.has_member(key))
        .map(|(id, combo)| (id, &*combo.def))
}

/// Returns the area in which another facility's combos can depend on `instance`, or `None` if its prototype
/// is in no combo.
pub fn get_dependency_area(instance: &FacilityInstance, catalog: &Catalog) -> Option<Rect> {
    let max_range =
        find_by_member(instance.prototype, catalog).map(|(_, combo)| combo.range.get() as i16).max()?;
    Some(instance.footprint.expand_by(max_range))
}
