//! Validates that a scenario's `campaign` can be played to the end.

use crate::content::json::{LayeredField, LayeredObject};
use crate::content::{Diagnostic, GoalDef, LessonDef, Measure};
use crate::sim::Town;

/// Validates the campaign of `town`, which must not have run yet. `campaign_field` locates the errors.
///
/// # Errors
/// If a win or lesson goal is unreachable, a loss condition already holds, or a lesson points off the map.
pub fn validate_campaign(campaign_field: &LayeredField, town: &Town) -> Result<(), Diagnostic> {
    let object = campaign_field.value.to_object()?;
    let Some(campaign) = town.campaign() else { return Ok(()) };
    let campaign_def = &campaign.def;
    validate_items(&object, "win", &campaign_def.win, |goal| validate_goal_is_reachable(goal, town))?;
    validate_items(&object, "lose", &campaign_def.lose, |goal| {
        if town.measure_progress(goal).is_met() {
            return Err("this is met at the start: the game is lost when a measure rises to `reach`".into());
        }
        Ok(())
    })?;
    validate_items(&object, "lessons", &campaign_def.lessons, |lesson| validate_lesson(lesson, town))
}

/// Calls `validate` for each of `items`, which were deserialized from the array `field_name` of `object`,
/// and locates the first error at its item.
fn validate_items<T>(
    object: &LayeredObject,
    field_name: &str,
    items: &[T],
    validate: impl Fn(&T) -> Result<(), String>,
) -> Result<(), Diagnostic> {
    let Some(field) = object.get(field_name) else { return Ok(()) };
    let mut items = items.iter();
    let result = field.value.top_node().try_for_each_item(|node| {
        let item = items.next().expect("`items` has one element per array item");
        validate(item).map_err(|message| node.error(message))
    });
    result.map_err(|error| error.with_path_prefix(field_name))
}

fn validate_lesson(lesson: &LessonDef, town: &Town) -> Result<(), String> {
    if lesson.tile().is_some_and(|tile| !town.tiles().bounds().contains(tile)) {
        return Err("its `at` is off the map".into());
    }
    lesson.goal.as_ref().map_or(Ok(()), |goal| validate_goal_is_reachable(goal, town))
}

fn validate_goal_is_reachable(goal: &GoalDef, town: &Town) -> Result<(), String> {
    match find_upper_bound(goal, town) {
        Some((max_value, reason)) if goal.target.get() > max_value => {
            Err(format!("this can't be reached: {reason}, so the most that there can be is {max_value}"))
        }
        _ => Ok(()),
    }
}

/// Returns the highest value that the measure of `goal` can have in `town` and the reason for that bound,
/// or `None` if there is no known bound.
fn find_upper_bound(goal: &GoalDef, town: &Town) -> Option<(i64, &'static str)> {
    let catalog = town.catalog();
    let den_defs = || town.dens().map(|(_, den)| &catalog.dens[den.prototype].def);
    let spawns_goal_monster = den_defs()
        .flat_map(|den| den.monsters.iter().chain(&den.boss).chain(&den.keeper))
        .any(|monster| goal.monster.as_ref().is_none_or(|goal_monster| goal_monster == monster));
    let enabled_ranks = catalog.ranks.iter().filter(|(_, rank)| !rank.is_retired);
    let max_stars = enabled_ranks.map(|(_, rank)| rank.def.stars.get()).fold(town.rank().into(), i64::max);
    let goal_facility =
        goal.facility.as_ref().and_then(|key| catalog.facilities.find(key)).map(|id| &catalog.facilities[id]);
    let initial_value = town.measure_progress(goal).current;
    Some(match goal.measure {
        Measure::Rank => (max_stars, "no rank has more stars"),
        Measure::Combos => {
            let combo_count = catalog.combos.iter().filter(|(_, combo)| !combo.is_retired).count();
            (combo_count as i64, "the config has no more combos")
        }
        Measure::Land => (town.tiles().counts().meadow_count.into(), "no more land is for sale"),
        Measure::Built if goal_facility.is_some_and(|facility| !facility.is_buildable()) => {
            (initial_value, "that facility is switched off")
        }
        Measure::Built
            if goal_facility.is_some_and(|facility| facility.def.common.rank.get() > max_stars) =>
        {
            (initial_value, "no rank unlocks that facility")
        }
        Measure::Residents if town.tiles().gate().is_none() => {
            (town.character_count() as i64, "there is no `gate`")
        }
        Measure::Festivals if catalog.festivals.iter().all(|(_, festival)| festival.is_retired) => {
            (0, "there is no festival")
        }
        Measure::Beaten if !spawns_goal_monster && goal.monster.is_some() => {
            (0, "no den on this map sends that monster")
        }
        Measure::Beaten | Measure::Closures if !spawns_goal_monster => (0, "no den sends monsters"),
        Measure::DensCleared if den_defs().all(|den| den.keeper.is_none()) => {
            (0, "no den on this map has a `keeper`")
        }
        _ => return None,
    })
}
