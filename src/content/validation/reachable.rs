//! Rejects content that is well-formed, but that no town can ever unlock, find or use.

use crate::content::config::EntryObjects;
use crate::content::{
    Catalog, ClassDef, ConfigLayer, Diagnostic, Diagnostics, FacilityDef, Measure, Ref, Section, Stars,
};

/// Checks that every entry of `catalog` is reachable. Its references must already be valid.
///
/// # Errors
/// Returns a diagnostic for each unreachable entry whose offending field a mod or scenario has set.
pub fn validate_reachability(
    catalog: &Catalog,
    layers: &[&ConfigLayer],
    entry_objects: &EntryObjects,
) -> Result<(), Diagnostics> {
    // A mod may make a built-in entry unreachable on purpose, and its author can't edit the built-in file.
    let editable_layers = if layers.len() > 1 { &layers[1..] } else { layers };
    let mut diagnostics = Diagnostics::default();
    let mut report = |section: Section, id: &str, field_name: &str, diagnostic: Diagnostic| {
        let is_editable = editable_layers
            .iter()
            .filter_map(|layer| layer.entries[section].get(id)?.value.to_object().ok())
            .any(|object| object.get(field_name).is_some());
        if is_editable && let Some(field) = entry_objects[section][id].get(field_name) {
            diagnostics.push(field.locate(diagnostic).with_path_prefix(id));
        }
    };

    // Disabled ranks count, so that a scenario can disable the highest ranks under any mod.
    let max_stars = catalog.ranks.iter().map(|(_, rank)| rank.def.stars.get()).max().unwrap_or(0);
    for (section, id, required_stars) in list_rank_requirements(catalog) {
        if required_stars.get() > max_stars {
            let message = format!("this can never be unlocked: no rank has more than {max_stars} stars");
            report(section, id, "rank", Diagnostic::new(message).with_help("lower it, or add a rank"));
        }
    }

    for (_, rank) in catalog.ranks.iter().filter(|(_, rank)| !rank.is_retired) {
        let stars = rank.def.stars.get();
        if rank.def.goals.iter().any(|goal| goal.measure == Measure::Rank && goal.target.get() >= stars) {
            let message = "this rank can never be earned: a goal asks for the stars that it gives";
            report(Section::Ranks, &rank.key, "goals", Diagnostic::new(message));
        }
    }

    let is_decoration = |key: &Ref<FacilityDef>| {
        catalog.facilities.find(key).is_some_and(|id| !catalog.facilities[id].def.is_usable())
    };
    for (_, combo) in catalog.combos.iter() {
        if !combo.is_retired && combo.def.members.iter().all(is_decoration) {
            let diagnostic =
                Diagnostic::new("this combo can never be found: all of its members are decorations")
                    .with_help("add a shop, a gym, an inn or a home");
            report(Section::Combos, &combo.key, "members", diagnostic);
        }
    }

    let is_non_fighter = |key: &Ref<ClassDef>| {
        catalog.classes.find(key).is_some_and(|id| catalog.classes[id].def.fighter.is_none())
    };
    for (_, gear) in catalog.gear.iter() {
        if !gear.def.classes.is_empty() && gear.def.classes.iter().all(is_non_fighter) {
            let message = "this can never be worn: none of these classes is a `fighter`";
            report(Section::Gear, &gear.key, "classes", Diagnostic::new(message));
        }
    }

    for (_, den) in catalog.dens.iter() {
        if den.def.keeper.is_none() && !den.def.treasures.is_empty() {
            let message = "these can never be won: the den has no `keeper` to beat";
            report(Section::Dens, &den.key, "treasures", Diagnostic::new(message));
        }
    }
    diagnostics.into_result(())
}

/// Returns the section, id and required stars of each enabled entry that has a `rank` field.
fn list_rank_requirements(catalog: &Catalog) -> impl Iterator<Item = (Section, &str, Stars)> {
    let facilities = catalog
        .facilities
        .iter()
        .filter(|(_, facility)| facility.is_buildable())
        .map(|(_, facility)| (Section::Facilities, &*facility.key, facility.def.common.rank));
    let festivals = catalog
        .festivals
        .iter()
        .filter(|(_, festival)| !festival.is_retired)
        .map(|(_, festival)| (Section::Festivals, &*festival.key, festival.def.rank));
    let classes = catalog.classes.iter().map(|(_, class)| (Section::Classes, &*class.key, class.def.rank));
    facilities.chain(festivals).chain(classes)
}
