//! Daily upkeep. Each facility is billed once a day, at a tick that its id determines.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::treasury::{Transfer, Treasury};
use crate::content::Gold;
use crate::sim::events::{Event, Outbox};
use crate::sim::facilities::DailyStatistics;
use crate::sim::ids::FacilityId;
use crate::sim::map::TileMap;
use crate::sim::time::{CalendarTime, HOURS_PER_DAY};

/// Which facilities are billed on which tick. Ids are assigned to hours round-robin, so that bills are spread
/// over the day in a town of any size.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct UpkeepSchedule {
    /// Facilities whose billing tick a new `day_length` moved across the current tick. One that moved into
    /// the past is billed at once, and one that moved into the future is skipped once.
    rescheduled: BTreeSet<FacilityId>,
}

impl UpkeepSchedule {
    /// Keeps each of `facility_ids` at exactly one bill today, when `old_time` is converted to `new_time`.
    pub fn reschedule(
        &mut self,
        facility_ids: impl Iterator<Item = FacilityId>,
        old_time: CalendarTime,
        new_time: CalendarTime,
    ) {
        for id in facility_ids {
            let has_crossed =
                compare_billing_tick(id, old_time).is_lt() != compare_billing_tick(id, new_time).is_lt();
            if has_crossed && !self.rescheduled.remove(&id) {
                self.rescheduled.insert(id);
            }
        }
    }

    /// Returns the ids below `next_id` to bill at `time`.
    pub fn take_due(&mut self, time: CalendarTime, next_id: FacilityId) -> BTreeSet<FacilityId> {
        let ticks_per_hour = time.day_length.0 / HOURS_PER_DAY;
        let hour = time.tick_of_day / ticks_per_hour;
        let first_id = (hour + HOURS_PER_DAY * (time.tick_of_day % ticks_per_hour)) as u32;
        // The remainder of a day that doesn't divide into whole hours has no bills.
        let end_id = if hour < HOURS_PER_DAY { next_id.0 } else { 0 };
        let mut due_ids: BTreeSet<_> =
            (first_id..end_id).step_by((HOURS_PER_DAY * ticks_per_hour) as usize).map(FacilityId).collect();
        for id in self.rescheduled.extract_if(.., |&id| compare_billing_tick(id, time).is_le()) {
            if !due_ids.remove(&id) {
                due_ids.insert(id);
            }
        }
        due_ids
    }
}

/// Compares the tick of the day on which `id` is billed with that of `time`.
fn compare_billing_tick(id: FacilityId, time: CalendarTime) -> Ordering {
    let ticks_per_hour = time.day_length.0 / HOURS_PER_DAY;
    let index = u64::from(id.0);
    (index % HOURS_PER_DAY * ticks_per_hour + index / HOURS_PER_DAY % ticks_per_hour).cmp(&time.tick_of_day)
}

/// Closes the daily statistics of each of `facility_ids`, and charges its upkeep unless `is_waived`.
pub fn charge_upkeep(
    facility_ids: BTreeSet<FacilityId>,
    is_waived: bool,
    treasury: &mut Treasury,
    tiles: &mut TileMap,
    outbox: &mut Outbox,
) {
    for facility in facility_ids {
        let Some(instance) = tiles.get_instance_mut(facility) else { continue };
        let revenue = instance.total_revenue - instance.previous_day.cumulative_revenue;
        let lost_customers = std::mem::take(&mut instance.lost_customers);
        instance.previous_day =
            DailyStatistics { cumulative_revenue: instance.total_revenue, revenue, lost_customers };
        // Upkeep beyond the balance is written off, so the town never goes into debt.
        let paid = tiles.get_upkeep(facility).min(treasury.gold());
        if paid > Gold(0) && !is_waived {
            treasury.transfer(Transfer::Upkeep, paid);
            outbox.publish(Event::UpkeepPaid { facility, paid });
        }
    }
}
