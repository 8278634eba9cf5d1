//! Starting and ending festivals. `TownStatistics` stores the active one.

use crate::content::{Catalog, FestivalId, Gold};
use crate::sim::commands::CommandError;
use crate::sim::economy::{Transfer, Treasury};
use crate::sim::events::{Event, Outbox};
use crate::sim::statistics::TownStatistics;
use crate::sim::time::{Date, Tick};
use crate::sim::unlocks::Unlocks;

/// Returns the cost of holding the festival `id` on `date`.
///
/// # Errors
/// Fails if it is retired, locked, out of season or was held this year, or if another is active.
pub fn get_festival_cost(
    id: FestivalId,
    date: Date,
    statistics: &TownStatistics,
    catalog: &Catalog,
    unlocks: Unlocks,
) -> Result<Gold, CommandError> {
    if !catalog.festivals.contains(id) || catalog.festivals[id].is_retired {
        return Err(CommandError::Unavailable);
    }
    let def = &catalog.festivals[id].def;
    unlocks.check_rank(def.rank)?;
    match def.season {
        _ if statistics.last_festival_years.get(&id) == Some(&date.year) => {
            Err(CommandError::AlreadyHeldThisYear)
        }
        Some(season) if season != date.season => Err(CommandError::OutOfSeason(season)),
        _ if statistics.active_festival.is_some() => Err(CommandError::FestivalActive),
        _ => Ok(def.cost.to_gold()),
    }
}

/// Pays for `festival` and starts it in `year`. The caller then updates the map's modifier context.
pub fn start_festival(
    festival: FestivalId,
    now: Tick,
    year: u64,
    statistics: &mut TownStatistics,
    treasury: &mut Treasury,
    catalog: &Catalog,
    outbox: &mut Outbox,
) {
    let def = &catalog.festivals[festival].def;
    let cost = def.cost.to_gold();
    treasury.transfer(Transfer::Festival, cost);
    statistics.active_festival = Some((festival, now + def.lasts.0));
    statistics.last_festival_years.insert(festival, year);
    statistics.festival_count = statistics.festival_count.saturating_add(1);
    outbox.publish(Event::FestivalBegan { festival, cost });
}

/// Ends the active festival if its end tick is at or before `now`.
pub fn end_expired_festival(now: Tick, statistics: &mut TownStatistics, outbox: &mut Outbox) {
    if let Some((festival, _)) = statistics.active_festival.take_if(|(_, end_tick)| *end_tick <= now) {
        outbox.publish(Event::FestivalEnded { festival });
    }
}
