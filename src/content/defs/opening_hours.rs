//! The clock hours during which a facility admits customers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::units::BoundedInt;

/// A range of clock hours, which may wrap past midnight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct OpeningHours {
    /// The clock hour at which it opens.
    pub from: BoundedInt<0, 23>,
    /// The clock hour at which it closes. It may be earlier than `from`, to stay open past midnight.
    pub to: BoundedInt<0, 24>,
}

impl OpeningHours {
    /// Returns the number of open hours in a day.
    pub fn count_hours(self) -> u64 {
        let difference = self.to.get() - self.from.get();
        (if difference < 0 { difference + 24 } else { difference }) as u64
    }

    /// Returns whether it is open during `clock_hour`, which is from 0 to 23.
    pub fn contains(self, clock_hour: u64) -> bool {
        (clock_hour + 24 - self.from.get() as u64) % 24 < self.count_hours()
    }
}
