//! Runs the game's binary on a virtual display, with a temporary home directory.

use std::fs;
use std::time::{Duration, Instant};

use maeul::grid::Pos;
use maeul::save::{SaveEntry, ViewState};
use maeul::sim::{Command, Simulation, Terrain};

use crate::display::{ChildGuard, Point, VirtualDisplay, wait_until};
use crate::fixture::{
    DEFAULT_SIZE, TOWN_FILE, TempHome, get_view_state, project_tile, read_commands, replay_save,
};

/// The xdotool command that selects the game's window for the commands chained after it.
pub const SELECT_WINDOW: &str = "search --onlyvisible --name ^Maeul$";
/// The fill color of the top bar and other frames.
pub const WOOD: u32 = 0x8c5236;
/// The fill color of a default button.
pub const GREEN: u32 = 0x38883c;
/// The fill color of errors and warnings.
pub const RED: u32 = 0xc03c3c;

const OUTPUT_FILE: &str = "output.log";
const FRAME_LOG_FILE: &str = "frames.log";

/// A virtual display, a home directory, and the game's process while it runs.
pub struct WindowHarness {
    /// Declared before `process`, so that the window still exists when a failing test takes its screenshot.
    pub display: VirtualDisplay,
    process: Option<ChildGuard>,
    pub home: TempHome,
}

impl WindowHarness {
    /// Starts a display of `display_size`, but not the game.
    pub fn new(home: TempHome, display_size: Point) -> Self {
        Self { display: VirtualDisplay::new(home.path(), display_size), process: None, home }
    }

    /// Starts the game in the unmodified test town.
    pub fn with_default_town() -> Self {
        Self::from_home(TempHome::with_default_town())
    }

    /// Starts the game in the town that `home` contains, on a display of `DEFAULT_SIZE`.
    pub fn from_home(home: TempHome) -> Self {
        let mut harness = Self::new(home, DEFAULT_SIZE);
        harness.open_town();
        harness
    }

    /// Starts or restarts the game with `TOWN_FILE`, and waits for the town.
    pub fn open_town(&mut self) {
        self.start_game(&["play", TOWN_FILE]);
        self.wait_for_town();
    }

    /// Starts or restarts the game with `arguments`, and waits for its window.
    pub fn start_game(&mut self, arguments: &[&str]) {
        self.kill_game();
        let focus_command = format!("{SELECT_WINDOW} windowmove 0 0 windowfocus --sync");
        wait_until("the previous window is closed", || !self.display.try_run_xdotool(&focus_command));
        let output_file = fs::File::create(self.home.path().join(OUTPUT_FILE)).unwrap();
        let mut command = self.home.create_command(arguments);
        command.env("DISPLAY", &self.display.name).env("MAEUL_FRAME_LOG", FRAME_LOG_FILE);
        command.stdout(output_file.try_clone().unwrap()).stderr(output_file);
        self.process = Some(ChildGuard(command.spawn().unwrap()));
        wait_until("the window is open", || {
            assert!(!self.has_exited(), "the game exited at startup: {}", self.read_output());
            self.display.try_run_xdotool(&focus_command)
        });
    }

    /// Kills the game, so that it can't save.
    pub fn kill_game(&mut self) {
        self.process = None;
    }

    /// Returns everything that the game has written to stdout and stderr.
    pub fn read_output(&self) -> String {
        fs::read_to_string(self.home.path().join(OUTPUT_FILE)).unwrap()
    }

    /// Returns the size of the frame log in bytes, which grows with every frame.
    pub fn get_frame_log_size(&self) -> u64 {
        fs::metadata(self.home.path().join(FRAME_LOG_FILE)).map_or(0, |metadata| metadata.len())
    }

    /// Waits until the game has drawn no frame for one second.
    #[track_caller]
    pub fn wait_until_idle(&self) {
        let mut log_size = self.get_frame_log_size();
        let mut last_frame_time = Instant::now();
        wait_until("the window is idle", || {
            if self.get_frame_log_size() != log_size {
                log_size = self.get_frame_log_size();
                last_frame_time = Instant::now();
            }
            last_frame_time.elapsed() > Duration::from_secs(1)
        });
    }

    pub fn send_signal(&self, signal: libc::c_int) {
        let process_id = self.process.as_ref().unwrap().0.id() as libc::pid_t;
        // SAFETY: `kill` takes only integers, and `process_id` is a child that has not been reaped.
        assert_eq!(unsafe { libc::kill(process_id, signal) }, 0);
    }

    /// Returns whether the top bar is visible. It is false under a dialog, whose backdrop dims the bar.
    pub fn is_town_visible(&self) -> bool {
        self.display.count_pixels(WOOD, [0, 0], [1280, 4]) > 2500
    }

    /// Returns whether the panel of config errors is visible.
    pub fn has_config_errors(&self) -> bool {
        self.display.count_pixels(RED, [0, 50], [700, 90]) > 5000
    }

    #[track_caller]
    pub fn wait_for_town(&self) {
        wait_until("the top bar is visible", || self.is_town_visible());
    }

    #[track_caller]
    pub fn wait_for_dialog(&self) {
        wait_until("a dialog dims the top bar", || !self.is_town_visible());
    }

    pub fn has_exited(&mut self) -> bool {
        self.process.as_mut().is_none_or(|process| process.0.try_wait().unwrap().is_some())
    }

    /// Waits for the game to exit, and returns whether its status was 0.
    #[track_caller]
    pub fn wait_for_exit(&mut self) -> bool {
        wait_until("the game exits", || self.has_exited());
        self.process.take().unwrap().0.wait().unwrap().success()
    }

    /// Presses the quick-save key and waits for the file, or returns `None` once `should_abort` is true. The
    /// save reflects all earlier input, because the game processes input in order.
    #[track_caller]
    pub fn try_quick_save(&self, should_abort: impl Fn() -> bool) -> Option<SaveEntry> {
        let previous_save = self.home.find_quick_save_after(None);
        let find_new_save = || self.home.find_quick_save_after(previous_save.as_ref());
        self.display.press_keys("F5");
        wait_until("the quick save is written", || find_new_save().is_some() || should_abort());
        find_new_save()
    }

    #[track_caller]
    fn quick_save(&self) -> SaveEntry {
        self.try_quick_save(|| false).unwrap()
    }

    /// Returns the current state of the town, by quick saving and replaying the save.
    #[track_caller]
    pub fn capture_simulation(&self) -> Simulation {
        replay_save(&self.quick_save())
    }

    /// Returns every command that the town has accepted, by quick saving.
    #[track_caller]
    pub fn capture_commands(&self) -> Vec<Command> {
        read_commands(&self.quick_save())
    }

    /// Returns the camera, speed and pause state, by quick saving.
    #[track_caller]
    pub fn capture_view_state(&self) -> ViewState {
        get_view_state(&self.quick_save())
    }

    /// Clicks `tile` of the test town, whose camera must not have moved.
    pub fn click_tile(&self, tile: Pos) {
        self.display.click_at(project_tile(tile));
    }

    /// Lays a road on `tile`, and deselects the tool.
    pub fn lay_road(&self, tile: Pos) {
        self.display.press_keys("g");
        self.click_tile(tile);
        self.display.press_keys("Escape");
    }
}

/// Returns the tiles of `simulation` that are roads.
pub fn list_roads(simulation: &Simulation) -> Vec<Pos> {
    let map = simulation.town().tiles();
    map.bounds().tiles().filter(|&tile| map.terrain()[tile] == Terrain::Road).collect()
}
