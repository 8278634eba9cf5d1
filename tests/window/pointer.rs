//! Real pointer events: their coordinates, their order, and drags that leave the window.

use std::assert_matches;

use maeul::grid::Pos;
use maeul::sim::Command;
use serde_json::json;

use crate::display::{Point, wait_until};
use crate::fixture::{SHOP, TempHome, fill_with_buildings, project_tile};
use crate::harness::{SELECT_WINDOW, WOOD, WindowHarness};

/// Each `ui_scale` setting, with a window size in which it is the effective scale. A taller window increases
/// the scale automatically, and a smaller one limits it.
const SCALES: [(u32, Point); 4] =
    [(100, [1920, 1050]), (125, [1920, 1050]), (150, [1921, 1051]), (200, [2048, 1200])];
/// The keys to press before each case, and the resulting zoom in screen pixels per art pixel. The first key
/// only selects the road tool.
const ZOOMS: [(&str, f32); 4] = [("g", 2.0), ("plus", 3.0), ("minus minus", 1.0), ("minus", 0.5)];

/// Returns the pixel that is `[x, y]` tiles from the center of the shop, which is the center of the window.
fn project_offset([x, y]: [f32; 2], zoom: f32, [width, height]: Point) -> Point {
    [width as f32 / 2.0 + 32.0 * zoom * (x - y), height as f32 / 2.0 + 16.0 * zoom * (x + y)]
        .map(|coordinate| coordinate.round() as u32)
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_click_hits_the_tile_that_is_drawn_under_it_at_every_scale_and_zoom() {
    let home = TempHome::with_town(|town| town["map"] = json!(vec![".".repeat(41); 41]));
    let mut harness = WindowHarness::new(home, [2048, 1200]);
    for (scale, size @ [width, height]) in SCALES {
        harness.home.write_settings(&json!({ "ui_scale": scale, "less_motion": true }).to_string());
        harness.open_town();
        let display = &harness.display;
        display.press_keys("space");
        display.run_xdotool(&format!("{SELECT_WINDOW} windowsize {width} {height}"));
        // The top bar is 46 points high, including its border.
        let bar_height = 46 * scale / 100;
        let column_x = width - 3;
        wait_until(&format!("the top bar is scaled to {scale}%"), || {
            let column = display.read_pixels([column_x, 0], [column_x + 1, 120]);
            let bar_bottom = column.iter().rposition(|&pixel| pixel == WOOD);
            bar_bottom.is_some_and(|y| (bar_height * 4 / 5..bar_height).contains(&(y as u32)))
        });

        if height == 1200 {
            // At this height, the camera has zoomed in by one step automatically.
            display.press_keys("minus");
        }

        let mut expected = Vec::new();
        for ((keys, zoom), distance) in ZOOMS.into_iter().zip([3, 4, 5, 6]) {
            display.press_keys(keys);
            // Four tiles to the left and right of the shop, each clicked near a different corner.
            let targets = [
                ([distance, -distance], [0.3, 0.3]),
                ([distance - 2, -distance], [-0.3, 0.3]),
                ([-distance, distance], [0.3, -0.3]),
                ([-distance, distance - 2], [-0.3, -0.3]),
            ];
            let tile_centers = targets.map(|(offset, _)| project_offset(offset.map(f32::from), zoom, size));
            for ([x, y], [corner_x, corner_y]) in targets {
                display.click_at(project_offset(
                    [f32::from(x) + corner_x, f32::from(y) + corner_y],
                    zoom,
                    size,
                ));
                expected.push(Command::BuildRoad(vec![Pos::new(SHOP.x + x, SHOP.y + y)]));
            }
            display.move_pointer([width / 2, 10]);
            assert_eq!(harness.capture_commands(), expected, "at scale {scale}% and zoom {zoom}");
            wait_until(&format!("the roads are drawn at scale {scale}% and zoom {zoom}"), || {
                tile_centers.iter().all(|&[x, y]| {
                    let [_, red, green, _] = display.read_pixels([x, y], [x + 1, y + 1])[0].to_be_bytes();
                    red > green
                })
            });
        }
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn releasing_the_button_outside_the_window_ends_a_drag() {
    let mut harness = WindowHarness::new(TempHome::with_default_town(), [1600, 900]);
    harness.open_town();
    let initial_view = harness.capture_view_state();
    harness.display.run_xdotool("mousemove 1100 300 mousedown 1 mousemove 1200 300");
    wait_until("the camera has moved", || harness.capture_view_state() != initial_view);
    harness.display.run_xdotool("mousemove 1400 300 mouseup 1");
    let view_after_release = harness.capture_view_state();
    harness.display.run_xdotool("mousemove 1200 350 mousemove 900 400");
    assert_eq!([harness.capture_view_state(), harness.capture_view_state()], [view_after_release; 2]);
}

/// The `ui` suite tests every panel with one event per frame. This tests how the window splits a burst of
/// events into frames.
#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_burst_of_input_on_a_panel_does_not_reach_the_map() {
    const TOP_BAR: Point = [400, 2];
    let home = TempHome::with_town(fill_with_buildings);
    home.write_settings(r#"{ "less_motion": true }"#);
    let harness = WindowHarness::from_home(home);
    let display = &harness.display;
    let map_position @ [map_x, map_y] = project_tile(SHOP.offset(2, -1));
    display.press_keys("space x");
    let initial_view = harness.capture_view_state();

    display.click_at(TOP_BAR);
    display.drag(TOP_BAR, map_position);
    display.drag(map_position, TOP_BAR);
    display.run_xdotool(&format!("click --delay 0 4 mousemove {map_x} {map_y}"));
    assert_eq!(harness.capture_commands(), []);
    assert_eq!(harness.capture_view_state(), initial_view);

    display.click_at(map_position);
    assert_matches!(harness.capture_commands()[..], [Command::Demolish(_)]);
}
