//! The game while it is idle, suspended, or without a sound device.

use std::thread::sleep;
use std::time::{Duration, Instant};

use maeul::content::TICKS_PER_SECOND;

use crate::display::wait_until;
use crate::fixture::{SHOP, get_price};
use crate::harness::WindowHarness;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_paused_window_idles_and_a_config_edit_wakes_it() {
    let harness = WindowHarness::with_default_town();
    harness.display.press_keys("space");
    harness.wait_until_idle();
    harness.home.write_shop_config(r#""pirce": 250"#);
    wait_until("the errors are visible", || harness.has_config_errors());

    harness.wait_until_idle();
    harness.home.write_shop_config(r#""price": 250"#);
    wait_until("the errors are hidden", || !harness.has_config_errors());
    assert_eq!(get_price(&harness.capture_simulation(), SHOP), Some(250));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn suspended_time_is_not_simulated_and_a_missing_sound_device_prints_nothing() {
    const SUSPEND_DURATION: Duration = Duration::from_secs(4);
    let harness = WindowHarness::with_default_town();
    // This requests a sound effect.
    harness.lay_road(SHOP.offset(1, 0));
    let capture_tick = || harness.capture_simulation().town().now().0;
    let start_time = Instant::now();
    let start_tick = capture_tick();
    harness.send_signal(libc::SIGSTOP);
    sleep(SUSPEND_DURATION);
    harness.send_signal(libc::SIGCONT);
    let resume_tick = capture_tick();
    wait_until("5 more ticks have run", || capture_tick() > resume_tick + 5);

    // A slow machine only decreases `game_time` and increases `running_time`.
    let game_time = Duration::from_secs_f64((capture_tick() - start_tick) as f64 / TICKS_PER_SECOND as f64);
    let running_time = start_time.elapsed() - SUSPEND_DURATION;
    assert!(
        game_time < running_time + SUSPEND_DURATION / 2,
        "game_time is {game_time:?}, but running_time is only {running_time:?}"
    );
    assert_eq!(harness.read_output(), "");
}
