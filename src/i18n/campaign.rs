//! Localized text for ranks, goals, outcomes and scenario names.

use super::bundle::translate_config_text;
use super::catalog::{get_actor_prototype_name, get_facility_type_name, translate_name};
use crate::content::{Catalog, GoalDef, Prototype, RankDef};
use crate::sim::{ActorPrototype, Campaign, Outcome, Town};
use crate::tr;

/// Returns the name of a rank.
pub fn get_rank_name(prototype: &Prototype<RankDef>) -> String {
    translate_name("rank", &prototype.key, &prototype.def.name)
}

/// Returns the name of the rank that has `stars`, or the text for an unranked town if there is none.
pub fn get_rank_name_by_stars(catalog: &Catalog, stars: i64) -> String {
    catalog
        .ranks
        .iter()
        .find(|(_, prototype)| !prototype.is_retired && prototype.def.stars.get() == stars)
        .map_or_else(|| tr!("rank-none"), |(_, prototype)| get_rank_name(prototype))
}

/// Returns a label for what `goal` measures, without its target value.
pub fn get_goal_label(goal: &GoalDef, catalog: &Catalog) -> String {
    let facility_type = goal.facility.as_ref().and_then(|key| catalog.facilities.find(key));
    let monster_type = goal.monster.as_ref().and_then(|key| catalog.monsters.find(key));
    match (facility_type, monster_type) {
        (Some(id), _) => tr!("goal-build", name = get_facility_type_name(catalog, id)),
        (_, Some(id)) => {
            tr!("goal-beat", name = get_actor_prototype_name(catalog, ActorPrototype::Monster(id)))
        }
        _ => tr!(format!("measure-{}", <&str>::from(goal.measure))),
    }
}

/// Formats how `campaign` ended.
///
/// # Panics
/// If the index in `Outcome::Lost` is not that of one of the campaign's lose conditions.
pub fn format_outcome(outcome: Outcome, campaign: &Campaign, town: &Town) -> String {
    match outcome {
        Outcome::Won => tr!("outcome-won"),
        Outcome::OutOfTime => tr!("outcome-out-of-time"),
        Outcome::Lost(index) => {
            let condition = &campaign.def.lose[index];
            tr!(
                "outcome-lost",
                what = get_goal_label(condition, town.catalog()),
                count = condition.target.get()
            )
        }
    }
}

/// Translates a town's `name`, which is that of its scenario. Without a `scenario_id`, returns `name`.
pub fn translate_town_name(scenario_id: Option<&str>, name: &str) -> String {
    scenario_id.map_or_else(|| name.to_owned(), |id| translate_config_text(&format!("scenario-{id}"), name))
}
