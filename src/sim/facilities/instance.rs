//! The stored state of a placed facility, from which its `Facility` is recreated.

use serde::{Deserialize, Serialize};

use super::facility::Facility;
use super::null::Null;
use super::stat::Stat;
use crate::content::{Catalog, FacilityTypeId, Gold, LevelDef, StatKind};
use crate::grid::Rect;
use crate::sim::facilities;
use crate::sim::time::Tick;

/// A facility on the map: its prototype, position, levels and statistics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FacilityInstance {
    /// The catalog entry that it was built from.
    pub prototype: FacilityTypeId,
    /// The tiles that it covers. Stored per instance, because a new config may define a size that doesn't
    /// fit.
    pub footprint: Rect,
    /// Whether it is rotated by 90 degrees, which swaps the sides of the prototype's size.
    pub is_rotated: bool,
    /// The number of purchased levels.
    pub upgrade_count: u8,
    /// The gold paid for it and its levels. A refund is a fraction of this, not of the current cost.
    pub total_paid: Gold,
    /// The number of visits since it was built.
    pub visit_count: u64,
    /// The revenue since it was built.
    pub total_revenue: Gold,
    /// The statistics of the day that ended at its last upkeep bill.
    pub previous_day: DailyStatistics,
    /// The customers lost since its last upkeep bill.
    pub lost_customers: LostCustomers,
    /// The tick at which it reopens after a raid, or `None` if it is open.
    pub closed_until: Option<Tick>,
}

/// A facility's statistics for one day. The day ends at the facility's own billing tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DailyStatistics {
    /// The facility's `total_revenue` at the end of the day.
    pub cumulative_revenue: Gold,
    /// The revenue during the day.
    pub revenue: Gold,
    /// The customers lost during the day.
    pub lost_customers: LostCustomers,
}

/// Counts of the customers who preferred a facility but couldn't use it, by reason.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LostCustomers {
    /// It had no free capacity.
    pub at_capacity: u32,
    /// They couldn't pay its fee.
    pub too_expensive: u32,
}

impl FacilityInstance {
    /// Returns an open instance at level 1, with no statistics.
    pub fn new(prototype: FacilityTypeId, footprint: Rect, is_rotated: bool, total_paid: Gold) -> Self {
        Self {
            prototype,
            footprint,
            is_rotated,
            upgrade_count: 0,
            total_paid,
            visit_count: 0,
            total_revenue: Gold(0),
            previous_day: DailyStatistics::default(),
            lost_customers: LostCustomers::default(),
            closed_until: None,
        }
    }

    /// Returns the purchased levels that `catalog` still defines.
    pub fn get_purchased_levels<'a>(&self, catalog: &'a Catalog) -> &'a [LevelDef] {
        let all_levels = &catalog.facilities[self.prototype].def.common.levels;
        &all_levels[..all_levels.len().min(self.upgrade_count.into())]
    }

    /// Returns the next level to purchase, or `None` at the maximum level.
    pub fn get_next_level<'a>(&self, catalog: &'a Catalog) -> Option<&'a LevelDef> {
        catalog.facilities[self.prototype].def.common.levels.get(usize::from(self.upgrade_count))
    }

    /// Returns the upkeep per day, including that of the purchased levels, before modifiers.
    pub fn get_base_upkeep(&self, catalog: &Catalog) -> Gold {
        let base_upkeep = catalog.facilities[self.prototype].def.common.upkeep.to_gold();
        self.get_purchased_levels(catalog).iter().fold(base_upkeep, |sum, level| sum + level.upkeep.to_gold())
    }

    /// Returns the stats of `facility`, which is this instance's, and then its use time and its `upkeep` if
    /// `catalog` has modifiers for them.
    pub fn list_stats(&self, facility: &dyn Facility, upkeep: Gold, catalog: &Catalog) -> Vec<Stat> {
        let modified_stats = catalog.modifier_index().get_dependencies(self.prototype).stats;
        let mut stats = facility.get_stats();
        if let Some(usage) = facility.usage_params()
            && modified_stats.contains(StatKind::UseTime)
        {
            stats.push(Stat::from_modified(
                StatKind::UseTime,
                usage.base_use_time.0 as i64,
                usage.use_time.0 as i64,
            ));
        }
        if modified_stats.contains(StatKind::Upkeep) {
            stats.push(Stat::from_modified(StatKind::Upkeep, self.get_base_upkeep(catalog).0, upkeep.0));
        }
        stats
    }

    /// Returns the greater of the previous day's revenue and the current day's so far.
    pub fn get_daily_revenue(&self) -> Gold {
        self.previous_day.revenue.max(self.total_revenue - self.previous_day.cumulative_revenue)
    }

    /// Returns, for each reason, the greater of the previous day's count and the current day's so far. A
    /// count therefore drops within two days of its cause being removed.
    pub fn get_daily_lost_customers(&self) -> LostCustomers {
        let previous = self.previous_day.lost_customers;
        let current = self.lost_customers;
        LostCustomers {
            at_capacity: previous.at_capacity.max(current.at_capacity),
            too_expensive: previous.too_expensive.max(current.too_expensive),
        }
    }

    /// Creates its `Facility`, with no buffs applied. A closed instance gets `Null`.
    pub fn create_facility(&self, catalog: &Catalog) -> Box<dyn Facility> {
        if self.closed_until.is_some() {
            Box::new(Null)
        } else {
            facilities::create_facility(
                &catalog.facilities[self.prototype].def,
                self.get_purchased_levels(catalog),
            )
        }
    }
}
