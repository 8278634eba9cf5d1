//! Localized text for incidents and perks. Descriptions of effects are generated from their definitions.

use super::bundle::translate_config_text;
use super::catalog::{get_actor_prototype_name, get_facility_type_name, get_perk_name, translate_name};
use super::goods::get_good_name_by_key;
use super::modifiers::format_modifier;
use super::numbers::format_signed_number;
use crate::content::{Catalog, Effect, IncidentId, PerkId};
use crate::sim::ActorPrototype;
use crate::tr;

/// Describes all the modifiers of a perk.
pub fn format_perk_modifiers(catalog: &Catalog, id: PerkId) -> String {
    let modifiers = catalog.perks[id].def.modifiers.values();
    modifiers.map(|modifier| format_modifier(modifier, catalog)).collect::<Vec<_>>().join("; ")
}

/// Returns the title of an incident.
pub fn get_incident_name(catalog: &Catalog, id: IncidentId) -> String {
    translate_name("incident", &catalog.incidents[id].key, &catalog.incidents[id].def.name)
}

/// Returns the text of an incident's card.
pub fn get_incident_text(catalog: &Catalog, id: IncidentId) -> String {
    translate_config_text(
        &format!("incident-text-{}", catalog.incidents[id].key),
        &catalog.incidents[id].def.text,
    )
}

/// Returns the label of the choice `choice` of an incident, or `choice` itself if it has no such choice.
pub fn get_choice_text(catalog: &Catalog, id: IncidentId, choice: &str) -> String {
    let prototype = &catalog.incidents[id];
    let text = prototype.def.choices.get(choice).map_or(choice, |def| &def.text);
    translate_config_text(&format!("incident-choice-{}-{choice}", prototype.key), text)
}

/// Describes `effect` before it is chosen. Returns `None` for one that only continues the story, or whose
/// target `catalog` lacks.
pub fn format_effect(effect: &Effect, catalog: &Catalog) -> Option<String> {
    let get_actor_name = |prototype| get_actor_prototype_name(catalog, prototype);
    Some(match effect {
        Effect::Gold(amount) => tr!("gold", amount = format_signed_number(amount.get())),
        Effect::Goods(changes) => {
            let entries = changes.iter().map(|(key, change)| {
                tr!(
                    "goods-amount",
                    amount = format_signed_number(change.get()),
                    good = get_good_name_by_key(catalog, key)
                )
            });
            entries.collect::<Vec<_>>().join(", ")
        }
        Effect::Perk(key, duration) => {
            let perk = catalog.perks.find(key)?;
            let (name, modifiers) = (get_perk_name(catalog, perk), format_perk_modifiers(catalog, perk));
            match duration {
                Some(duration) => tr!(
                    "effect-perk-timed",
                    name = name,
                    modifiers = modifiers,
                    seconds = duration.0.as_seconds()
                ),
                None => tr!("effect-perk", name = name, modifiers = modifiers),
            }
        }
        Effect::Visitor(key) => {
            tr!("effect-visitor", name = get_actor_name(ActorPrototype::Class(catalog.classes.find(key)?)))
        }
        Effect::Monster(key) => {
            tr!("effect-monster", name = get_actor_name(ActorPrototype::Monster(catalog.monsters.find(key)?)))
        }
        Effect::Threat(change) => tr!("effect-threat", amount = format_signed_number(change.get())),
        Effect::Unlock(key) => {
            tr!("effect-unlock", name = get_facility_type_name(catalog, catalog.facilities.find(key)?))
        }
        Effect::Counter(name, change) => format!("{} {}", &**name, format_signed_number(change.get())),
        Effect::Message(_) | Effect::Incident(..) => return None,
    })
}
