//! The uncached search for the venues that a character considers for a need.

use super::endpoint::RouteEndpoint;
use super::nearest_facilities::{FacilityCollector, NearestFacilities, SPARE_FACILITY_COUNT};
use super::uniform_cost::uniform_cost_search;
use crate::content::{NeedId, Rules};
use crate::grid::{DirectionSet, Pos};
use crate::sim::facilities::VenueIndex;
use crate::sim::ids::FacilityId;
use crate::sim::map::{NeighborMasks, TileMap};

/// The state that a search for venues reads.
#[derive(Clone, Copy)]
pub struct VenueSearch<'a> {
    pub tile_map: &'a TileMap,
    pub venues: &'a VenueIndex,
    pub rules: &'a Rules,
}

impl VenueSearch<'_> {
    /// Finds the `choices` venues that are nearest to `from`, within `max_trip`, and that serve `need`. A
    /// `need` of `None` selects every venue.
    pub fn find_nearest(self, from: RouteEndpoint, need: Option<NeedId>) -> NearestFacilities {
        self.finalize_result(self.create_collector(from, need).run_search(self.tile_map, from), need)
    }

    /// Returns the result of `find_nearest` for each of `needs`, from a single search.
    pub fn find_nearest_for_each(
        self,
        from: RouteEndpoint,
        needs: &[Option<NeedId>],
    ) -> Vec<NearestFacilities> {
        let mut collectors: Vec<_> = needs.iter().map(|&need| self.create_collector(from, need)).collect();
        let search_tree = uniform_cost_search(self.tile_map, from, |visited| {
            let mut should_continue = false;
            for collector in &mut collectors {
                should_continue |= collector.visit_tile(self.tile_map, visited);
            }
            should_continue
        });
        collectors
            .into_iter()
            .zip(needs)
            .map(|(collector, &need)| self.finalize_result(collector.into_result(&search_tree, from), need))
            .collect()
    }

    fn max_candidates(self) -> usize {
        self.rules.choices.get() as usize
    }

    fn create_collector(
        self,
        from: RouteEndpoint,
        need: Option<NeedId>,
    ) -> FacilityCollector<impl Fn(NeighborMasks) -> DirectionSet, impl Fn(Pos) -> Option<FacilityId>> {
        let Self { tile_map, venues, rules } = self;
        let select_directions = move |masks: NeighborMasks| match need {
            Some(need) if !masks.needs.may_contain(need) => DirectionSet::NONE,
            _ => masks.venues,
        };
        let match_venue = move |pos| {
            tile_map
                .get_facility_id_at(pos)
                .filter(|&id| need.is_none_or(|need| venues.serves_need(id, need)))
        };
        let target_count = venues.get_venue_count(need).min(self.max_candidates() + SPARE_FACILITY_COUNT);
        FacilityCollector::new(
            from,
            target_count,
            rules.max_trip.get() as u32,
            select_directions,
            match_venue,
        )
    }

    /// Sets the candidate count of `nearest`, and the area in which an edit invalidates it.
    fn finalize_result(self, mut nearest: NearestFacilities, need: Option<NeedId>) -> NearestFacilities {
        nearest.max_candidates = self.max_candidates();
        // With too few venues, the search stopped once it had found them all, so a new one anywhere on the
        // map could change the result.
        if self.venues.get_venue_count(need) < self.max_candidates() {
            nearest.cost_limit = u32::MAX;
            nearest.searched_area = self.tile_map.bounds();
        }
        nearest
    }
}
