//! The rule for which needs a facility serves.

use smallvec::SmallVec;

use crate::content::{Catalog, FacilityTypeId, NeedId};

/// The resolved `serves` list of a facility prototype. An empty list serves every need.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ServedNeeds(SmallVec<NeedId, 4>);

impl ServedNeeds {
    /// Resolves the `serves` keys of `prototype` in `catalog`.
    pub fn new(prototype: FacilityTypeId, catalog: &Catalog) -> Self {
        let keys = &catalog.facilities[prototype].def.common.serves;
        let mut needs: SmallVec<NeedId, 4> = keys.iter().filter_map(|key| catalog.needs.find(key)).collect();
        needs.sort_unstable();
        needs.dedup();
        Self(needs)
    }

    /// Returns the listed needs, sorted, or `None` if the facility serves every need, including those
    /// that a later config adds.
    pub fn listed(&self) -> Option<&[NeedId]> {
        (!self.0.is_empty()).then_some(&self.0)
    }

    /// Returns whether an actor with `need` considers the facility.
    #[inline]
    pub fn contains(&self, need: NeedId) -> bool {
        self.listed().is_none_or(|needs| needs.contains(&need))
    }

    /// Returns whether a visit made for `current_need` satisfies `need`. A facility that serves every
    /// need satisfies only the one that the visit was made for.
    pub fn is_satisfied_by_visit(&self, need: NeedId, current_need: Option<NeedId>) -> bool {
        self.contains(need) && (self.listed().is_some() || current_need == Some(need))
    }
}
