//! The component of an actor that can settle, pay tax and make requests.

use serde::{Deserialize, Serialize};

use crate::content::FacilityTypeId;
use crate::sim::time::Tick;

/// The state of a character's residency.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Citizen {
    /// At its first decision from this tick on, it pays tax and may make a request or move away. Tying this
    /// to decisions spreads the work over the day.
    pub next_update_tick: Tick,
    /// The tick at which it moves away unless its happiness recovers, or `None` if it is not unhappy.
    pub departure_tick: Option<Tick>,
    /// Its open request and the deadline.
    pub request: Option<(CitizenRequest, Tick)>,
}

/// Something that a resident asks the player for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CitizenRequest {
    /// A facility of this prototype, of which none is near its home. A visit to one fulfills the request.
    Visit(FacilityTypeId),
    /// At least this much `envir` on its home.
    HomeEnvir(i64),
}
