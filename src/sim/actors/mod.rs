//! Characters and monsters as plain components, and the indexes that let a tick avoid scanning them.

mod activity;
mod citizen;
mod component_store;
mod fighter;
mod housing_index;
mod mind;
mod monster;
mod registry;
mod spatial_index;
mod timer_wheel;

pub use activity::{Activity, TripGoal, WaitReason};
pub use citizen::{Citizen, CitizenRequest};
pub use fighter::Fighter;
pub use housing_index::HousingIndex;
pub use mind::{Mind, NeedState, Thought};
pub use monster::{MonsterRole, MonsterState};
pub use registry::{ActorPrototype, Actors, MAX_ACTORS, Residence, Routine};
pub use spatial_index::ActorSpatialIndex;
pub use timer_wheel::TimerWheel;
