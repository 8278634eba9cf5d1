//! Cheapest routes, searches for the nearest facilities, and caches that never change a result.

mod cache;
mod endpoint;
mod nearest_facilities;
mod node;
mod pathfinder;
mod regions;
mod route;
mod search;
mod uniform_cost;
mod venue_search;

pub use endpoint::RouteEndpoint;
pub use nearest_facilities::{FacilityCollector, NearbyFacility, NearestFacilities};
pub use pathfinder::Pathfinder;
pub use route::{Route, RoutePosition, WalkSpeed};
pub use search::find_raid_route;
pub use venue_search::VenueSearch;
