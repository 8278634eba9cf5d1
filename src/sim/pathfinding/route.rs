//! Routes, their packed form, and the position along a route at a given time.

use std::num::NonZeroU16;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::endpoint::RouteEndpoint;
use crate::content::{Ticks, WalkingRules};
use crate::grid::{Direction, Pos};
use crate::sim::map::TileMap;
use crate::sim::prefetch::prefetch;

/// Progress along a route is measured in thousandths of a unit of path cost.
const PROGRESS_PER_COST: u64 = 1000;

/// A speed in thousandths of a unit of path cost per tick. At 100, a road tile takes half a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WalkSpeed(NonZeroU16);

impl WalkSpeed {
    /// Returns the speed of an actor with the ability score `spd`, up to the `max_speed` rule.
    pub fn from_spd(spd: u32, rules: &WalkingRules) -> Self {
        let speed = rules.base_speed.get() + rules.speed_per_spd.get() * i64::from(spd);
        let capped_speed = speed.min(rules.max_speed.get()) as u16;
        Self(capped_speed.try_into().expect("`base_speed` and `max_speed` are at least 1"))
    }

    /// Returns the time to walk a route with the path cost `cost`, rounded up.
    pub fn get_travel_time(self, cost: u32) -> Ticks {
        Ticks((u64::from(cost) * PROGRESS_PER_COST).div_ceil(self.0.get().into()))
    }
}

/// A tile of a route, its exit direction and its path cost.
pub(super) type RouteTile = (Pos, Direction, u8);

/// A tile of a route in one byte. Bits 0 and 1 are its exit direction, and bit 2 is its cost minus 1 at the
/// time that the route was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct RouteStep(u8);

impl RouteStep {
    fn new(exit_direction: Direction, cost: u32) -> Self {
        Self(exit_direction as u8 | u8::from(cost > 1) << 2)
    }

    fn exit_direction(self) -> Direction {
        Direction::ALL[usize::from(self.0 & 3)]
    }

    fn cost(self) -> u32 {
        1 + u32::from(self.0 >> 2 & 1)
    }
}

/// A sequence of one or more adjacent tiles. Most are short enough to need no allocation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Route {
    start: Pos,
    /// The direction of travel into `start`.
    entry_direction: Direction,
    steps: SmallVec<RouteStep, 16>,
}

/// Routes from one endpoint, in a fraction of the memory of separate `Route`s.
///
/// Each route is a header byte, then its `RouteStep`s, the last of which has `LAST_STEP_BIT` set. The header
/// holds the index of the start tile in the endpoint, shifted left by 2, and the entry direction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackedRoutes(Box<[u8]>);

impl PackedRoutes {
    const LAST_STEP_BIT: u8 = 0x80;

    /// Packs `routes`, each of which lists its tiles from its end back to a tile of `from`.
    ///
    /// # Panics
    /// Panics if a route is empty or doesn't start on a tile of `from`.
    pub(super) fn from_reversed_routes(
        routes: impl Iterator<Item: Iterator<Item = RouteTile>>,
        from: RouteEndpoint,
    ) -> Self {
        let mut bytes = Vec::with_capacity(256);
        for route in routes {
            let offset = bytes.len();
            let mut first_step = None;
            for (tile, exit_direction, cost) in route {
                bytes.push(RouteStep::new(exit_direction, cost.into()).0);
                first_step = Some((tile, exit_direction));
            }
            let (start, exit_direction) = first_step.expect("a route has at least one tile");
            let start_index =
                from.tiles().position(|tile| tile == start).expect("a route starts on a tile of `from`")
                    as u8;
            let entry_direction =
                from.find_entry_direction(start).map_or(exit_direction, Direction::opposite);
            bytes.push(start_index << 2 | entry_direction as u8);
            bytes[offset] |= Self::LAST_STEP_BIT;
            bytes[offset..].reverse();
        }
        Self(bytes[..].into())
    }

    /// Returns the bytes of the route at `index`. Of two routes with equal cost, a search finds the one with
    /// lexicographically lower bytes first.
    #[inline]
    pub(super) fn get_route_bytes(&self, index: usize) -> &[u8] {
        let mut routes =
            self.0[self.find_offset(index)..].split_inclusive(|byte| byte & Self::LAST_STEP_BIT != 0);
        routes.next().expect("`index` is less than the number of routes")
    }

    /// Returns the route at `index`. `from` is the endpoint that the routes were packed with.
    ///
    /// # Panics
    /// Panics if `index` is out of range.
    pub fn unpack_route(&self, index: usize, from: RouteEndpoint) -> Route {
        let bytes = self.get_route_bytes(index);
        let steps = bytes[1..].iter().map(|byte| RouteStep(byte & !Self::LAST_STEP_BIT)).collect();
        let header = bytes[0];
        Route {
            start: from.get_tile((header >> 2).into()),
            entry_direction: RouteStep(header).exit_direction(),
            steps,
        }
    }

    /// Removes the routes at the indices in `range`, and inserts `replacement` there.
    pub(super) fn splice(&mut self, range: Range<usize>, replacement: Option<Self>) {
        let [start, end] = [range.start, range.end].map(|index| self.find_offset(index));
        let inserted_bytes = replacement.as_ref().map_or_default(|routes| &*routes.0);
        self.0 = [&self.0[..start], inserted_bytes, &self.0[end..]].concat().into();
    }

    /// Returns the byte offset of the route at `index`. It sums the `LAST_STEP_BIT`s instead of branching on
    /// each, to avoid branch mispredictions.
    fn find_offset(&self, index: usize) -> usize {
        let mut completed_count = 0;
        let is_in_earlier_route = |byte: &&u8| {
            let route_index = completed_count;
            completed_count += usize::from(*byte & Self::LAST_STEP_BIT != 0);
            route_index < index
        };
        self.0.iter().take_while(is_in_earlier_route).count()
    }

    /// Prefetches all the routes.
    pub fn prefetch(&self) {
        prefetch(&*self.0);
    }
}

/// A position along a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoutePosition {
    /// The current tile.
    pub tile: Pos,
    /// The zero-based index of `tile` in the route.
    pub tile_index: usize,
    /// The direction of travel into `tile`.
    pub entry_direction: Direction,
    /// The direction of travel out of `tile`.
    pub exit_direction: Direction,
    /// The progress across `tile`, from 0 to 1000.
    pub progress_permille: u64,
}

impl Route {
    /// Returns the route along the non-empty `tiles`, which lead from `from` to `to`. A blocked tile, which
    /// only a raider crosses, costs as much as grass.
    pub(super) fn from_tiles(
        tiles: &[Pos],
        from: RouteEndpoint,
        to: RouteEndpoint,
        tile_map: &TileMap,
    ) -> Self {
        let entry_direction = from.find_entry_direction(tiles[0]).map(Direction::opposite);
        let final_direction = to.find_entry_direction(tiles[tiles.len() - 1]);
        let mut heading = entry_direction.unwrap_or(Direction::PlusY);
        let steps: SmallVec<RouteStep, _> = tiles
            .iter()
            .enumerate()
            .map(|(index, &tile)| {
                let next_direction = tiles
                    .get(index + 1)
                    .and_then(|&next_tile| tile.find_direction(|neighbor| neighbor == next_tile));
                heading = next_direction.or(final_direction).unwrap_or(heading);
                RouteStep::new(heading, tile_map.get_nav_cell(tile).cost().unwrap_or(2))
            })
            .collect();
        Self {
            start: tiles[0],
            entry_direction: entry_direction.unwrap_or_else(|| steps[0].exit_direction()),
            steps,
        }
    }

    /// Returns the number of tiles, including both ends.
    pub fn tile_count(&self) -> usize {
        self.steps.len()
    }

    /// Returns the sum of the path costs of all its tiles.
    pub fn cost(&self) -> u32 {
        self.steps.iter().map(|step| step.cost()).sum()
    }

    /// Iterates over the tiles from start to end.
    pub fn tiles(&self) -> impl Iterator<Item = Pos> {
        self.tiles_and_costs().map(|(tile, _)| tile)
    }

    /// Iterates over the tiles, each with its path cost at the time that the route was found.
    pub fn tiles_and_costs(&self) -> impl Iterator<Item = (Pos, u32)> {
        self.steps.iter().scan(self.start, |tile, step| {
            Some((std::mem::replace(tile, tile.step(step.exit_direction())), step.cost()))
        })
    }

    /// Returns the first tile.
    pub fn start(&self) -> Pos {
        self.start
    }

    /// Returns the last tile, in time linear in `tile_count`.
    pub fn end(&self) -> Pos {
        self.tiles().last().unwrap_or(self.start)
    }

    /// Returns the position after walking at `speed` for `milliticks` thousandths of a tick. After arrival,
    /// it is the end of the last tile.
    pub fn get_position(&self, milliticks: u64, speed: WalkSpeed) -> RoutePosition {
        let mut progress = milliticks.saturating_mul(speed.0.get().into()) / 1000;
        let mut position = RoutePosition {
            tile: self.start,
            tile_index: 0,
            entry_direction: self.entry_direction,
            exit_direction: self.entry_direction,
            progress_permille: 0,
        };
        for (tile_index, ((tile, cost), step)) in self.tiles_and_costs().zip(&self.steps).enumerate() {
            position = RoutePosition {
                tile,
                tile_index,
                entry_direction: position.exit_direction,
                exit_direction: step.exit_direction(),
                progress_permille: (progress / u64::from(cost)).min(PROGRESS_PER_COST),
            };
            match progress.checked_sub(u64::from(cost) * PROGRESS_PER_COST) {
                Some(remaining_progress) => progress = remaining_progress,
                None => break,
            }
        }
        position
    }

    /// Makes this route continue from `position`, which must be on its first tile. Returns the time that
    /// walking from the start to `position` takes at `speed`.
    pub(in crate::sim) fn resume_from(&mut self, position: RoutePosition, speed: WalkSpeed) -> Ticks {
        self.entry_direction = position.entry_direction;
        let progress =
            position.progress_permille.min(PROGRESS_PER_COST - 1) * u64::from(self.steps[0].cost());
        Ticks(progress / u64::from(speed.0.get()))
    }
}
