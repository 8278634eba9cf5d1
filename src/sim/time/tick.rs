//! `Tick`, a point in game time. Its arithmetic with `Ticks`, a duration, saturates.

use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use crate::content::Ticks;

/// A point in game time: the number of ticks that have run since the town was founded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u64);

impl Tick {
    /// Returns the duration since tick 0.
    pub fn since_start(self) -> Ticks {
        Ticks(self.0)
    }
}

impl Add<Ticks> for Tick {
    type Output = Self;

    fn add(self, duration: Ticks) -> Self {
        Self(self.0.saturating_add(duration.0))
    }
}

impl Sub<Ticks> for Tick {
    type Output = Self;

    fn sub(self, duration: Ticks) -> Self {
        Self(self.0.saturating_sub(duration.0))
    }
}

impl Sub for Tick {
    type Output = Ticks;

    fn sub(self, earlier: Self) -> Ticks {
        Ticks(self.0.saturating_sub(earlier.0))
    }
}
