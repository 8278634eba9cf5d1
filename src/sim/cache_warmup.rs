//! Fills the path cache before the first tick, so that a large town doesn't start slowly. It changes no
//! result.

use std::collections::BTreeSet;

use crate::content::{NeedId, Rules};
use crate::sim::actors::ActorPrototype;
use crate::sim::construction::TownMap;
use crate::sim::pathfinding::{NearestFacilities, RouteEndpoint};
use crate::sim::town::Town;
use crate::sim::world::World;

/// The searches to precompute: the facilities that characters will start from, and their needs.
pub struct CacheWarmupPlan {
    origins: Vec<RouteEndpoint>,
    /// `None` stands for characters without needs, who consider every venue.
    needs: Vec<Option<NeedId>>,
}

/// The search results for one origin of a `CacheWarmupPlan`.
pub struct CacheWarmupResult {
    origin: RouteEndpoint,
    /// In the order of the plan's `needs`.
    nearest_by_need: Vec<NearestFacilities>,
}

/// Searches from the origin at an index below `origin_count`. It only reads, so calls may run in parallel.
pub type CacheWarmupSearch<'a> = &'a (dyn Fn(usize) -> CacheWarmupResult + Sync);

impl CacheWarmupPlan {
    /// Plans a search from each venue and occupied home of `town`. The plan is empty if there are more of
    /// those than characters, since most results would never be used.
    pub fn from_town(town: &Town) -> Self {
        let World { actors, catalog, map, .. } = &town.world;
        let mut classes = BTreeSet::new();
        for (_, identity) in actors.identities.iter() {
            if let ActorPrototype::Class(class) = identity.prototype {
                classes.insert(class);
            }
        }
        let mut needs = BTreeSet::new();
        for class in classes {
            let class_needs = catalog.get_class_needs(class);
            needs.extend(class_needs.iter().map(|&(need, _)| Some(need)));
            if class_needs.is_empty() {
                needs.insert(None);
            }
        }
        let mut origins: Vec<_> = map
            .tiles
            .instances()
            .filter(|&(id, _)| {
                map.venues.get_prototype(id).is_some() || map.housing.get_resident_count(id) > 0
            })
            .map(|(_, instance)| RouteEndpoint::AdjacentTo(instance.footprint))
            .collect();
        if origins.len() > town.character_count() {
            origins.clear();
        }
        Self { origins, needs: needs.into_iter().collect() }
    }

    /// Returns the number of facilities to search from.
    pub fn origin_count(&self) -> usize {
        self.origins.len()
    }

    /// Stores the results of `run_searches` in the path cache of `map`. `run_searches` may skip origins.
    pub(super) fn fill_cache(
        &self,
        map: &mut TownMap,
        rules: &Rules,
        run_searches: impl FnOnce(CacheWarmupSearch) -> Vec<CacheWarmupResult>,
    ) {
        let venue_search = map.create_venue_search(rules);
        let search_from = |index: usize| {
            let origin = self.origins[index];
            CacheWarmupResult {
                origin,
                nearest_by_need: venue_search.find_nearest_for_each(origin, &self.needs),
            }
        };
        for CacheWarmupResult { origin, nearest_by_need } in run_searches(&search_from) {
            for (nearest, &need) in nearest_by_need.into_iter().zip(&self.needs) {
                map.pathfinder.get_or_search(&map.tiles, origin, need, || nearest);
            }
        }
    }
}
