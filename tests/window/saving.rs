//! Saving and loading across processes, and on termination signals.

use crate::display::wait_until;
use crate::fixture::{DEFAULT_SIZE, SHOP, TempHome, replay_save};
use crate::harness::{GREEN, WindowHarness, list_roads};

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn continue_restores_the_town_camera_speed_and_pause_state() {
    let mut harness = WindowHarness::with_default_town();
    let road_tile = SHOP.offset(1, 0);
    harness.lay_road(road_tile);
    harness.display.press_keys("3 space minus");
    harness.display.drag([300, 200], [428, 232]);
    wait_until("the zoom animation has ended", || harness.capture_view_state().scale == 1.0);
    let expected = harness.capture_view_state();
    assert!(expected.is_paused && expected.speed == 4 && expected.looking_at[0] < 10.0, "{expected:?}");

    harness.start_game(&[]);
    let [width, height] = DEFAULT_SIZE;
    wait_until("the title screen is visible", || {
        harness.display.find_button(GREEN, [0, 0], [width / 3, height]).is_some()
    });
    // Enter activates the first button, which is "Continue".
    harness.display.press_keys("Return");
    harness.wait_for_town();
    assert_eq!(harness.capture_view_state(), expected);
    assert_eq!(list_roads(&harness.capture_simulation()), [road_tile]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_city_runs_after_its_warm_up_and_replays_without_one() {
    let arguments = ["generate", "metropolis", "--people", "20000"];
    let city_json = TempHome::new().create_command(&arguments).output().unwrap().stdout;
    let home = TempHome::with_town(|town| *town = serde_json::from_slice(&city_json).unwrap());
    let harness = WindowHarness::from_home(home);
    wait_until("a trip has started", || harness.capture_simulation().town().totals().trips > 0);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_second_signal_retries_a_failed_save_and_quits_with_its_result() {
    for is_writable in [true, false] {
        let mut harness = WindowHarness::with_default_town();
        harness.home.make_saves_unwritable();
        harness.display.press_keys("space");
        harness.lay_road(SHOP.offset(1, 0));
        // A signal would overtake queued input.
        harness.wait_until_idle();
        harness.send_signal(libc::SIGTERM);
        harness.wait_for_dialog();
        if is_writable {
            harness.home.make_saves_writable();
        }
        harness.send_signal(libc::SIGTERM);
        assert_eq!(harness.wait_for_exit(), is_writable);
        assert_eq!(harness.home.list_saves().len(), usize::from(is_writable));
        assert_eq!(harness.read_output().contains("couldn't be saved"), !is_writable);
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_termination_signal_saves_the_town_even_while_the_window_is_idle() {
    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        let mut harness = WindowHarness::with_default_town();
        let road_tile = SHOP.offset(1, 0);
        harness.display.press_keys("space");
        harness.lay_road(road_tile);
        harness.wait_until_idle();
        harness.send_signal(signal);
        assert!(harness.wait_for_exit(), "signal {signal}");
        assert_eq!(list_roads(&replay_save(&harness.home.list_saves()[0])), [road_tile], "signal {signal}");
    }
}
