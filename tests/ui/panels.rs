//! The layering of the map, the panels and the dialogs, for both input and painting.

use std::assert_matches;

use egui::{Key, Rect, Shape, TextureId, pos2, vec2};
use maeul::sim::Command;
use maeul::{i18n, tr};

use crate::fixture::{SHOP, TempHome, fill_with_buildings, get_view_state, read_commands};
use crate::harness::{UiHarness, WINDOW_SIZE, get_tile_center};

/// Demolishes two buildings and undoes both. One would not detect a zoom, which has a fixed point.
fn demolish_and_undo(harness: &mut UiHarness) {
    for tile in [SHOP.offset(2, -1), SHOP.offset(-2, 1)] {
        harness.click_tile(tile);
    }
    harness.press_shortcut(Key::Z);
    harness.press_shortcut(Key::Z);
}

#[test]
fn input_on_a_panel_does_not_reach_the_map() {
    let home = TempHome::with_town(fill_with_buildings);
    // A building that is still animating after an undo would let a click through to the one behind it.
    home.write_settings(r#"{ "less_motion": true, "music": 0, "effects": 0 }"#);
    let harness = &mut UiHarness::open_town(home);
    let map_position = get_tile_center(SHOP.offset(2, -1));
    harness.press_key(Key::Space);
    harness.press_key(Key::O);
    harness.click_button(&tr!("tab-deco"));
    harness.click_tile(SHOP);
    harness.press_key(Key::X);
    demolish_and_undo(harness);
    let initial_save = harness.quick_save();
    let expected_commands = read_commands(&initial_save);
    assert_matches!(expected_commands[..], [Command::Demolish(_), Command::Demolish(_), _, _]);

    // If the same clicks demolish the same buildings, the tool is still selected and the camera is unmoved.
    let mut command_count = expected_commands.len();
    let mut assert_map_unaffected = |harness: &mut UiHarness, description: &str| {
        harness.advance_time(0.25);
        demolish_and_undo(harness);
        let save = harness.quick_save();
        assert_eq!(read_commands(&save)[command_count..], expected_commands, "after {description}");
        assert_eq!(get_view_state(&save), get_view_state(&initial_save), "after {description}");
        command_count += expected_commands.len();
    };

    let menu_button = harness.wait_for_button(&tr!("menu"));
    let goals = harness.wait_for_panel(&tr!("goals-to-win"));
    let legend = harness.wait_for_panel(&tr!("overlay-footfall"));
    let inspector_close_button = harness.wait_for_button(&tr!("action-close"));
    let overlays_button = harness.wait_for_button(&tr!("action-overlays"));
    let card = harness.wait_for_button("Stone 10").center();
    for (name, position) in [
        ("the top bar", pos2(menu_button.center().x, 2.0)),
        ("the goals", goals.right_top() + vec2(-19.0, 18.0)),
        ("the legend", legend.right_bottom() - vec2(20.0, 20.0)),
        ("the inspector", inspector_close_button.center() + vec2(-20.0, 56.0)),
        ("the gap between side buttons", overlays_button.left_center() - vec2(1.0, 0.0)),
        ("the frame of the cards", pos2(card.x, WINDOW_SIZE.y - 1.0)),
        ("a side button", overlays_button.center()),
    ] {
        harness.click_at(position);
        harness.drag(position, map_position);
        harness.drag(map_position, position);
        harness.scroll_at(position, 1.0);
        assert_map_unaffected(harness, &format!("a click, two drags and the wheel on {name}"));
    }

    harness.drag(card, map_position);
    harness.click_at(card);
    harness.press_key(Key::X);
    assert_map_unaffected(harness, "a drag from a card and a click on it");

    harness.press_key(Key::P);
    harness.click_button(&tr!("census-roster"));
    assert_map_unaffected(harness, "opening the roster");
    let roster = harness.wait_for_panel(&tr!("census-search"));
    let cards = harness.find_panel_at(card).unwrap();
    for (name, list_rect) in [("the roster", roster), ("the cards", cards)] {
        // Hovering first ensures that only the wheel can explain a change of the texts.
        harness.move_pointer(list_rect.center());
        harness.advance_time(1.0);
        let texts_before = harness.get_texts_in(list_rect);
        harness.advance_time(1.0);
        assert_eq!(harness.get_texts_in(list_rect), texts_before, "{name} should be static while paused");
        harness.scroll_at(list_rect.center(), -4.0);
        harness.advance_time(1.0);
        assert_ne!(harness.get_texts_in(list_rect), texts_before, "the wheel should scroll {name}");
        assert_map_unaffected(harness, &format!("scrolling {name}"));
    }

    // The minimap moves the camera, so it is tested last. It has no label, and is above the side buttons.
    harness.press_key(Key::P);
    let side_bar = harness.find_panel_at(overlays_button.center()).unwrap();
    let minimap = harness.find_panel_at(side_bar.left_top() + vec2(20.0, -20.0)).unwrap().center();
    harness.click_at(minimap);
    harness.drag(map_position, minimap);
    harness.drag(minimap, map_position);
    let save = harness.quick_save();
    assert_eq!(read_commands(&save)[command_count..], [], "after input on the minimap");
    assert_ne!(get_view_state(&save), get_view_state(&initial_save), "the minimap should move the camera");
}

/// Returns the paint-order index of the lesson's arrow, which is the image that straddles the top of `card`.
fn find_arrow_index(harness: &UiHarness, card: Rect) -> Option<usize> {
    harness.list_shapes().into_iter().rposition(|(shape, _)| {
        let bounds = shape.visual_bounding_rect();
        shape.texture_id() != TextureId::default()
            && bounds.width() < card.width()
            && bounds.contains_rect(Rect::from_center_size(card.center_top(), vec2(4.0, 4.0)))
    })
}

#[test]
fn the_lesson_arrow_points_at_its_card_and_is_painted_behind_a_dialog() {
    let mut harness = UiHarness::start(TempHome::new(), Some("tutorial".into()));
    let simulation = harness.capture_simulation();
    let catalog = simulation.town().catalog();
    let card_key = simulation.town().campaign().unwrap().def.lessons[0].card.as_ref().unwrap();
    let card_name = i18n::get_facility_type_name(catalog, catalog.facilities.find(card_key).unwrap());
    let card = harness.wait_for_button(&card_name);
    let is_card_name = |(shape, _): &(&Shape, Rect)| match shape {
        Shape::Text(text) => text.galley.text() == card_name && card.contains(text.pos),
        _ => false,
    };
    let is_arrow_above_card = |harness: &UiHarness| {
        find_arrow_index(harness, card) > harness.list_shapes().iter().position(is_card_name)
    };
    assert!(is_arrow_above_card(&harness));

    harness.press_key(Key::F1);
    harness.wait_for_button(&tr!("help-reset"));
    let backdrop_index = harness.list_shapes().into_iter().rposition(
        |(shape, _)| matches!(shape, Shape::Rect(backdrop) if backdrop.rect.size() == WINDOW_SIZE),
    );
    assert!(find_arrow_index(&harness, card) < backdrop_index);

    harness.press_key(Key::Escape);
    assert!(is_arrow_above_card(&harness));
}
