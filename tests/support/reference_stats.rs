//! A slow evaluation of modifiers from their JSON, by scanning the map. It shares no code with the engine.

use maeul::grid::{Pos, Rect};
use maeul::sim::{FacilityInstance, ModifierLookup, Terrain, Town};
use serde_json::Value;

use super::reference::{compute_total_buff, get_distance};

/// Returns the value of the stat `field` of `instance`, whose value without modifiers is `base`.
pub fn compute_stat(town: &Town, instance: &FacilityInstance, field: &str, base: i64) -> i64 {
    let catalog = town.catalog();
    let common = &catalog.facilities[instance.prototype].def.common;
    let from_buffs = catalog
        .buffs
        .iter()
        .map(|(_, buff)| (&buff.def.modifiers, compute_total_buff(town, instance, &buff.key)));
    let from_perks = town.incidents().perks.keys().map(|&perk| (&catalog.perks[perk].def.modifiers, 1));
    let mut sum = i128::from(base);
    let mut percent = 100;
    for (modifiers, points) in from_buffs.chain(from_perks).chain([(&common.modifiers, 1)]) {
        for def in modifiers.values().filter(|def| points != 0 && <&str>::from(def.stat) == field) {
            let modifier = serde_json::to_value(def).unwrap();
            let list = |key: &str| modifier[key].as_array().cloned().unwrap_or_default();
            let has_tag = |tag: &Value| common.tags.iter().any(|other| **other == *tag);
            if (list("only").is_empty() || list("only").iter().any(has_tag))
                && list("when").iter().all(|condition| test_condition(town, instance, condition))
            {
                let limit = modifier["per"]["limit"].as_i64().unwrap_or(i64::MAX);
                let count = modifier
                    .get("per")
                    .map_or(1, |per| compute_count(town, instance, per).clamp(-limit, limit));
                let scale = |key: &str| {
                    i128::from(modifier[key].as_i64().unwrap_or(0)) * i128::from(count) * i128::from(points)
                };
                sum += scale("add") * if field == "use_time" { 20 } else { 1 };
                percent += scale("percent");
            }
        }
    }
    let min = i128::from(matches!(field, "use_time" | "recovery"));
    (sum.max(0) * percent.max(0) / 100).max(min) as i64
}

fn test_condition(town: &Town, instance: &FacilityInstance, condition: &Value) -> bool {
    if let Some(season) = condition.get("season") {
        *season == <&str>::from(town.date().season)
    } else if let Some(time) = condition.get("time") {
        (time == "night") == town.date().is_night
    } else if let Some(inner) = condition.get("not") {
        !test_condition(town, instance, inner)
    } else if let Some(alternatives) = condition["any"].as_array() {
        alternatives.iter().any(|inner| test_condition(town, instance, inner))
    } else {
        let range =
            condition["min"].as_i64().unwrap_or(i64::MIN)..=condition["max"].as_i64().unwrap_or(i64::MAX);
        range.contains(&compute_count(town, instance, condition))
    }
}

fn compute_count(town: &Town, instance: &FacilityInstance, counter: &Value) -> i64 {
    let tiles = town.tiles();
    if let Some(buff) = counter["buff"].as_str() {
        return compute_total_buff(town, instance, buff);
    }
    if let Some(measure) = counter.get("of") {
        return tiles.modifier_context().samples.measures[&serde_json::from_value(measure.clone()).unwrap()];
    }
    if let Some(good) = counter["good"].as_str() {
        return tiles.modifier_context().samples.goods[good];
    }
    if let Some(name) = counter["counter"].as_str() {
        return town.incidents().counters.get(name).copied().unwrap_or(0);
    }
    let is_in_range =
        |area| (1..=counter["range"].as_i64().unwrap()).contains(&get_distance(instance.footprint, area));
    if let Some(terrain) = counter["terrain"].as_str() {
        let is_match = |&pos: &Pos| match terrain {
            "open" => tiles.is_walkable(pos),
            "wilds" => matches!(tiles.terrain()[pos], Terrain::Wilds | Terrain::Lair),
            _ => serde_json::to_value(tiles.terrain()[pos]).unwrap() == terrain,
        };
        return tiles
            .bounds()
            .tiles()
            .filter(|&pos| is_in_range(Rect::from_tile(pos)))
            .filter(is_match)
            .count() as i64;
    }
    let is_match = |other: &FacilityInstance| {
        let prototype = &town.catalog().facilities[other.prototype];
        counter["facility"] == *prototype.key
            || prototype.def.common.tags.iter().any(|tag| counter["tag"] == **tag)
    };
    tiles.instances().filter(|(_, other)| is_match(other) && is_in_range(other.footprint)).count() as i64
}
