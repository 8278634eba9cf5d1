//! Describes a facility type: its tooltip, and the rows that the inspector shares with it.

use std::collections::BTreeSet;

use egui::{Response, RichText, Ui};

use crate::app::style::{self, color};
use crate::content::{Catalog, DecoDef, FacilityDef, FacilityTypeId, GoodMap};
use crate::sim::facility::{self, Stat};
use crate::sim::{Town, iter_good_amounts};
use crate::{i18n, tr};

/// Adds the contents of the tooltip for `prototype`: its description, base stats and costs.
pub fn add_tooltip_contents(ui: &mut Ui, town: &Town, prototype: FacilityTypeId) {
    ui.set_width(260.0);
    let catalog = town.catalog();
    let def = &catalog.facilities[prototype].def;
    let description = i18n::get_facility_description(catalog, prototype);
    ui.label(
        RichText::new(i18n::get_facility_type_name(catalog, prototype)).font(style::get_bold_font(17.0)),
    );
    if !description.is_empty() {
        ui.label(RichText::new(description).color(color::WOOD));
    }
    if let Err(error) = town.get_build_cost(prototype) {
        ui.label(RichText::new(i18n::format_command_error(error, town)).color(color::LOSS));
    }
    let base_facility = facility::create_facility(def, &[]);
    let common = &def.common;
    for stat in base_facility.get_stats() {
        add_stat_row(ui, &stat);
    }
    if let Some(usage) = base_facility.usage_params() {
        style::add_value_row(ui, &tr!("facility-places"), &i18n::format_number(usage.capacity));
    }
    add_opening_hours_row(ui, def);
    add_needs_row(ui, catalog, prototype);
    add_goods_rows(ui, town, def);
    if common.upkeep.get() > 0 {
        style::add_value_row(ui, &tr!("stat-upkeep"), &i18n::format_gold(common.upkeep.to_gold()));
    }
    if common.cost_per_copy.get() > 0 {
        let label = tr!("card-copies", count = town.tiles().counts().get_instance_count(prototype));
        style::add_value_row(
            ui,
            &label,
            &tr!("gold", amount = i18n::format_signed_number(common.cost_per_copy.get())),
        );
    }
    for modifier in common.modifiers.values() {
        style::add_note(ui, &i18n::format_modifier(modifier, catalog), color::INK);
    }
    if let Some(aura) = base_facility.aura() {
        add_aura_rows(ui, catalog, aura, !def.is_usable(), |_, _| {});
    }
    if !common.tags.is_empty() {
        style::add_note(ui, &tr!("facility-tags", tags = i18n::format_tags(&common.tags)), color::WOOD);
    }
}

/// Adds a row with the name and the value of `stat`.
pub fn add_stat_row(ui: &mut Ui, stat: &Stat) -> Response {
    style::add_value_row(
        ui,
        &i18n::get_stat_name(stat.field, stat.ability),
        &i18n::format_stat_value(stat.field, stat.value),
    )
}

/// Adds a row with the opening hours of `def`. Returns `None` if it has none.
pub fn add_opening_hours_row(ui: &mut Ui, def: &FacilityDef) -> Option<Response> {
    Some(style::add_value_row(ui, &tr!("facility-open"), &i18n::format_opening_hours(def.common.open?)))
}

/// Adds a line for the goods that `def` makes and uses, and one for the town's stock of each.
pub fn add_goods_rows(ui: &mut Ui, town: &Town, def: &FacilityDef) {
    let catalog = town.catalog();
    let mut named_goods = BTreeSet::new();
    let mut add_line = |key: &str, amounts: &GoodMap, seconds: f64| {
        named_goods.extend(iter_good_amounts(amounts, catalog).map(|(good, _)| good));
        let goods = i18n::format_goods(amounts, catalog);
        if !goods.is_empty() {
            style::add_note(ui, &tr!(key, goods = goods, seconds = seconds), color::INK);
        }
    };
    add_line("facility-consumes", &def.common.consumes, 0.0);
    if let Some(production) = &def.common.produces {
        add_line("facility-produces", &production.goods, production.every.0.as_seconds());
        add_line("facility-inputs", &production.inputs, 0.0);
    }
    for good in named_goods {
        let label = tr!("counter-good", good = i18n::get_good_name(catalog, good));
        style::add_value_row(ui, &label, &i18n::format_number(town.stock().get_amount(good)));
    }
}

/// Adds a row with the needs that `prototype` serves, if there are any.
pub fn add_needs_row(ui: &mut Ui, catalog: &Catalog, prototype: FacilityTypeId) {
    let needs =
        catalog.facilities[prototype].def.common.serves.iter().filter_map(|key| catalog.needs.find(key));
    let names: Vec<_> = needs.map(|need| i18n::get_need_name(catalog, need)).collect();
    if !names.is_empty() {
        style::add_value_row(ui, &tr!("facility-serves"), &names.join(", "));
    }
}

/// Adds a row for each buff that `aura` gives to neighbors. `attach_tooltip` receives each row and the path
/// of its config field, which is under `aura.` unless `is_deco` is set.
pub fn add_aura_rows(
    ui: &mut Ui,
    catalog: &Catalog,
    aura: &DecoDef,
    is_deco: bool,
    attach_tooltip: impl Fn(Response, &str),
) {
    let path_prefix = if is_deco { "" } else { "aura." };
    if !is_deco {
        style::add_heading(ui, &tr!("facility-aura", range = aura.range.get()));
    }
    let periodic_buffs = aura.extra.iter().map(|(&period, buffs)| (Some(period), buffs));
    for (period, buffs) in [(None, &aura.buffs)].into_iter().chain(periodic_buffs) {
        for (buff, amount) in
            buffs.iter().map(|(key, amount)| (key.as_str(), amount.get())).filter(|&(_, amount)| amount != 0)
        {
            let buff_name = i18n::get_buff_name_by_key(buff, catalog);
            let (label, table_path) = match period {
                None => (buff_name, "buffs".into()),
                Some(period) => (
                    tr!("modifier-when", name = buff_name, when = i18n::get_period_name(period)),
                    format!("extra.{}", <&str>::from(period)),
                ),
            };
            let row = style::add_key_value_row(
                ui,
                None,
                &label,
                &i18n::format_signed_number(amount),
                color::get_change_color(amount),
            );
            attach_tooltip(row, &format!("{path_prefix}{table_path}.{buff}"));
        }
    }
    if !is_deco && aura.falloff.get() > 0 {
        attach_tooltip(add_stat_row(ui, &Stat::from_constant("falloff", aura.falloff.get())), "aura.falloff");
    }
    if !aura.only.is_empty() {
        let row = style::add_value_row(ui, &tr!("facility-only"), &i18n::format_tags(&aura.only));
        attach_tooltip(row, &format!("{path_prefix}only"));
    }
}
