//! Localized text for combat traits and gear effects.

use super::catalog::get_ability_name;
use super::facilities::format_stat_change;
use crate::content::{Ability, BattleRules, Catalog, FighterDef, GearId};
use crate::tr;

/// Returns one sentence for each combat trait that `fighter_def` enables.
pub fn format_combat_traits(fighter_def: &FighterDef, rules: &BattleRules) -> Vec<String> {
    let traits = [
        ("habit-strikes", if fighter_def.strikes.get() > 1 { fighter_def.strikes.get() } else { 0 }),
        ("habit-opens", fighter_def.opens.into()),
        ("habit-pierces", fighter_def.pierces.into()),
        ("habit-sweeps", fighter_def.sweeps.into()),
        ("habit-guards", fighter_def.guards.into()),
        ("habit-charges", fighter_def.charges_every.get()),
        ("habit-rage", fighter_def.rage.get()),
        ("habit-regen", fighter_def.regen.get()),
        ("habit-heals", fighter_def.heals.get()),
        ("habit-drain", fighter_def.drain.get()),
        ("habit-thorns", fighter_def.thorns.get()),
        ("habit-steals", fighter_def.steals.get()),
    ];
    traits
        .into_iter()
        .filter(|&(_, amount)| amount > 0)
        .map(|(key, amount)| {
            tr!(key, amount = amount, charge = rules.charge.get(), below = rules.rage_below.get())
        })
        .collect()
}

/// Formats the positive stat bonuses of an item of gear as a comma-separated list.
pub fn format_gear_effects(catalog: &Catalog, id: GearId) -> String {
    let def = &catalog.gear[id].def;
    let bonuses = [
        (get_ability_name(Ability::Str), def.str),
        (get_ability_name(Ability::Spd), def.spd),
        (tr!("armor"), def.armor),
    ];
    let labels = bonuses
        .into_iter()
        .filter(|(_, bonus)| bonus.get() > 0)
        .map(|(stat_name, bonus)| format_stat_change(stat_name, bonus.get()));
    labels.collect::<Vec<_>>().join(", ")
}
