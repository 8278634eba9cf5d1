//! Generates scenario files procedurally from a seed.

mod metropolis;
mod sandbox;

use std::fmt;
use std::ops::RangeInclusive;

use serde_json::Value;

pub use metropolis::{CityLayout, generate_city};

use super::open::ScenarioSource;
use crate::grid::Grid;
use crate::sim::{MAX_MAP_SIDE, Terrain};

/// The valid side lengths of a sandbox map, in tiles.
pub const SANDBOX_SIZE_RANGE: RangeInclusive<i64> = 24..=MAX_MAP_SIDE as i64;
const METROPOLIS_POPULATION_RANGE: RangeInclusive<i64> = 100..=1_000_000;

/// Selects a template in `assets/sandbox.json`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Difficulty {
    Peaceful,
    Easy,
    Normal,
    Hard,
}

// A generator and its parameters. Clap shows the doc comments here as command-line help.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::Subcommand)]
pub enum GeneratorParams {
    /// Empty land with a gate, a road and wilds
    Sandbox {
        /// Tiles along each side
        #[arg(long, value_name = "N", default_value_t = 48)]
        #[arg(value_parser = clap::value_parser!(i16).range(SANDBOX_SIZE_RANGE))]
        size: i16,
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u32,
        #[arg(long, value_enum, default_value_t = Difficulty::Normal)]
        difficulty: Difficulty,
    },
    /// A finished city under the full rules
    Metropolis {
        /// Residents
        #[arg(long, value_name = "N", default_value_t = 10_000)]
        #[arg(value_parser = clap::value_parser!(u32).range(METROPOLIS_POPULATION_RANGE))]
        people: u32,
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u32,
    },
}

impl GeneratorParams {
    /// Runs the generator, and returns the scenario as an in-memory file.
    pub fn generate_source(self) -> ScenarioSource {
        let (name, scenario) = match self {
            Self::Sandbox { size, seed, difficulty } => (
                format!("sandbox-{}", <&str>::from(difficulty)),
                sandbox::generate_sandbox(size, seed, difficulty),
            ),
            Self::Metropolis { people, seed } => {
                ("metropolis".into(), metropolis::generate_metropolis(people, seed))
            }
        };
        ScenarioSource {
            name,
            bytes: scenario.to_string().into_bytes().into(),
            is_built_in: true,
            progress: Default::default(),
        }
    }
}

/// A generated scenario. It displays as JSON: the fields of `header`, then `arrays` with one item per line.
pub struct GeneratedScenario {
    /// An object with the scenario's short fields.
    pub header: Value,
    /// The name and the serialized items of each long array.
    pub arrays: Vec<(&'static str, Vec<String>)>,
}

impl fmt::Display for GeneratedScenario {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", format!("{:#}", self.header).trim_suffix('}').trim_end())?;
        for (name, items) in &self.arrays {
            write!(f, ",\n  \"{name}\": [\n    {}\n  ]", items.join(",\n    "))?;
        }
        writeln!(f, "\n}}")
    }
}

/// Returns each row of `map` as a JSON string of terrain letters.
fn serialize_map_rows(map: &Grid<Terrain>) -> Vec<String> {
    map.rows()
        .map(|row| format!("\"{}\"", row.iter().map(|terrain| terrain.to_symbol()).collect::<String>()))
        .collect()
}
