//! Computes what a command would change in each facility, without modifying the town.

use std::collections::BTreeSet;

use super::edit::CommandPlan;
use super::facility_plans;
use super::overlay::MapOverlay;
use super::transaction::{StatChange, diff_stats};
use crate::content::{Catalog, ComboId, ENVIR_BUFF, FacilityTypeId, Gold, StatKind};
use crate::grid::Pos;
use crate::sim::buffs::{self, Evaluation, Modifier, ModifierSource, ModifierStatus, combos};
use crate::sim::commands::CommandError;
use crate::sim::facilities::{FacilityInstance, Offer, Stat};
use crate::sim::ids::FacilityId;
use crate::sim::map::TileMap;
use crate::sim::unlocks::Unlocks;

/// The predicted result of a command.
#[derive(Clone, Debug, Default)]
pub struct CommandPreview {
    /// Why the command would be rejected. With `InsufficientFunds`, the other fields are still filled in.
    pub error: Option<CommandError>,
    /// Negative for a refund.
    pub cost: Gold,
    /// The tiles whose terrain would change.
    pub changed_tiles: Vec<Pos>,
    /// The facilities that would be demolished.
    pub removed_facilities: BTreeSet<FacilityId>,
    /// One for each placed facility, and each facility whose stats could change.
    pub effects: Vec<FacilityEffect>,
    /// Each combo for which a placed facility would lack exactly one buildable prototype, with that
    /// prototype.
    pub incomplete_combos: Vec<(ComboId, FacilityTypeId)>,
}

/// The predicted state of one facility after a command.
#[derive(Clone, Debug)]
pub struct FacilityEffect {
    /// Its existing id or, for a new facility, the id that it would be assigned.
    pub facility: FacilityId,
    /// Its instance after the command.
    pub instance: FacilityInstance,
    /// Its stats after the command.
    pub stats: Vec<Stat>,
    /// What it would offer to customers, if anything.
    pub offer: Option<Offer>,
    /// Its daily upkeep after the command.
    pub upkeep: Gold,
    /// The buffs and modifiers that would reach it, including inactive ones.
    pub evaluation: Evaluation,
    /// Relative to its current stats or, for a new facility, to its base stats.
    pub changes: Vec<StatChange>,
    /// The `envir` that would reach it, which raises the happiness of a home's residents.
    pub envir: i64,
    /// The combos that it would gain.
    pub new_combos: Vec<ComboId>,
    /// `Some` if it is in range of the placed decoration, but none of its stats would change.
    pub no_effect_reason: Option<NoEffectReason>,
}

/// Why a placed decoration changes no stat of a facility in its range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoEffectReason {
    /// No stat of the facility uses the decoration's buffs.
    BuffNotAccepted,
    /// The decoration applies only to facilities with other tags.
    TagMismatch,
    /// The facility already has the maximum number of modifiers from this prototype.
    StackLimitReached,
    /// The decoration's buffs apply only in another season or at another time of day.
    ConditionUnmet,
    /// The facility is also in range of the decoration's current position, or the change rounds to 0.
    Unchanged,
    /// The stat stays at 0.
    ClampedToZero,
}

impl CommandPreview {
    /// Returns what `plan` would change in `tiles`. It doesn't check funds, so `error` is `None`.
    pub(in crate::sim) fn from_plan(
        plan: &CommandPlan,
        tiles: &TileMap,
        catalog: &Catalog,
        unlocks: Unlocks,
    ) -> Self {
        let overlay = MapOverlay::new(tiles, &plan.edits, catalog);
        let mut incomplete_combos = Vec::new();
        for instance in overlay.placed.values().map(|placed| &placed.instance) {
            for (combo_id, combo) in combos::find_by_member(instance.prototype, catalog) {
                if let [key] =
                    buffs::find_missing_members(&overlay, instance, combo, catalog).collect::<Vec<_>>()[..]
                    && let Some(missing) = catalog.facilities.find(key)
                    && facility_plans::get_build_cost(tiles, catalog, unlocks, missing).is_ok()
                {
                    incomplete_combos.push((combo_id, missing));
                }
            }
        }
        let effects = overlay
            .find_affected_facilities()
            .into_iter()
            .filter_map(|id| compute_effect(id, &overlay, tiles, catalog))
            .collect();
        Self {
            error: None,
            cost: plan.cost,
            effects,
            incomplete_combos,
            changed_tiles: overlay.changed_tiles,
            removed_facilities: overlay.removed,
        }
    }
}

/// Returns the effect of `overlay` on the facility `id`, or `None` if `overlay` removes it.
fn compute_effect(
    id: FacilityId,
    overlay: &MapOverlay,
    tiles: &TileMap,
    catalog: &Catalog,
) -> Option<FacilityEffect> {
    let instance = *overlay.get_instance(id)?;
    let old_instance = tiles.get_instance(id);
    let evaluation = buffs::evaluate_facility(overlay, &instance, catalog);
    let mut facility = instance.create_facility(catalog);
    let base_upkeep = instance.get_base_upkeep(catalog);
    let old_stats = match old_instance {
        Some(_) => tiles.list_stats(id, catalog),
        None => instance.list_stats(&*facility, base_upkeep, catalog),
    };
    let adjustments = evaluation.sum_adjustments();
    facility.apply_buffs(&adjustments);
    let upkeep = Gold(adjustments.apply_to(StatKind::Upkeep, base_upkeep.0));
    let stats = instance.list_stats(&*facility, upkeep, catalog);
    let changes = diff_stats(&old_stats, &stats);

    let had_source = |source| {
        old_instance.is_some_and(|old| {
            buffs::find_contributions(tiles, old, catalog)
                .iter()
                .any(|contribution| contribution.source == source)
        })
    };
    let sources = evaluation.contributions.iter().map(|contribution| contribution.source);
    let new_combos = sources.clone().filter_map(|source| match source {
        ModifierSource::Combo(combo) if !had_source(source) => Some(combo),
        _ => None,
    });
    let is_placed = |source| matches!(source, ModifierSource::Aura { facility_id, .. } if overlay.placed.contains_key(&facility_id));
    let no_effect_reason = (changes.is_empty() && sources.clone().any(is_placed)).then(|| {
        let is_shown = |modifier: &Modifier| stats.iter().any(|stat| stat.kind == Some(modifier.stat));
        let modifier =
            evaluation.modifiers.iter().find(|modifier| is_placed(modifier.source) && is_shown(modifier));
        modifier.map_or(NoEffectReason::BuffNotAccepted, |modifier| {
            explain_no_effect(modifier, &stats, had_source(modifier.source))
        })
    });
    Some(FacilityEffect {
        facility: id,
        instance,
        offer: facility.offer(),
        stats,
        upkeep,
        changes,
        envir: evaluation.buffs.get_points_by_key(ENVIR_BUFF, catalog),
        new_combos: new_combos.collect(),
        no_effect_reason,
        evaluation,
    })
}

/// Returns why `modifier`, which comes from a placed aura, changes no stat.
fn explain_no_effect(modifier: &Modifier, stats: &[Stat], was_in_range: bool) -> NoEffectReason {
    match modifier.status {
        ModifierStatus::TagMismatch => NoEffectReason::TagMismatch,
        _ if was_in_range => NoEffectReason::Unchanged,
        ModifierStatus::StackLimitReached => NoEffectReason::StackLimitReached,
        ModifierStatus::ConditionUnmet => NoEffectReason::ConditionUnmet,
        ModifierStatus::Active
            if stats.iter().any(|stat| stat.kind == Some(modifier.stat) && stat.value == 0) =>
        {
            NoEffectReason::ClampedToZero
        }
        ModifierStatus::Active => NoEffectReason::Unchanged,
    }
}
