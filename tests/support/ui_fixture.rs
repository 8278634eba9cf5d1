//! A temporary home directory and a small test town. The `window` suite includes this file too.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use maeul::content::{Config, ConfigLayer};
use maeul::grid::{Pos, Rect};
use maeul::profile::{JsonStore, UserPaths};
use maeul::save::{Replayer, Save, SaveEntry, SaveStore, ViewState};
use maeul::sim::{self, Simulation};
use serde_json::{Value, json};
use tempfile::TempDir;

/// The limit of every wait. It is long enough for a loaded machine, since these tests don't measure speed.
pub const TIMEOUT: Duration = Duration::from_secs(60);
/// The initial window size, in pixels.
pub const DEFAULT_SIZE: [u32; 2] = [1280, 720];
/// The tile of the test town's only building, on which the camera is initially centered.
pub const SHOP: Pos = Pos::new(10, 10);
/// The file name of the test town, relative to the home directory.
pub const TOWN_FILE: &str = "town.json";
const SETTINGS_FILE: &str = ".config/maeul/settings.json";

/// A home directory that is deleted on drop.
pub struct TempHome {
    directory: TempDir,
    /// The paths that the game uses on Linux when `HOME` is this directory.
    pub paths: UserPaths,
}

impl TempHome {
    /// Creates an empty home directory, as before the game's first run.
    pub fn new() -> Self {
        let directory = TempDir::new().unwrap();
        let data_directory = directory.path().join(".local/share/maeul");
        let paths = UserPaths {
            mods_directory: data_directory.join("mods"),
            saves_directory: data_directory.join("saves"),
            screenshots_directory: data_directory.join("screenshots"),
            settings: JsonStore::new(directory.path().join(SETTINGS_FILE)),
            records: JsonStore::new(data_directory.join("records.json")),
        };
        Self { directory, paths }
    }

    /// Creates a home directory with the unmodified test town.
    pub fn with_default_town() -> Self {
        Self::with_town(|_| {})
    }

    /// Creates a home directory with the test town in `TOWN_FILE`, after `edit_town` has modified its JSON.
    /// Every built-in facility is disabled. The shop is defined in a mod, so that tests can edit it.
    pub fn with_town(edit_town: impl FnOnce(&mut Value)) -> Self {
        let catalog = Config::merge(&[&ConfigLayer::built_in()]).unwrap().catalog;
        let mut facilities: Value =
            catalog.facilities.iter().map(|(_, entry)| (&entry.key, json!({ "enabled": false }))).collect();
        facilities["t_fountain"] =
            json!({ "kind": "deco", "name": "Test Fountain", "cost": 100, "buffs": { "price": 20 } });
        let rules =
            json!({ "day_length": 3600, "building": { "road_cost": 10, "move_fee": 0, "undo_time": 10 } });
        let mut town = json!({
            "gold": 1000,
            "config": { "facilities": facilities, "rules": rules },
            "map": vec![".".repeat(21); 21],
            "facilities": [{ "id": "t_shop", "at": SHOP }],
        });
        edit_town(&mut town);
        let home = Self::new();
        fs::write(home.path().join(TOWN_FILE), town.to_string()).unwrap();
        home.write_shop_config(r#""price": 100"#);
        home
    }

    pub fn path(&self) -> &Path {
        self.directory.path()
    }

    pub fn settings_path(&self) -> PathBuf {
        self.path().join(SETTINGS_FILE)
    }

    /// Replaces the settings file with `text`, which need not be valid JSON.
    pub fn write_settings(&self, text: &str) {
        fs::create_dir_all(self.settings_path().parent().unwrap()).unwrap();
        fs::write(self.settings_path(), text).unwrap();
    }

    /// Replaces the definition of the shop. `fields` are JSON object members, without braces.
    pub fn write_shop_config(&self, fields: &str) {
        let directory = self.paths.mods_directory.join("mine/facilities");
        fs::create_dir_all(&directory).unwrap();
        fs::write(directory.join("shop.json"), format!(r#"{{ "t_shop": {{ "kind": "sell", {fields} }} }}"#))
            .unwrap();
    }

    /// Makes every save fail, by creating a file at the path of the save directory.
    pub fn make_saves_unwritable(&self) {
        fs::write(&self.paths.saves_directory, "not a directory").unwrap();
    }

    /// Reverts `make_saves_unwritable`.
    pub fn make_saves_writable(&self) {
        fs::remove_file(&self.paths.saves_directory).unwrap();
    }

    /// Returns a command that runs the game's binary in this directory, with a clean environment.
    pub fn create_command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_maeul"));
        command.args(arguments).current_dir(self.path()).env_clear();
        command.env("HOME", self.path()).env("RUST_BACKTRACE", "1");
        // Hides any sound device of the machine.
        command.env("ALSA_CONFIG_PATH", "/dev/null");
        command
    }

    /// Returns all saves, newest first.
    pub fn list_saves(&self) -> Vec<SaveEntry> {
        SaveStore::new(self.paths.saves_directory.clone()).list_saves()
    }

    /// Returns the newest quick save. With `previous_save`, returns it only if it is newer than that one.
    pub fn find_quick_save_after(&self, previous_save: Option<&SaveEntry>) -> Option<SaveEntry> {
        let newest = self.list_saves().into_iter().find(SaveEntry::is_quick)?;
        previous_save.is_none_or(|previous| newest.saved_at > previous.saved_at).then_some(newest)
    }
}

/// Edits `town` to have a building on every visible tile, so that a stray click can't miss, and lists that
/// overflow their panels.
pub fn fill_with_buildings(town: &mut Value) {
    let home_tile = Pos::new(0, 0);
    let facilities = &mut town["config"]["facilities"];
    for index in 0..20 {
        facilities[format!("t_stone_{index}")] =
            json!({ "kind": "deco", "name": format!("Stone {index}"), "cost": 10 });
    }
    facilities["t_home"] = json!({ "kind": "etc", "capacity": 40 });
    let stones =
        Rect::new(Pos::new(2, 2), [27, 27]).tiles().map(|tile| json!({ "id": "t_stone_0", "at": tile }));
    town["facilities"] = stones.chain([json!({ "id": "t_home", "at": home_tile })]).collect();
    town["characters"] = json!(vec![json!({ "home": home_tile, "class": "knight" }); 40]);
    town["map"] = json!(vec![".".repeat(31); 31]);
    town["campaign"] = json!({ "win": [{ "of": "gold", "reach": 1_000_000 }] });
}

/// Returns the pixel at the center of `tile`, in a window of `DEFAULT_SIZE` with the test town's initial
/// camera.
pub fn project_tile(tile: Pos) -> [u32; 2] {
    let x = i32::from(tile.x - SHOP.x);
    let y = i32::from(tile.y - SHOP.y);
    [(640 + 64 * (x - y)) as u32, (360 + 32 * (x + y)) as u32]
}

/// Replays the journal of `save` from its start, and returns the final state.
///
/// # Panics
/// Panics if the save is unreadable or the replay diverges.
pub fn replay_save(save: &SaveEntry) -> Simulation {
    let mut journal = Save::read(&save.path).unwrap().journal;
    let mut replayer = Replayer::from_start(&journal).unwrap();
    while !replayer.advance(&mut journal).unwrap() {}
    replayer.into_simulation().unwrap()
}

/// Returns every command in the journal of `save`, in order.
pub fn read_commands(save: &SaveEntry) -> Vec<sim::Command> {
    let journal = Save::read(&save.path).unwrap().journal;
    journal.entries().iter().map(|entry| entry.command.clone()).collect()
}

/// Returns the camera, speed and pause state that `save` records.
pub fn get_view_state(save: &SaveEntry) -> ViewState {
    save.header.as_ref().unwrap().bookmark.unwrap()
}

/// Returns the price of the shop on `tile`, or `None` if there is no shop.
pub fn get_price(simulation: &Simulation, tile: Pos) -> Option<i64> {
    simulation.town().tiles().get_facility_at(tile).offer().map(|offer| offer.fee.0)
}

/// Returns the config key of the facility on `tile`, or `None` if the tile is empty.
pub fn get_facility_key(simulation: &Simulation, tile: Pos) -> Option<&str> {
    let town = simulation.town();
    let instance = town.tiles().get_instance(town.tiles().get_facility_id_at(tile)?)?;
    Some(&town.catalog().facilities[instance.prototype].key)
}
