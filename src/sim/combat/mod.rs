//! Dens, monsters, fights, bounties and raids. Like characters, dens and monsters act only when due.

mod bounties;
mod combatants;
mod context;
mod den_index;
mod den_update;
mod dens;
mod fights;
mod monsters;
mod odds;
mod raids;
mod resolution;
mod update;

pub use bounties::{get_bounty_cost, get_den_bounty_cost, post_bounty, post_den_bounty};
pub use combatants::{collect_party, get_combatant, should_engage};
pub use context::CombatContext;
pub use den_update::{adjust_threat, spawn_at_any_den};
pub use dens::{Den, DenState, Dens, count_monsters};
pub use odds::{FightOdds, estimate_den_odds, estimate_monster_odds};
pub use resolution::Combatant;
pub use update::update_combat;
