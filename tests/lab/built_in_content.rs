//! Properties of the built-in content that hold however its values are tuned.

use std::collections::BTreeSet;
use std::sync::Arc;

use maeul::content::{Catalog, ConfigDirectories, FacilityDef, FacilityKind, Gold, KindName, Ref, Ticks};
use maeul::grid::{Pos, Rect};
use maeul::lab::choose_roadside_build;
use maeul::sim::{self, Command, Rng, Simulation, Town, TownBuilder};
use serde_json::json;
use strum::VariantArray;

use crate::cli_harness::CliHarness;
use crate::helpers::{list_winnable_scenarios, open_scenario, read_built_in_layers};

fn load_built_in_catalog() -> Arc<Catalog> {
    read_built_in_layers().merge(None).unwrap().catalog
}

#[test]
fn there_are_a_tutorial_and_four_scenarios_and_every_scenario_loads() {
    let layers = read_built_in_layers();
    let simulations: Vec<_> =
        layers.list_scenarios().into_keys().map(|name| open_scenario(&layers, name)).collect();
    let definitions: Vec<_> =
        simulations.iter().filter_map(|sim| Some(&sim.town().campaign()?.def)).collect();
    assert_eq!(definitions.iter().filter(|definition| !definition.lessons.is_empty()).count(), 1);
    let can_be_won_and_lost = definitions.iter().filter(|definition| {
        !definition.win.is_empty() && (definition.last_year.is_some() || !definition.lose.is_empty())
    });
    assert!(can_be_won_and_lost.count() >= 4);
}

#[test]
fn there_are_32_facilities_of_the_four_kinds_and_no_two_share_a_sprite() {
    let catalog = load_built_in_catalog();
    let mut counts = [0; KindName::VARIANTS.len()];
    let mut sprites = BTreeSet::new();
    for (_, facility) in catalog.facilities.iter() {
        counts[KindName::from(&facility.def.kind) as usize] += 1;
        assert!(
            facility.def.common.sprite.clone().is_some_and(|sprite| sprites.insert(sprite)),
            "{}",
            facility.key
        );
    }
    assert!(counts.iter().zip([10, 5, 12, 5]).all(|(&count, min_count)| count >= min_count), "{counts:?}");
}

#[test]
fn there_are_five_ranks_and_nothing_requires_a_higher_one() {
    let catalog = load_built_in_catalog();
    let mut stars: Vec<_> = catalog.ranks.iter().map(|(_, rank)| rank.def.stars.get()).collect();
    stars.sort();
    assert_eq!(stars, [1, 2, 3, 4, 5]);
    assert!(catalog.facilities.iter().all(|(_, facility)| facility.def.common.rank.get() <= 5));
    assert!(catalog.festivals.iter().all(|(_, festival)| festival.def.rank.get() <= 5));
}

/// Builds a town with each of `members` at the first free position within `range` of the first member.
fn build_combo_town(catalog: &Arc<Catalog>, members: &[Ref<FacilityDef>], range: i16) -> Town {
    let terrain = sim::parse_map(&vec![".".repeat(40); 40]).unwrap();
    let mut builder = TownBuilder::new(catalog.clone(), terrain, None, 0, Gold(0));
    let mut combo_area: Option<Rect> = None;
    for prototype in members.iter().map(|key| catalog.facilities.find(key).unwrap()) {
        let get_footprint = |pos| Rect::new(pos, catalog.facilities[prototype].def.footprint_size(false));
        let can_place = |combo_area: Rect, pos| {
            get_footprint(pos).overlaps(combo_area)
                && builder.tiles().check_placement(get_footprint(pos), &[]).is_ok()
        };
        let pos = combo_area.map_or(Pos::new(18, 18), |area| {
            area.expand_by(3).tiles().find(|&pos| can_place(area, pos)).expect("no free position in range")
        });
        builder.place_facility(prototype, pos, false).unwrap();
        combo_area.get_or_insert(get_footprint(pos).expand_by(range));
    }
    builder.build(Vec::new(), None)
}

#[test]
fn there_are_15_combos_and_each_can_be_formed_and_has_a_hint() {
    let catalog = load_built_in_catalog();
    assert!(catalog.combos.iter().count() >= 15);
    for (id, combo) in catalog.combos.iter() {
        let town = build_combo_town(&catalog, &combo.def.members, combo.def.range.get() as i16);
        assert!(
            town.statistics().discovered_combos.contains(&id) && !combo.def.hint.is_empty(),
            "{}",
            combo.key
        );
        let is_buildable =
            |key: &Ref<FacilityDef>| catalog.facilities[catalog.facilities.find(key).unwrap()].is_buildable();
        assert!(combo.def.members.iter().all(is_buildable), "{}", combo.key);
    }
}

#[test]
fn in_every_campaign_a_town_without_gold_can_afford_a_shop_within_two_minutes() {
    for name in list_winnable_scenarios() {
        let mut snapshot =
            serde_json::to_value(open_scenario(&read_built_in_layers(), &name).town().to_snapshot()).unwrap();
        snapshot["state"]["gold"] = 0.into();
        let mut sim =
            Simulation::new(serde_json::from_value::<sim::Snapshot>(snapshot).unwrap().restore().unwrap());
        let can_afford_shop = |town: &Town| {
            let mut shops = town
                .catalog()
                .facilities
                .iter()
                .filter(|(_, facility)| matches!(facility.def.kind, FacilityKind::Sell(_)));
            shops.any(|(id, _)| town.get_build_cost(id).is_ok_and(|cost| cost <= town.gold()))
        };
        let has_recovered = (0..120).any(|_| {
            sim.run_ticks(Ticks::from_seconds(1.0));
            can_afford_shop(sim.town())
        });
        assert!(has_recovered, "{name} has only {:?}", sim.town().gold());
    }
}

#[test]
fn the_modding_guides_shop_is_buildable_at_the_start_of_a_campaign_and_has_revenue() {
    let guide = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/modding.md")).unwrap();
    let (_, section) = guide.split_once("## A new shop").expect("the guide has no shop section");
    let cli = CliHarness::with_facilities(section.split("```").nth(1).unwrap().trim_start_matches("jsonc"));
    let mut sim = open_scenario(
        &ConfigDirectories { built_in: None, mods: vec![cli.get_path("mod")] }.load(),
        "plum_valley",
    );

    let built_in_catalog = load_built_in_catalog();
    let modded_catalog = sim.town().catalog().clone();
    let new_facility = modded_catalog
        .facilities
        .iter()
        .find(|(_, facility)| built_in_catalog.facilities.find(&facility.key).is_none());
    let (prototype, _) = new_facility.expect("the guide must define a new key");
    let command = choose_roadside_build(sim.town(), prototype, &mut Rng::new(1)).unwrap();
    assert_eq!((sim.town().rank(), sim.apply_command(&command)), (0, Ok(())));
    sim.run_ticks(Ticks::from_seconds(180.0));
    let Command::Build { position: pos, .. } = command else { unreachable!() };
    let tiles = sim.town().tiles();
    assert!(tiles.get_instance(tiles.get_facility_id_at(pos).unwrap()).unwrap().total_revenue > Gold(0));
}

#[test]
fn a_scenario_without_a_campaign_has_no_campaign_events_in_a_year() {
    let cli = CliHarness::with_scenario(json!({ "gold": 0 }));
    let report = cli.run("simulate town.json --seconds 1500 --json --full --events log").expect_json();
    assert_eq!(
        json!([report["gold"], report["campaign"], report["facilities"][1]["price"]]),
        json!([100, null, 100])
    );
    assert!(report["ledger"].as_object().unwrap().values().all(|amount| amount == 0), "{}", report["ledger"]);
    for event in
        ["upkeep_paid", "combo_found", "rank_earned", "year_reviewed", "relief_granted", "campaign_ended"]
    {
        assert!(!cli.read_file("log").contains(event), "{event}");
    }
}
