//! Counts that `TileMap` maintains incrementally, so that prices and goals need no scan.

use crate::content::FacilityTypeId;
use crate::sim::facilities::FacilityInstance;

/// Totals over a `TileMap`.
#[derive(Default)]
pub struct MapCounts {
    /// Indexed by prototype.
    instance_counts: Vec<u32>,
    /// The instances that no raider has closed, indexed by prototype.
    open_counts: Vec<u32>,
    /// The number of facility instances.
    pub facility_count: u32,
    /// The number of purchased levels, over all instances.
    pub upgrade_count: u32,
    /// The number of `Meadow` tiles, which are for sale.
    pub meadow_count: u32,
}

impl MapCounts {
    /// Returns the number of instances of `prototype`.
    pub fn get_instance_count(&self, prototype: FacilityTypeId) -> u32 {
        self.instance_counts.get(prototype.index()).copied().unwrap_or(0)
    }

    /// Returns the number of instances of `prototype` that no raider has closed.
    pub fn get_open_count(&self, prototype: FacilityTypeId) -> u32 {
        self.open_counts.get(prototype.index()).copied().unwrap_or(0)
    }

    /// Updates the counts for `instance`. `sign` is 1 if it was placed, and -1 if it was removed.
    pub(super) fn adjust_for_instance(&mut self, instance: &FacilityInstance, sign: i32) {
        let index = instance.prototype.index();
        self.instance_counts.resize(self.instance_counts.len().max(index + 1), 0);
        self.open_counts.resize(self.instance_counts.len(), 0);
        for (count, amount) in [
            (&mut self.open_counts[index], instance.closed_until.is_none().into()),
            (&mut self.instance_counts[index], 1),
            (&mut self.facility_count, 1),
            (&mut self.upgrade_count, instance.upgrade_count.into()),
        ] {
            *count = count.saturating_add_signed(sign * amount);
        }
    }
}
