//! The map queries that the rules engine makes.

use super::context::ModifierContext;
use crate::content::{DecoDef, FacilityTypeId, TerrainFilter};
use crate::grid::{Pos, Rect};
use crate::sim::facilities::FacilityInstance;
use crate::sim::ids::FacilityId;

/// A facility whose aura covers at least one tile of an area: a decoration, or a shop or gym with an `aura`.
#[derive(Clone, Copy, Debug)]
pub struct AuraSource<'a> {
    /// The facility that has the aura.
    pub facility_id: FacilityId,
    /// Its prototype, by which `max_stack` counts.
    pub prototype: FacilityTypeId,
    /// Its tiles, from which `falloff` measures.
    pub footprint: Rect,
    /// Its range and buffs.
    pub aura: &'a DecoDef,
}

/// A map to evaluate modifiers on. `TileMap` is the current map, and `MapOverlay` the map as a command would
/// leave it.
pub trait ModifierLookup {
    /// Returns the time and the town's measures to evaluate conditions with.
    fn modifier_context(&self) -> &ModifierContext;

    /// Iterates over the auras that cover any tile of `area`, once each. Under `max_stack`, an earlier one
    /// wins a tie.
    fn find_aura_sources(&self, area: Rect) -> impl Iterator<Item = AuraSource<'_>>;

    /// Iterates over the facilities that cover a tile of `area`, once each.
    fn find_instances_in(&self, area: Rect) -> impl Iterator<Item = &FacilityInstance>;

    /// Returns whether `tile` is on the map and matches `filter`.
    fn matches_terrain(&self, tile: Pos, filter: TerrainFilter) -> bool;
}
