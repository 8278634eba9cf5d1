//! Creates a `Facility` from its definition.

use super::deco::Deco;
use super::etc::Etc;
use super::facility::{Facility, UsageParams};
use super::gym::Gym;
use super::sell::Sell;
use crate::content::{FacilityDef, FacilityKind, LevelDef};

/// Creates the facility that `def` and the purchased `levels` describe, with no buffs applied.
pub fn create_facility(def: &FacilityDef, levels: &[LevelDef]) -> Box<dyn Facility> {
    let capacity = levels.iter().fold(def.common.capacity.get(), |sum, level| sum + level.capacity.get());
    let use_time = def.common.use_time.0;
    let usage_params =
        UsageParams { capacity: capacity.try_into().unwrap_or(u32::MAX), use_time, base_use_time: use_time };
    match &def.kind {
        FacilityKind::Sell(sell) => Box::new(Sell::new(usage_params, sell)),
        FacilityKind::Gym(gym) => Box::new(Gym::new(usage_params, gym, &def.common.modifiers)),
        FacilityKind::Deco(deco) => Box::new(Deco::new(deco)),
        FacilityKind::Etc(etc) => Box::new(Etc::new(usage_params, etc)),
    }
}
