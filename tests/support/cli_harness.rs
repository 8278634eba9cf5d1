//! Runs the `maeul` binary in a temporary directory, which is both its home and its working directory.

#![allow(dead_code, reason = "each test binary uses its own part of this")]

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use maeul::profile::{JsonStore, UserPaths};
use serde_json::{Value, json};
use tempfile::TempDir;

/// The file that `CliHarness::with_facilities` writes. Tests use ids that can't collide with built-in ones.
pub const FACILITIES_FILE: &str = "mod/facilities/mine.json";

/// The path of the binary under test.
pub const MAEUL_BINARY: &str = env!("CARGO_BIN_EXE_maeul");

/// A temporary directory to run the binary in. Paths given to its methods are relative to that directory.
pub struct CliHarness {
    directory: TempDir,
}

impl CliHarness {
    /// Returns a harness with an empty directory.
    pub fn new() -> Self {
        Self { directory: TempDir::new().unwrap() }
    }

    /// Returns a harness with `contents` in `FACILITIES_FILE`.
    pub fn with_facilities(contents: impl AsRef<[u8]>) -> Self {
        Self::new().with_file(FACILITIES_FILE, contents)
    }

    /// Returns a harness with the test scenario in `town.json`. `overrides` replaces its top-level fields.
    pub fn with_scenario(overrides: Value) -> Self {
        let mut scenario = create_test_scenario();
        scenario.as_object_mut().unwrap().extend(overrides.as_object().unwrap().clone());
        Self::new().with_file("town.json", format!("{scenario:#}"))
    }

    /// The builder form of `write_file`.
    pub fn with_file(self, relative_path: &str, contents: impl AsRef<[u8]>) -> Self {
        self.write_file(relative_path, contents);
        self
    }

    /// Writes a file, creating its parent directories.
    pub fn write_file(&self, relative_path: &str, contents: impl AsRef<[u8]>) {
        let path = self.get_path(relative_path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Reads a UTF-8 file.
    pub fn read_file(&self, relative_path: &str) -> String {
        fs::read_to_string(self.get_path(relative_path)).unwrap()
    }

    /// Returns the absolute form of `relative_path`.
    pub fn get_path(&self, relative_path: &str) -> PathBuf {
        self.directory.path().join(relative_path)
    }

    /// Returns user paths at the top of the directory, for in-process tests. The binary uses other paths.
    pub fn get_user_paths(&self) -> UserPaths {
        UserPaths {
            mods_directory: self.get_path("mods"),
            saves_directory: self.get_path("saves"),
            screenshots_directory: self.get_path("screenshots"),
            settings: JsonStore::new(self.get_path("settings.json")),
            records: JsonStore::new(self.get_path("records.json")),
        }
    }

    /// Runs `maeul` with `command_line` split at spaces.
    pub fn run(&self, command_line: &str) -> CliOutput {
        self.run_with_args(&command_line.split(' ').collect::<Vec<_>>())
    }

    /// Runs `maeul` with `args`, which may contain spaces.
    pub fn run_with_args(&self, args: &[&str]) -> CliOutput {
        CliOutput::from_command(self.create_command(MAEUL_BINARY).args(args))
    }

    /// Returns a command for `program`, with its working, home and XDG directories inside the harness.
    pub fn create_command(&self, program: &str) -> Command {
        let directories = [("HOME", "home"), ("XDG_DATA_HOME", "data"), ("XDG_CONFIG_HOME", "settings")];
        let mut command = Command::new(program);
        command.current_dir(self.directory.path());
        command.envs(directories.map(|(variable, directory)| (variable, self.get_path(directory))));
        command
    }

    /// Runs `maeul check` on the directory `mod`. On success, it prints the merged config.
    pub fn check_mod(&self) -> CliOutput {
        self.run("check --json --config mod")
    }

    /// Returns the facility `id` from the config that `check_mod` prints.
    #[track_caller]
    pub fn get_merged_facility(&self, id: &str) -> Value {
        self.check_mod().expect_json()["facilities"][id].take()
    }

    /// Simulates `town.json` for `seconds` of game time, and returns the full report.
    #[track_caller]
    pub fn simulate_scenario(&self, seconds: f64) -> Value {
        self.run(&format!("simulate town.json --json --full --seconds {seconds}")).expect_json()
    }
}

/// The result of a finished process.
#[derive(Debug)]
pub struct CliOutput {
    /// `None` if a signal terminated the process.
    pub exit_code: Option<i32>,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error, with `/` as the path separator on every platform.
    pub stderr: String,
}

impl CliOutput {
    /// Runs `command` to completion.
    pub fn from_command(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            exit_code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap().replace(std::path::MAIN_SEPARATOR, "/"),
        }
    }

    /// Asserts exit code 0 and an empty `stderr`, and returns `stdout`.
    #[track_caller]
    pub fn expect_success(self) -> String {
        let exit_code = self.exit_code;
        assert!(exit_code == Some(0) && self.stderr.is_empty(), "exit code {exit_code:?}\n{}", self.stderr);
        self.stdout
    }

    /// Like `expect_success`, but parses `stdout` as JSON.
    #[track_caller]
    pub fn expect_json(self) -> Value {
        self.expect_success().parse().expect("`stdout` contains only JSON")
    }

    /// Asserts exit code 1, an empty `stdout` and each of `expected_phrases` in `stderr`, and returns `stderr`.
    #[track_caller]
    pub fn expect_failure(self, expected_phrases: &[&str]) -> String {
        let Self { exit_code, stdout, stderr } = self;
        assert_eq!((exit_code, &*stdout), (Some(1), ""), "expected {expected_phrases:?}\n{stderr}");
        for phrase in expected_phrases {
            assert!(stderr.contains(phrase), "expected {phrase:?} in:\n{stderr}");
        }
        stderr
    }
}

/// Returns a scenario in which Ari lives two road tiles from a stall, and can afford one visit. It sets every
/// rule that it depends on.
pub fn create_test_scenario() -> Value {
    json!({
        "seed": 1,
        "gold": 1000,
        "config": {
            "facilities": {
                "test_hut": { "kind": "etc", "capacity": 2 },
                "test_stall": { "kind": "sell", "price": 100, "cost": 300, "use_time": 1 },
                "test_statue": { "kind": "deco", "cost": 50, "buffs": { "envir": 10, "price": 20 } },
            },
            "classes": {
                "test_folk": { "purse": {}, "health": { "max_hp": 100 }, "abilities": { "str": 10, "spd": 10 } },
            },
            "rules": {
                "default_class": "test_folk", "errands": 3, "max_trip": 400, "wake_time": 0.05,
                "walking": { "base_speed": 100, "speed_per_spd": 0, "max_speed": 100 },
                "building": { "move_fee": 0, "refund_percent": 50, "undo_time": 10 },
            },
        },
        "map": [".==..", "#####"],
        "facilities": [{ "id": "test_hut", "at": [0, 0] }, { "id": "test_stall", "at": [3, 0] }],
        "characters": [{ "name": "Ari", "home": [0, 0], "money": 150 }],
    })
}
