//! Plans the commands that change terrain: roads, bridges and land purchases.

use std::collections::BTreeSet;

use super::edit::{CommandPlan, MapEdit};
use crate::content::{Catalog, Gold};
use crate::grid::{Pos, Rect};
use crate::sim::commands::CommandError;
use crate::sim::economy::ConstructionAccount;
use crate::sim::map::{PlacementError, Terrain, TileMap};
use crate::sim::statistics::TownStatistics;

/// Plans a road, or over water a bridge, on each of `positions` that can be paved.
pub fn plan_build_road(
    tiles: &TileMap,
    catalog: &Catalog,
    positions: &[Pos],
) -> Result<CommandPlan, CommandError> {
    let rules = &catalog.rules.building;
    plan_terrain_edits(tiles, positions, |position, terrain| {
        match (tiles.get_facility_id_at(position), terrain.to_paved()) {
            (Some(other), _) => Err(PlacementError::Occupied(other).into()),
            (_, Some(Terrain::Bridge)) => Ok((Terrain::Bridge, rules.bridge_cost.to_gold())),
            (_, Some(road)) => Ok((road, rules.road_cost.to_gold())),
            _ if terrain.to_unpaved().is_some() => Err(CommandError::NoChange),
            _ => Err(PlacementError::Terrain(terrain).into()),
        }
    })
}

/// Plans removing the road or bridge from each of `positions` that has one.
pub fn plan_remove_road(tiles: &TileMap, positions: &[Pos]) -> Result<CommandPlan, CommandError> {
    plan_terrain_edits(tiles, positions, |position, terrain| match terrain.to_unpaved() {
        _ if Some(position) == tiles.gate() => Err(PlacementError::Gate.into()),
        base_terrain => Ok((base_terrain.ok_or(CommandError::NoRoad)?, Gold(0))),
    })
}

/// Plans buying the meadows in the plot that contains `position`, for `tile_price` each.
pub fn plan_buy_land(
    tiles: &TileMap,
    catalog: &Catalog,
    position: Pos,
    tile_price: Gold,
) -> Result<CommandPlan, CommandError> {
    let positions: Vec<_> = get_plot(tiles, catalog, position).tiles().collect();
    let buy_tile = |_, terrain| {
        (terrain == Terrain::Meadow).then_some((Terrain::Grass, tile_price)).ok_or(CommandError::NotForSale)
    };
    let plan = plan_terrain_edits(tiles, &positions, buy_tile).map_err(|_| CommandError::NotForSale)?;
    Ok(CommandPlan { account: ConstructionAccount::Land, ..plan })
}

/// Returns the plot that contains `position`. Land is sold in square plots, clipped to the map.
pub fn get_plot(tiles: &TileMap, catalog: &Catalog, position: Pos) -> Rect {
    let side = catalog.rules.building.plot_size.get() as i16;
    Rect::new(position.offset(-position.x.rem_euclid(side), -position.y.rem_euclid(side)), [side; 2])
        .intersection(tiles.bounds())
}

/// Returns the number of tiles that the town has bought.
pub fn count_purchased_tiles(tiles: &TileMap, statistics: &TownStatistics) -> u32 {
    statistics.initial_meadow_count.saturating_sub(tiles.counts().meadow_count)
}

/// Returns the price of each tile in the next plot.
pub fn get_tile_price(tiles: &TileMap, catalog: &Catalog, statistics: &TownStatistics) -> Gold {
    let rules = &catalog.rules.building;
    let purchased_count = i64::from(count_purchased_tiles(tiles, statistics));
    rules.land_cost.to_gold() + Gold(rules.land_cost_per_100_bought.get() * purchased_count / 100)
}

/// Plans `get_change` for each distinct tile in `positions`, skipping the tiles that it rejects.
///
/// # Errors
/// Returns the last error if every tile is rejected.
fn plan_terrain_edits(
    tiles: &TileMap,
    positions: &[Pos],
    get_change: impl Fn(Pos, Terrain) -> Result<(Terrain, Gold), CommandError>,
) -> Result<CommandPlan, CommandError> {
    let mut plan = CommandPlan::default();
    let mut last_error = CommandError::NoTarget;
    let mut visited = BTreeSet::new();
    for &position in positions.iter().filter(|&&position| visited.insert(position)) {
        match tiles
            .terrain()
            .get(position)
            .map_or(Err(PlacementError::OffMap.into()), |&terrain| get_change(position, terrain))
        {
            Ok((terrain, cost)) => {
                plan.edits.push(MapEdit::SetTerrain { position, terrain });
                plan.cost += cost;
            }
            Err(error) => last_error = error,
        }
    }
    if plan.edits.is_empty() { Err(last_error) } else { Ok(plan) }
}
