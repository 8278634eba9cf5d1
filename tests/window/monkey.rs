//! A monkey test: random clicks, drags, keys and window sizes.
//!
//! `MONKEY_SECONDS` sets the duration, and `MONKEY_SEED` the seed. The seed determines the inputs, but not
//! the ticks at which they arrive.

use std::time::{Duration, Instant};

use fastrand::Rng;

use crate::display::{Point, wait_until};
use crate::fixture::{DEFAULT_SIZE, TempHome, replay_save};
use crate::harness::{GREEN, SELECT_WINDOW, WindowHarness};

const KEYS: &str = "Escape Escape Escape Escape Escape Return Tab space BackSpace Delete Left Right Up Down 1 2 3 \
                    plus minus ctrl+z ctrl+y ctrl+a shift+Tab F1 F2 F5 F9 F11 F12 \
                    a b c d e f g k l m n o p q r s t u v w x";
const WINDOW_SIZES: [Point; 8] =
    [[1024, 600], [1279, 719], [701, 503], [333, 720], [1280, 97], [200, 120], [17, 31], [1, 1]];
/// Each round starts a new game, so that a long run doesn't stay in one state.
const MAX_ROUND_DURATION: Duration = Duration::from_secs(60);

struct Monkey {
    harness: WindowHarness,
    rng: Rng,
    window_size: Point,
    input_count: usize,
}

impl Monkey {
    /// Returns an xdotool command that moves the pointer to a random position.
    fn generate_move_command(&mut self) -> String {
        let [width, height] = self.window_size;
        // In thousandths of the window: anywhere, the bars, the title menu, the dialogs and the inspector.
        let (x_range, y_range) = self
            .rng
            .choice([
                (0..1000, 0..1000),
                (0..1000, 0..1000),
                (700..1000, 10..55),
                (0..1000, 785..825),
                (0..1000, 830..1000),
                (60..260, 330..750),
                (300..700, 200..850),
                (770..1000, 70..780),
            ])
            .unwrap();
        format!(
            "mousemove {} {}",
            self.rng.u32(x_range) * width / 1000,
            self.rng.u32(y_range) * height / 1000
        )
    }

    /// Records `size` as the window size, and returns the xdotool command that applies it.
    fn create_resize_command(&mut self, size @ [width, height]: Point) -> String {
        self.window_size = size;
        format!("{SELECT_WINDOW} windowmove 0 0 windowsize {width} {height}")
    }

    /// Returns the xdotool commands of one random input.
    fn generate_input(&mut self) -> Vec<String> {
        let move_to_start = self.generate_move_command();
        let move_to_end = self.generate_move_command();
        let button = self.rng.choice([1, 1, 1, 2, 3]).unwrap();
        let press_key = format!("key {}", self.rng.choice(Vec::from_iter(KEYS.split_whitespace())).unwrap());
        let press_button = format!("{move_to_start} mousedown {button}");
        let release_button = format!("mouseup {button}");
        let size = self.rng.choice(WINDOW_SIZES).unwrap();
        match self.rng.u8(0..50) {
            0 => vec![self.create_resize_command(size)],
            1..6 if self.window_size != DEFAULT_SIZE => vec![self.create_resize_command(DEFAULT_SIZE)],
            6..11 => vec![press_button, move_to_end, release_button],
            11..13 => vec![press_button, move_to_end, press_key, release_button],
            13..17 => vec![format!("{move_to_start} click {}", self.rng.u8(4..=7))],
            17..29 => vec![press_key],
            _ => vec![press_button, release_button],
        }
    }

    /// Runs `command` and waits for its frames, so that input doesn't accumulate on a slow machine. Returns
    /// whether the game is still running.
    fn send_command(&mut self, command: &str) -> bool {
        // xdotool fails if the game exits meanwhile.
        self.harness.display.try_run_xdotool(command);
        let frame_count = if command.contains("mousedown") || command.contains("click") { 2 } else { 1 };
        for _ in 0..frame_count {
            let log_size = self.harness.get_frame_log_size();
            let mut poll_count = 0;
            wait_until(&format!("a frame is drawn after input {}, `{command}`", self.input_count), || {
                poll_count += 1;
                // An idle window needs an event, and a switch to full screen may have removed the focus.
                if poll_count % 10 == 0 {
                    self.harness.display.try_run_xdotool(&format!("{SELECT_WINDOW} windowfocus"));
                    self.harness.display.press_keys("shift");
                }
                self.harness.get_frame_log_size() != log_size || self.harness.has_exited()
            });
        }
        let output = self.harness.read_output();
        assert!(output.is_empty(), "output after input {}, `{command}`:\n{output}", self.input_count);
        !self.harness.has_exited()
    }

    fn start_game(&mut self, arguments: &[&str]) {
        self.harness.display.run_xdotool("mouseup 1 mouseup 2 mouseup 3");
        self.harness.start_game(arguments);
        self.window_size = DEFAULT_SIZE;
        self.send_command("key shift");
    }

    /// Starts the game with `arguments`, sends random input for `duration`, and then saves.
    fn run_round(&mut self, arguments: &[&str], duration: Duration) {
        self.start_game(arguments);
        let deadline = Instant::now() + duration;
        while Instant::now() < deadline {
            self.input_count += 1;
            if !self.generate_input().iter().all(|command| self.send_command(command)) {
                self.restart_after_exit(arguments);
            }
        }
        // The last input may have requested an exit.
        while !self.return_to_town_and_save() {
            self.restart_after_exit(arguments);
        }
    }

    fn restart_after_exit(&mut self, arguments: &[&str]) {
        assert!(self.harness.wait_for_exit(), "nonzero exit status after input {}", self.input_count);
        self.start_game(arguments);
    }

    /// Closes all dialogs and quick saves. Returns whether the game is still running.
    fn return_to_town_and_save(&mut self) -> bool {
        let previous_save = self.harness.home.find_quick_save_after(None);
        let resize_command = self.create_resize_command(DEFAULT_SIZE);
        // If random input has rebound the quick-save key, a visible town is sufficient.
        let can_save = !self.harness.home.paths.settings.load().unwrap().keys.contains_key("quick-save");
        wait_until("Escape returns to a town that can be saved", || {
            let commands = [&resize_command, "mousemove 640 10", "key Escape", "key F5"];
            if !commands.iter().all(|command| self.send_command(command)) {
                return true;
            }
            // Escape doesn't leave the title screen, but its first button does.
            if let Some([x, y]) = self.harness.display.find_button(GREEN, [40, 150], [200, 300])
                && !self.harness.is_town_visible()
            {
                self.send_command(&format!("mousemove {x} {y} click 1"));
            }
            if can_save {
                self.harness.home.find_quick_save_after(previous_save.as_ref()).is_some()
            } else {
                self.harness.is_town_visible()
            }
        });
        !self.harness.has_exited()
    }
}

/// Returns the integer in the environment variable `name`, or `default` if it is unset.
fn read_env_integer(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| {
        value.parse().unwrap_or_else(|_| panic!("{name} should be an integer, but is {value:?}"))
    })
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn random_input_causes_no_panic_or_hang_and_every_save_replays() {
    let duration = Duration::from_secs(read_env_integer("MONKEY_SECONDS", 20));
    let seed = read_env_integer("MONKEY_SEED", 1);
    let round_count = duration.as_secs().div_ceil(MAX_ROUND_DURATION.as_secs()).max(2) as u32;
    let mut rng = Rng::with_seed(seed);
    for round in 0..round_count {
        let harness = WindowHarness::new(TempHome::new(), DEFAULT_SIZE);
        let starts_at_title = round % 2 == 0;
        if !starts_at_title {
            let arguments =
                ["simulate", "plum_valley", "--mayor", "careful", "--seconds", "1200", "--save", "rich.save"];
            assert!(harness.home.create_command(&arguments).output().unwrap().status.success());
        }
        let mut monkey = Monkey { harness, rng: rng.fork(), window_size: DEFAULT_SIZE, input_count: 0 };
        monkey.run_round(if starts_at_title { &[] } else { &["play", "rich.save"] }, duration / round_count);

        let Monkey { mut harness, input_count, .. } = monkey;
        harness.kill_game();
        assert_eq!(harness.read_output(), "");
        let mut entries =
            std::fs::read_dir(&harness.home.paths.saves_directory).into_iter().flatten().flatten();
        assert!(!entries.any(|entry| entry.file_name().to_string_lossy().starts_with("crash-")));
        let saves = harness.home.list_saves();
        for save in &saves {
            replay_save(save);
        }
        println!("seed {seed}, round {round}: sent {input_count} inputs and replayed {} saves", saves.len());
    }
}
