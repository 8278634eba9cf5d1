//! Runs one scenario under two configs with the same seeds, and computes the differences.
//!
//! Every two-element array here is indexed by `config_index`: 0 is before the change, and 1 is after it.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;
use serde::Serialize;

use crate::content::{Config, Diagnostics, Ticks};
use crate::lab::mayor::{Mayor, MayorStrategy};
use crate::lab::trial::{FacilityReturns, Trial};
use crate::scenario::Game;
use crate::sim::StatisticsSample;

type MetricFn = fn(&Trial) -> f64;

/// The label of each metric, and the function that reads it from a finished trial.
const METRICS: [(&str, MetricFn); 11] = [
    ("Earned", |trial| trial.town().accounts().income().0 as f64),
    ("Income on the last day", |trial| trial.town().last_day_accounts().income().0 as f64),
    ("Gold at the end", |trial| trial.town().gold().0 as f64),
    ("Fame", |trial| trial.town().fame() as f64),
    ("Residents", |trial| trial.town().resident_count().into()),
    ("Visits", |trial| trial.town().totals().visits as f64),
    ("Rank", |trial| trial.town().rank().into()),
    ("Combos", |trial| trial.town().statistics().discovered_combos.len() as f64),
    ("Won, in percent", |trial| if trial.get_win_tick().is_some() { 100.0 } else { 0.0 }),
    ("Minutes to the win or the end", |trial| {
        trial.get_win_tick().unwrap_or(trial.town().now()).since_start().as_seconds() / 60.0
    }),
    ("Longest wait, in seconds", |trial| trial.compute_max_purchase_interval().as_seconds()),
];

/// The parameters of a comparison.
pub struct ComparisonPlan {
    /// Each seed is run once under each config.
    pub seeds: Range<u64>,
    /// The game time of each run.
    pub duration: Ticks,
    pub strategy: MayorStrategy,
}

/// The measurements of one trial. They are kept instead of its town, which is far larger.
struct TrialResult {
    metrics: [f64; METRICS.len()],
    samples: Vec<StatisticsSample>,
    returns_by_key: BTreeMap<String, FacilityReturns>,
}

/// The mean and the sample standard deviation of a value over several seeds.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct SummaryStatistics {
    pub mean: f64,
    #[serde(rename = "deviation")]
    pub standard_deviation: f64,
}

impl SummaryStatistics {
    /// Summarizes `values`. The mean is NaN if there are none, and the deviation is 0 if there is one.
    pub fn from_values(values: impl Iterator<Item = f64> + Clone) -> Self {
        let count = values.clone().count() as f64;
        let mean = values.clone().sum::<f64>() / count;
        let variance = values.map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0).max(1.0);
        Self { mean, standard_deviation: variance.sqrt() }
    }
}

/// One metric under both configs.
#[derive(Debug, Serialize)]
pub struct MetricComparison {
    #[serde(rename = "measure")]
    pub label: &'static str,
    pub before: SummaryStatistics,
    pub after: SummaryStatistics,
    /// The paired differences: after minus before, for each seed.
    pub change: SummaryStatistics,
    /// Whether the mean of `change` is more than twice its standard error.
    #[serde(rename = "is_clear")]
    pub is_significant: bool,
}

/// The payback period of one facility prototype under both configs.
#[derive(Debug, Serialize)]
pub struct PaybackComparison {
    /// The prototype's config key.
    pub id: String,
    pub name: String,
    /// The mean number of instances at the end of a run.
    #[serde(rename = "built")]
    pub mean_counts: [f64; 2],
    /// `None` if no instance was built, or if the instances make no profit.
    #[serde(rename = "minutes")]
    pub payback_minutes: [Option<f64>; 2],
}

/// A setting whose value differs between the two merged configs.
#[derive(Debug, Serialize)]
pub struct SettingDiff {
    pub path: String,
    /// The values as JSON text. `None` if that config doesn't set `path`.
    pub values: [Option<String>; 2],
}

/// The result of a comparison. Its serialized form is the output of `maeul compare --json`.
#[derive(Debug, Serialize)]
pub struct Comparison {
    #[serde(rename = "scenario")]
    pub scenario_name: String,
    #[serde(rename = "seeds")]
    pub seed_count: u64,
    #[serde(rename = "minutes")]
    pub minutes_per_run: f64,
    #[serde(rename = "edited")]
    pub setting_diffs: Vec<SettingDiff>,
    #[serde(rename = "rows")]
    pub metrics: Vec<MetricComparison>,
    pub paybacks: Vec<PaybackComparison>,
    /// The time series of each run, indexed by config and then by seed.
    #[serde(skip)]
    pub samples: [Vec<Vec<StatisticsSample>>; 2],
}

impl Comparison {
    /// Runs every seed under both configs, in parallel.
    ///
    /// `load_game(config_index, seed)` starts the scenario. `on_run_finished` is called after each run.
    ///
    /// # Errors
    /// Returns an error from `load_game`.
    pub fn run(
        options: &ComparisonPlan,
        load_game: impl Fn(usize, u64) -> Result<Game, Diagnostics> + Sync,
        on_run_finished: impl Fn() + Sync,
    ) -> Result<Self, Diagnostics> {
        let games = [load_game(0, options.seeds.start)?, load_game(1, options.seeds.start)?];
        let run_trial = |config_index, seed| {
            let mut trial =
                Trial::new(load_game(config_index, seed)?.simulation, Mayor::new(options.strategy));
            trial.run(options.duration);
            on_run_finished();
            let samples = trial.town().statistics().samples.clone();
            Ok::<_, Diagnostics>(TrialResult {
                metrics: METRICS.map(|(_, read_metric)| read_metric(&trial)),
                samples,
                returns_by_key: trial.compute_facility_returns(),
            })
        };
        let result_pairs: Vec<[TrialResult; 2]> = options
            .seeds
            .clone()
            .into_par_iter()
            .map(|seed| Ok([run_trial(0, seed)?, run_trial(1, seed)?]))
            .collect::<Result<_, Diagnostics>>()?;
        Ok(Self {
            scenario_name: games[0].name.clone(),
            seed_count: result_pairs.len() as u64,
            minutes_per_run: options.duration.as_seconds() / 60.0,
            setting_diffs: diff_configs(games.each_ref().map(|game| &game.config)),
            metrics: (0..METRICS.len())
                .map(|metric_index| compare_metric(&result_pairs, metric_index))
                .collect(),
            paybacks: compare_paybacks(&result_pairs, &games),
            samples: [0, 1].map(|config_index| {
                result_pairs.iter().map(|pair| pair[config_index].samples.clone()).collect()
            }),
        })
    }
}

fn compare_metric(result_pairs: &[[TrialResult; 2]], metric_index: usize) -> MetricComparison {
    let [before, after] = [0, 1].map(|config_index| {
        SummaryStatistics::from_values(
            result_pairs.iter().map(|pair| pair[config_index].metrics[metric_index]),
        )
    });
    let change = SummaryStatistics::from_values(
        result_pairs.iter().map(|[before, after]| after.metrics[metric_index] - before.metrics[metric_index]),
    );
    let seed_count = result_pairs.len();
    let is_significant =
        seed_count > 1 && change.mean.abs() > 2.0 * change.standard_deviation / (seed_count as f64).sqrt();
    MetricComparison { label: METRICS[metric_index].0, before, after, change, is_significant }
}

/// Returns the settings whose effective values differ, sorted by path.
fn diff_configs(configs: [&Config; 2]) -> Vec<SettingDiff> {
    let mut values_by_path = BTreeMap::<_, [Option<String>; 2]>::new();
    for (config_index, config) in configs.into_iter().enumerate() {
        for setting in config.list_provenance() {
            values_by_path.entry(setting.path).or_default()[config_index] = setting
                .assignments
                .last()
                .map(|value| value.as_json().split_whitespace().collect::<Vec<_>>().join(" "));
        }
    }
    values_by_path
        .into_iter()
        .filter(|(_, [before, after])| before != after)
        .map(|(path, values)| SettingDiff { path, values })
        .collect()
}

fn compare_paybacks(result_pairs: &[[TrialResult; 2]], games: &[Game; 2]) -> Vec<PaybackComparison> {
    let mut totals_by_key = BTreeMap::<&str, [FacilityReturns; 2]>::new();
    for (config_index, result) in result_pairs.iter().flat_map(|pair| pair.iter().enumerate()) {
        for (key, returns) in &result.returns_by_key {
            totals_by_key.entry(key).or_default()[config_index].accumulate(*returns);
        }
    }
    // The name in the changed config takes precedence.
    let find_name = |key: &str| {
        games.iter().rev().find_map(|game| {
            let facilities = &game.config.catalog.facilities;
            Some(facilities[facilities.find(key)?].def.common.name.clone())
        })
    };
    totals_by_key
        .into_iter()
        .map(|(key, totals)| PaybackComparison {
            id: key.to_owned(),
            name: find_name(key).unwrap_or_default(),
            mean_counts: totals.map(|total| f64::from(total.instance_count) / result_pairs.len() as f64),
            payback_minutes: totals
                .map(|total| (total.per_minute > 0.0).then(|| total.total_cost / total.per_minute)),
        })
        .collect()
}
