//! Tests of the simulation, with a module for each feature of `maeul::sim`.
//!
//! `support::LEGEND` defines the map symbols. In the test config a second is 20 ticks, a day is 120 seconds,
//! its second half is night, and a year has four days.

mod helpers;
#[path = "../support/mod.rs"]
mod support;

mod actors;
mod ai;
mod buffs;
mod campaign;
mod combat;
mod commands;
mod construction;
mod economy;
mod events;
mod facilities;
mod goods;
mod incidents;
mod map;
mod pathfinding;
mod population;
mod random_play;
mod time;
