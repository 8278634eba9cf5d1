//! Commands that do not edit the map: config reloads, gifts and renaming.

mod gifts;
mod reload_actors;
mod reload_campaign;
mod reload_facilities;
mod rename;
