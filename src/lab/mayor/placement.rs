//! Finds the tiles that the mayor can build on, and the access road that each position needs.

use std::collections::HashMap;

use pathfinding::prelude::{bfs_reach, dijkstra_all};
use smallvec::SmallVec;

use crate::content::{Amount, FacilityTypeId};
use crate::grid::{Pos, Rect};
use crate::sim::{Command, Rng, Terrain, Town};

/// The maximum distance, in tiles along each axis, from the centre of the build area.
const SEARCH_RADIUS: i16 = 20;
/// A virtual node with a zero-cost edge to each tile of the road network, for a multi-source search.
const SOURCE_NODE: Pos = Pos::new(i16::MIN, i16::MIN);

/// The free tiles around a centre, and the cheapest new road to each tile.
///
/// Only road tiles are sure to stay walkable, so each facility that characters enter gets an access road.
pub struct BuildArea<'a> {
    town: &'a Town,
    pub free_tiles: Vec<Pos>,
    /// For each tile, its predecessor on the cheapest new road from the network, and that road's cost.
    road_tree: HashMap<Pos, (Pos, i64)>,
}

/// A new road from the road network to a footprint.
#[derive(Default)]
pub struct AccessRoad {
    /// The tiles to pave, from the footprint outwards. Empty if the footprint is already beside the network.
    pub tiles: Vec<Pos>,
    /// The cost of paving, plus the price of the land and a penalty for each demolition.
    pub cost: i64,
}

/// Returns the gate and the road tiles that are connected to it.
fn find_road_network(town: &Town) -> Vec<Pos> {
    let map = town.tiles();
    let Some(gate) = map.gate() else { return Vec::new() };
    let is_road = |tile: &Pos| map.terrain().get(*tile).is_some_and(|terrain| terrain.to_unpaved().is_some());
    bfs_reach(gate, |tile| tile.neighbors().into_iter().filter(is_road)).collect()
}

impl<'a> BuildArea<'a> {
    /// Searches the tiles within `SEARCH_RADIUS` of `centre`.
    pub fn new(town: &'a Town, centre: Pos) -> Self {
        let map = town.tiles();
        let rules = &town.catalog().rules.building;
        let area = Rect::from_tile(centre).expand_by(SEARCH_RADIUS).intersection(map.bounds());
        let road_network = find_road_network(town);
        let get_paving_cost = |tile: Pos| {
            let surface_cost = match map.terrain().get(tile).filter(|_| area.contains(tile))? {
                Terrain::Grass => rules.road_cost,
                Terrain::Water => rules.bridge_cost,
                _ => return None,
            };
            // A road may replace a decoration, so that a town enclosed by its own buildings can expand.
            let obstacle = map.get_facility_id_at(tile).and_then(|facility_id| map.get_instance(facility_id));
            let can_pave = map.get_facility_at(tile).usage_params().is_none()
                && obstacle.is_none_or(|instance| instance.closed_until.is_none());
            // `Amount` clamps the value, so that the sum over a road's tiles can't overflow.
            let demolition_penalty =
                obstacle.map_or(0, |instance| 2 * Amount::new(instance.total_paid.0).get());
            can_pave.then(|| 1 + surface_cost.get() + town.tile_price().0 + demolition_penalty)
        };
        let get_successors = |&node: &Pos| -> SmallVec<_, 4> {
            match node {
                SOURCE_NODE => road_network.iter().map(|&tile| (tile, 0)).collect(),
                _ => node
                    .neighbors()
                    .into_iter()
                    .filter_map(|tile| Some((tile, get_paving_cost(tile)?)))
                    .collect(),
            }
        };
        let free_tiles =
            area.tiles().filter(|&tile| map.check_placement(Rect::from_tile(tile), &[]).is_ok()).collect();
        Self { town, free_tiles, road_tree: dijkstra_all(&SOURCE_NODE, get_successors).into_iter().collect() }
    }

    /// Returns the cheapest road to a tile adjacent to `footprint`.
    ///
    /// Returns `None` if there is no such road, or if the cheapest one crosses `footprint`.
    pub fn find_access_road(&self, footprint: Rect) -> Option<AccessRoad> {
        let (cost, entrance) =
            footprint.adjacent_tiles().filter_map(|tile| Some((self.road_tree.get(&tile)?.1, tile))).min()?;
        let path = std::iter::successors(Some(entrance), |tile| {
            self.road_tree.get(tile).map(|&(predecessor, _)| predecessor)
        });
        let tiles: Vec<_> =
            path.take_while(|tile| self.road_tree.get(tile).is_some_and(|&(_, cost)| cost > 0)).collect();
        tiles.iter().all(|&tile| !footprint.contains(tile)).then_some(AccessRoad { tiles, cost })
    }

    /// Counts the free tiles whose access road needs at most one new tile and no demolition.
    pub fn count_accessible_free_tiles(&self) -> usize {
        let is_trivial = |road: AccessRoad| {
            road.tiles.len() <= 1
                && road.tiles.iter().all(|&tile| self.town.tiles().get_facility_id_at(tile).is_none())
        };
        self.free_tiles
            .iter()
            .filter(|&&tile| self.find_access_road(Rect::from_tile(tile)).is_some_and(is_trivial))
            .count()
    }

    /// Returns the purchasable tile with the best combination of a short access road and closeness to
    /// `centre`, or `None` if no road can reach one.
    pub fn find_land_to_buy(&self, centre: Pos) -> Option<Pos> {
        let map = self.town.tiles();
        Rect::from_tile(centre)
            .expand_by(SEARCH_RADIUS)
            .tiles()
            .filter(|&tile| map.terrain().get(tile) == Some(&Terrain::Meadow))
            .filter_map(|tile| Some((self.find_access_road(Rect::from_tile(tile))?.tiles.len() as u32, tile)))
            .min_by_key(|&(road_length, tile)| {
                3 * road_length + Rect::from_tile(centre).distance_to_tile(tile)
            })
            .map(|(_, tile)| tile)
    }
}

/// Returns a command that builds `prototype_id` at a random position beside a road connected to the gate.
///
/// Returns `None` if it fits at no such position.
pub fn choose_roadside_build(town: &Town, prototype_id: FacilityTypeId, rng: &mut Rng) -> Option<Command> {
    let def = &town.catalog().facilities[prototype_id].def;
    let mut placements = Vec::new();
    for road_tile in find_road_network(town) {
        for is_rotated in [false, true] {
            let size = def.footprint_size(is_rotated);
            for anchor in Rect::new(road_tile.offset(-size[0], -size[1]), size.map(|side| side + 2)).tiles() {
                let footprint = Rect::new(anchor, size);
                if footprint.distance_to_tile(road_tile) == 1
                    && town.tiles().check_placement(footprint, &[]).is_ok()
                {
                    placements.push((anchor, is_rotated));
                }
            }
        }
    }
    placements.sort_unstable();
    placements.dedup();
    let &(anchor, is_rotated) = placements.get(rng.gen_below(placements.len() as u64) as usize)?;
    Some(Command::Build { prototype: prototype_id, position: anchor, is_rotated })
}
