//! The breakdown of a facility's stats and buff totals into their terms, including the inactive ones.

use egui::{Response, Ui};

use super::MAX_LIST_ROWS;
use crate::app::input::action::Action;
use crate::app::style::{self, color};
use crate::app::ui::PanelContext;
use crate::content::{BuffId, Catalog, Config, FacilityTypeId, Operation};
use crate::sim::facility::{self, Stat};
use crate::sim::{Evaluation, FacilityInstance, Modifier, ModifierSource, ModifierStatus, Subject, Town};
use crate::{i18n, tr};

/// One term of a breakdown.
struct TermRow {
    source: ModifierSource,
    buff: Option<BuffId>,
    label: String,
    amount_text: String,
    /// Positive if the term benefits the town.
    benefit: i64,
    status: ModifierStatus,
    /// What the modifier counts and when it applies. It has a line of its own, since a row truncates.
    scope: Option<String>,
    /// The generated description of the whole modifier, unless it is a built-in buff's.
    description: Option<String>,
    /// The config field of an own modifier.
    field_path: Option<String>,
}

/// Adds rows for the base value of `stat`, each of its modifiers, and the total.
pub fn add_stat_breakdown(
    ui: &mut Ui,
    panel: &mut PanelContext,
    config: &Config,
    instance: &FacilityInstance,
    stat: &Stat,
    evaluation: &Evaluation,
) {
    let catalog = panel.town.catalog();
    let stat_name = i18n::get_stat_name(stat.field, stat.ability);
    style::add_heading(ui, &stat_name);
    let base_row =
        style::add_value_row(ui, &tr!("facility-base"), &i18n::format_stat_value(stat.field, stat.base));
    attach_provenance_tooltip(base_row, panel.town, config, instance.prototype, stat.field);
    // In the order of the formula: the additions, and then the percentages.
    for operation in [Operation::Add, Operation::Percent] {
        let is_term =
            |modifier: &&Modifier| (Some(modifier.stat), modifier.operation) == (stat.kind, operation);
        let modifiers: Vec<_> = evaluation.modifiers.iter().filter(is_term).collect();
        let (listed, omitted) = modifiers.split_at(modifiers.len().min(MAX_LIST_ROWS));
        for modifier in listed {
            add_term_row(ui, panel, config, describe_modifier(modifier, catalog));
        }
        if let Some(first) = omitted.first() {
            let active = omitted.iter().filter(|modifier| modifier.status == ModifierStatus::Active);
            let amount = active.fold(0, |sum: i64, modifier| sum.saturating_add(modifier.amount));
            let text = i18n::format_modifier_amount(first.stat, operation, amount);
            add_omitted_row(ui, omitted.len(), &text, facility::to_benefit(stat.field, amount));
        }
    }
    add_total_row(ui, stat_name, &i18n::format_stat_value(stat.field, stat.value));
}

/// Adds a row for each source of the buff type `buff`, and the total.
pub fn add_buff_breakdown(
    ui: &mut Ui,
    panel: &mut PanelContext,
    config: &Config,
    buff: BuffId,
    evaluation: &Evaluation,
) {
    let catalog = panel.town.catalog();
    let buff_name = i18n::get_buff_name(catalog, buff);
    style::add_heading(ui, &buff_name);
    let terms = evaluation
        .contributions
        .iter()
        .map(|contribution| (contribution, contribution.buffs.get_points(buff)));
    let terms: Vec<_> = terms.filter(|&(_, points)| points != 0).collect();
    let (listed, omitted) = terms.split_at(terms.len().min(MAX_LIST_ROWS));
    for &(contribution, points) in listed {
        let row = TermRow {
            source: contribution.source,
            buff: Some(buff),
            label: i18n::get_modifier_source_label(contribution.source, catalog),
            amount_text: i18n::format_signed_number(points),
            benefit: points,
            status: contribution.status,
            scope: None,
            description: None,
            field_path: None,
        };
        add_term_row(ui, panel, config, row);
    }
    if !omitted.is_empty() {
        let active = omitted.iter().filter(|(contribution, _)| contribution.status == ModifierStatus::Active);
        let points = active.map(|(_, points)| points).sum();
        add_omitted_row(ui, omitted.len(), &i18n::format_signed_number(points), points);
    }
    add_total_row(ui, buff_name, &i18n::format_number(evaluation.buffs.get_points(buff)));
}

fn describe_modifier(modifier: &Modifier, catalog: &Catalog) -> TermRow {
    let (id, def) = modifier.get_def(catalog);
    let description = i18n::format_modifier(def, catalog);
    let source_label = i18n::get_modifier_source_label(modifier.source, catalog);
    let (label, description) = match modifier.buff {
        None => (source_label, Some(description)),
        Some(buff) if !catalog.iter_custom_buffs().any(|custom| custom == buff) => (source_label, None),
        Some(buff) => {
            let buff_name = i18n::get_buff_name(catalog, buff);
            let label = tr!("modifier-when", name = source_label, when = buff_name.as_str());
            (label, Some(tr!("modifier-each-point", buff = buff_name, effect = description)))
        }
    };
    TermRow {
        source: modifier.source,
        buff: modifier.buff,
        label,
        amount_text: i18n::format_modifier_amount(modifier.stat, modifier.operation, modifier.amount),
        benefit: facility::to_benefit(modifier.stat.into(), modifier.amount),
        status: modifier.status,
        scope: i18n::format_modifier_scope(def, catalog),
        description,
        field_path: modifier.buff.is_none().then(|| format!("modifiers.{id}.stat")),
    }
}

fn add_term_row(ui: &mut Ui, panel: &mut PanelContext, config: &Config, term: TermRow) {
    let town = panel.town;
    let (value, value_color) = match term.status {
        ModifierStatus::Active => (term.amount_text, color::get_change_color(term.benefit)),
        ModifierStatus::TagMismatch => (tr!("modifier-not-served"), color::FADED),
        ModifierStatus::StackLimitReached => (tr!("modifier-stack-full"), color::FADED),
        ModifierStatus::ConditionUnmet => (format!("({})", term.amount_text), color::FADED),
    };
    let icon = match term.source {
        ModifierSource::Own(prototype) | ModifierSource::Aura { prototype, .. } => {
            panel.sprites.get_facility_portrait(prototype)
        }
        ModifierSource::Level(_) => panel.sprites.get_icon_image("upgrade"),
        ModifierSource::Perk(_) => panel.sprites.get_icon_image("star"),
        ModifierSource::Combo(_) => panel.sprites.get_icon_image("combo"),
        ModifierSource::Festival(_) => panel.sprites.get_icon_image("festival"),
    };
    let mut row = style::add_key_value_row(ui, Some(icon), &term.label, &value, value_color);
    if let Some(scope) = term.scope {
        style::add_note(ui, &scope, color::FADED);
    }
    if let Some(description) = term.description {
        row = row.on_hover_text(description);
    }
    match (term.source, term.buff, term.field_path) {
        (ModifierSource::Own(prototype), _, Some(field_path)) => {
            attach_provenance_tooltip(row, town, config, prototype, &field_path);
        }
        (ModifierSource::Aura { facility_id, prototype, when }, Some(buff), _) => {
            let path_prefix = if town.catalog().facilities[prototype].def.is_usable() { "aura." } else { "" };
            let table_path = when.map_or("buffs".into(), |period| format!("extra.{}", <&str>::from(period)));
            let field_path = format!("{path_prefix}{table_path}.{}", town.catalog().buffs[buff].key);
            panel.push_if_clicked(row.clone(), Action::FocusOn(Subject::Facility(facility_id)));
            attach_provenance_tooltip(row, town, config, prototype, &field_path);
        }
        _ => {}
    }
}

fn add_omitted_row(ui: &mut Ui, count: usize, amount_text: &str, benefit: i64) {
    let label = tr!("and-more", count = count);
    style::add_key_value_row(ui, None, &label, amount_text, color::get_change_color(benefit));
}

fn add_total_row(ui: &mut Ui, name: String, value: &str) {
    style::add_separator(ui);
    style::add_value_row(ui, &tr!("facility-now", stat = name), value);
}

/// Gives `row` a tooltip that says whether `field_path` of `prototype` comes from a config file, a default
/// or the save.
pub fn attach_provenance_tooltip(
    row: Response,
    town: &Town,
    config: &Config,
    prototype: FacilityTypeId,
    field_path: &str,
) {
    row.on_hover_ui(|ui| {
        let prototype = &town.catalog().facilities[prototype];
        let path = format!("{}.{field_path}", prototype.key);
        ui.label(match config.find_facility_field_location(&prototype.key, field_path) {
            _ if prototype.is_retired => tr!("origin-saved", field = path),
            Some(location) => tr!("origin-file", field = path, place = location.to_string()),
            None => tr!("origin-default", field = path),
        });
    });
}
