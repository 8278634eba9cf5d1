//! Prefetches the data of the next characters in the queue, since a large town is bound by memory latency.
//! Each pipeline stage follows one more pointer. It has no effect on results, and halves the CPU time of
//! 100,000 people under the core rules.

use super::choice;
use crate::content::NeedId;
use crate::grid::Pos;
use crate::sim::actors::Activity;
use crate::sim::facilities::VisitStatus;
use crate::sim::ids::{ActorIndex, FacilityId};
use crate::sim::prefetch::prefetch;
use crate::sim::world::World;

/// The number of characters that act between two pipeline stages, which is enough for a prefetch to complete.
const STAGE_DISTANCE: usize = 2;
const BUFFER_LENGTH: usize = 4 * STAGE_DISTANCE;

/// The facility that a character is in or arrives at, and the search that it will probably run from there.
#[derive(Clone, Copy)]
struct PrefetchTarget {
    facility: FacilityId,
    anchor: Pos,
    /// The need to search for. `None` if it won't search, and `Some(None)` if any venue qualifies.
    search_need: Option<Option<NeedId>>,
}

/// A ring buffer of the upcoming characters' targets, by queue index.
#[derive(Default)]
pub struct PrefetchPipeline([Option<PrefetchTarget>; BUFFER_LENGTH]);

impl PrefetchPipeline {
    /// Runs every stage. Call before the character at `queue_index` in `queue` acts.
    pub fn advance(&mut self, world: &World, queue: &[ActorIndex], queue_index: usize) {
        let actors = &world.actors;
        let tiles = &world.map.tiles;
        let get_upcoming = |stage: usize| queue.get(queue_index + stage * STAGE_DISTANCE).copied();
        let get_buffer_index = |stage: usize| (queue_index + stage * STAGE_DISTANCE) % BUFFER_LENGTH;
        let peek_search = |target: PrefetchTarget| {
            let need = target.search_need?;
            Some((world.map.pathfinder.peek_cached(target.anchor, need)?, need))
        };

        if let Some(actor_index) = get_upcoming(5) {
            actors.prefetch(actor_index);
            world.spatial_index.prefetch(actor_index);
        }
        if let Some(actor_index) = get_upcoming(4) {
            let home = actors
                .get_home(actor_index)
                .filter(|_| is_leaving(world, actor_index) && !choice::has_errands(world, actor_index));
            for id in actors.activities[actor_index].facility().into_iter().chain(home) {
                tiles.prefetch_instance(id);
            }
        }
        self.0[get_buffer_index(3)] =
            get_upcoming(3).and_then(|actor_index| prefetch_target(world, actor_index));
        if let Some(target) = self.0[get_buffer_index(2)] {
            prefetch(tiles.get_facility(target.facility));
            if let Some((search_result, _)) = peek_search(target) {
                prefetch(search_result);
            }
        }
        if let Some((search_result, need)) = self.0[get_buffer_index(1)].and_then(peek_search) {
            search_result.routes.prefetch();
            for nearby in search_result.candidates() {
                world.map.venues.prefetch(nearby.facility, need.is_some());
            }
        }
    }
}

/// Predicts the character's target and prefetches its map data. Returns `None` if it has no facility.
fn prefetch_target(world: &World, actor_index: ActorIndex) -> Option<PrefetchTarget> {
    let facility = world.actors.activities[actor_index].facility()?;
    let anchor = world.map.tiles.get_instance(facility)?.footprint.min;
    let mut search_need = None;
    world.map.tiles.prefetch_tile(anchor);
    world.map.venues.prefetch(facility, false);
    if is_leaving(world, actor_index) {
        search_need = choice::has_errands(world, actor_index)
            .then(|| choice::rank_needs(world, actor_index).first().copied())
            .flatten();
        match search_need {
            Some(need) => world.map.pathfinder.prefetch(anchor, need),
            None => world.map.tiles.prefetch_search_area(anchor),
        }
    }
    Some(PrefetchTarget { facility, anchor, search_need })
}

fn is_leaving(world: &World, actor_index: ActorIndex) -> bool {
    matches!(world.actors.activities[actor_index], Activity::Inside { visit_status: VisitStatus::Done, .. })
}
