//! Reloading needs, gear, monsters and dens in a running town.

use std::assert_matches;

use maeul::sim::{Event, EventKind};
use serde_json::json;

use crate::helpers::{create_den_fixture, run_until_event};
use crate::support::TownFixture;

#[test]
fn equipped_gear_takes_its_new_stats() {
    let mut town = TownFixture::new(&["H=A"]).with_character("hunter", [0, 0], 50).build();
    run_until_event(&mut town, EventKind::GearBought);
    town.set_config("gear.knife.str", 30);
    assert_eq!(town.get_combatant(&town.first_character()).unwrap().attack, 40);
}

#[test]
fn a_den_spawns_a_newly_added_monster() {
    let mut town = create_den_fixture(0).build();
    run_until_event(&mut town, EventKind::MonsterAppeared);
    town.set_config("monsters.bat", json!({ "extends": "rat" }));
    town.set_config("dens.burrow", json!({ "monsters": ["bat"] }));
    let events = run_until_event(&mut town, EventKind::MonsterAppeared);
    let bat = town.catalog().monsters.find("bat");
    assert_matches!(events[..], [Event::MonsterAppeared { prototype, .. }] if Some(prototype) == bat);
}

#[test]
fn a_new_need_applies_only_to_characters_with_thoughts() {
    for (class, need_count) in [("hunter", 1), ("resident", 0)] {
        let mut town = TownFixture::new(&["H=C"]).with_character(class, [0, 0], 0).build();
        town.set_config("needs.thirst", json!({ "grows_in": 5 }));
        town.set_config(&format!("classes.{class}.needs"), json!({ "thirst": 100 }));
        assert_eq!(town.get_needs(&town.first_character()).len(), need_count, "a {class}");
    }
}

#[test]
fn a_shop_is_found_for_a_need_that_it_newly_serves() {
    let fixture = TownFixture::new(&["H=C"]).with_config("classes.hunter.needs", json!({ "fun": 1000 }));
    let mut town = fixture.with_character("hunter", [0, 0], 1000).build();
    town.run_seconds(60);
    assert_eq!(town.get_instance([2, 0]).visit_count, 0);
    town.set_config("facilities.cafe.serves", json!(["fun"]));
    town.run_seconds(60);
    assert!(town.get_instance([2, 0]).visit_count > 0);
}

#[test]
fn among_20_needs_a_shop_is_found_only_for_its_own() {
    let need_keys = (0..20).map(|index| format!("need_{index:02}"));
    let fixture = need_keys.fold(TownFixture::new(&["H=C"]), |fixture, key| {
        fixture.with_config(&format!("needs.{key}"), json!({ "grows_in": 5 }))
    });
    for index in 0..20 {
        let fixture = fixture.clone().with_config("facilities.cafe.serves", json!(["need_11"]));
        let fixture = fixture.with_config("classes.hunter.needs", json!({ format!("need_{index:02}"): 100 }));
        let mut town = fixture.with_character("hunter", [0, 0], 1000).build();
        town.run_seconds(30);
        assert_eq!(town.get_instance([2, 0]).visit_count > 0, index == 11, "for need {index}");
    }
}
