//! Changes to the map: building, moving, upgrading, demolishing, roads and land.
//!
//! A command is first turned into a `CommandPlan` of edits, which serves its preview, its execution and its
//! undo.

mod buff_refresh;
mod edit;
mod execution;
mod facility_plans;
mod overlay;
mod pending_changes;
mod preview;
mod reload;
mod terrain_plans;
mod town_map;
mod transaction;
mod undo;

pub use buff_refresh::set_modifier_context;
pub use edit::{CommandPlan, EditTarget};
pub use execution::{ExecutedPlan, execute_plan};
pub use facility_plans::{
    find_pending_resizes, get_build_cost, plan_build, plan_demolish, plan_move, plan_swap, plan_upgrade,
};
pub use pending_changes::{FacilitySummary, PendingChanges};
pub use preview::{CommandPreview, FacilityEffect, NoEffectReason};
pub use reload::reload_facilities;
pub use terrain_plans::{
    count_purchased_tiles, get_plot, get_tile_price, plan_build_road, plan_buy_land, plan_remove_road,
};
pub use town_map::TownMap;
pub use transaction::{MapTransaction, StatChange};
pub use undo::{UndoEntry, UndoHistory};
