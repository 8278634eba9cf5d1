//! Plans the commands that build, move, upgrade and demolish facilities. Planning changes nothing.

use super::edit::{CommandPlan, MapEdit};
use crate::content::{Catalog, FacilityTypeId, Gold};
use crate::grid::{Pos, Rect};
use crate::sim::commands::CommandError;
use crate::sim::economy::ConstructionAccount;
use crate::sim::facilities::FacilityInstance;
use crate::sim::ids::FacilityId;
use crate::sim::map::{PlacementError, TileMap};
use crate::sim::unlocks::Unlocks;

/// Returns the cost of one more facility of `prototype`.
///
/// # Errors
/// Fails if `prototype` isn't buildable, or is locked.
pub fn get_build_cost(
    tiles: &TileMap,
    catalog: &Catalog,
    unlocks: Unlocks,
    prototype: FacilityTypeId,
) -> Result<Gold, CommandError> {
    let prototypes = &catalog.facilities;
    if !prototypes.contains(prototype) || !prototypes[prototype].is_buildable() {
        return Err(CommandError::Unavailable);
    }
    let common = &prototypes[prototype].def.common;
    if !unlocks.facilities.contains(&prototype) {
        unlocks.check_rank(common.rank)?;
    }
    Ok(common.cost.to_gold()
        + Gold(common.cost_per_copy.get() * i64::from(tiles.counts().get_instance_count(prototype))))
}

/// Plans a new facility of `prototype` with the anchor `position`.
pub fn plan_build(
    tiles: &TileMap,
    catalog: &Catalog,
    unlocks: Unlocks,
    prototype: FacilityTypeId,
    position: Pos,
    is_rotated: bool,
) -> Result<CommandPlan, CommandError> {
    let cost = get_build_cost(tiles, catalog, unlocks, prototype)?;
    let footprint = Rect::new(position, catalog.facilities[prototype].def.footprint_size(is_rotated));
    tiles.check_placement(footprint, &[])?;
    let instance = FacilityInstance::new(prototype, footprint, is_rotated, cost);
    Ok(CommandPlan::from_edits(vec![MapEdit::Place { id: tiles.next_id(), instance }], cost))
}

fn find_facility(tiles: &TileMap, position: Pos) -> Result<(FacilityId, FacilityInstance), CommandError> {
    tiles
        .get_facility_id_at(position)
        .and_then(|id| Some((id, *tiles.get_instance(id)?)))
        .ok_or(CommandError::NoTarget)
}

/// Plans moving the facility that covers `from` to the anchor `to`, or with `None` keeping its anchor.
pub fn plan_move(
    tiles: &TileMap,
    catalog: &Catalog,
    from: Pos,
    to: Option<Pos>,
    should_rotate: bool,
) -> Result<CommandPlan, CommandError> {
    let (id, instance) = find_facility(tiles, from)?;
    let is_rotated = instance.is_rotated != should_rotate;
    let size = catalog.facilities[instance.prototype].def.footprint_size(is_rotated);
    let footprint = Rect::new(to.unwrap_or(instance.footprint.min), size);
    if footprint == instance.footprint && !should_rotate {
        return Err(CommandError::NoChange);
    }
    tiles.check_placement(footprint, &[id])?;
    Ok(CommandPlan::from_edits(
        vec![MapEdit::Relocate { id, footprint, is_rotated }],
        catalog.rules.building.move_fee.to_gold(),
    ))
}

/// Plans exchanging the anchors of the facilities that cover `first_tile` and `second_tile`.
pub fn plan_swap(
    tiles: &TileMap,
    catalog: &Catalog,
    first_tile: Pos,
    second_tile: Pos,
) -> Result<CommandPlan, CommandError> {
    let (first_id, first) = find_facility(tiles, first_tile)?;
    let (second_id, second) = find_facility(tiles, second_tile)?;
    if first_id == second_id {
        return Err(CommandError::NoChange);
    }
    let first_footprint = Rect::new(second.footprint.min, first.footprint.size());
    let second_footprint = Rect::new(first.footprint.min, second.footprint.size());
    tiles.check_placement(first_footprint, &[first_id, second_id])?;
    tiles.check_placement(second_footprint, &[first_id, second_id])?;
    if first_footprint.overlaps(second_footprint) {
        return Err(PlacementError::Occupied(second_id).into());
    }
    let edits = vec![
        MapEdit::Remove(first_id),
        MapEdit::Relocate { id: second_id, footprint: second_footprint, is_rotated: second.is_rotated },
        MapEdit::Place { id: first_id, instance: FacilityInstance { footprint: first_footprint, ..first } },
    ];
    let fee = catalog.rules.building.move_fee.to_gold();
    Ok(CommandPlan::from_edits(edits, fee + fee))
}

/// Plans buying the next level of the facility that covers `position`.
pub fn plan_upgrade(tiles: &TileMap, catalog: &Catalog, position: Pos) -> Result<CommandPlan, CommandError> {
    let (id, instance) = find_facility(tiles, position)?;
    let (level, upgrades) = instance
        .get_next_level(catalog)
        .zip(instance.upgrade_count.checked_add(1))
        .ok_or(CommandError::MaxLevel)?;
    if let missing_count @ 1.. = (level.visits.get() as u64).saturating_sub(instance.visit_count) {
        return Err(CommandError::InsufficientVisits { missing_count });
    }
    let cost = level.cost.to_gold();
    Ok(CommandPlan {
        edits: vec![MapEdit::SetLevel { id, upgrades, paid: instance.total_paid + cost }],
        cost,
        account: ConstructionAccount::Upgrades,
    })
}

/// Plans demolishing every facility that overlaps `area`.
pub fn plan_demolish(tiles: &TileMap, catalog: &Catalog, area: Rect) -> Result<CommandPlan, CommandError> {
    let percent = catalog.rules.building.refund_percent.get();
    let mut plan = CommandPlan::default();
    for id in tiles.find_facility_ids_in(area) {
        plan.edits.push(MapEdit::Remove(id));
        plan.cost -= Gold(
            tiles.get_instance(id).map_or(0, |instance| instance.total_paid.0.saturating_mul(percent) / 100),
        );
    }
    if plan.edits.is_empty() { Err(CommandError::NoTarget) } else { Ok(plan) }
}

/// Returns each facility whose size differs from that in `catalog`, with the footprint that it should have.
pub fn find_pending_resizes(tiles: &TileMap, catalog: &Catalog) -> impl Iterator<Item = (FacilityId, Rect)> {
    tiles.instances().filter_map(|(id, instance)| {
        let size = catalog.facilities[instance.prototype].def.footprint_size(instance.is_rotated);
        let footprint = Rect::new(instance.footprint.min, size);
        (footprint != instance.footprint).then_some((id, footprint))
    })
}
