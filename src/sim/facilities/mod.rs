//! Facilities: the `Facility` trait and its kinds, the record of a placed instance, and what each offers
//! customers. A new kind is a file here, an arm in `create_facility`, a variant of `FacilityKind`
//! and its arm in `content/loader/definition.rs`.

pub mod appeal;
mod deco;
mod etc;
mod facility;
mod factory;
mod gym;
mod instance;
mod null;
mod sell;
mod served_needs;
mod stat;
mod venue_index;

pub use facility::{AuraTarget, Facility, FacilityUser, Offer, UsageParams, VisitStatus};
pub use factory::create_facility;
pub use instance::{DailyStatistics, FacilityInstance};
pub use null::Null;
pub use served_needs::ServedNeeds;
pub use stat::{MAX_STAT_VALUE, Stat, StatAdjustments, to_benefit};
pub use venue_index::{VenueEntry, VenueIndex};
