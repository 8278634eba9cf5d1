//! However a file is written, the config watcher eventually loads its final contents.

use std::fs::{self, File};
use std::io::Write;
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use maeul::mods::{ConfigWatcher, ModSelection};
use maeul::profile::UserPaths;
use serde_json::{Value, json};

use crate::cli_harness::CliHarness;

const CONFIG_FILE: &str = "mods/mine/facilities/mine.json";
/// Only bounds the duration of a failing test.
const TIMEOUT: Duration = Duration::from_secs(60);

struct WatcherFixture {
    cli: CliHarness,
    user_paths: UserPaths,
    watcher: ConfigWatcher<Value>,
}

fn create_stall_config(price: i64) -> String {
    json!({ "test_stall": { "kind": "sell", "price": price } }).to_string()
}

impl WatcherFixture {
    fn new() -> Self {
        let cli = CliHarness::new().with_file(CONFIG_FILE, create_stall_config(10));
        let user_paths = cli.get_user_paths();
        let mod_selection = ModSelection::Installed(user_paths.clone());
        let watcher = ConfigWatcher::spawn(
            mod_selection,
            |stack| Ok(stack.merge(None)?.catalog.to_config_json()),
            || (),
        );
        let fixture = Self { cli, user_paths, watcher };
        fixture.wait_for_price(10);
        fixture
    }

    /// Waits for a reload for which `extract` returns a value, and returns that value.
    #[track_caller]
    fn wait_until<T>(&self, extract: impl Fn(Result<Value, String>) -> Option<T>) -> T {
        let deadline = Instant::now() + TIMEOUT;
        loop {
            if let Some(result) = self.watcher.poll_result()
                && let Some(value) = extract(result.map_err(|diagnostics| diagnostics.to_string()))
            {
                return value;
            }
            assert!(Instant::now() < deadline, "no matching reload within {TIMEOUT:?}");
            sleep(Duration::from_millis(10));
        }
    }

    /// Waits for a reload in which the stall has `price`, and returns the merged config.
    #[track_caller]
    fn wait_for_price(&self, price: impl Into<Value>) -> Value {
        let price = price.into();
        self.wait_until(|result| {
            result.ok().filter(|config| config["facilities"]["test_stall"]["price"] == price)
        })
    }
}

#[test]
fn a_write_by_rename_is_detected() {
    let fixture = WatcherFixture::new();
    fixture.cli.write_file(&format!("{CONFIG_FILE}.tmp"), create_stall_config(20));
    fs::rename(fixture.cli.get_path(&format!("{CONFIG_FILE}.tmp")), fixture.cli.get_path(CONFIG_FILE))
        .unwrap();
    fixture.wait_for_price(20);
}

#[test]
fn a_truncation_followed_by_a_delayed_write_is_detected() {
    let fixture = WatcherFixture::new();
    let mut file = File::create(fixture.cli.get_path(CONFIG_FILE)).unwrap();
    fixture.wait_until(Result::err);
    file.write_all(create_stall_config(20).as_bytes()).unwrap();
    drop(file);
    fixture.wait_for_price(20);
}

#[test]
fn a_second_write_with_the_same_length_and_timestamp_is_detected() {
    let fixture = WatcherFixture::new();
    let first_write_time = SystemTime::now();
    for price in [20, 30] {
        // Simulates a file system with one-second timestamps.
        let modified =
            first_write_time + Duration::from_secs(first_write_time.elapsed().unwrap_or_default().as_secs());
        let mut file = File::create(fixture.cli.get_path(CONFIG_FILE)).unwrap();
        file.write_all(create_stall_config(price).as_bytes())
            .and_then(|()| file.set_modified(modified))
            .unwrap();
        drop(file);
        fixture.wait_for_price(price);
    }
}

#[test]
fn a_file_that_is_fixed_after_two_errors_loads_as_on_a_fresh_start() {
    let fixture = WatcherFixture::new();
    for typo in ["prise", "pricee"] {
        fixture.cli.write_file(CONFIG_FILE, create_stall_config(20).replace("price", typo));
        fixture.wait_until(|result| result.err().filter(|message| message.contains(typo)));
    }
    fixture.cli.write_file(CONFIG_FILE, create_stall_config(30));
    assert_eq!(fixture.wait_for_price(30), fixture.cli.run("check --json --config mods/mine").expect_json());
}

#[test]
fn toggling_a_mod_unloads_and_reloads_it() {
    let fixture = WatcherFixture::new();
    let mut installed_mod =
        ModSelection::Installed(fixture.user_paths.clone()).list_mods().unwrap().remove(0);
    for price in [Value::Null, 10.into()] {
        installed_mod.toggle_enabled(&fixture.user_paths).unwrap();
        fixture.wait_for_price(price);
    }
}
