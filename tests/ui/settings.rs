//! The settings file and the controls dialog.

use std::fs;

use egui::Key;
use maeul::tr;

use crate::fixture::{SHOP, TempHome, get_price};
use crate::harness::{RED, UiHarness};

#[track_caller]
fn assert_only_k_demolishes(harness: &mut UiHarness) {
    for (key, expected_price) in [(Key::X, Some(100)), (Key::K, None)] {
        harness.press_key(key);
        harness.click_tile(SHOP);
        assert_eq!(get_price(&harness.capture_simulation(), SHOP), expected_price, "after {key:?}");
    }
}

#[test]
fn corrupt_settings_are_backed_up_and_a_rebound_key_persists() {
    let corrupt_text = r#"{ "music": 10, "keys": { "pau"#;
    let home = TempHome::with_default_town();
    home.write_settings(corrupt_text);
    let mut harness = UiHarness::open_town(home);
    let warning_rect = harness.wait_for_text(&tr!("settings-damaged", reason = ""));
    assert!(harness.has_fill_at(warning_rect.center(), RED));

    harness.press_key(Key::F1);
    // The rows of the controls dialog have no accessibility label.
    let row_rect = harness.wait_for_text(&tr!("action-demolish"));
    harness.click_at(row_rect.center());
    harness.wait_for_text(&tr!("help-press-a-key"));
    harness.press_key(Key::K);
    harness.press_key(Key::Escape);
    assert_only_k_demolishes(&mut harness);
    let backup_path = harness.home.settings_path().with_extension("json.damaged");
    assert_eq!(fs::read_to_string(backup_path).unwrap(), corrupt_text);

    assert_only_k_demolishes(&mut UiHarness::open_town(harness.into_home()));
}
