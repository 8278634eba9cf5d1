//! The path cache: stored searches for the nearest facilities, repaired or invalidated near each map edit.

mod edit_log;
mod repair;
mod search_cache;

pub use repair::CacheRepair;
pub use search_cache::SearchCache;
