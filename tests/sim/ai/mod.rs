//! Characters' decisions.

mod choice;
mod complaints;
mod map_changes;
mod need_selection;
mod routine;
mod tastes;
