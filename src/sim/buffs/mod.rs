//! The rules engine: from buffs, modifiers and conditions to the stats of a facility, with their breakdown.
//!
//! `evaluate_facility` is the one implementation that the simulation, the preview and the inspector share.

pub mod combos;
mod conditions;
mod context;
mod contributions;
mod evaluation;
mod lookup;
mod totals;

pub use conditions::test_town_conditions;
pub use context::{HourlySamples, ModifierContext, PeriodSet};
pub use contributions::{
    BuffContribution, ModifierSource, ModifierStatus, find_contributions, find_missing_members,
    get_aura_area, matches_tags, sum_active_buffs, sum_auras_at,
};
pub use evaluation::{Evaluation, Modifier, evaluate_facility};
pub use lookup::{AuraSource, ModifierLookup};
pub use totals::Buffs;
