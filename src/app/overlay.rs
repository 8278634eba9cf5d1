//! Computes the values that each map overlay shows, for tiles and for buildings.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::input::tool::Tool;
use crate::content::{BuffId, Catalog, ENVIR_BUFF, PRICE_BUFF, Season};
use crate::grid::{Pos, Rect};
use crate::sim::facility::to_benefit;
use crate::sim::{Activity, Command, Event, Message, Reachability, Town, evaluate_facility};

/// A viewport with more tiles than this is sampled in square cells of several tiles.
const MAX_CELL_COUNT: usize = 2500;
const LABELED_BEST_TILE_COUNT: usize = 5;
/// The cooldown after the flood fill for `reachability`, as a multiple of its duration.
const REACHABILITY_COOLDOWN_FACTOR: u32 = 100;
const MAX_REACHABILITY_COOLDOWN: Duration = Duration::from_secs(3);

/// A heat map over the town. Its name follows `overlay-` in the string files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Overlay {
    Price,
    Fame,
    /// A buff type other than the two built-in ones, whose name and legend come from the config.
    Buff(BuffId),
    Income,
    Footfall,
    Unreachable,
    /// What the build tool's decoration would add on each tile.
    BestTiles,
}

impl Overlay {
    /// Returns the overlays of a town with `catalog`, in the order of the legend.
    pub fn list_all(catalog: &Catalog) -> Vec<Self> {
        let mut overlays = vec![Self::Price, Self::Fame];
        overlays
            .extend(catalog.iter_custom_buffs().filter(|&id| !catalog.buffs[id].is_retired).map(Self::Buff));
        overlays.extend([Self::Income, Self::Footfall, Self::Unreachable, Self::BestTiles]);
        overlays
    }

    /// Returns the overlay after `current`, in a cycle that includes `None`.
    pub fn get_next(current: Option<Self>, catalog: &Catalog) -> Option<Self> {
        let overlays = Self::list_all(catalog);
        let index = overlays.iter().position(|&overlay| Some(overlay) == current);
        overlays.get(index.map_or(0, |index| index + 1)).copied()
    }
}

/// The values of an overlay within the viewport.
#[derive(Clone, Default)]
pub struct OverlayValues {
    /// The cells whose value is not 0.
    pub tiles: Vec<(Rect, i64)>,
    /// The footprints that get a label with their value.
    pub buildings: Vec<(Rect, i64)>,
    /// 0 if `tiles` is empty.
    pub max_tile_value: i64,
    /// The key of a string that explains why there are no values.
    pub unavailable_reason_key: Option<&'static str>,
}

/// The active overlay, and the data that is derived from the town and cached until it is edited.
pub struct OverlayCache {
    active_overlay: Option<Overlay>,
    pub reachability: Reachability,
    is_reachability_stale: bool,
    reachability_cooldown_end: Instant,
    /// The number of routes that have crossed each visible tile since the overlay was activated.
    route_counts: HashMap<Pos, i64>,
    /// The values for `BestTiles`, each of which costs a command preview.
    placement_gains: HashMap<Pos, i64>,
    /// The tool, season and `is_night` that `placement_gains` is valid for. Buffs can depend on the time.
    placement_gains_key: Option<(Tool, Season, bool)>,
}

impl OverlayCache {
    /// Creates the cache for `town`, with no active overlay.
    pub fn new(town: &Town) -> Self {
        Self {
            active_overlay: None,
            reachability: Reachability::from_town(town),
            is_reachability_stale: false,
            reachability_cooldown_end: Instant::now(),
            route_counts: HashMap::new(),
            placement_gains: HashMap::new(),
            placement_gains_key: None,
        }
    }

    pub fn active_overlay(&self) -> Option<Overlay> {
        self.active_overlay
    }

    /// Returns whether `reachability` awaits a recomputation by `update`.
    pub fn is_reachability_stale(&self) -> bool {
        self.is_reachability_stale
    }

    /// Discards the data that depends on the map or the catalog.
    pub fn invalidate(&mut self) {
        self.is_reachability_stale = true;
        self.placement_gains.clear();
    }

    /// Activates `overlay`. Footfall starts with the routes that actors near `visible_area` are walking.
    pub fn set_overlay(&mut self, overlay: Option<Overlay>, town: &Town, visible_area: Rect) {
        self.active_overlay = overlay;
        self.route_counts = HashMap::new();
        if overlay != Some(Overlay::Footfall) {
            return;
        }
        for actor in town.sample_actors_near(visible_area, MAX_CELL_COUNT) {
            if let Activity::Walking { route, .. } = actor.activity {
                for tile in route.tiles() {
                    *self.route_counts.entry(tile).or_default() += 1;
                }
            }
        }
    }

    /// Recomputes a stale `reachability` after its cooldown, and counts the routes of `trips` within
    /// `visible_area`.
    pub fn update(&mut self, town: &Town, trips: &[Message], visible_area: Rect) {
        let start_time = Instant::now();
        if self.is_reachability_stale && start_time >= self.reachability_cooldown_end {
            self.reachability = Reachability::from_town(town);
            self.reachability_cooldown_end = start_time
                + (start_time.elapsed() * REACHABILITY_COOLDOWN_FACTOR).min(MAX_REACHABILITY_COOLDOWN);
            self.is_reachability_stale = false;
        }
        for message in trips {
            if let Event::TripStarted { route, .. } = &message.event {
                for tile in route.tiles().filter(|&tile| visible_area.contains(tile)) {
                    *self.route_counts.entry(tile).or_default() += 1;
                }
            }
        }
    }

    /// Returns the active overlay's values within `visible_area`. They are empty if no overlay is active.
    pub fn compute_values(&mut self, town: &Town, visible_area: Rect, tool: Tool) -> OverlayValues {
        let Some(overlay) = self.active_overlay else { return OverlayValues::default() };
        let gains_key = (tool, town.date().season, town.date().is_night);
        if self.placement_gains_key.replace(gains_key) != Some(gains_key) {
            self.placement_gains.clear();
        }
        let map_bounds = town.tiles().bounds();
        let visible_area = visible_area.intersection(map_bounds);
        let cell_size = (visible_area.area() as f32 / MAX_CELL_COUNT as f32).sqrt().ceil().max(1.0) as i16;
        let is_downsampled = cell_size > 1;
        let mut tiles = Vec::new();
        // One placement's gain says nothing about the rest of its cell.
        if !(overlay == Overlay::BestTiles && is_downsampled) {
            for cell in visible_area.to_cell_rect(cell_size).tiles() {
                let area = Rect::new(Pos::new(cell.x * cell_size, cell.y * cell_size), [cell_size; 2])
                    .intersection(map_bounds);
                let value = self.get_tile_value(overlay, town, tool, area.min);
                if value != 0 {
                    tiles.push((area, value));
                }
            }
        }
        let buildings = match overlay {
            _ if is_downsampled => Vec::new(),
            Overlay::BestTiles => find_best_tiles(&tiles),
            _ => collect_building_values(overlay, town, visible_area),
        };
        let unavailable_reason_key = match (overlay, tool) {
            (Overlay::BestTiles, Tool::Build { .. }) => is_downsampled.then_some("overlay-needs-zoom"),
            (Overlay::BestTiles, _) => Some("overlay-needs-a-card"),
            _ => None,
        };
        let max_tile_value = tiles.iter().map(|&(_, value)| value).max().unwrap_or(0);
        OverlayValues { tiles, buildings, max_tile_value, unavailable_reason_key }
    }

    fn get_tile_value(&mut self, overlay: Overlay, town: &Town, tool: Tool, tile: Pos) -> i64 {
        let tile_map = town.tiles();
        let get_buffs = || tile_map.sum_auras_at(tile, town.catalog());
        match overlay {
            Overlay::Price => get_buffs().get_points_by_key(PRICE_BUFF, town.catalog()),
            Overlay::Fame => get_buffs().get_points_by_key(ENVIR_BUFF, town.catalog()),
            Overlay::Buff(buff) => get_buffs().get_points(buff),
            Overlay::Income => tile_map
                .get_facility_id_at(tile)
                .and_then(|facility_id| tile_map.get_instance(facility_id))
                .map_or(0, |instance| instance.get_daily_revenue().0),
            Overlay::Footfall => self.route_counts.get(&tile).copied().unwrap_or(0),
            Overlay::Unreachable => {
                let has_unreachable_facility = tile_map
                    .get_facility_id_at(tile)
                    .is_some_and(|facility_id| self.reachability.is_facility_unreachable(facility_id));
                (has_unreachable_facility
                    || (tile_map.is_walkable(tile) && !self.reachability.is_tile_reachable(tile)))
                .into()
            }
            Overlay::BestTiles => {
                *self.placement_gains.entry(tile).or_insert_with(|| compute_placement_gain(town, tool, tile))
            }
        }
    }
}

/// Returns the `LABELED_BEST_TILE_COUNT` entries of `tiles` with the highest positive values.
fn find_best_tiles(tiles: &[(Rect, i64)]) -> Vec<(Rect, i64)> {
    let mut best_tiles: Vec<_> = tiles.iter().copied().filter(|&(_, value)| value > 0).collect();
    best_tiles.sort_by_key(|&(_, value)| -value);
    best_tiles.truncate(LABELED_BEST_TILE_COUNT);
    best_tiles
}

/// Returns the footprint and the value in `overlay` of each facility within `area` that has an offer.
fn collect_building_values(overlay: Overlay, town: &Town, area: Rect) -> Vec<(Rect, i64)> {
    let tile_map = town.tiles();
    let get_entry = |facility_id| {
        let instance = tile_map.get_instance(facility_id)?;
        if let Overlay::Buff(buff) = overlay {
            let points = evaluate_facility(tile_map, instance, town.catalog()).buffs.get_points(buff);
            return (points != 0).then_some((instance.footprint, points));
        }
        let offer = tile_map.get_facility(facility_id).offer()?;
        let value = match overlay {
            Overlay::Price => offer.fee.0,
            Overlay::Fame => offer.fame,
            Overlay::Income => instance.get_daily_revenue().0,
            Overlay::Buff(_) | Overlay::Footfall | Overlay::Unreachable | Overlay::BestTiles => return None,
        };
        Some((instance.footprint, value))
    };
    tile_map.find_facility_ids_in(area).into_iter().filter_map(get_entry).collect()
}

/// Returns the total price and fame that `tool` would add by building at `anchor`. 0 for other tools.
fn compute_placement_gain(town: &Town, tool: Tool, anchor: Pos) -> i64 {
    let Tool::Build { prototype, is_rotated } = tool else { return 0 };
    let preview = town.preview_command(&Command::Build { prototype, position: anchor, is_rotated });
    preview
        .effects
        .iter()
        .flat_map(|effect| &effect.changes)
        .map(|change| to_benefit(change.field, change.to - change.from))
        .sum()
}
