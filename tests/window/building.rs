//! The building tools, with real key and pointer events.

use maeul::grid::Pos;
use maeul::i18n;
use maeul::sim::Subject;
use serde_json::json;

use crate::fixture::{SHOP, TempHome, get_facility_key, get_price, project_tile};
use crate::harness::{WindowHarness, list_roads};

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_dragged_road_is_one_command_and_a_building_can_be_moved() {
    let harness = WindowHarness::with_default_town();
    let count_roads = || list_roads(&harness.capture_simulation()).len();
    harness.display.press_keys("space g");
    harness.display.drag(project_tile(Pos::new(6, 12)), project_tile(Pos::new(10, 13)));
    assert_eq!(count_roads(), 6);
    for (keys, expected_count) in [("ctrl+z", 0), ("ctrl+y", 6), ("ctrl+z", 0)] {
        harness.display.press_keys(keys);
        assert_eq!(count_roads(), expected_count, "after {keys}");
    }

    let destination = Pos::new(7, 10);
    harness.display.press_keys("m");
    harness.click_tile(SHOP);
    harness.click_tile(destination);
    let simulation = harness.capture_simulation();
    assert_eq!((get_price(&simulation, SHOP), get_price(&simulation, destination)), (None, Some(100)));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn buildings_are_copied_swapped_and_renamed_with_keys() {
    let home_tile = SHOP.offset(2, -2);
    let fountain_tile = SHOP.offset(-2, 2);
    let copy_tile = SHOP.offset(-1, 2);
    let harness = WindowHarness::from_home(TempHome::with_town(|town| {
        town["config"]["facilities"]["t_home"] = json!({ "kind": "etc", "capacity": 2 });
        // The fountain is opposite the home, which keeps the camera centered on the shop.
        town["facilities"] = json!([
            { "id": "t_shop", "at": SHOP },
            { "id": "t_home", "at": home_tile },
            { "id": "t_fountain", "at": fountain_tile },
        ]);
    }));

    harness.display.move_pointer(project_tile(fountain_tile));
    harness.display.press_keys("space q");
    harness.click_tile(copy_tile);
    assert_eq!(
        get_facility_key(&harness.capture_simulation(), copy_tile),
        Some("t_fountain"),
        "the pipette should select the building under the pointer"
    );

    harness.display.press_keys("m");
    harness.click_tile(SHOP);
    harness.click_tile(home_tile);
    let simulation = harness.capture_simulation();
    let keys = [SHOP, home_tile].map(|tile| get_facility_key(&simulation, tile));
    assert_eq!(keys, [Some("t_home"), Some("t_shop")]);
    let shop_tile = home_tile;

    harness.click_tile(shop_tile);
    harness.display.press_keys("F2");
    harness.wait_for_dialog();
    // Outside a text field, these letters would select tools and open panels.
    harness.display.press_keys("ctrl+a M a x space p l c Return");
    let simulation = harness.capture_simulation();
    let subject = Subject::Facility(simulation.town().tiles().get_facility_id_at(shop_tile).unwrap());
    assert_eq!(i18n::get_editable_name(simulation.town(), subject).unwrap(), "Max plc");
}
