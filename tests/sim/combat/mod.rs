//! Hunts, fights, bounties and raids.

mod bounties;
mod fighter_traits;
mod hunting;
mod raids;
mod treasures;
