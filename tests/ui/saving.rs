//! Quitting, continuing and rewinding.

use std::fs;

use egui::{Key, vec2};
use maeul::tr;

use crate::fixture::{SHOP, get_price, replay_save};
use crate::harness::{RED, UiHarness};

fn quit_from_menu(harness: &mut UiHarness) {
    harness.press_key(Key::Escape);
    harness.click_button(&tr!("menu-quit"));
}

/// Builds a fountain, quits, and waits for the "Not saved" dialog.
fn quit_with_unwritable_saves() -> UiHarness {
    let mut harness = UiHarness::with_default_town();
    harness.home.make_saves_unwritable();
    harness.build_fountain(SHOP.offset(1, 0));
    quit_from_menu(&mut harness);
    harness.wait_for_button(&tr!("leave-anyway"));
    harness
}

#[test]
fn quitting_saves_and_continue_skips_a_corrupt_newest_save() {
    let mut harness = UiHarness::with_default_town();
    harness.build_fountain(SHOP.offset(1, 0));
    assert_eq!(get_price(&harness.capture_simulation(), SHOP), Some(120));
    harness.build_fountain(SHOP.offset(0, 1));
    quit_from_menu(&mut harness);
    assert!(harness.wait_for_exit());
    let newest_save = harness.home.list_saves().remove(0);
    assert_eq!(get_price(&replay_save(&newest_save), SHOP), Some(140));

    let bytes = fs::read(&newest_save.path).unwrap();
    fs::write(&newest_save.path, &bytes[..bytes.len() - 9]).unwrap();
    let mut harness = harness.restart_and_continue();
    let warning_rect = harness.wait_for_text(&tr!("continue-passed-over", reason = ""));
    assert!(harness.has_fill_at(warning_rect.center(), RED));
    assert_eq!(get_price(&harness.capture_simulation(), SHOP), Some(120));
}

#[test]
fn escape_returns_to_the_town_after_a_failed_save() {
    let mut harness = quit_with_unwritable_saves();
    harness.home.make_saves_writable();
    harness.press_key(Key::Escape);
    assert_eq!(get_price(&harness.capture_simulation(), SHOP), Some(120));
}

#[test]
fn enter_retries_a_failed_save_and_then_quits() {
    let mut harness = quit_with_unwritable_saves();
    harness.home.make_saves_writable();
    harness.press_key(Key::Enter);
    assert!(harness.wait_for_exit());
    assert_eq!(get_price(&replay_save(&harness.home.list_saves()[0]), SHOP), Some(120));
}

#[test]
fn a_close_request_retries_a_failed_save_and_quits_with_its_result() {
    for is_writable in [true, false] {
        let mut harness = quit_with_unwritable_saves();
        if is_writable {
            harness.home.make_saves_writable();
        }
        harness.request_close();
        assert_eq!(harness.wait_for_exit(), is_writable);
        assert_eq!(harness.home.list_saves().len(), usize::from(is_writable));
    }
}

#[test]
fn resuming_from_the_past_keeps_the_discarded_future_as_a_named_save() {
    let mut harness = UiHarness::with_default_town();
    harness.wait_until("10 ticks have run", |harness| {
        harness.advance_time(1.0);
        harness.capture_simulation().town().now().0 > 10
    });
    harness.build_fountain(SHOP.offset(1, 0));
    harness.press_key(Key::Space);
    harness.press_key(Key::T);
    // The slider has no label. It spans the middle of the timeline.
    let timeline_rect = harness.wait_for_panel(&tr!("rewind-cancel"));
    harness.click_at(timeline_rect.left_center() + vec2(32.0, 0.0));
    harness.click_button(&tr!("rewind-play-on"));

    let find_named_save = |harness: &UiHarness| {
        let mut saves = harness.home.list_saves().into_iter();
        saves.find(|save| save.header.as_ref().is_ok_and(|header| header.title.is_some()))
    };
    harness.wait_until("the future is saved", |harness| find_named_save(harness).is_some());
    let future_save = find_named_save(&harness).unwrap();
    assert_eq!(get_price(&replay_save(&future_save), SHOP), Some(120));
    harness.wait_for_text(&tr!("save-done", title = future_save.header.unwrap().title.unwrap()));
    harness.wait_until("the past is autosaved", |harness| harness.home.list_saves()[0].is_autosave());
    assert_eq!(get_price(&harness.capture_simulation(), SHOP), Some(100));
}

#[test]
fn continue_opens_a_quick_load_and_not_the_future_that_it_discarded() {
    let mut harness = UiHarness::with_default_town();
    harness.press_key(Key::Space);
    assert_eq!(get_price(&harness.capture_simulation(), SHOP), Some(100));
    harness.build_fountain(SHOP.offset(1, 0));
    harness.press_key(Key::F9);
    harness.wait_until("the future is autosaved and the quick save is open", |harness| {
        let recent =
            fs::read_to_string(harness.home.paths.saves_directory.join("recent.json")).unwrap_or_default();
        recent.contains("auto-") && recent.find("quick") < recent.find("auto-")
    });
    harness.request_close();
    assert!(harness.wait_for_exit());

    let mut harness = harness.restart_and_continue();
    assert_eq!(get_price(&harness.capture_simulation(), SHOP), Some(100));
}
