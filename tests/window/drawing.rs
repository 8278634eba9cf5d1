//! Rendering through OpenGL: resizing and screenshots.

use std::fs;

use crate::display::wait_until;
use crate::fixture::{DEFAULT_SIZE, TempHome};
use crate::harness::{SELECT_WINDOW, WOOD, WindowHarness};

const GOLD: u32 = 0xfcd448;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_lesson_is_dimmed_by_a_dialog_and_survives_any_window_size() {
    let mut harness = WindowHarness::new(TempHome::new(), DEFAULT_SIZE);
    harness.start_game(&["play", "tutorial"]);
    // In the rows along the top of the cards, only the lesson's arrow is gold.
    let is_arrow_visible = || harness.display.count_pixels(GOLD, [0, 600], [1280, 630]) > 100;
    wait_until("the arrow is visible", is_arrow_visible);
    harness.display.press_keys("F1");
    wait_until("the controls dialog dims the arrow", || !harness.is_town_visible() && !is_arrow_visible());

    harness.display.press_keys("Escape");
    for size in ["17 31", "1 1", "1280 40", "40 720", "1280 720"] {
        harness.display.run_xdotool(&format!("{SELECT_WINDOW} windowsize {size}"));
        harness.try_quick_save(|| !harness.read_output().is_empty());
        assert_eq!(harness.read_output(), "", "at window size {size}");
    }
    wait_until("the arrow is visible again", is_arrow_visible);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_screenshot_key_writes_a_png_of_the_window() {
    let harness = WindowHarness::with_default_town();
    harness.display.press_keys("F12");
    let find_screenshot = || {
        let entries = fs::read_dir(&harness.home.paths.screenshots_directory).ok()?.flatten();
        entries
            .map(|entry| entry.path())
            .find(|path| path.extension().is_some_and(|extension| extension == "png"))
    };
    wait_until("the screenshot is written", || find_screenshot().is_some());

    let file = std::io::Cursor::new(fs::read(find_screenshot().unwrap()).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut bytes).unwrap();
    assert_eq!((frame.width, frame.height, frame.color_type), (1280, 720, png::ColorType::Rgba));
    let top_rows = &bytes.as_chunks::<4>().0[..4 * 1280];
    let wood_pixels = top_rows.iter().filter(|&&pixel| u32::from_be_bytes(pixel) == WOOD << 8 | 0xff);
    assert!(wood_pixels.count() > 2500, "the first rows of the image should show the top bar");
}
