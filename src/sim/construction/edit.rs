//! The primitive map edits that construction commands consist of, and their interpreter.

use serde::{Deserialize, Serialize};

use crate::content::Gold;
use crate::grid::{Pos, Rect};
use crate::sim::economy::ConstructionAccount;
use crate::sim::events::Event;
use crate::sim::facilities::FacilityInstance;
use crate::sim::ids::FacilityId;
use crate::sim::map::{Terrain, TileMap};

/// A primitive change to the map. The inverse of each edit is also an edit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MapEdit {
    Place { id: FacilityId, instance: FacilityInstance },
    Remove(FacilityId),
    Relocate { id: FacilityId, footprint: Rect, is_rotated: bool },
    SetLevel { id: FacilityId, upgrades: u8, paid: Gold },
    SetTerrain { position: Pos, terrain: Terrain },
}

/// A map that edits apply to: the town's own, a preview's overlay, or a copy that validates a save.
///
/// Each operation returns `None` if it is invalid on this map.
pub trait EditTarget {
    /// Adds `instance` under the unused `id`.
    fn place_facility(&mut self, id: FacilityId, instance: FacilityInstance) -> Option<()>;

    /// Removes the facility `id`, and returns it.
    fn remove_facility(&mut self, id: FacilityId) -> Option<FacilityInstance>;

    /// Replaces the facility `id` with the result of `update`. Returns the old and the new instance.
    fn update_facility(
        &mut self,
        id: FacilityId,
        update: impl FnOnce(FacilityInstance) -> FacilityInstance,
    ) -> Option<(FacilityInstance, FacilityInstance)>;

    /// Sets the terrain of `tile`, and returns its previous terrain.
    fn replace_terrain(&mut self, tile: Pos, terrain: Terrain) -> Option<Terrain>;

    /// Receives each event that an edit causes. The default discards it.
    fn publish_event(&mut self, _event: Event) {}
}

impl MapEdit {
    /// Applies the edit to `target`. Returns the inverse edit, or `None` if `target` rejects it.
    pub fn apply(self, target: &mut impl EditTarget) -> Option<Self> {
        match self {
            Self::Place { id, instance } => {
                target.place_facility(id, instance)?;
                target.publish_event(Event::FacilityPlaced { facility: id, instance });
                Some(Self::Remove(id))
            }
            Self::Remove(id) => {
                let instance = target.remove_facility(id)?;
                target.publish_event(Event::FacilityRemoved { facility: id, instance });
                Some(Self::Place { id, instance })
            }
            Self::Relocate { id, footprint, is_rotated } => {
                let (old, new) =
                    target.update_facility(id, |old| FacilityInstance { footprint, is_rotated, ..old })?;
                if new != old {
                    target.publish_event(Event::FacilityRemoved { facility: id, instance: old });
                    target.publish_event(Event::FacilityPlaced { facility: id, instance: new });
                }
                Some(Self::Relocate { id, footprint: old.footprint, is_rotated: old.is_rotated })
            }
            Self::SetLevel { id, upgrades, paid } => {
                let (old, _) = target.update_facility(id, |old| FacilityInstance {
                    upgrade_count: upgrades,
                    total_paid: paid,
                    ..old
                })?;
                target.publish_event(Event::LevelChanged { facility: id, level: u32::from(upgrades) + 1 });
                Some(Self::SetLevel { id, upgrades: old.upgrade_count, paid: old.total_paid })
            }
            Self::SetTerrain { position, terrain } => {
                let old_terrain = target.replace_terrain(position, terrain)?;
                target.publish_event(Event::TerrainChanged { position });
                Some(Self::SetTerrain { position, terrain: old_terrain })
            }
        }
    }

    /// Returns the area that the edit targets, or `None` if its facility isn't in `tiles`.
    pub fn get_target_area(self, tiles: &TileMap) -> Option<Rect> {
        match self {
            Self::Place { instance, .. } => Some(instance.footprint),
            Self::Remove(id) | Self::SetLevel { id, .. } => {
                tiles.get_instance(id).map(|instance| instance.footprint)
            }
            Self::Relocate { footprint, .. } => Some(footprint),
            Self::SetTerrain { position, .. } => Some(Rect::from_tile(position)),
        }
    }

    /// Returns the facility that the edit places, moves or upgrades, if any.
    pub fn get_resulting_facility(self) -> Option<FacilityId> {
        match self {
            Self::Place { id, .. } | Self::Relocate { id, .. } | Self::SetLevel { id, .. } => Some(id),
            Self::Remove(_) | Self::SetTerrain { .. } => None,
        }
    }
}

/// The edits and cost of a validated command.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CommandPlan {
    pub edits: Vec<MapEdit>,
    /// Negative for a refund.
    pub cost: Gold,
    pub account: ConstructionAccount,
}

impl CommandPlan {
    /// Returns a plan whose `cost` is recorded under `ConstructionAccount::Building`.
    pub fn from_edits(edits: Vec<MapEdit>, cost: Gold) -> Self {
        Self { edits, cost, account: ConstructionAccount::Building }
    }
}
