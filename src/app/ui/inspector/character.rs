//! The inspector's contents for a character: their activity, candidate destinations and recent events.

use egui::{RichText, Ui};

use super::{SummaryField, actor_sections};
use crate::app::input::action::Action;
use crate::app::input::selection::Selection;
use crate::app::style::{self, color};
use crate::app::ui::PanelContext;
use crate::content::Gold;
use crate::sim::{
    Activity, ActorView, Candidate, Event, Message, RejectionReason, Subject, Town, TripGoal, WaitReason,
    appeal,
};
use crate::{i18n, tr};

const MAX_CANDIDATE_ROWS: usize = 32;

/// Returns the character's class and level, gold and health.
pub fn build_summary(town: &Town, actor: &ActorView) -> Vec<SummaryField> {
    let role = if actor.is_visitor { tr!("person-visitor") } else { tr!("person-resident") };
    let class_name = i18n::get_actor_prototype_name(town.catalog(), actor.prototype);
    let class_label = match actor.fighter {
        Some(fighter) => tr!("class-and-level", class = class_name, level = fighter.level()),
        None => class_name,
    };
    let gold = (tr!("person-purse"), tr!("gold", amount = actor.money.0));
    [(role, class_label), gold].into_iter().chain(actor_sections::build_health_field(actor)).collect()
}

/// Adds all sections for the character `actor`, who is the subject of `selection`.
pub fn add_details(ui: &mut Ui, panel: &mut PanelContext, actor: &ActorView, selection: &Selection) {
    let town = panel.town;
    let activity_color = if actor.activity.is_stuck() { color::LOSS } else { color::INK };
    ui.label(RichText::new(format_activity(town, actor)).color(activity_color));
    actor_sections::add_alerts(ui, panel, actor);
    actor_sections::add_equip_buttons(ui, panel, actor);
    if let Some(fighter) = actor.fighter {
        let fraction = fighter.xp as f32 / fighter.get_xp_for_next_level(&town.catalog().rules.battle) as f32;
        style::add_meter(
            ui,
            &tr!("person-xp", level = fighter.level() + 1),
            fraction,
            color::from_hex(0x5894e0),
        );
    }
    actor_sections::add_combat_stats(ui, panel, actor);
    actor_sections::add_wellbeing(ui, panel, actor);
    let errand_limit = town.catalog().rules.errands.get();
    let errand_progress =
        tr!("out-of", taken = errand_limit.min(actor.routine.errand_count.into()), all = errand_limit);
    style::add_key_value_row(
        ui,
        Some(panel.sprites.get_icon_image("bag")),
        &tr!("person-errands"),
        &errand_progress,
        color::INK,
    );
    if let Some(home) = actor.home {
        let row = style::add_key_value_row(
            ui,
            Some(panel.sprites.get_icon_image("home")),
            &tr!("person-home"),
            &i18n::get_facility_name(town, home),
            color::INK,
        );
        panel.push_if_clicked(row, Action::FocusOn(Subject::Facility(home)));
    }
    if i64::from(actor.routine.errand_count) < errand_limit {
        add_candidates(ui, panel, actor, &selection.candidates);
    }
    if !selection.recent_messages.is_empty() {
        style::add_heading(ui, &tr!("person-recent"));
    }
    for text in selection.recent_messages.iter().filter_map(|message| format_event(town, actor, message)) {
        style::add_note(ui, &text, color::INK);
    }
}

fn format_activity(town: &Town, actor: &ActorView) -> String {
    let return_reason = if i64::from(actor.routine.errand_count) >= town.catalog().rules.errands.get() {
        "done"
    } else {
        "nothing"
    };
    let foe = actor.activity.target_monster().and_then(|foe| town.get_actor(foe));
    let foe_name = foe.map_or_default(|foe| i18n::get_actor_prototype_name(town.catalog(), foe.prototype));
    match *actor.activity {
        ref activity if activity.is_stuck() => tr!("doing-stuck"),
        Activity::Waiting { reason: WaitReason::Fainted, .. } => tr!("doing-fainted"),
        Activity::Walking { .. } if actor.health.is_some_and(|health| health.hp == 0) => {
            tr!("doing-helped-home")
        }
        Activity::Walking { goal: TripGoal::Monster(_) | TripGoal::Raid, .. } => {
            tr!("doing-hunting", name = foe_name)
        }
        Activity::Fighting { .. }
            if foe.and_then(|foe| foe.monster).is_some_and(|state| state.next_round == 0) =>
        {
            tr!("doing-mustering", name = foe_name)
        }
        Activity::Fighting { .. } => tr!("doing-fighting", name = foe_name),
        Activity::Walking { goal: TripGoal::Gate, .. } => tr!("doing-leaving", why = return_reason),
        Activity::Walking { goal: TripGoal::Facility(goal), .. } if Some(goal) == actor.home => {
            tr!("doing-going-home", why = return_reason)
        }
        Activity::Walking { goal: TripGoal::Facility(goal), .. } => {
            tr!("doing-walking", name = i18n::get_facility_name(town, goal))
        }
        Activity::Inside { facility, .. } if Some(facility) == actor.home => tr!("doing-resting"),
        Activity::Inside { facility, .. } => {
            tr!("doing-visiting", name = i18n::get_facility_name(town, facility))
        }
        Activity::Waiting { reason: WaitReason::NoHome, .. } => tr!("doing-homeless"),
        Activity::Waiting { .. } => tr!("doing-deciding"),
    }
}

/// Lists the facilities that `actor` chooses among, by descending probability, and then the rejected ones.
fn add_candidates(ui: &mut Ui, panel: &mut PanelContext, actor: &ActorView, candidates: &[Candidate]) {
    let town = panel.town;
    let chosen_id = actor
        .activity
        .facility()
        .filter(|&id| matches!(actor.activity, Activity::Walking { .. }) && Some(id) != actor.home);
    let mut heading = tr!(if chosen_id.is_some() { "person-weighed" } else { "person-weighs" });
    if let Some(need_id) = town.get_current_need(actor.id) {
        heading =
            tr!("person-for-need", heading = heading, need = i18n::get_need_name(town.catalog(), need_id));
    }
    style::add_heading(ui, &heading);
    if candidates.is_empty() {
        ui.label(RichText::new(tr!("person-nothing-near")).color(color::FADED));
    }
    let total_weight: u64 = candidates.iter().filter_map(|candidate| candidate.weight.ok()).sum();
    let mut sorted_candidates = candidates.to_vec();
    sorted_candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.weight.ok()));
    for candidate in sorted_candidates.into_iter().take(MAX_CANDIDATE_ROWS) {
        let Some(instance) = town.tiles().get_instance(candidate.facility) else { continue };
        let (value, value_color) = match candidate.weight {
            Ok(weight) => {
                let percent = tr!("percent", percent = (100.0 * weight as f64 / total_weight as f64).round());
                if chosen_id == Some(candidate.facility) {
                    (tr!("candidate-chosen", chance = percent), color::GAIN)
                } else {
                    (percent, color::INK)
                }
            }
            Err(RejectionReason::JustLeft) => (tr!("candidate-just-left"), color::FADED),
            Err(RejectionReason::TooExpensive) => (tr!("candidate-too-expensive"), color::FADED),
            Err(RejectionReason::NoBenefit) => (tr!("candidate-nothing-to-gain"), color::FADED),
            Err(RejectionReason::OutOfStock) => (tr!("candidate-out-of-stock"), color::FADED),
            Err(RejectionReason::Closed) => (tr!("candidate-closed"), color::FADED),
            Err(RejectionReason::Full) => (tr!("candidate-full"), color::FADED),
        };
        let portrait = Some(panel.sprites.get_facility_portrait(instance.prototype));
        let row = style::add_key_value_row(
            ui,
            portrait,
            &i18n::get_facility_name(town, candidate.facility),
            &value,
            value_color,
        );
        panel.push_if_clicked(
            row.on_hover_ui(|ui| add_weight_factors(ui, town, candidate)),
            Action::FocusOn(Subject::Facility(candidate.facility)),
        );
    }
}

/// Adds a row for each factor of the weight of `candidate`.
fn add_weight_factors(ui: &mut Ui, town: &Town, candidate: Candidate) {
    let Some(offer) = town.tiles().get_facility(candidate.facility).offer() else { return };
    let rules = &town.catalog().rules.appeal;
    ui.set_width(300.0);
    let format_factor = |fraction: f64| tr!("times-percent", percent = (100.0 * fraction).round());
    let distance_factor = appeal::compute_choice_weight(1, candidate.route_cost, rules) as f64
        / appeal::compute_choice_weight(1, 0, rules) as f64;
    for (label, value) in [
        (
            tr!("reason-fame", fame = offer.fame, base = rules.base_draw.get()),
            i18n::format_number(rules.base_draw.get() + offer.fame),
        ),
        (
            tr!("reason-price", price = offer.fee.0, fair = appeal::compute_fair_price(offer.fame, rules).0),
            format_factor(1.0 - appeal::compute_deterred_percent(offer, rules) as f64 / 100.0),
        ),
        (tr!("reason-walk", cost = candidate.route_cost), format_factor(distance_factor)),
        (tr!("reason-taste"), format_factor(candidate.taste_percent as f64 / 100.0)),
    ] {
        style::add_key_value_row(ui, None, &label, &value, color::INK);
    }
}

/// Formats `message` with its time of day, or returns `None` for an event that the inspector doesn't list.
fn format_event(town: &Town, actor: &ActorView, message: &Message) -> Option<String> {
    let description = match message.event {
        Event::VisitStarted { facility, .. } if Some(facility) == actor.home => tr!("deed-came-home"),
        Event::VisitStarted { facility, paid: Gold(paid), .. } => {
            tr!("deed-visited", name = i18n::get_facility_name(town, facility), paid = paid)
        }
        Event::TurnedAway { facility, .. } => {
            tr!("deed-turned-away", name = i18n::get_facility_name(town, facility))
        }
        Event::Trained { ability, gain, .. } => {
            tr!("deed-trained", ability = i18n::get_ability_name(ability), gain = gain)
        }
        Event::GearBought { gear, paid, .. } => {
            tr!("deed-bought", name = i18n::get_gear_name(town.catalog(), gear), paid = paid.0)
        }
        Event::Looted { share: loot, .. } => tr!("deed-looted", amount = loot.0),
        Event::LevelGained { level, .. } => tr!("deed-level", level = level),
        Event::Fainted { .. } => tr!("deed-fainted"),
        Event::TaxPaid { paid, .. } => tr!("deed-tax", paid = paid.0),
        Event::GotStuck { .. } => tr!("deed-stuck"),
        Event::HomeLost { .. } => tr!("deed-home-lost"),
        Event::HomeTaken { facility, .. } | Event::Settled { facility, .. } => {
            tr!("deed-home-taken", name = i18n::get_facility_name(town, facility))
        }
        _ => return None,
    };
    Some(format!("{}  {description}", i18n::format_time_of_day(town.calendar().time_at(message.tick))))
}
