//! Lists of campaign goals with their progress, shared by the HUD and the dialogs.

use egui::{Color32, Ui};

use super::PanelContext;
use crate::app::input::action::{Action, DialogId, TownHallTab};
use crate::app::style::{self, color};
use crate::content::{CampaignDef, GoalDef};
use crate::sim::{Campaign, Town};
use crate::{i18n, tr};

/// Returns the star count of the highest rank, or 0 if the catalog has no ranks.
pub fn get_max_stars(town: &Town) -> i64 {
    town.catalog()
        .ranks
        .iter()
        .filter(|(_, rank)| !rank.is_retired)
        .map(|(_, rank)| rank.def.stars.get())
        .max()
        .unwrap_or(0)
}

/// Adds the campaign's briefing, win conditions and lose conditions.
pub fn add_campaign_summary(ui: &mut Ui, panel: &mut PanelContext, campaign: &Campaign) {
    let def = &campaign.def;
    ui.label(i18n::translate_config_text(&format!("brief-{}", campaign.id), &def.brief));
    if !def.win.is_empty() {
        add_win_heading(ui, def);
        add_checklist(ui, panel, &def.win);
    }
    if !def.lose.is_empty() {
        style::add_heading(ui, &tr!("goals-to-lose"));
        add_lose_conditions(ui, panel, &def.lose);
    }
}

/// Adds the heading of the win conditions, with the deadline if there is one.
pub fn add_win_heading(ui: &mut Ui, campaign_def: &CampaignDef) {
    let heading = match campaign_def.last_year {
        Some(year) => tr!("goals-to-win-by", year = year.get()),
        None => tr!("goals-to-win"),
    };
    style::add_heading(ui, &heading);
}

/// Adds a row with a checkbox for each of `goals`.
pub fn add_checklist<'a>(
    ui: &mut Ui,
    panel: &mut PanelContext,
    goals: impl IntoIterator<Item = &'a GoalDef>,
) {
    for goal in goals {
        let is_met = panel.town.measure_progress(goal).is_met();
        let (icon_name, value_color) = if is_met { ("check", color::GAIN) } else { ("box", color::INK) };
        add_goal_row(ui, panel, goal, icon_name, value_color);
    }
}

/// Adds a row with a warning icon for each of `conditions`.
pub fn add_lose_conditions<'a>(
    ui: &mut Ui,
    panel: &mut PanelContext,
    conditions: impl IntoIterator<Item = &'a GoalDef>,
) {
    for condition in conditions {
        add_goal_row(ui, panel, condition, "warning", color::LOSS);
    }
}

fn add_goal_row(
    ui: &mut Ui,
    panel: &mut PanelContext,
    goal: &GoalDef,
    icon_name: &str,
    value_color: Color32,
) {
    let progress = panel.town.measure_progress(goal);
    let label = i18n::get_goal_label(goal, panel.town.catalog());
    let value = match progress.target {
        1 if goal.monster.is_some() || goal.facility.is_some() => String::new(),
        _ if progress.is_met() => i18n::format_compact_number(progress.current),
        target => format!(
            "{}/{}",
            i18n::format_compact_number(progress.current),
            i18n::format_compact_number(target)
        ),
    };
    let row = style::add_key_value_row(
        ui,
        Some(panel.sprites.get_icon_image(icon_name)),
        &label,
        &value,
        value_color,
    )
    .on_hover_text(tr!(format!("measure-{}-how", <&str>::from(goal.measure))));
    panel.push_if_clicked(row, Action::SetDialog(Some(DialogId::TownHall(TownHallTab::Ranks))));
}
