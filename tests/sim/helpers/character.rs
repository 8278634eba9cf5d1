//! Conditions and queries on a town's first character.

use maeul::sim::{Activity, Route};

use crate::support::{Coords, TestTown};

/// Returns a condition that holds while the character is inside the facility at `pos`.
pub fn is_inside(pos: Coords) -> impl Fn(&TestTown) -> bool {
    move |town| {
        let activity = town.first_character().activity;
        matches!(*activity, Activity::Inside { facility, .. } if facility == town.get_facility_id(pos))
    }
}

/// Returns a condition that holds while the character walks to the facility at `pos`.
pub fn is_walking_to(pos: Coords) -> impl Fn(&TestTown) -> bool {
    move |town| {
        is_walking(town) && town.first_character().activity.facility() == Some(town.get_facility_id(pos))
    }
}

/// Returns whether the character is on a trip.
pub fn is_walking(town: &TestTown) -> bool {
    matches!(town.first_character().activity, Activity::Walking { .. })
}

/// Returns whether the character is enclosed or has no route.
pub fn is_stuck(town: &TestTown) -> bool {
    town.first_character().activity.is_stuck()
}

/// Returns the character's current tile.
pub fn get_character_tile(town: &TestTown) -> Coords {
    town.get_actor_tile(&town.first_character()).into()
}

/// Returns the character's HP, and panics if it has no health component.
pub fn get_character_hp(town: &TestTown) -> u32 {
    town.first_character().health.expect("the character has no health").hp
}

/// Returns the character's route, and panics if it is not walking.
#[track_caller]
pub fn get_character_route(town: &TestTown) -> Route {
    let Activity::Walking { route, .. } = town.first_character().activity else {
        panic!("the character is not walking")
    };
    route.clone()
}
