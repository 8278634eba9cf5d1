//! Localized names and descriptions of the catalog's prototypes.

use super::bundle::{translate_config_text, try_format_message};
use crate::content::{Ability, Catalog, ComboId, FacilityTypeId, FestivalId, GearId, NeedId, PerkId};
use crate::sim::{ActorPrototype, DenId, Town};
use crate::tr;

/// Translates the `config_name` of the prototype `key`. `category` is its kind, such as `facility`.
pub(super) fn translate_name(category: &str, key: &str, config_name: &str) -> String {
    translate_config_text(&format!("name-{category}-{key}"), config_name)
}

/// Returns the name of a facility type.
pub fn get_facility_type_name(catalog: &Catalog, id: FacilityTypeId) -> String {
    translate_name("facility", &catalog.facilities[id].key, &catalog.facilities[id].def.common.name)
}

/// Returns the description of a facility type, which may be empty.
pub fn get_facility_description(catalog: &Catalog, id: FacilityTypeId) -> String {
    let prototype = &catalog.facilities[id];
    translate_config_text(&format!("about-{}", prototype.key), &prototype.def.common.description)
}

/// Returns the name of a character class or a monster type.
pub fn get_actor_prototype_name(catalog: &Catalog, prototype: ActorPrototype) -> String {
    let config_name = &prototype.class_def(catalog).name;
    match prototype {
        ActorPrototype::Class(id) => translate_name("class", &catalog.classes[id].key, config_name),
        ActorPrototype::Monster(id) => translate_name("monster", &catalog.monsters[id].key, config_name),
    }
}

/// Returns the name of an item of gear.
pub fn get_gear_name(catalog: &Catalog, id: GearId) -> String {
    translate_name("gear", &catalog.gear[id].key, &catalog.gear[id].def.name)
}

/// Returns the name of a need.
pub fn get_need_name(catalog: &Catalog, id: NeedId) -> String {
    translate_name("need", &catalog.needs[id].key, &catalog.needs[id].def.name)
}

/// Returns the name of the den's prototype.
pub fn get_den_name(town: &Town, id: DenId) -> String {
    let prototype = &town.catalog().dens[town.get_den(id).prototype];
    translate_name("den", &prototype.key, &prototype.def.name)
}

/// Returns the name of a combo.
pub fn get_combo_name(catalog: &Catalog, id: ComboId) -> String {
    translate_name("combo", &catalog.combos[id].key, &catalog.combos[id].def.name)
}

/// Returns the hint that is shown for an undiscovered combo.
pub fn get_combo_hint(catalog: &Catalog, id: ComboId) -> String {
    translate_config_text(&format!("riddle-{}", catalog.combos[id].key), &catalog.combos[id].def.hint)
}

/// Returns the name of a perk.
pub fn get_perk_name(catalog: &Catalog, id: PerkId) -> String {
    translate_name("perk", &catalog.perks[id].key, &catalog.perks[id].def.name)
}

/// Returns the name of a festival.
pub fn get_festival_name(catalog: &Catalog, id: FestivalId) -> String {
    translate_name("festival", &catalog.festivals[id].key, &catalog.festivals[id].def.name)
}

/// Returns the name of an ability.
pub fn get_ability_name(ability: Ability) -> String {
    tr!(format!("ability-{}", <&str>::from(ability)))
}

/// Formats `tags` as a comma-separated list. A tag without a message is shown as its keyword.
pub fn format_tags(tags: &[impl std::ops::Deref<Target = str>]) -> String {
    let names = tags
        .iter()
        .map(|tag| try_format_message(&format!("tag-{}", &**tag), []).unwrap_or_else(|| tag.to_string()));
    names.collect::<Vec<_>>().join(", ")
}
