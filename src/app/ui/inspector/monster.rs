//! The inspector's contents for a monster.

use egui::{RichText, Ui};

use super::{SummaryField, actor_sections, bounty};
use crate::app::style::color;
use crate::app::ui::PanelContext;
use crate::sim::{ActorView, FightOdds, MonsterState, Town};
use crate::{i18n, tr};

/// Returns the monster's role and den, loot and health.
pub fn build_summary(town: &Town, monster: &ActorView, state: &MonsterState) -> Vec<SummaryField> {
    let role = (tr!(format!("role-{}", <&str>::from(state.role))), i18n::get_den_name(town, state.den));
    let loot = (tr!("monster-loot"), tr!("gold", amount = monster.money.0));
    [role, loot].into_iter().chain(actor_sections::build_health_field(monster)).collect()
}

/// Adds the monster's combat stats, attackers and bounty. `odds` are those of the strongest party against it.
pub fn add_details(
    ui: &mut Ui,
    panel: &mut PanelContext,
    monster: &ActorView,
    state: &MonsterState,
    odds: Option<&FightOdds>,
) {
    if let Some(odds) = odds {
        bounty::add_win_chance(ui, odds);
    }
    actor_sections::add_combat_stats(ui, panel, monster);
    bounty::add_party(ui, panel, &tr!("monster-party"), &state.party);
    if let Some((reward, _)) = state.bounty {
        ui.label(RichText::new(tr!("bounty-posted", amount = reward.0)).color(color::GAIN));
    }
    if let Some(odds) = odds {
        bounty::add_party(ui, panel, &tr!("odds-party"), &odds.party);
    }
}
