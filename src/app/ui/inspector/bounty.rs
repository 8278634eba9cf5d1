//! The bounty widgets that monsters and dens share: the win chance, the party and the button.

use egui::Ui;

use crate::app::input::action::Action;
use crate::app::style::{self, color};
use crate::app::ui::PanelContext;
use crate::sim::{ActorId, Command, CommandError, FightOdds, ManagementCommand, Subject};
use crate::{i18n, tr};

/// Adds the win chance of the strongest party. Call it first, so that even a small window shows it above the
/// bounty button.
pub fn add_win_chance(ui: &mut Ui, odds: &FightOdds) {
    let label = tr!("odds-win", count = odds.party.len());
    let value_color = if odds.would_engage { color::GAIN } else { color::LOSS };
    style::add_key_value_row(ui, None, &label, &tr!("percent", percent = odds.win_percent), value_color);
    if !odds.would_engage {
        style::add_note(ui, &tr!("odds-nobody-dares"), color::LOSS);
    }
}

/// Adds `heading` and a row for each of `member_ids`, unless there are none.
pub fn add_party(ui: &mut Ui, panel: &mut PanelContext, heading: &str, member_ids: &[ActorId]) {
    if !member_ids.is_empty() {
        style::add_heading(ui, heading);
    }
    for &id in member_ids {
        let level =
            panel.town.get_actor(id).and_then(|actor| actor.fighter).map_or(1, |fighter| fighter.level());
        let name = i18n::get_character_name(panel.town, id);
        let row = style::add_key_value_row(ui, None, &name, &tr!("level", level = level), color::WOOD);
        panel.push_if_clicked(row, Action::FocusOn(Subject::Actor(id)));
    }
}

/// Adds a button that issues the bounty `command`. If that would fail for any reason but its cost, adds the
/// error message instead.
pub fn add_post_button(ui: &mut Ui, panel: &mut PanelContext, command: ManagementCommand, label_key: &str) {
    let preview = panel.town.preview_command(&Command::Manage(command));
    match preview.error {
        None | Some(CommandError::InsufficientFunds { .. }) => {
            panel.add_command_button(ui, &tr!(label_key, amount = preview.cost.0), command)
        }
        Some(error) => style::add_note(ui, &i18n::format_command_error(error, panel.town), color::WOOD),
    }
}
