//! Commands that edit the map, with their preview and undo.

mod editing;
mod land_purchase;
mod preview;
mod swap;
mod undo;
mod undo_rewards;
