//! The benchmarks for `docs/performance.md` and `docs/balance.md`. `cargo bench -- sizes` runs one of them.

mod balance;
mod city;
mod features;
mod rules_engine;
mod ticks;

use std::path::Path;
use std::time::Instant;

use maeul::content::ConfigDirectories;
use maeul::save::{self, OpenedGame};

/// The same allocator as the game's.
#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Runs a benchmark and prints its results. The argument is a temporary directory for its files.
type BenchmarkFn = fn(&Path);

const BENCHMARKS: [(&str, BenchmarkFn); 11] = [
    ("sizes", ticks::bench_city_sizes),
    ("shapes", ticks::bench_city_shapes),
    ("stutter", ticks::bench_tick_latency),
    ("endurance", ticks::bench_long_run),
    ("features", features::bench_town_operations),
    ("config", features::bench_config_reload),
    ("rules", rules_engine::bench_rule_counts),
    ("wins", balance::bench_win_rates),
    ("placement", balance::bench_placement_advantage),
    ("tricks", balance::bench_single_prototype_strategies),
    ("paybacks", balance::bench_payback_periods),
];

fn main() {
    let selected_names: Vec<_> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let temp_directory = tempfile::TempDir::new().unwrap();
    for (name, run_benchmark) in BENCHMARKS {
        if selected_names.is_empty() || selected_names.iter().any(|selected_name| selected_name == name) {
            println!("\n{name}");
            run_benchmark(temp_directory.path());
        }
    }
}

/// Calls `operation`, and returns its result and its wall-clock time in milliseconds.
fn measure_ms<T>(operation: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (operation(), start.elapsed().as_secs_f64() * 1000.0)
}

/// Writes `scenario_json` to `temp_directory` and loads it. Returns the game and the load time in milliseconds.
fn load_scenario(temp_directory: &Path, scenario_json: &str) -> (OpenedGame, f64) {
    let scenario_path = temp_directory.join("city.json");
    let config_stack = ConfigDirectories::default().load();
    std::fs::write(&scenario_path, scenario_json).unwrap();
    measure_ms(|| save::open_game(&scenario_path, &config_stack, None).unwrap())
}
