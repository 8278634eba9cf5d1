//! Translates keyboard and pointer input into actions.

pub mod action;
pub mod keymap;
pub mod pointer;
pub mod selection;
mod shortcuts;
pub mod tool;

pub use shortcuts::{has_recent_input, read_shortcuts};
