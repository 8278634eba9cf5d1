//! Values a purchase by its estimated income plus its progress towards the campaign's goals.

use std::collections::BTreeSet;

use super::income_model::IncomeModel;
use crate::content::{ComboId, FacilityTypeId, GoalDef, Measure};
use crate::sim::{ActorPrototype, CommandPreview, Town, facility};

/// The mayor's value function for one decision. All values are in gold per minute.
pub struct PurchaseEvaluator<'a> {
    pub town: &'a Town,
    pub income_model: IncomeModel<'a>,
    /// The unmet goals of the next rank and of the scenario.
    unmet_goals: Vec<&'a GoalDef>,
    /// The combos that an earlier purchase has already brought within one member of completion.
    attempted_combos: &'a BTreeSet<ComboId>,
}

impl<'a> PurchaseEvaluator<'a> {
    pub fn new(town: &'a Town, attempted_combos: &'a BTreeSet<ComboId>) -> Self {
        let rank_goals = town.next_rank().map(|rank| &rank.def.goals);
        let scenario_goals = town.campaign().map(|campaign| &campaign.def.win);
        let unmet_goals = rank_goals
            .into_iter()
            .chain(scenario_goals)
            .flatten()
            .filter(|goal| !town.measure_progress(goal).is_met())
            .collect();
        Self { town, income_model: IncomeModel::from_town(town), unmet_goals, attempted_combos }
    }

    fn find_unmet_goal(&self, measure: Measure) -> Option<&GoalDef> {
        self.unmet_goals.iter().copied().find(|goal| goal.measure == measure)
    }

    /// Returns whether an unmet goal names the monster `prototype`.
    pub fn is_goal_target(&self, prototype: ActorPrototype) -> bool {
        self.unmet_goals
            .iter()
            .filter_map(|goal| self.town.catalog().monsters.find(goal.monster.as_ref()?))
            .any(|monster_id| ActorPrototype::Monster(monster_id) == prototype)
    }

    /// Returns the value of progress in `measure`, or 0 if no unmet goal uses `measure`.
    ///
    /// The value is `income_fraction` of the income, scaled up as fewer goals remain.
    pub fn evaluate_goal_progress(&self, measure: Measure, income_fraction: f64) -> f64 {
        self.find_unmet_goal(measure).map_or(0.0, |_| {
            income_fraction
                * self.income_model.income_per_minute.max(300.0)
                * (1.0 + 3.0 / self.unmet_goals.len() as f64)
        })
    }

    /// Returns the value of the changes in `preview`: profit, fame and undiscovered combos.
    pub fn evaluate_preview(&self, preview: &CommandPreview) -> f64 {
        let change = self.income_model.estimate_change(preview);
        let discovered_combos = &self.town.statistics().discovered_combos;
        let new_combos: BTreeSet<_> = preview
            .effects
            .iter()
            .flat_map(|effect| &effect.new_combos)
            .filter(|combo_id| !discovered_combos.contains(combo_id))
            .collect();
        let has_unattempted_near_combo = preview.incomplete_combos.iter().any(|(combo_id, _)| {
            !discovered_combos.contains(combo_id) && !self.attempted_combos.contains(combo_id)
        });
        let target_fame = self.find_unmet_goal(Measure::Fame).map_or(1, |goal| goal.target.get()) as f64;
        change.profit_per_minute
            + self.evaluate_goal_progress(Measure::Fame, 0.3) * change.fame / target_fame
            + self.evaluate_goal_progress(Measure::Combos, 0.06)
                * (new_combos.len() as f64 + 0.4 * f64::from(has_unattempted_near_combo))
    }

    /// Returns the position-independent value of one more instance of `prototype_id`.
    pub fn evaluate_prototype(&self, prototype_id: FacilityTypeId) -> f64 {
        let town = self.town;
        let prototype = &town.catalog().facilities[prototype_id];
        let new_facility = facility::create_facility(&prototype.def, &[]);
        let is_first_instance = town.tiles().counts().get_instance_count(prototype_id) == 0;
        let is_goal_target =
            self.unmet_goals.iter().any(|goal| goal.facility.as_deref() == Some(&*prototype.key));
        let is_needed_home = new_facility.is_home()
            && town.vacant_home_count() == 0
            && town.visitor_classes().any(|class_id| town.catalog().classes[class_id].def.citizen.is_some());
        let new_resident_count =
            if is_needed_home { prototype.def.common.capacity.get() as f64 } else { 0.0 };
        let sells_gear_or_trains = !new_facility.gear_for_sale().is_empty()
            || new_facility.get_stats().iter().any(|stat| stat.ability.is_some());
        // Stronger hunters earn more loot, and their gear purchases add income.
        let combat_value = f64::from(is_first_instance && sells_gear_or_trains)
            * (12.0 * f64::from(town.resident_count()) + self.evaluate_goal_progress(Measure::Beaten, 0.02));
        // An unbuffed venue only splits the existing demand, but it makes later decorations profitable.
        // That delayed return is acceptable when there is surplus gold.
        let cost = town.get_build_cost(prototype_id).map_or(0, |cost| cost.0);
        let is_surplus_investment = new_facility.offer().is_some() && town.gold().0 > 3 * cost;
        f64::from(is_surplus_investment) * 0.05 * town.gold().0 as f64
            + new_resident_count
                * (0.6 * self.income_model.estimate_income_per_resident()
                    + self.evaluate_goal_progress(Measure::Residents, 0.02))
            + combat_value
            + f64::from(is_goal_target) * self.evaluate_goal_progress(Measure::Built, 0.2)
    }
}
