//! The inspector's contents for a den.

use egui::Ui;

use super::{SummaryField, bounty};
use crate::app::input::action::Action;
use crate::app::style::{self, color};
use crate::app::ui::PanelContext;
use crate::sim::{ActorPrototype, DenId, DenState, FightOdds, Subject, Town};
use crate::{i18n, tr};

/// Returns the den's state, its monster count, and the time until its next update.
pub fn build_summary(town: &Town, id: DenId) -> Vec<SummaryField> {
    let den = town.get_den(id);
    let state_name = match den.state {
        DenState::Dormant => tr!("den-asleep"),
        DenState::Active => tr!("den-awake"),
        DenState::RaidPending => tr!("den-stirring"),
    };
    let timer_label = tr!(if den.state == DenState::Active { "den-next-monster" } else { "den-starts-in" });
    vec![
        (tr!("den-mood"), state_name),
        (tr!("den-outside"), i18n::format_number(den.monsters.len())),
        (timer_label, tr!("seconds", seconds = (den.wake_tick - town.now()).as_seconds().ceil())),
    ]
}

/// Adds the den's threat, boss, keeper and next treasure. `odds` are those of the strongest party against it.
pub fn add_details(ui: &mut Ui, panel: &mut PanelContext, id: DenId, odds: Option<&FightOdds>) {
    let town = panel.town;
    let catalog = town.catalog();
    let den = town.get_den(id);
    let def = &catalog.dens[den.prototype].def;
    if let Some(odds) = odds {
        bounty::add_win_chance(ui, odds);
    }
    style::add_meter(ui, &tr!("den-threat"), den.threat as f32 / def.raids_at.get() as f32, color::LOSS);
    style::add_note(ui, &tr!("den-threat-how"), color::WOOD);
    if let Some(boss_type) = def.boss.as_ref().and_then(|key| catalog.monsters.find(key)) {
        let boss_id = town.find_den_boss(id);
        let remaining_kills = (def.boss_after.get() - i64::from(den.loss_count)).max(0);
        let value =
            if boss_id.is_some() { tr!("den-boss-out") } else { tr!("den-boss-in", count = remaining_kills) };
        let name = i18n::get_actor_prototype_name(catalog, ActorPrototype::Monster(boss_type));
        let row = style::add_key_value_row(ui, None, &name, &value, color::INK);
        if let Some(boss_id) = boss_id {
            panel.push_if_clicked(row, Action::FocusOn(Subject::Actor(boss_id)));
        }
    }
    if let Some(keeper_type) = town.get_den_keeper(id) {
        let name = i18n::get_actor_prototype_name(catalog, ActorPrototype::Monster(keeper_type));
        style::add_key_value_row(ui, None, &tr!("role-keeper"), &name, color::INK);
    }
    if let Some(treasure) = town.get_next_treasure(id) {
        style::add_key_value_row(
            ui,
            None,
            &tr!("den-treasure"),
            &i18n::get_gear_name(catalog, treasure),
            color::GAIN,
        )
        .on_hover_text(i18n::format_gear_effects(catalog, treasure));
    }
    if let Some(odds) = odds {
        bounty::add_party(ui, panel, &tr!("odds-party"), &odds.party);
    }
}
