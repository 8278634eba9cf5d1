//! The inspector's sections for an actor's combat stats, thoughts, needs, happiness and requests.

use egui::{RichText, Ui};

use super::SummaryField;
use crate::app::render;
use crate::app::style::{self, color};
use crate::app::ui::PanelContext;
use crate::content::Ability;
use crate::sim::{ActorPrototype, ActorView, HappinessCause, ManagementCommand, Tick};
use crate::{i18n, tr};

/// Returns the current and maximum HP, or `None` if `actor` has no health.
pub fn build_health_field(actor: &ActorView) -> Option<SummaryField> {
    actor.health.map(|health| (tr!("person-hp"), tr!("out-of", taken = health.hp, all = health.max_hp)))
}

/// Adds the abilities, armor, gear and combat traits of `actor`. Each stat shows its gear bonus separately.
pub fn add_combat_stats(ui: &mut Ui, panel: &mut PanelContext, actor: &ActorView) {
    let town = panel.town;
    let Some(abilities) = actor.abilities else { return };
    let combatant = town.get_combatant(actor);
    let mut add_stat_row = |icon_name, name: String, base: u64, total: u64| {
        let value = if total > base {
            format!("{} + {}", i18n::format_number(base), i18n::format_number(total - base))
        } else {
            i18n::format_number(base)
        };
        style::add_key_value_row(
            ui,
            Some(panel.sprites.get_icon_image(icon_name)),
            &name,
            &value,
            color::INK,
        );
    };
    let (total_strength, total_speed) =
        combatant.map_or((0, 0), |combatant| (combatant.attack, combatant.spd));
    add_stat_row("strength", i18n::get_ability_name(Ability::Str), abilities.str.into(), total_strength);
    add_stat_row("speed", i18n::get_ability_name(Ability::Spd), abilities.spd.into(), total_speed);
    let Some(combatant) = combatant else { return };
    add_stat_row("shield", tr!("armor"), combatant.def.armor.get() as u64, combatant.armor);
    for &gear in actor.fighter.iter().flat_map(|fighter| fighter.gear.iter().flatten()) {
        let slot_name = tr!(format!("slot-{}", <&str>::from(town.catalog().gear[gear].def.slot)));
        style::add_key_value_row(
            ui,
            None,
            &slot_name,
            &i18n::get_gear_name(town.catalog(), gear),
            color::WOOD,
        )
        .on_hover_text(i18n::format_gear_effects(town.catalog(), gear));
    }
    for description in i18n::format_combat_traits(combatant.def, &panel.town.catalog().rules.battle) {
        style::add_note(ui, &description, color::WOOD);
    }
}

/// Adds a character's latest thoughts, needs, and the breakdown of its happiness.
pub fn add_wellbeing(ui: &mut Ui, panel: &mut PanelContext, actor: &ActorView) {
    let town = panel.town;
    let catalog = town.catalog();
    let (Some(mind), Some(happiness)) = (actor.mind, town.compute_happiness(actor)) else { return };
    if !mind.thoughts.is_empty() {
        style::add_heading(ui, &tr!("person-thoughts"));
    }
    for &(_, thought) in mind.thoughts.iter().rev().take(4) {
        let icon = panel.sprites.get_icon_image(render::get_thought_icon_name(thought, catalog));
        style::add_icon_note(ui, icon, &i18n::format_thought(thought, town));
    }
    let needs = town.get_needs(actor);
    if !needs.is_empty() {
        style::add_heading(ui, &tr!("person-needs"));
    }
    for need in needs {
        let is_urgent = i64::from(need.urgency) >= catalog.rules.people.wants_from.get();
        style::add_meter(
            ui,
            &i18n::get_need_name(catalog, need.id),
            need.urgency as f32 / 100.0,
            color::from_hex(if is_urgent { 0xf4943c } else { 0x70bc48 }),
        );
    }
    style::add_heading(ui, &tr!("person-happiness"));
    for &(cause, points) in &happiness.0 {
        let label = match cause {
            HappinessCause::Base => tr!("facility-base"),
            HappinessCause::Need(need) => i18n::get_need_name(catalog, need),
            HappinessCause::Home { envir } => tr!("happiness-home", fame = envir),
            HappinessCause::Festival(id) => i18n::get_festival_name(catalog, id),
            HappinessCause::Homeless => tr!("happiness-homeless"),
            HappinessCause::Thought(thought) => i18n::format_thought(thought, town),
        };
        let (value, value_color) = if cause == HappinessCause::Base {
            (i18n::format_number(points), color::INK)
        } else {
            (i18n::format_signed_number(points), color::get_change_color(points))
        };
        style::add_key_value_row(ui, None, &label, &value, value_color);
    }
    style::add_separator(ui);
    style::add_key_value_row(
        ui,
        None,
        &tr!("facility-now", stat = tr!("person-happiness")),
        &i18n::format_number(happiness.total()),
        color::INK,
    );
    if let Some(citizen_def) =
        actor.prototype.class_def(catalog).citizen.as_ref().filter(|_| actor.citizen.is_some())
    {
        let min_happiness = catalog.rules.people.settles_from.get();
        let text = if actor.is_visitor {
            tr!("person-would-settle", from = min_happiness)
        } else {
            tr!("person-tax", tax = citizen_def.calculate_daily_tax(happiness.total()).0)
        };
        style::add_note(ui, &text, color::WOOD);
    }
}

/// Adds a resident's departure warning and open request, if there are any.
pub fn add_alerts(ui: &mut Ui, panel: &PanelContext, actor: &ActorView) {
    let Some(citizen) = actor.citizen else { return };
    let catalog = panel.town.catalog();
    let get_day_number = |tick: Tick| panel.town.calendar().time_at(tick).day();
    if let Some(departure_tick) = citizen.departure_tick {
        // The deadline is cleared only by the resident's daily update, so it can outlast the unhappiness.
        let threshold = catalog.rules.people.unhappy_below.get();
        let has_recovered =
            panel.town.compute_happiness(actor).is_some_and(|happiness| happiness.total() >= threshold);
        let (text, text_color) = match has_recovered {
            true => (tr!("person-will-stay", below = threshold), color::WOOD),
            false => (
                tr!("person-will-leave", day = get_day_number(departure_tick), below = threshold),
                color::LOSS,
            ),
        };
        ui.label(RichText::new(text).color(text_color));
    }
    if let Some((request, deadline)) = citizen.request {
        ui.label(
            RichText::new(tr!(
                "person-request",
                request = i18n::format_request(request, catalog),
                day = get_day_number(deadline)
            ))
            .color(color::GAIN),
        );
    }
}

/// Adds a button for each treasure that `actor` can equip.
pub fn add_equip_buttons(ui: &mut Ui, panel: &mut PanelContext, actor: &ActorView) {
    let town = panel.town;
    let (ActorPrototype::Class(class), Some(_)) = (actor.prototype, actor.fighter) else { return };
    panel.add_treasure_buttons(ui, |treasure| {
        town.can_equip(class, treasure)
            .then_some(ManagementCommand::EquipTreasure { treasure, actor: actor.id })
    });
}
