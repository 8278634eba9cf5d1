//! The map tools, and the command that each would issue at the pointer.

use egui::{Pos2, Vec2};

use crate::app::camera::get_tile_at;
use crate::content::{FacilityTypeId, Gold};
use crate::grid::{Pos, Rect};
use crate::sim::{Command, CommandPreview, FacilityId, FacilityInstance, Town};

/// What a click on the map does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Inspect,
    Build {
        prototype: FacilityTypeId,
        is_rotated: bool,
    },
    /// The next click chooses the facility for `Relocate`.
    Move,
    /// The next click moves the facility, or swaps it with the one under the pointer.
    Relocate {
        facility_id: FacilityId,
        toggles_rotation: bool,
    },
    Demolish,
    BuildRoad,
    RemoveRoad,
    BuyLand,
}

/// Where a tool is applied.
#[derive(Clone, Copy, Debug)]
pub struct ToolTarget {
    /// In tiles.
    pub ground_position: Pos2,
    /// The facility whose sprite is under the pointer.
    pub facility_id: Option<FacilityId>,
    /// The tile where the drag began. `None` unless the pointer is dragging.
    pub drag_start: Option<Pos>,
}

/// The command that a click would issue, with the data to draw its preview.
pub struct ToolPreview {
    pub command: Command,
    pub preview: CommandPreview,
    pub hovered_tile: Pos,
    /// The tiles that the command applies to.
    pub target_areas: Vec<Rect>,
    /// The facility that the command would place.
    pub instance: Option<FacilityInstance>,
    pub relocated_facility_id: Option<FacilityId>,
    /// The command targets the ground, so a building that covers the target is drawn translucent.
    pub fades_occluders: bool,
}

impl Tool {
    /// Returns whether dragging with the primary button applies the tool. Otherwise it pans the map.
    pub fn is_draggable(self) -> bool {
        matches!(self, Self::Demolish | Self::BuildRoad | Self::RemoveRoad)
    }

    /// Returns the tool with its rotation toggled, or `None` if it places no facility.
    pub fn to_rotated(self) -> Option<Self> {
        match self {
            Self::Build { prototype, is_rotated } => Some(Self::Build { prototype, is_rotated: !is_rotated }),
            Self::Relocate { facility_id, toggles_rotation } => {
                Some(Self::Relocate { facility_id, toggles_rotation: !toggles_rotation })
            }
            _ => None,
        }
    }

    /// Returns whether the tool's prototype or facility is available. Undo or a config reload can remove it.
    pub fn is_usable(self, town: &Town) -> bool {
        match self {
            Self::Build { prototype, .. } => town.get_build_cost(prototype).is_ok(),
            Self::Relocate { facility_id, .. } => town.tiles().get_instance(facility_id).is_some(),
            _ => true,
        }
    }

    /// Returns the preview at `target`, or `None` if the tool issues no command or its facility is gone.
    pub fn create_preview(self, town: &Town, target: ToolTarget) -> Option<ToolPreview> {
        let tile_map = town.tiles();
        let hovered_tile = get_tile_at(target.ground_position);
        let mut instance = None;
        let mut relocated_facility_id = None;
        let mut target_areas = Vec::new();
        let command = match self {
            Self::Inspect | Self::Move => return None,
            Self::Build { prototype, is_rotated } => {
                let new_instance =
                    create_centered_instance(town, prototype, is_rotated, target.ground_position);
                instance = Some(new_instance);
                Command::Build { prototype, position: new_instance.footprint.min, is_rotated }
            }
            Self::Relocate { facility_id, toggles_rotation } => {
                relocated_facility_id = Some(facility_id);
                let original = tile_map.get_instance(facility_id)?;
                let swap_partner = tile_map
                    .get_facility_id_at(hovered_tile)
                    .filter(|&other_id| other_id != facility_id)
                    .and_then(|other_id| tile_map.get_instance(other_id));
                if let Some(swap_partner) = swap_partner {
                    let footprint = Rect::new(swap_partner.footprint.min, original.footprint.size());
                    instance = Some(FacilityInstance { footprint, ..*original });
                    Command::Swap(original.footprint.min, hovered_tile)
                } else {
                    let is_rotated = original.is_rotated != toggles_rotation;
                    let moved = create_centered_instance(
                        town,
                        original.prototype,
                        is_rotated,
                        target.ground_position,
                    );
                    instance = Some(FacilityInstance { upgrade_count: original.upgrade_count, ..moved });
                    Command::Move {
                        from: original.footprint.min,
                        to: moved.footprint.min,
                        should_rotate: toggles_rotation,
                    }
                }
            }
            Self::BuyLand => {
                target_areas.extend(town.get_plot(hovered_tile).tiles().map(Rect::from_tile));
                Command::BuyLand(hovered_tile)
            }
            Self::Demolish => {
                let hovered_instance =
                    target.facility_id.and_then(|facility_id| tile_map.get_instance(facility_id));
                let area = match (target.drag_start, hovered_instance) {
                    (Some(drag_start), _) => Rect::from_tile(drag_start).expand_to(hovered_tile),
                    (None, Some(hovered_instance)) => hovered_instance.footprint,
                    (None, None) => Rect::from_tile(hovered_tile),
                };
                target_areas.push(area);
                Command::Demolish(area)
            }
            Self::BuildRoad | Self::RemoveRoad => {
                let tiles = trace_road_path(
                    target.drag_start.unwrap_or(hovered_tile),
                    hovered_tile,
                    tile_map.bounds(),
                );
                target_areas.extend(tiles.iter().map(|&tile| Rect::from_tile(tile)));
                if self == Self::BuildRoad { Command::BuildRoad(tiles) } else { Command::RemoveRoad(tiles) }
            }
        };
        if let Some(instance) = &instance {
            target_areas.push(instance.footprint);
        }
        Some(ToolPreview {
            preview: town.preview_command(&command),
            command,
            hovered_tile,
            target_areas,
            instance,
            relocated_facility_id,
            fades_occluders: self != Self::Demolish,
        })
    }
}

/// Returns an instance of `prototype` whose footprint is centered on `ground_position`.
fn create_centered_instance(
    town: &Town,
    prototype: FacilityTypeId,
    is_rotated: bool,
    ground_position: Pos2,
) -> FacilityInstance {
    let size = town.catalog().facilities[prototype].def.footprint_size(is_rotated);
    let anchor = get_tile_at(ground_position - (Vec2::from(size.map(f32::from)) - Vec2::splat(1.0)) / 2.0);
    FacilityInstance::new(prototype, Rect::new(anchor, size), is_rotated, Gold(0))
}

/// Returns the tiles of an L-shaped path from `start` to `end`, whose longer segment begins at `start`.
///
/// The path is clipped to `map_bounds`. If nothing remains, the result is only `end`.
fn trace_road_path(start: Pos, end: Pos, map_bounds: Rect) -> Vec<Pos> {
    let corner = if start.x.abs_diff(end.x) >= start.y.abs_diff(end.y) {
        Pos::new(end.x, start.y)
    } else {
        Pos::new(start.x, end.y)
    };
    let iter_segment =
        |endpoint| Rect::from_tile(corner).expand_to(endpoint).intersection(map_bounds).tiles();
    let tiles: Vec<_> = iter_segment(start).chain(iter_segment(end).filter(|&tile| tile != corner)).collect();
    if tiles.is_empty() { vec![end] } else { tiles }
}
