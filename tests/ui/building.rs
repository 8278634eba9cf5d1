//! Building from the cards, and the rename and demolish dialogs.

use egui::{Color32, Key, Rect, vec2};
use maeul::content::Gold;
use maeul::sim::Subject;
use maeul::{i18n, tr};
use serde_json::json;

use crate::fixture::{SHOP, TempHome, get_facility_key, get_price};
use crate::harness::{RED, UiHarness, get_tile_center};

const ORANGE: Color32 = Color32::from_rgb(0xb8, 0x58, 0x20);

#[test]
fn a_deco_previews_its_buff_before_the_click_and_applies_it_after() {
    let mut harness = UiHarness::with_default_town();
    // The tag is orange with a warning, because the new price exceeds what the shop's fame supports.
    let above_shop = Rect::from_center_size(get_tile_center(SHOP) - vec2(0.0, 90.0), vec2(200.0, 140.0));
    let has_preview_tag = |harness: &UiHarness| {
        let text_center = harness.find_text(&tr!("preview-outruns")).map(|rect| rect.center());
        text_center.is_some_and(|center| above_shop.contains(center) && harness.has_fill_at(center, ORANGE))
    };
    harness.press_key(Key::Space);
    harness.select_fountain();
    harness.move_pointer(get_tile_center(SHOP.offset(2, 0)));
    assert_eq!(get_price(&harness.capture_simulation(), SHOP), Some(100));
    assert!(!has_preview_tag(&harness), "a distance of 2 tiles is out of range");

    harness.move_pointer(get_tile_center(SHOP.offset(1, 0)));
    assert!(has_preview_tag(&harness), "a distance of 1 tile is in range");
    assert_eq!(get_price(&harness.capture_simulation(), SHOP), Some(100));

    harness.click_tile(SHOP.offset(1, 0));
    let after_build = harness.capture_simulation();
    assert_eq!((get_price(&after_build, SHOP), after_build.town().gold()), (Some(120), Gold(900)));
    harness.press_shortcut(Key::Z);
    assert_eq!(get_price(&harness.capture_simulation(), SHOP), Some(100));
    harness.press_shortcut(Key::Y);
    assert_eq!(
        harness.capture_simulation().town().to_snapshot().compute_hash(),
        after_build.town().to_snapshot().compute_hash()
    );
}

#[test]
fn a_rejected_command_changes_nothing_and_shows_its_error_beside_the_pointer() {
    let mut harness = UiHarness::with_default_town();
    harness.press_key(Key::Space);
    let before = harness.capture_simulation();
    let shop_name =
        i18n::get_facility_name(before.town(), before.town().tiles().get_facility_id_at(SHOP).unwrap());
    harness.select_fountain();
    harness.click_tile(SHOP);

    let error_rect = harness.wait_for_text(&tr!("refused-occupied", name = shop_name));
    assert!(error_rect.distance_to_pos(get_tile_center(SHOP)) < 80.0, "error_rect is {error_rect:?}");
    assert!(harness.has_fill_at(error_rect.center(), RED));
    assert_eq!(
        harness.capture_simulation().town().to_snapshot().compute_hash(),
        before.town().to_snapshot().compute_hash()
    );
}

#[test]
fn the_inspector_renames_a_building() {
    let mut harness = UiHarness::with_default_town();
    harness.click_tile(SHOP);
    harness.click_button(&tr!("action-rename"));
    harness.type_text("Max plc");
    harness.click_button(&tr!("action-rename"));

    let simulation = harness.capture_simulation();
    let subject = Subject::Facility(simulation.town().tiles().get_facility_id_at(SHOP).unwrap());
    assert_eq!(i18n::get_editable_name(simulation.town(), subject).unwrap(), "Max plc");
}

#[test]
fn demolishing_a_home_requires_confirmation() {
    let home_tile = SHOP;
    let mut harness = UiHarness::open_town(TempHome::with_town(|town| {
        town["config"]["facilities"]["t_home"] = json!({ "kind": "etc", "capacity": 2 });
        town["facilities"] = json!([{ "id": "t_home", "at": home_tile }]);
    }));
    harness.press_key(Key::X);
    let cancel_actions: [fn(&mut UiHarness); 2] =
        [|harness| harness.press_key(Key::Escape), |harness| harness.click_button(&tr!("save-keep"))];
    for cancel in cancel_actions {
        harness.click_tile(home_tile);
        harness.wait_for_text(&tr!("demolish-homes", count = 1, people = 0));
        cancel(&mut harness);
        assert_eq!(harness.find_dialog(), None);
        assert_eq!(get_facility_key(&harness.capture_simulation(), home_tile), Some("t_home"));
    }

    harness.drag(get_tile_center(home_tile.offset(-1, -1)), get_tile_center(home_tile.offset(1, 1)));
    harness.wait_for_text(&tr!("save-sure"));
    harness.click_button(&tr!("action-demolish"));
    assert_eq!(get_facility_key(&harness.capture_simulation(), home_tile), None);
}
