//! Fills the pathfinding cache in parallel while a town loads, so that its first ticks run at full speed.

use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::progress::ProgressTracker;
use crate::sim::{CacheWarmupPlan, Simulation};

/// The number of buildings that are searched from between two checks of `TIMEOUT`.
const BATCH_SIZE: usize = 1024;
/// The searches that remain after this time are run on demand.
const TIMEOUT: Duration = Duration::from_secs(30);

/// Runs the town's first searches, and reports to `progress`. It doesn't affect any simulation result.
pub fn warm_up_caches(simulation: &mut Simulation, progress: &ProgressTracker) {
    let plan = CacheWarmupPlan::from_town(simulation.town());
    let started_at = Instant::now();
    let building_count = plan.origin_count();
    for batch_start in (0..building_count).step_by(BATCH_SIZE).take_while(|_| started_at.elapsed() < TIMEOUT)
    {
        let batch_end = building_count.min(batch_start + BATCH_SIZE);
        simulation
            .warm_up_cache(&plan, |search| (batch_start..batch_end).into_par_iter().map(search).collect());
        progress.set(batch_end, building_count);
    }
}
