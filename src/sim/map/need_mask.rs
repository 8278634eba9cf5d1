//! An approximate set of needs in one byte.

use crate::content::NeedId;
use crate::sim::facilities::ServedNeeds;

/// A bit mask of needs. With more than eight needs some share a bit, so it can give false positives, but
/// never false negatives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NeedMask(u8);

impl NeedMask {
    /// Returns the mask of `needs`. All bits are set if it serves every need.
    pub fn from_served_needs(needs: &ServedNeeds) -> Self {
        needs.listed().map_or(Self(u8::MAX), |listed| {
            listed.iter().copied().map(Self::from_need).fold(Self::default(), Self::union)
        })
    }

    /// Returns the mask of the needs in `self` or `other`.
    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Returns `false` only if `need` is certainly not in the set.
    #[inline]
    pub fn may_contain(self, need: NeedId) -> bool {
        self.0 & Self::from_need(need).0 != 0
    }

    fn from_need(need: NeedId) -> Self {
        Self(1 << (need.index() % 8))
    }
}
