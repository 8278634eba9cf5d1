//! Converts actors to combatants, and decides whether a party accepts a fight.

use super::resolution::{Combatant, Fight, Party, RollMode};
use crate::content::{BattleRules, Catalog, ClassDef};
use crate::sim::actors::Actors;
use crate::sim::components::{Abilities, Health};
use crate::sim::ids::{ActorId, ActorIndex};

/// Returns the actor at `actor_index` as a combatant with its gear, or `None` if it doesn't fight.
pub fn get_combatant<'a>(
    actors: &Actors,
    catalog: &'a Catalog,
    actor_index: ActorIndex,
) -> Option<Combatant<'a>> {
    let class_def = actors.get_class_def(actor_index, catalog);
    let mut combatant =
        create_combatant(class_def, *actors.healths.get(actor_index)?, *actors.abilities.get(actor_index)?)?;
    for gear in actors.fighters.get(actor_index)?.gear.iter().flatten().map(|&id| &catalog.gear[id].def) {
        combatant.attack += gear.str.get() as u64;
        combatant.spd += gear.spd.get() as u64;
        combatant.armor += gear.armor.get() as u64;
    }
    Some(combatant)
}

/// Returns those of `members` who fight, as combatants.
pub fn collect_party<'a>(actors: &Actors, catalog: &'a Catalog, members: &[ActorId]) -> Party<'a> {
    members.iter().filter_map(|member| get_combatant(actors, catalog, member.index)).collect()
}

/// Returns a combatant without gear, or `None` if `class_def` has no `fighter`.
pub fn create_combatant(class_def: &ClassDef, health: Health, abilities: Abilities) -> Option<Combatant<'_>> {
    let def = class_def.fighter.as_ref()?;
    Some(Combatant {
        health,
        attack: abilities.str.into(),
        spd: abilities.spd.into(),
        armor: def.armor.get() as u64,
        def,
    })
}

/// Returns whether `party` defeats `monster` with average rolls and keeps the percentage of HP that
/// `caution` requires, or `bounty_caution` if `is_priority_target`.
pub fn should_engage<'a>(
    party: Party<'a>,
    monster: Combatant<'a>,
    is_priority_target: bool,
    rules: &'a BattleRules,
) -> bool {
    let caution = if is_priority_target { rules.bounty_caution } else { rules.caution };
    Fight { party, monster, rules, roll_mode: RollMode::Average }
        .simulate()
        .is_some_and(|hp_percent| hp_percent >= caution.get() as u64)
}
