//! Descriptions of modifiers and conditions, generated from their definitions.

use super::catalog::{format_tags, get_facility_type_name};
use super::facilities::{format_signed_stat_value, get_buff_name_by_key, get_stat_name};
use super::goods::get_good_name_by_key;
use super::numbers::{format_number, format_signed_number};
use super::time::get_period_name;
use crate::content::{
    Catalog, Condition, Counter, DayPhase, ModifierDef, OpeningHours, Operation, StatKind, TICKS_PER_SECOND,
};
use crate::tr;

/// Formats the amount of a modifier of `stat`, as in "+10" or "+20%". Time is in ticks.
pub fn format_modifier_amount(stat: StatKind, operation: Operation, amount: i64) -> String {
    match operation {
        Operation::Add => format_signed_stat_value(stat.into(), amount),
        Operation::Percent => format!("{}%", format_signed_number(amount)),
    }
}

/// Describes all of `def`, as in "Price +20%: at night".
pub fn format_modifier(def: &ModifierDef, catalog: &Catalog) -> String {
    let is_in_seconds = (def.stat, def.operation) == (StatKind::UseTime, Operation::Add);
    let amount = def.amount.get() * if is_in_seconds { TICKS_PER_SECOND as i64 } else { 1 };
    let stat_name = if def.stat == StatKind::Gain {
        tr!("modifier-stat-gain")
    } else {
        get_stat_name(def.stat.into(), None)
    };
    let change = format!("{stat_name} {}", format_modifier_amount(def.stat, def.operation, amount));
    match format_modifier_scope(def, catalog) {
        Some(scope) => tr!("modifier-scoped", change = change, scope = scope),
        None => change,
    }
}

/// Describes the `per`, `when` and `only` of `def`, or returns `None` if it has none of them.
pub fn format_modifier_scope(def: &ModifierDef, catalog: &Catalog) -> Option<String> {
    let mut parts = Vec::new();
    if let Some(per) = &def.per {
        let counter = format_counter(&per.counter, catalog);
        parts.push(match per.limit {
            Some(limit) => tr!("modifier-per-limited", counter = counter, limit = format_number(limit.get())),
            None => tr!("modifier-per", counter = counter),
        });
    }
    parts.extend(def.when.iter().map(|condition| format_condition(condition, catalog)));
    if !def.only.is_empty() {
        parts.push(tr!("modifier-only", tags = format_tags(&def.only)));
    }
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// Formats opening hours, as in "20:00–04:00".
pub fn format_opening_hours(hours: OpeningHours) -> String {
    format!("{:02}:00–{:02}:00", hours.from.get(), hours.to.get())
}

fn format_condition(condition: &Condition, catalog: &Catalog) -> String {
    match condition {
        Condition::Count {
            counter: counter @ (Counter::Terrain(..) | Counter::Tag(..) | Counter::Facility(..)),
            min: Some(min),
            max: None,
        } if min.get() == 1 => tr!("condition-present", counter = format_counter(counter, catalog)),
        Condition::Count { counter, min, max } => {
            let counter = format_counter(counter, catalog);
            match [min, max].map(|bound| bound.map(|bound| format_number(bound.get()))) {
                [Some(min), Some(max)] => tr!("condition-between", counter = counter, min = min, max = max),
                [None, Some(max)] => tr!("condition-at-most", counter = counter, max = max),
                [min, None] => tr!("condition-at-least", counter = counter, min = min.unwrap_or_default()),
            }
        }
        Condition::Season(season) => tr!("condition-season", season = get_period_name((*season).into())),
        Condition::Time(DayPhase::Day) => tr!("condition-day"),
        Condition::Time(DayPhase::Night) => tr!("condition-night"),
        Condition::Not(inner) => tr!("condition-not", condition = format_condition(inner, catalog)),
        Condition::Any(alternatives) => {
            let texts = alternatives.iter().map(|inner| format_condition(inner, catalog));
            texts
                .reduce(|first, second| tr!("condition-or", first = first, second = second))
                .unwrap_or_default()
        }
    }
}

fn format_counter(counter: &Counter, catalog: &Catalog) -> String {
    let (subject, range) = match counter {
        Counter::Terrain(filter, range) => (tr!(format!("counter-{}", <&str>::from(filter))), range),
        Counter::Tag(tag, range) => (tr!("counter-tag", tag = format_tags(std::slice::from_ref(tag))), range),
        Counter::Facility(key, range) => {
            let name = catalog.facilities.find(key).map(|id| get_facility_type_name(catalog, id));
            (name.unwrap_or_else(|| key.to_string()), range)
        }
        Counter::Buff(key) => return tr!("counter-buff", buff = get_buff_name_by_key(key, catalog)),
        Counter::Good(key) => return tr!("counter-good", good = get_good_name_by_key(catalog, key)),
        Counter::Named(name) => return name.to_string(),
        Counter::Measure(measure) => {
            return tr!("counter-measure", measure = tr!(format!("measure-{}", <&str>::from(measure))));
        }
    };
    tr!("counter-within", subject = subject, range = range.get())
}
