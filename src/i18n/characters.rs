//! Characters' names, thoughts and requests.

use std::sync::LazyLock;

use super::catalog::{
    get_actor_prototype_name, get_den_name, get_facility_type_name, get_gear_name, get_need_name,
};
use super::facilities::get_facility_name;
use crate::content::Catalog;
use crate::sim::{ActorId, ActorPrototype, CitizenRequest, Subject, Thought, Town};
use crate::tr;

/// Given names, then family names.
static NAME_LISTS: LazyLock<[Vec<&str>; 2]> = LazyLock::new(|| {
    let parse_names = |section: &'static str| {
        section.lines().filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).collect()
    };
    let (given_section, family_section) = include_str!("../../assets/strings/names.txt")
        .split_once("# Family")
        .expect("names.txt has a `# Family` section");
    [parse_names(given_section), parse_names(family_section)]
});

/// Returns the character's assigned name, or else one generated from `id`, which also works for a visitor
/// who has left.
pub fn get_character_name(town: &Town, id: ActorId) -> String {
    town.get_actor(id)
        .and_then(|actor| actor.custom_name)
        .map_or_else(|| generate_name(id.serial), str::to_owned)
}

/// Returns a name that is unique to `serial`. Once all pairs of names are used, a number is appended.
fn generate_name(serial: u64) -> String {
    let [given_names, family_names] = &*NAME_LISTS;
    let given_index = serial % given_names.len() as u64;
    let cycle = serial / given_names.len() as u64;
    let family_index = (given_index + cycle) % family_names.len() as u64;
    let name = format!("{} {}", given_names[given_index as usize], family_names[family_index as usize]);
    match cycle / family_names.len() as u64 {
        0 => name,
        duplicate_count => format!("{name} {}", duplicate_count + 1),
    }
}

/// Returns the name of `subject` if the player can rename it, and `None` for monsters and dens.
pub fn get_editable_name(town: &Town, subject: Subject) -> Option<String> {
    match subject {
        Subject::Facility(id) => Some(get_facility_name(town, id)),
        Subject::Actor(id) => {
            town.get_actor(id).filter(|actor| actor.monster.is_none()).map(|_| get_character_name(town, id))
        }
        Subject::Den(_) => None,
    }
}

/// Formats a character's thought.
pub fn format_thought(thought: Thought, town: &Town) -> String {
    let catalog = town.catalog();
    let get_monster_name = |id| get_actor_prototype_name(catalog, ActorPrototype::Monster(id));
    let (key, name) = match thought {
        Thought::TooExpensive(id) => ("thought-too-expensive", get_facility_name(town, id)),
        Thought::AtCapacity(id) => ("thought-full", get_facility_name(town, id)),
        Thought::NoTrainingGain(id) => ("thought-outgrown", get_facility_name(town, id)),
        Thought::GoodValue(id) => ("thought-loved-it", get_facility_name(town, id)),
        Thought::TooFar(id) => ("thought-too-far", get_need_name(catalog, id)),
        Thought::NoRoute(id) => ("thought-no-way", get_need_name(catalog, id)),
        Thought::NeedUnserved(id) => ("thought-wish", get_need_name(catalog, id)),
        Thought::NewGear(id) => ("thought-new-gear", get_gear_name(catalog, id)),
        Thought::TooStrong(id) => ("thought-too-strong", get_monster_name(id)),
        Thought::PartyTimedOut(id) => ("thought-nobody-came", get_monster_name(id)),
        Thought::Fainted(id) => ("thought-fainted", get_monster_name(id)),
        Thought::NoRouteToDen(id) => ("thought-no-way-to-hunt", get_den_name(town, id)),
        Thought::GiftReceived => ("thought-gift", String::new()),
        Thought::RequestFulfilled => ("thought-request-met", String::new()),
        Thought::RequestExpired => ("thought-request-ignored", String::new()),
    };
    tr!(key, name = name)
}

/// Formats a resident's request.
pub fn format_request(request: CitizenRequest, catalog: &Catalog) -> String {
    match request {
        CitizenRequest::Visit(id) => tr!("request-visit", name = get_facility_type_name(catalog, id)),
        CitizenRequest::HomeEnvir(envir) => tr!("request-prettier", fame = envir),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn generated_names_are_unique() {
        let names: std::collections::BTreeSet<_> = (0..20_000).map(super::generate_name).collect();
        assert_eq!(names.len(), 20_000);
    }
}
