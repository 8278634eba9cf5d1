//! A fixture with hunters and a den.

use maeul::sim::ActorId;

use crate::support::{Coords, TestTown, TownFixture};

/// The position of the den in `create_den_fixture`.
pub const DEN_POSITION: Coords = [6, 1];

/// Returns a fixture with a den, and a home at `[0, 0]` for `hunter_count` hunters with no money.
pub fn create_den_fixture(hunter_count: usize) -> TownFixture {
    let fixture = TownFixture::new(&["H===,,,,", "....,,@,"]);
    (0..hunter_count).fold(fixture, |fixture, _| fixture.with_character("hunter", [0, 0], 0))
}

/// Runs until a monster exists, and returns the first.
pub fn wait_for_monster(town: &mut TestTown) -> ActorId {
    town.run_until(|town| town.actors().any(|actor| actor.monster.is_some()));
    town.actors().find(|actor| actor.monster.is_some()).unwrap().id
}
