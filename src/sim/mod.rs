//! The game's rules: single-threaded, in integers and from one seed, with no window, files, wall clock or
//! hash-map order. A `Command` goes into a `Simulation`, which changes its `Town` and publishes each `Event`.
//!
//! A module imports only from those declared before it, which `layering_tests` checks. The modules before
//! `town` are the features: each owns its state and takes only the state that it needs, never a `Town`. The
//! modules from `town` on combine the features, and `tick` shows the order in which they run.

mod ids;

mod rng;

mod prefetch;

mod components;

mod time;

mod facilities;

mod buffs;

mod map;

mod pathfinding;

mod actors;

mod commands;

mod unlocks;

mod events;

mod economy;

mod goods;

mod statistics;

mod festivals;

mod construction;

mod world;

mod equipment;

mod population;

mod combat;

mod ai;

mod campaign;

mod incidents;

mod stored_state;

mod town;

mod command_handlers;

mod builder;

mod snapshot;

mod cache_warmup;

mod query;

mod tick;

mod simulation;

#[cfg(test)]
mod layering_tests;

pub use self::actors::{
    Activity, ActorPrototype, CitizenRequest, MAX_ACTORS, MonsterRole, MonsterState, NeedState, Thought,
    TripGoal, WaitReason,
};
pub use self::ai::{Candidate, RejectionReason};
pub use self::buffs::{
    BuffContribution, Buffs, Evaluation, Modifier, ModifierLookup, ModifierSource, ModifierStatus, PeriodSet,
    combos, evaluate_facility, get_aura_area, matches_tags,
};
pub use self::builder::{AddResidentsError, ResidentSpec, TownBuilder, VisitorGate};
pub use self::cache_warmup::{CacheWarmupPlan, CacheWarmupResult, CacheWarmupSearch};
pub use self::campaign::{Campaign, GoalProgress, ReviewMetrics, YearlyReview};
pub use self::combat::{Combatant, Den, DenState, FightOdds};
pub use self::commands::{Command, CommandError, MAX_NAME_LENGTH, ManagementCommand, ScriptStep};
pub use self::components::{Abilities, Health};
pub use self::construction::{CommandPreview, FacilityEffect, NoEffectReason, StatChange};
pub use self::economy::{Accounts, Ledger};
pub use self::events::{Event, EventDispatcher, EventKind, Listener, Message, Outcome};
pub use self::facilities::{FacilityInstance, ServedNeeds, appeal};
pub use self::goods::{BatchError, Stock, iter_good_amounts};
pub use self::ids::{ActorId, DenId, FacilityId, Subject};
pub use self::incidents::{IncidentSelection, Incidents};
pub use self::map::{MAX_MAP_SIDE, MapParseError, PlacementError, Terrain, TileMap, parse_map};
pub use self::pathfinding::{Route, RoutePosition};
pub use self::population::{Happiness, HappinessCause, compute_base_visitor_count};
pub use self::query::{ActorView, Reachability};
pub use self::rng::Rng;
pub use self::simulation::Simulation;
pub use self::snapshot::{Snapshot, SnapshotError, StateHash};
pub use self::statistics::{StatisticsSample, Totals, TownStatistics};
pub use self::time::{Calendar, CalendarTime, Date, HOURS_PER_DAY, Tick};
pub use self::town::Town;

/// The `Facility` trait, the types in its signatures, and its constructor.
pub mod facility {
    pub use super::facilities::{
        AuraTarget, Facility, FacilityUser, MAX_STAT_VALUE, Null, Offer, Stat, StatAdjustments, UsageParams,
        VisitStatus, create_facility, to_benefit,
    };
}
