//! The mayor's decision loop: chooses the best purchase within a budget, waits for the gold, and buys it.

use std::collections::{BTreeMap, BTreeSet};

use super::candidates::{self, PurchaseCandidate};
use super::decisions;
use super::placement::{BuildArea, choose_roadside_build};
use super::valuation::PurchaseEvaluator;
use crate::content::{ComboId, FacilityTypeId, Gold, TICKS_PER_SECOND, Ticks};
use crate::sim::{Command, ManagementCommand, Rng, Tick, Town};

/// The mayor acts at most this often, which is about the rate of an experienced player.
const ACTION_INTERVAL_TICKS: u64 = 3 * TICKS_PER_SECOND;
/// The budget for a purchase includes the expected income up to this long after the previous purchase.
const MAX_SAVING_DURATION: Ticks = Ticks(75 * TICKS_PER_SECOND);
/// A planned purchase that is still unaffordable after this long is chosen again. It is also the retry
/// delay when there is no candidate.
const REPLAN_INTERVAL: Ticks = Ticks(25 * TICKS_PER_SECOND);
/// A purchase must pay for itself within two hours.
const MIN_RETURN_RATE: f64 = 1.0 / 120.0;
/// With fewer free tiles than this near a road, buying land is a candidate.
const MIN_ACCESSIBLE_FREE_TILES: usize = 12;
/// Each decision recomputes this many of the oldest cached build candidates, in addition to the best one.
const REFRESH_COUNT_PER_DECISION: usize = 5;

/// How the mayor plays. The variants' doc comments are the help text of `--mayor`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum MayorStrategy {
    /// Previews each purchase, and puts it where it does most
    Careful,
    /// Chooses as the careful one does, but builds on any tile beside a road
    Careless,
    /// Does nothing
    Idle,
}

/// A bot that plans commands for a town. It is not part of the saved state.
pub struct Mayor {
    strategy: MayorStrategy,
    /// The only prototypes that may be built. `None` allows all.
    allowed_prototypes: Option<Vec<FacilityTypeId>>,
    /// The best build candidate of each prototype. A stale entry is recomputed before it is chosen.
    build_cache: BTreeMap<FacilityTypeId, CachedCandidate>,
    decision_count: u64,
    /// The combos that a purchase has already brought within one member of completion.
    attempted_combos: BTreeSet<ComboId>,
    /// The next purchase, and the tick at which it was chosen.
    planned_purchase: Option<(PurchaseCandidate, Tick)>,
    /// The mayor buys nothing before this tick.
    retry_tick: Tick,
    last_purchase_tick: Tick,
}

struct CachedCandidate {
    /// The value of `Mayor::decision_count` when `candidate` was computed.
    decision_number: u64,
    /// `None` if the prototype had no valid position.
    candidate: Option<PurchaseCandidate>,
}

impl Mayor {
    pub fn new(strategy: MayorStrategy) -> Self {
        Self {
            strategy,
            allowed_prototypes: None,
            build_cache: BTreeMap::new(),
            decision_count: 0,
            attempted_combos: BTreeSet::new(),
            planned_purchase: None,
            retry_tick: Tick(0),
            last_purchase_tick: Tick(0),
        }
    }

    /// Restricts the mayor to building the prototypes in `prototype_ids`.
    pub fn with_allowed_prototypes(self, prototype_ids: Vec<FacilityTypeId>) -> Self {
        Self { allowed_prototypes: Some(prototype_ids), ..self }
    }

    /// Returns the cost of the purchase that the mayor is saving for, or `None` if none is planned.
    pub fn get_planned_cost(&self) -> Option<Gold> {
        self.planned_purchase.as_ref().map(|(candidate, _)| candidate.cost)
    }

    /// Returns the commands for the current tick. Call it before every tick, and apply them in order.
    pub fn plan_commands(&mut self, town: &Town) -> Vec<Command> {
        let now = town.now();
        if self.strategy == MayorStrategy::Idle || !now.0.is_multiple_of(ACTION_INTERVAL_TICKS) {
            return Vec::new();
        }
        if let Some(answer) = decisions::choose_answer(town) {
            return vec![answer];
        }
        if now < self.retry_tick {
            return Vec::new();
        }
        // Skip the rest of the tutorial.
        if let Some(campaign) = town.campaign()
            && campaign.completed_lesson_count < campaign.def.lessons.len()
        {
            return vec![Command::Manage(ManagementCommand::SetTutorialProgress(campaign.def.lessons.len()))];
        }
        if self
            .planned_purchase
            .as_ref()
            .is_none_or(|(_, planned_tick)| now - *planned_tick > REPLAN_INTERVAL)
        {
            self.planned_purchase = self.choose_purchase(town).map(|candidate| (candidate, now));
            if self.planned_purchase.is_none() {
                self.retry_tick = now + REPLAN_INTERVAL;
                self.attempted_combos.clear();
            }
        }
        let Some((mut purchase, _)) =
            self.planned_purchase.take_if(|(candidate, _)| candidate.cost <= town.gold())
        else {
            return Vec::new();
        };
        self.attempted_combos.extend(purchase.near_combos);
        self.last_purchase_tick = now;
        if self.strategy == MayorStrategy::Careless
            && let Some(build_command @ &mut Command::Build { prototype: prototype_id, .. }) =
                purchase.commands.last_mut()
        {
            // The total route length is a deterministic seed that varies with the town's own seed.
            let mut rng = Rng::new(town.totals().route_tiles ^ now.0 << 32);
            if let Some(random_build_command) = choose_roadside_build(town, prototype_id, &mut rng) {
                *build_command = random_build_command;
            }
        }
        purchase.commands
    }

    /// Returns the candidate with the highest return rate within the budget, or else the cheapest one.
    ///
    /// Returns `None` if no candidate exceeds `MIN_RETURN_RATE`.
    fn choose_purchase(&mut self, town: &Town) -> Option<PurchaseCandidate> {
        self.decision_count += 1;
        let evaluator = PurchaseEvaluator::new(town, &self.attempted_combos);
        let centre = evaluator.income_model.venue_centroid;
        let build_area = BuildArea::new(town, centre);
        let income_per_second =
            town.last_day_accounts().income().0 as f64 / town.catalog().rules.day_length.0.as_seconds();
        let saving_seconds =
            (MAX_SAVING_DURATION.as_seconds() - (town.now() - self.last_purchase_tick).as_seconds()).max(0.0);
        let budget = town.gold() + Gold((income_per_second * saving_seconds) as i64);
        let get_priority = |candidate: &PurchaseCandidate| {
            if candidate.cost <= budget { candidate.return_rate } else { -candidate.cost.0 as f64 }
        };

        let mut non_build_candidates = candidates::list_non_build_candidates(&evaluator);
        if let Some(tile) = build_area.find_land_to_buy(centre)
            && build_area.count_accessible_free_tiles() < MIN_ACCESSIBLE_FREE_TILES
            && let Some(candidate) =
                candidates::create_command_candidate(town, Command::BuyLand(tile), |preview| {
                    preview.cost.0 as f64
                })
        {
            non_build_candidates.push(candidate);
        }

        let mut prototypes_to_refresh = self.list_prototypes_to_refresh(town);
        loop {
            for prototype_id in prototypes_to_refresh.drain(..) {
                let candidate = candidates::find_best_build_candidate(&evaluator, &build_area, prototype_id);
                self.build_cache.insert(
                    prototype_id,
                    CachedCandidate { decision_number: self.decision_count, candidate },
                );
            }
            // Each candidate is paired with its prototype id if its cache entry is stale.
            let build_candidates = self.build_cache.iter().filter_map(|(&prototype_id, cached)| {
                Some((
                    cached.candidate.as_ref()?,
                    (cached.decision_number < self.decision_count).then_some(prototype_id),
                ))
            });
            let (best_candidate, stale_prototype_id) = build_candidates
                .chain(non_build_candidates.iter().map(|candidate| (candidate, None)))
                .filter(|(candidate, _)| candidate.return_rate > MIN_RETURN_RATE)
                .max_by(|(left, _), (right, _)| get_priority(left).total_cmp(&get_priority(right)))?;
            match stale_prototype_id {
                Some(prototype_id) => prototypes_to_refresh.push(prototype_id),
                None => return Some(best_candidate.clone()),
            }
        }
    }

    /// Returns the buildable prototypes that are uncached, then the `REFRESH_COUNT_PER_DECISION` oldest.
    fn list_prototypes_to_refresh(&self, town: &Town) -> Vec<FacilityTypeId> {
        let is_buildable = |prototype_id: &FacilityTypeId| {
            town.get_build_cost(*prototype_id).is_ok()
                && self.allowed_prototypes.as_ref().is_none_or(|allowed| allowed.contains(prototype_id))
        };
        let mut prototype_ids: Vec<_> =
            town.catalog().facilities.iter().map(|(id, _)| id).filter(is_buildable).collect();
        prototype_ids.sort_by_key(|id| self.build_cache.get(id).map(|cached| cached.decision_number));
        let uncached_count = prototype_ids.iter().filter(|id| !self.build_cache.contains_key(id)).count();
        prototype_ids.truncate(uncached_count + REFRESH_COUNT_PER_DECISION);
        prototype_ids
    }
}
