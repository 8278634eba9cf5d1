//! Generates and scores the purchases that the mayor chooses between.

use super::placement::{AccessRoad, BuildArea};
use super::valuation::PurchaseEvaluator;
use crate::content::{ComboId, FacilityTypeId, Gold, Measure};
use crate::grid::Rect;
use crate::sim::{
    ActorPrototype, Command, CommandError, CommandPreview, ManagementCommand, Town, combos, facility,
    matches_tags,
};

/// For each prototype, only this many footprints with the best heuristic scores are previewed.
const MAX_PREVIEWS_PER_PROTOTYPE: usize = 10;
/// A bounty is posted only if the chance of winning is at least this.
const MIN_BOUNTY_WIN_PERCENT: u32 = 75;

/// A possible purchase, with its cost and its score.
#[derive(Clone)]
pub struct PurchaseCandidate {
    /// The commands to apply, in order. The last is the purchase, and any others prepare its access road.
    pub commands: Vec<Command>,
    pub cost: Gold,
    /// The value in gold per minute, divided by the cost plus the price of the occupied land.
    pub return_rate: f64,
    /// The combos that the purchase brings within one member of completion.
    pub near_combos: Vec<ComboId>,
}

/// Previews `command`. Returns `None` if it would fail for any reason other than insufficient gold.
fn preview_ignoring_cost(town: &Town, command: &Command) -> Option<CommandPreview> {
    let preview = town.preview_command(command);
    matches!(preview.error, None | Some(CommandError::InsufficientFunds { .. })).then_some(preview)
}

/// Returns the candidate for one `command`, valued in gold per minute by `evaluate_preview`.
///
/// Returns `None` if `command` would fail for any reason other than insufficient gold.
pub fn create_command_candidate(
    town: &Town,
    command: Command,
    evaluate_preview: impl FnOnce(&CommandPreview) -> f64,
) -> Option<PurchaseCandidate> {
    let preview = preview_ignoring_cost(town, &command)?;
    let return_rate = evaluate_preview(&preview) / preview.cost.0.max(1) as f64;
    Some(PurchaseCandidate {
        commands: vec![command],
        cost: preview.cost,
        return_rate,
        near_combos: Vec::new(),
    })
}

/// Returns the candidate that builds `prototype_id` at the best previewed position, with any access road.
///
/// Returns `None` if the prototype can't be built in `build_area`.
pub fn find_best_build_candidate(
    evaluator: &PurchaseEvaluator,
    build_area: &BuildArea,
    prototype_id: FacilityTypeId,
) -> Option<PurchaseCandidate> {
    let town = evaluator.town;
    town.get_build_cost(prototype_id).ok()?;
    let def = &town.catalog().facilities[prototype_id].def;
    let prototype_value = evaluator.evaluate_prototype(prototype_id);
    let needs_road = facility::create_facility(def, &[]).usage_params().is_some();
    let score_footprint = create_placement_heuristic(evaluator, prototype_id);

    let rotations =
        if def.footprint_size(false) == def.footprint_size(true) { &[false][..] } else { &[false, true] };
    let mut placements: Vec<_> = rotations
        .iter()
        .flat_map(|&is_rotated| {
            build_area
                .free_tiles
                .iter()
                .map(move |&anchor| (Rect::new(anchor, def.footprint_size(is_rotated)), is_rotated))
        })
        .filter(|&(footprint, _)| town.tiles().check_placement(footprint, &[]).is_ok())
        .collect();
    placements.sort_by_cached_key(|&(footprint, _)| -score_footprint(footprint));
    let accessible_placements = placements.into_iter().filter_map(|(footprint, is_rotated)| {
        let road = if needs_road { build_area.find_access_road(footprint)? } else { AccessRoad::default() };
        Some((footprint, is_rotated, road))
    });

    let candidates =
        accessible_placements.take(MAX_PREVIEWS_PER_PROTOTYPE).filter_map(|(footprint, is_rotated, road)| {
            let build_command =
                Command::Build { prototype: prototype_id, position: footprint.min, is_rotated };
            let demolish_commands: Vec<_> = road
                .tiles
                .iter()
                .filter(|&&tile| town.tiles().get_facility_id_at(tile).is_some())
                .map(|&tile| Command::Demolish(Rect::from_tile(tile)))
                .collect();
            let preview = preview_ignoring_cost(town, &build_command)?;
            let road_command = (!road.tiles.is_empty()).then_some(Command::BuildRoad(road.tiles));
            // Roadside land counts double here, to keep it free for facilities that need road access.
            let wastes_frontage = !needs_road
                && build_area.find_access_road(footprint).is_some_and(|road| road.tiles.is_empty());
            let land_cost =
                footprint.tiles().count() as i64 * town.tile_price().0 * (1 + i64::from(wastes_frontage));
            Some(PurchaseCandidate {
                cost: preview.cost
                    + road_command.as_ref().map_or(Gold(0), |command| town.preview_command(command).cost),
                return_rate: (evaluator.evaluate_preview(&preview) + prototype_value)
                    / (preview.cost.0 + road.cost + land_cost).max(1) as f64,
                commands: demolish_commands.into_iter().chain(road_command).chain([build_command]).collect(),
                near_combos: preview.incomplete_combos.iter().map(|&(combo_id, _)| combo_id).collect(),
            })
        });
    candidates.max_by(|left, right| left.return_rate.total_cmp(&right.return_rate))
}

/// Returns a cheap scoring function for footprints of `prototype_id`, which avoids previewing every tile.
///
/// The score rises with each buff or combo partner in range, and falls with the distance from the centre.
fn create_placement_heuristic(
    evaluator: &PurchaseEvaluator,
    prototype_id: FacilityTypeId,
) -> impl Fn(Rect) -> i64 {
    let map = evaluator.town.tiles();
    let catalog = evaluator.town.catalog();
    let centre = evaluator.income_model.venue_centroid;
    let prototype = &catalog.facilities[prototype_id];
    let new_facility = facility::create_facility(&prototype.def, &[]);
    let combo_defs: Vec<_> =
        combos::find_by_member(prototype_id, catalog).map(|(_, combo_def)| combo_def).collect();
    let mut bonus_areas = Vec::new();
    for (facility_id, instance) in map.instances() {
        let other_facility = map.get_facility(facility_id);
        let other_prototype = &catalog.facilities[instance.prototype];
        for (source, target, target_tags) in [
            (&*new_facility, other_facility, &other_prototype.def.common.tags),
            (other_facility, &*new_facility, &prototype.def.common.tags),
        ] {
            if let Some(aura) = source.aura()
                && target.offer().is_some()
                && matches_tags(&aura.only, target_tags)
            {
                let bonus = 8 + aura.buffs.values().map(|amount| amount.get()).sum::<i64>();
                bonus_areas.push((instance.footprint.expand_by(aura.range.get() as i16), bonus));
            }
        }
        for combo_def in &combo_defs {
            if instance.prototype != prototype_id && combo_def.has_member(&other_prototype.key) {
                bonus_areas.push((instance.footprint.expand_by(combo_def.range.get() as i16), 30));
            }
        }
    }
    move |footprint| {
        bonus_areas.iter().filter(|(area, _)| area.overlaps(footprint)).map(|(_, bonus)| bonus).sum::<i64>()
            - i64::from(footprint.distance_to_tile(centre))
    }
}

/// Returns the candidates for upgrades, festivals and bounties, in that order.
pub fn list_non_build_candidates(evaluator: &PurchaseEvaluator) -> Vec<PurchaseCandidate> {
    let town = evaluator.town;
    let upgrades = town.tiles().instances().filter_map(|(_, instance)| {
        create_command_candidate(town, Command::Upgrade(instance.footprint.min), |preview| {
            evaluator.evaluate_preview(preview) + evaluator.evaluate_goal_progress(Measure::Upgrades, 0.02)
        })
    });
    let festivals = town.catalog().festivals.iter().filter_map(|(festival_id, festival)| {
        let revenue = evaluator.income_model.estimate_visitor_income() * festival.def.lasts.0.as_seconds()
            / 60.0
            * festival.def.visitors.get() as f64
            / 100.0;
        // A festival's return is immediate, so its whole profit is valued as one minute's income.
        create_command_candidate(
            town,
            Command::Manage(ManagementCommand::StartFestival(festival_id)),
            |preview| {
                (revenue - preview.cost.0 as f64).max(0.0)
                    + evaluator.evaluate_goal_progress(Measure::Festivals, 0.08)
            },
        )
    });
    upgrades.chain(festivals).chain(list_bounty_candidates(evaluator)).collect()
}

/// Returns the bounty candidates for each den and its boss. Only a likely win towards a goal has a value.
fn list_bounty_candidates(evaluator: &PurchaseEvaluator) -> Vec<PurchaseCandidate> {
    let town = evaluator.town;
    let mut candidates = Vec::new();
    for (den_id, den) in town.dens() {
        let bounties = [
            town.find_den_boss(den_id).and_then(|boss_id| {
                Some((ManagementCommand::PostBounty(boss_id), town.get_actor(boss_id)?.prototype))
            }),
            town.get_den_keeper(den_id).map(|monster_id| {
                (ManagementCommand::PostDenBounty(den.footprint.min), ActorPrototype::Monster(monster_id))
            }),
        ];
        for (command, target_prototype) in bounties.into_iter().flatten() {
            let clears_den = matches!(command, ManagementCommand::PostDenBounty(_));
            let goal_value = f64::from(evaluator.is_goal_target(target_prototype))
                * evaluator.evaluate_goal_progress(Measure::Beaten, 0.1)
                + f64::from(clears_den) * evaluator.evaluate_goal_progress(Measure::DensCleared, 0.1);
            let compute_odds = || {
                if let ManagementCommand::PostBounty(boss_id) = command {
                    town.estimate_monster_odds(boss_id)
                } else {
                    town.estimate_den_odds(den_id)
                }
            };
            let is_win_likely = || {
                compute_odds()
                    .is_some_and(|odds| odds.would_engage && odds.win_percent >= MIN_BOUNTY_WIN_PERCENT)
            };
            let evaluate_preview =
                |_: &CommandPreview| f64::from(goal_value > 0.0 && is_win_likely()) * goal_value;
            if let Some(candidate) =
                create_command_candidate(town, Command::Manage(command), evaluate_preview)
            {
                candidates.push(candidate);
            }
        }
    }
    candidates
}
