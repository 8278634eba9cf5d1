//! Decides when a tutorial lesson is complete, and which events update records or launch fireworks.

use crate::app::input::action::Action;
use crate::app::session::{GAME_SPEEDS, Session};
use crate::content::{LessonDef, TutorialTrigger};
use crate::sim::{Command, Event, ManagementCommand, MonsterRole, Outcome, Subject, Town};

/// Returns the lesson in progress, or `None` if `town` has no lessons left.
pub fn get_current_lesson(town: &Town) -> Option<&LessonDef> {
    town.campaign().and_then(|campaign| campaign.def.lessons.get(campaign.completed_lesson_count))
}

/// Returns the action that completes the current lesson, once its trigger or its goal is met.
pub fn get_lesson_completion_action(session: &Session, selected: Option<Subject>) -> Option<Action> {
    let town = session.town();
    let LessonDef { goal, until: trigger, .. } = get_current_lesson(town)?;
    let is_triggered = trigger.is_some_and(|trigger| match trigger {
        TutorialTrigger::InspectBuilding => matches!(selected, Some(Subject::Facility(_))),
        TutorialTrigger::InspectPerson => matches!(selected, Some(Subject::Actor(_))),
        TutorialTrigger::LayRoad => matches!(town.last_undoable_command(), Some(Command::BuildRoad(_))),
        TutorialTrigger::SpeedUp => session.speed > GAME_SPEEDS[0],
    });
    let is_complete = is_triggered || goal.as_ref().is_some_and(|goal| town.measure_progress(goal).is_met());
    is_complete.then_some(Action::ExecuteCommand(Command::Manage(ManagementCommand::SetTutorialProgress(
        town.campaign()?.completed_lesson_count + 1,
    ))))
}

/// Returns whether `event` can change the player's records.
pub fn affects_records(event: &Event) -> bool {
    matches!(event, Event::ComboFound { .. } | Event::CampaignEnded { .. })
}

/// Returns whether `event` launches fireworks. A boss does so only on its first defeat.
pub fn should_launch_fireworks(event: &Event, town: &Town) -> bool {
    match event {
        Event::RankEarned { .. }
        | Event::FestivalBegan { .. }
        | Event::CampaignEnded { outcome: Outcome::Won } => true,
        Event::MonsterBeaten { prototype, role: MonsterRole::Boss, .. } => {
            town.statistics().defeated_monster_counts.get(prototype) == Some(&1)
        }
        _ => false,
    }
}
