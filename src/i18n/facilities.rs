//! Localized text for placed facilities, their stats and their modifiers.

use super::catalog::{
    get_ability_name, get_combo_name, get_facility_type_name, get_festival_name, get_perk_name,
    translate_name,
};
use super::numbers::{format_number, format_signed_number};
use super::time::get_period_name;
use crate::content::{Ability, BuffId, BuffMap, Catalog, StatKind, Ticks};
use crate::sim::facility::Offer;
use crate::sim::{FacilityId, ModifierSource, TileMap, Town, appeal};
use crate::tr;

/// Returns the type name of the facility `id`, or a placeholder if it has been demolished.
pub fn get_default_facility_name(tile_map: &TileMap, catalog: &Catalog, id: FacilityId) -> String {
    tile_map.get_instance(id).map_or_else(
        || tr!("demolished-facility"),
        |instance| get_facility_type_name(catalog, instance.prototype),
    )
}

/// Returns the name that the player gave to the facility `id`, or else its type name.
pub fn get_facility_name(town: &Town, id: FacilityId) -> String {
    town.statistics().facility_names.get(&id).map_or_else(
        || get_default_facility_name(town.tiles(), town.catalog(), id),
        |custom_name| custom_name.to_string(),
    )
}

/// Formats the facility's name, followed by its level if it has been upgraded.
pub fn format_facility_name_and_level(town: &Town, id: FacilityId) -> String {
    match town
        .tiles()
        .get_instance(id)
        .map_or(0, |instance| instance.get_purchased_levels(town.catalog()).len())
    {
        0 => get_facility_name(town, id),
        upgrade_count => tr!("name-and-level", name = get_facility_name(town, id), level = upgrade_count + 1),
    }
}

/// Returns the name of the stat in the config field `field`. `trained_ability` is that of a `Gym`.
pub fn get_stat_name(field: &str, trained_ability: Option<Ability>) -> String {
    tr!(format!("stat-{field}"), ability = trained_ability.map_or_default(get_ability_name))
}

/// Returns a label for the source of a modifier.
pub fn get_modifier_source_label(source: ModifierSource, catalog: &Catalog) -> String {
    match source {
        ModifierSource::Own(prototype) | ModifierSource::Aura { prototype, when: None, .. } => {
            get_facility_type_name(catalog, prototype)
        }
        ModifierSource::Perk(perk) => get_perk_name(catalog, perk),
        ModifierSource::Aura { prototype, when: Some(period), .. } => {
            tr!(
                "modifier-when",
                name = get_facility_type_name(catalog, prototype),
                when = get_period_name(period)
            )
        }
        ModifierSource::Level(level) => tr!("modifier-level", level = level),
        ModifierSource::Combo(id) => get_combo_name(catalog, id),
        ModifierSource::Festival(id) => get_festival_name(catalog, id),
    }
}

/// Returns the name of a buff type.
pub fn get_buff_name(catalog: &Catalog, id: BuffId) -> String {
    translate_name("buff", &catalog.buffs[id].key, &catalog.buffs[id].def.name)
}

/// Returns the name of the buff type `key`, or `key` itself if `catalog` has none.
pub fn get_buff_name_by_key(key: &str, catalog: &Catalog) -> String {
    catalog.buffs.find(key).map_or_else(|| key.to_owned(), |id| get_buff_name(catalog, id))
}

/// Formats `value` of the stat `field` in the unit that players see. A time is given in ticks.
pub fn format_stat_value(field: &str, value: i64) -> String {
    match field {
        _ if field == <&str>::from(StatKind::UseTime) => {
            tr!("seconds", seconds = Ticks(value as u64).as_seconds())
        }
        "falloff" => tr!("percent", percent = value),
        _ => format_number(value),
    }
}

/// Like `format_stat_value`, for a difference, with its sign.
pub fn format_signed_stat_value(field: &str, delta: i64) -> String {
    if field != <&str>::from(StatKind::UseTime) {
        return format_signed_number(delta);
    }
    format!("{}{}", if delta < 0 { "-" } else { "+" }, format_stat_value(field, delta.saturating_abs()))
}

/// Formats a change of a stat, as in "Price +20".
pub fn format_stat_change(stat_name: String, delta: i64) -> String {
    tr!("floating-change", stat = stat_name, by = format_signed_number(delta))
}

/// Formats each of `buffs` as a change of a stat.
pub fn format_buffs(buffs: &BuffMap, catalog: &Catalog) -> impl Iterator<Item = String> {
    buffs.iter().map(|(key, amount)| format_stat_change(get_buff_name_by_key(key, catalog), amount.get()))
}

/// Formats a warning with the percentage of customers that the price of `offer` deters. Returns `None` if
/// it deters none.
pub fn format_overpricing_warning(offer: Offer, catalog: &Catalog) -> Option<String> {
    let rules = &catalog.rules.appeal;
    let percent = appeal::compute_deterred_percent(offer, rules);
    (percent > 0).then(|| {
        tr!("facility-deterred", percent = percent, fair = appeal::compute_fair_price(offer.fame, rules).0)
    })
}
