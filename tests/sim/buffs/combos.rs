//! Combos: buffs for named groups of nearby facilities.

use maeul::sim::{Command, Event, NoEffectReason};
use serde_json::json;

use crate::helpers::drain_matching;
use crate::support::preview::apply_and_check_preview;
use crate::support::{TestTown, TownFixture, create_demolish_command, create_move_command};

/// Returns a fixture in which a shop, a bakery and a cafe each gain 30 price while adjacent to the other two.
fn create_trio_fixture(rows: &[&str]) -> TownFixture {
    TownFixture::new(rows).with_config(
        "combos.trio",
        json!({ "members": ["shop", "bakery", "cafe"], "buffs": { "price": 30 } }),
    )
}

fn list_prices(town: &TestTown) -> Vec<i64> {
    let tiles = town.tiles().bounds().tiles();
    tiles.filter_map(|pos| town.get_stat(pos.into(), "price")).collect()
}

#[test]
fn a_member_is_buffed_only_while_all_other_members_are_in_its_range() {
    assert_eq!(list_prices(&create_trio_fixture(&["SB", "C."]).build()), [130, 130, 130]);
    assert_eq!(list_prices(&create_trio_fixture(&["SBC"]).build()), [100, 130, 100]);
    assert_eq!(
        list_prices(&create_trio_fixture(&["SBC"]).with_config("combos.trio.range", 2).build()),
        [130, 130, 130]
    );
    assert_eq!(list_prices(&create_trio_fixture(&["SB", "S."]).build()), [100, 100, 100]);
}

#[test]
fn a_combo_applies_once_per_member_and_different_combos_add_up() {
    let pair = json!({ "members": ["shop", "bakery"], "buffs": { "price": 4 } });
    assert_eq!(
        list_prices(&create_trio_fixture(&["BSB", "C.C"]).with_config("combos.pair", pair).build()),
        [134, 134, 134, 130, 130]
    );
}

#[test]
fn a_new_facility_completes_its_longest_range_combo_from_any_of_its_tiles() {
    let create_pair =
        |other, range| json!({ "members": ["row", other], "range": range, "buffs": { "price": 30 } });
    let fixture = TownFixture::new(&["....S"]).with_config("combos.close", create_pair("bakery", 1));
    let mut town = fixture.with_config("combos.wide", create_pair("shop", 2)).build();
    town.build("row", [0, 0]);
    assert_eq!(town.get_stat([4, 0], "price"), Some(130));
}

#[test]
fn the_preview_shows_combos_gained_and_lost_by_each_construction_command() {
    let mut town = create_trio_fixture(&["SB..W", "....."]).build();
    for (command, expected) in [
        (town.create_build_command("cafe", [0, 1]), [130, 130, 130].as_slice()),
        (create_move_command([0, 1], [2, 0]), &[100, 130, 100]),
        (Command::Swap([2, 0].into(), [4, 0].into()), &[100, 100, 100]),
        (Command::Undo, &[100, 130, 100]),
        (create_demolish_command([0, 0]), &[100, 100]),
    ] {
        assert!(apply_and_check_preview(&mut town, &command));
        assert_eq!(list_prices(&town), expected, "{command:?}");
    }
}

#[test]
fn the_preview_lists_a_combo_that_lacks_exactly_one_member() {
    let town = create_trio_fixture(&["S..."]).build();
    let trio = town.catalog().combos.find("trio");
    let cafe = town.catalog().facilities.find("cafe");
    assert_eq!(
        town.preview_command(&town.create_build_command("bakery", [1, 0])).incomplete_combos,
        [trio.zip(cafe).unwrap()]
    );
    assert_eq!(town.preview_command(&town.create_build_command("bakery", [2, 0])).incomplete_combos, []);
}

#[test]
fn the_preview_omits_a_combo_whose_missing_member_cannot_be_built() {
    let town = create_trio_fixture(&["S."]).with_config("facilities.cafe.enabled", false).build();
    assert_eq!(town.preview_command(&town.create_build_command("bakery", [1, 0])).incomplete_combos, []);
}

#[test]
fn the_preview_shows_a_negative_aura_and_reports_an_inactive_extra() {
    let fixture =
        TownFixture::new(&["S."]).with_config("facilities.bakery.aura", json!({ "buffs": { "price": -8 } }));
    let mut town = fixture.with_config("facilities.wall.extra", json!({ "night": { "price": 6 } })).build();
    let wall = town.create_build_command("wall", [1, 0]);
    assert_eq!(town.preview_command(&wall).effects[0].no_effect_reason, Some(NoEffectReason::ConditionUnmet));
    town.run_seconds(60);
    for (command, price) in
        [(wall, 106), (Command::Undo, 100), (town.create_build_command("bakery", [1, 0]), 92)]
    {
        assert!(apply_and_check_preview(&mut town, &command));
        assert_eq!(list_prices(&town)[0], price);
    }
}

#[test]
fn a_combo_is_discovered_once_at_the_next_tick_and_stays_discovered() {
    let mut town = create_trio_fixture(&["SB."]).build();
    let trio = town.catalog().combos.find("trio").unwrap();
    town.build("cafe", [2, 0]);
    town.apply(Command::Undo);
    town.tick();
    assert_eq!(town.statistics().discovered_combos, [], "the combo was undone before a tick");
    for _ in 0..2 {
        town.build("cafe", [2, 0]);
        town.tick();
        town.demolish([2, 0]);
        town.tick();
    }
    assert_eq!(
        drain_matching!(town, Event::ComboFound { combo, facility } => (combo, facility)),
        [(trio, town.get_facility_id([1, 0]))]
    );
    assert_eq!(town.statistics().discovered_combos, [trio]);
}

#[test]
fn a_reload_that_keeps_the_combos_discovers_none_before_the_next_tick() {
    let mut town = create_trio_fixture(&["SB."]).build();
    town.build("cafe", [2, 0]);
    town.set_config("facilities.shop.price", 90);
    assert_eq!(town.statistics().discovered_combos, []);
}

#[test]
fn a_combo_in_the_initial_map_is_discovered() {
    assert_eq!(create_trio_fixture(&["SBC"]).build().statistics().discovered_combos.len(), 1);
}

#[test]
fn a_combo_is_not_discovered_while_only_a_deco_has_all_members_in_range() {
    let trio = json!({ "members": ["shop", "bakery", "fountain"], "buffs": { "price": 30 } });
    let count_discovered = |rows: &[&str]| {
        TownFixture::new(rows)
            .with_config("combos.trio", trio.clone())
            .build()
            .statistics()
            .discovered_combos
            .len()
    };
    assert_eq!([count_discovered(&["SFB"]), count_discovered(&["FSB"])], [0, 1]);
}
