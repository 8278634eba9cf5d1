//! The inspector's contents for a facility.

use egui::{Response, RichText, Ui};

use super::{MAX_LIST_ROWS, SummaryField, stat_breakdown};
use crate::app::input::action::Action;
use crate::app::input::tool::Tool;
use crate::app::style::{self, Skin, color};
use crate::app::ui::{PanelContext, facility_info};
use crate::content::{Config, ENVIR_BUFF, Gold, StatKind};
use crate::sim::facility::to_benefit;
use crate::sim::{
    Activity, ActorView, Command, CommandPreview, FacilityId, FacilityInstance, ManagementCommand, Subject,
    Town, evaluate_facility,
};
use crate::{i18n, tr};

/// Returns the visits, revenue and occupancy of a venue, the residents and `envir` of a home, or else the
/// price paid.
pub fn build_summary(town: &Town, id: FacilityId, instance: &FacilityInstance) -> Vec<SummaryField> {
    let facility = town.tiles().get_facility(id);
    let format_occupancy = |count: u32| {
        tr!("out-of", taken = count, all = facility.usage_params().map_or(0, |usage| usage.capacity))
    };
    if facility.offer().is_some() {
        vec![
            (tr!("facility-visits"), i18n::format_number(instance.visit_count)),
            (
                tr!("facility-revenue"),
                tr!("gold", amount = i18n::format_compact_number(instance.get_daily_revenue().0)),
            ),
            (tr!("facility-taken"), format_occupancy(town.get_reservation_count(id))),
        ]
    } else if facility.is_home() {
        vec![
            (tr!("facility-residents"), format_occupancy(town.iter_residents(id).count() as u32)),
            (tr!("facility-home-fame"), i18n::format_number(town.get_envir(id))),
        ]
    } else {
        vec![(tr!("facility-paid"), i18n::format_gold(instance.total_paid))]
    }
}

/// Adds the facility's warnings, stats and occupants. With a `preview` that changes a stat, also adds the new
/// value.
pub fn add_details(
    ui: &mut Ui,
    panel: &mut PanelContext,
    id: FacilityId,
    config: &Config,
    preview: Option<&CommandPreview>,
) {
    let town = panel.town;
    let tile_map = town.tiles();
    let Some(instance) = tile_map.get_instance(id) else { return };
    let facility = tile_map.get_facility(id);
    let attach_tooltip = |row: Response, field_path: &str| {
        stat_breakdown::attach_provenance_tooltip(row, town, config, instance.prototype, field_path)
    };
    for warning in list_warnings(panel, id, instance) {
        ui.label(RichText::new(warning).color(color::LOSS));
    }
    add_upgrade_row(ui, panel, instance);
    facility_info::add_goods_rows(ui, town, &town.catalog().facilities[instance.prototype].def);

    let catalog = town.catalog();
    let evaluation = evaluate_facility(tile_map, instance, catalog);
    let preview_effect =
        preview.and_then(|preview| preview.effects.iter().find(|effect| effect.facility == id));
    // Gear is most of a gear shop's revenue, so it is listed before the entry price.
    add_gear_list(ui, panel, id);
    if let Some(envir) = catalog.buffs.find(ENVIR_BUFF).filter(|_| facility.is_home()) {
        stat_breakdown::add_buff_breakdown(ui, panel, config, envir, &evaluation);
    }
    let stats = tile_map.list_stats(id, catalog);
    for stat in &stats {
        let change =
            preview_effect.and_then(|effect| effect.changes.iter().find(|change| change.field == stat.field));
        let has_breakdown = matches!(stat.kind, Some(StatKind::Price | StatKind::Fame))
            || evaluation.modifiers.iter().any(|modifier| Some(modifier.stat) == stat.kind);
        if has_breakdown {
            stat_breakdown::add_stat_breakdown(ui, panel, config, instance, stat, &evaluation);
        } else {
            attach_tooltip(facility_info::add_stat_row(ui, stat), stat.field);
        }
        if let Some(change) = change {
            let value = i18n::format_stat_value(stat.field, change.to);
            let value_color = color::get_change_color(to_benefit(stat.field, change.to - change.from));
            style::add_frame(ui, Skin::HINT, 4, |ui| {
                style::add_key_value_row(ui, None, &tr!("facility-after"), &value, value_color)
            });
        }
    }
    let is_in_range = |&buff: &_| {
        evaluation.contributions.iter().any(|contribution| contribution.buffs.get_points(buff) != 0)
    };
    for buff in catalog.iter_custom_buffs().filter(is_in_range) {
        stat_breakdown::add_buff_breakdown(ui, panel, config, buff, &evaluation);
    }
    let is_listed = |kind| stats.iter().any(|stat| stat.kind == Some(kind));
    if let Some(text) =
        facility.offer().and_then(|offer| i18n::format_overpricing_warning(offer, town.catalog()))
    {
        style::add_note(ui, &text, color::LOSS);
    }
    if let Some(usage) = facility.usage_params() {
        attach_tooltip(
            style::add_value_row(ui, &tr!("facility-places"), &i18n::format_number(usage.capacity)),
            "capacity",
        );
        if !is_listed(StatKind::UseTime) {
            let seconds = tr!("seconds", seconds = usage.use_time.as_seconds());
            attach_tooltip(style::add_value_row(ui, &tr!("stat-use_time"), &seconds), "use_time");
        }
    }
    if let Some(row) = facility_info::add_opening_hours_row(ui, &catalog.facilities[instance.prototype].def) {
        attach_tooltip(row, "open.from");
    }
    facility_info::add_needs_row(ui, town.catalog(), instance.prototype);
    if let upkeep @ Gold(1..) = tile_map.get_upkeep(id)
        && !is_listed(StatKind::Upkeep)
    {
        attach_tooltip(style::add_value_row(ui, &tr!("stat-upkeep"), &i18n::format_gold(upkeep)), "upkeep");
    }
    if let Ok(cost) = town.get_build_cost(instance.prototype) {
        attach_tooltip(
            style::add_value_row(ui, &tr!("facility-another"), &i18n::format_gold(cost)),
            "cost_per_copy",
        );
    }
    if facility.offer().is_some() {
        style::add_value_row(ui, &tr!("facility-earned"), &i18n::format_gold(instance.total_revenue));
        style::add_value_row(
            ui,
            &tr!("facility-lost-full"),
            &i18n::format_number(instance.get_daily_lost_customers().at_capacity),
        );
        style::add_value_row(
            ui,
            &tr!("facility-lost-too-expensive"),
            &i18n::format_number(instance.get_daily_lost_customers().too_expensive),
        );
    }
    if let Some(aura) = facility.aura() {
        facility_info::add_aura_rows(
            ui,
            catalog,
            aura,
            !panel.town.catalog().facilities[instance.prototype].def.is_usable(),
            attach_tooltip,
        );
    }
    add_occupants(ui, panel, id, instance);
}

fn list_warnings(
    panel: &PanelContext,
    id: FacilityId,
    instance: &FacilityInstance,
) -> impl Iterator<Item = String> + use<> {
    let town = panel.town;
    let catalog = town.catalog();
    let prototype = &catalog.facilities[instance.prototype];
    let production = prototype.def.common.produces.as_ref();
    let batch_error = production.and_then(|production| town.stock().check_batch(production, catalog).err());
    let warnings = [
        instance.closed_until.map(|reopen_tick| {
            tr!("facility-closed", seconds = (reopen_tick - town.now()).as_seconds().ceil())
        }),
        prototype
            .def
            .common
            .open
            .filter(|_| !town.tiles().is_within_opening_hours(id, town.catalog()))
            .map(|hours| tr!("facility-opens-at", time = format!("{:02}:00", hours.from.get()))),
        town.stock()
            .find_shortage(&prototype.def.common.consumes, catalog)
            .map(|good| tr!("facility-out-of-stock", good = i18n::get_good_name(catalog, good))),
        batch_error.map(|error| i18n::format_batch_error(error, catalog)),
        panel.reachability.is_facility_unreachable(id).then(|| tr!("facility-cut-off")),
        prototype.is_retired.then(|| tr!("facility-retired")),
        (prototype.def.footprint_size(instance.is_rotated) != instance.footprint.size())
            .then(|| tr!("facility-cramped")),
    ];
    warnings.into_iter().flatten()
}

/// Adds the progress towards the next level, or the upgrade button once there are enough visits.
fn add_upgrade_row(ui: &mut Ui, panel: &mut PanelContext, instance: &FacilityInstance) {
    let Some(level) = instance.get_next_level(panel.town.catalog()) else { return };
    let level_number = u32::from(instance.upgrade_count) + 2;
    let required_visits = level.visits.get() as u64;
    let response = if instance.visit_count < required_visits {
        let name =
            tr!("facility-level-in", level = level_number, more = required_visits - instance.visit_count);
        style::add_meter(
            ui,
            &name,
            instance.visit_count as f32 / required_visits as f32,
            color::from_hex(0x5894e0),
        )
    } else {
        let skin = if level.cost.to_gold() <= panel.town.gold() { Skin::GREEN } else { Skin::BUTTON };
        let label = tr!("facility-upgrade", level = level_number, amount = level.cost.get());
        let button = ui.vertical_centered_justified(|ui| style::add_button(ui, skin, &label)).inner;
        panel.push_if_clicked(button.clone(), Action::Upgrade);
        button
    };
    let other_bonuses = [(tr!("facility-places"), level.capacity), (tr!("stat-upkeep"), level.upkeep)];
    let other_bonuses = other_bonuses
        .into_iter()
        .filter(|(_, bonus)| bonus.get() > 0)
        .map(|(name, bonus)| i18n::format_stat_change(name, bonus.get()));
    let bonus_labels: Vec<_> =
        i18n::format_buffs(&level.buffs, panel.town.catalog()).chain(other_bonuses).collect();
    let name = tr!("action-upgrade");
    response.on_hover_text(format!(
        "{}\n{}",
        panel.format_with_shortcut(ui.ctx(), &name, &Action::Upgrade).unwrap_or(name),
        bonus_labels.join("\n")
    ));
}

fn add_gear_list(ui: &mut Ui, panel: &mut PanelContext, shop: FacilityId) {
    let town = panel.town;
    let catalog = town.catalog();
    if town.iter_shop_stock(shop).next().is_none() {
        return;
    }
    style::add_heading(ui, &tr!("facility-wares"));
    panel.add_treasure_buttons(ui, |treasure| {
        town.iter_shop_stock(shop)
            .all(|gear| gear != treasure)
            .then_some(ManagementCommand::StockTreasure { treasure, shop })
    });
    for gear in town.iter_shop_stock(shop).take(MAX_LIST_ROWS) {
        style::add_value_row(
            ui,
            &i18n::get_gear_name(catalog, gear),
            &i18n::format_gold(catalog.gear[gear].def.price.to_gold()),
        )
        .on_hover_text(i18n::format_gear_effects(catalog, gear));
    }
}

/// Lists the residents of a home, or else the nearby characters who are inside or approaching.
fn add_occupants(ui: &mut Ui, panel: &mut PanelContext, id: FacilityId, instance: &FacilityInstance) {
    let town = panel.town;
    let occupants: Vec<ActorView> = if town.tiles().get_facility(id).is_home() {
        town.iter_residents(id).take(MAX_LIST_ROWS).collect()
    } else {
        town.find_actors_near(instance.footprint)
            .filter(|actor| actor.activity.facility() == Some(id))
            .take(MAX_LIST_ROWS)
            .collect()
    };
    if !occupants.is_empty() {
        style::add_heading(ui, &tr!("facility-who"));
    }
    for actor in occupants {
        let state = match actor.activity {
            activity if activity.facility() != Some(id) => tr!("who-out"),
            Activity::Inside { .. } => tr!("who-inside"),
            _ => tr!("who-coming"),
        };
        let row = style::add_key_value_row(
            ui,
            None,
            &i18n::get_character_name(town, actor.id),
            &state,
            color::WOOD,
        );
        panel.push_if_clicked(row, Action::FocusOn(Subject::Actor(actor.id)));
    }
}

/// Adds the move, rotate and demolish buttons.
pub fn add_buttons(ui: &mut Ui, panel: &mut PanelContext, id: FacilityId) {
    let Some(instance) = panel.town.tiles().get_instance(id) else { return };
    panel.push_if_clicked(
        style::add_button(ui, Skin::BUTTON, &tr!("action-move")),
        Action::SelectTool(Tool::Relocate { facility_id: id, toggles_rotation: false }),
    );
    panel.add_button(ui, Skin::BUTTON, &tr!("action-turn"), Action::Rotate);
    let demolish_command = Command::Demolish(instance.footprint);
    let button = style::add_button(ui, Skin::BUTTON, &tr!("action-demolish"));
    let button = button.on_hover_ui(|ui| {
        ui.label(tr!("hint-refund", amount = -panel.town.preview_command(&demolish_command).cost.0));
    });
    panel.push_if_clicked(button, Action::SubmitCommand(demolish_command));
}
