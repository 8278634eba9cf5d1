//! The egui user interface. Panels read the game state, and report the player's input as `Action`s.

pub mod census_query;
mod context;
pub mod dialogs;
mod facility_info;
mod goal_list;
pub mod hud;
pub mod inspector;
mod layout;
pub mod notification_queue;
mod widgets;

pub use context::PanelContext;
