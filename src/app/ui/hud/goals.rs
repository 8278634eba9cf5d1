//! The goal tracker and the current tutorial lesson.

use egui::{Margin, Rect, RichText, Ui, pos2, vec2};

use crate::app::input::action::Action;
use crate::app::style::{self, Skin, color};
use crate::app::ui::layout::{TOP_BAR_HEIGHT, show_area};
use crate::app::ui::{PanelContext, goal_list};
use crate::content::Measure;
use crate::sim::{Campaign, Command, ManagementCommand, Subject};
use crate::{i18n, tr};

const WIDTH: f32 = 246.0;
/// A mod's checklist can have any length. The town hall shows all of it.
const MAX_CHECKLIST_ROWS: usize = 4;

/// Shows the goal tracker at the x coordinate `left`, if the town has a campaign. Returns the x coordinate
/// at which the next panel can start.
pub fn show(context: &egui::Context, panel: &mut PanelContext, left: f32) -> f32 {
    let town = panel.town;
    let Some(campaign) = town.campaign() else { return left };
    let next_rank = town.next_rank();
    let def = &campaign.def;
    let is_tutorial_finished = campaign.completed_lesson_count >= def.lessons.len();
    let shows_conditions = campaign.outcome.is_none()
        && if def.win.is_empty() { !def.lose.is_empty() } else { is_tutorial_finished };
    let add_contents = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.horizontal(|ui| {
            panel.add_stars(ui, town.rank().into(), goal_list::get_max_stars(town), 20.0);
            let label = match next_rank {
                Some(rank) => tr!("goals-next", rank = i18n::get_rank_name(rank)),
                None => i18n::get_rank_name_by_stars(town.catalog(), town.rank().into()),
            };
            ui.add(
                egui::Label::new(RichText::new(label).font(style::get_regular_font(13.0)).color(color::WOOD))
                    .truncate(),
            );
        });
        if let Some(rank) = next_rank {
            goal_list::add_checklist(ui, panel, rank.def.goals.iter().take(MAX_CHECKLIST_ROWS));
        }
        if shows_conditions {
            ui.add_space(2.0);
            goal_list::add_win_heading(ui, def);
            goal_list::add_checklist(ui, panel, def.win.iter().take(MAX_CHECKLIST_ROWS));
            goal_list::add_lose_conditions(ui, panel, def.lose.iter().take(1));
        }
        if let unreachable_ids @ &[first_id, ..] = panel.reachability.unreachable_facilities() {
            let icon = Some(panel.sprites.get_icon_image("warning"));
            let count = i18n::format_number(unreachable_ids.len());
            let row = style::add_key_value_row(ui, icon, &tr!("overlay-unreachable"), &count, color::LOSS)
                .on_hover_text(tr!("overlay-unreachable-about"));
            panel.push_if_clicked(row, Action::FocusOn(Subject::Facility(first_id)));
        }
    };
    let rect = Rect::from_min_size(pos2(left, TOP_BAR_HEIGHT + 8.0), vec2(WIDTH, 300.0));
    show_area(context, "goals", rect, |ui| style::add_frame(ui, Skin::PAPER, 8, add_contents));
    left + WIDTH + 6.0
}

/// Shows the current lesson of `campaign`, if any, at the top of `available_rect`. Returns the y coordinate
/// at which the next panel can start.
pub fn show_lesson(
    context: &egui::Context,
    panel: &mut PanelContext,
    campaign: &Campaign,
    available_rect: Rect,
    is_paused: bool,
) -> f32 {
    let lesson_index = campaign.completed_lesson_count;
    let lessons = &campaign.def.lessons;
    let Some(lesson) = lessons.get(lesson_index) else { return available_rect.top() };
    let create_advance_action = |next_index| {
        Action::SubmitCommand(Command::Manage(ManagementCommand::SetTutorialProgress(next_index)))
    };
    let add_contents = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        let text =
            i18n::translate_config_text(&format!("lesson-{}-{}", campaign.id, lesson_index + 1), &lesson.say);
        ui.label(RichText::new(text).font(style::get_regular_font(16.0)));
        ui.horizontal(|ui| {
            style::add_note(ui, &tr!("out-of", taken = lesson_index + 1, all = lessons.len()), color::WOOD);
            if is_paused && lesson.goal.as_ref().is_some_and(|goal| goal.measure != Measure::Built) {
                style::add_note(ui, &tr!("lesson-paused"), color::LOSS);
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                panel.add_button(ui, Skin::BUTTON, &tr!("lesson-skip"), create_advance_action(lessons.len()));
                if lesson.goal.is_none() && lesson.until.is_none() {
                    let action = create_advance_action(lesson_index + 1);
                    panel.add_button(ui, Skin::GREEN, &tr!("lesson-next"), action);
                }
            });
        });
    };
    let rect = available_rect.with_max_x(available_rect.right().min(available_rect.left() + 620.0));
    let frame = show_area(context, "lesson", rect, |ui| {
        style::add_frame(ui, Skin::HINT, Margin::symmetric(12, 8), add_contents)
    });
    frame.response.rect.bottom() + 4.0
}
