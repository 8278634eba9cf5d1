//! Bounties on monsters and dens.

use std::assert_matches;

use maeul::content::Gold;
use maeul::sim::{Command, CommandError, Event, EventKind, ManagementCommand};
use serde_json::json;

use crate::helpers::{
    DEN_POSITION, count_events, create_den_fixture, run_and_drain_events, run_until_event, wait_for_monster,
};
use crate::support::STARTING_GOLD;

#[test]
fn estimating_the_odds_reports_the_party_and_does_not_change_the_state() {
    for (hunter_count, win_percent, would_engage) in [(0, 0, false), (1, 0, false), (2, 100, true)] {
        let mut town =
            create_den_fixture(hunter_count).with_config("dens.burrow.monsters", json!(["ogre"])).build();
        let ogre = wait_for_monster(&mut town);
        let before = town.compute_hash();
        let odds = town.estimate_monster_odds(ogre).unwrap();
        assert_eq!(
            (odds.party.len(), odds.win_percent, odds.would_engage),
            (hunter_count, win_percent, would_engage)
        );
        assert_eq!(town.compute_hash(), before);
    }
}

#[test]
fn a_bounty_attracts_a_hunter_to_a_fight_that_it_avoided_and_is_paid_once() {
    let mut town = create_den_fixture(1).with_config("monsters.rat.abilities.str", 90).build();
    assert_eq!(count_events(&run_and_drain_events(&mut town, 10), EventKind::Struck), 0);
    let rat = wait_for_monster(&mut town);
    town.apply_management(ManagementCommand::PostBounty(rat));
    assert_eq!(
        town.expect_error(Command::Manage(ManagementCommand::PostBounty(rat))),
        CommandError::BountyAlreadyPosted
    );
    run_until_event(&mut town, EventKind::MonsterBeaten);
    assert_eq!((town.first_character().money, town.gold()), (Gold(131), Gold(STARTING_GOLD - 100)));
    assert_eq!(
        town.expect_error(Command::Manage(ManagementCommand::PostBounty(rat))),
        CommandError::NotFound
    );
}

#[test]
fn an_expired_bounty_is_refunded() {
    let mut town = create_den_fixture(0).build();
    let rat = wait_for_monster(&mut town);
    town.apply_management(ManagementCommand::PostBounty(rat));
    town.apply_management(ManagementCommand::PostDenBounty(DEN_POSITION.into()));
    town.run_seconds(29);
    assert_eq!(town.gold(), Gold(STARTING_GOLD - 200));
    town.run_seconds(3);
    assert_eq!((town.gold(), town.actors().count()), (Gold(STARTING_GOLD), 1));
}

#[test]
fn a_den_bounty_requires_a_den_without_one() {
    let mut town = create_den_fixture(0).build();
    town.tick();
    assert_eq!(
        town.expect_error(Command::Manage(ManagementCommand::PostDenBounty([5, 1].into()))),
        CommandError::NoTarget
    );
    town.apply_management(ManagementCommand::PostDenBounty(DEN_POSITION.into()));
    assert_eq!(
        town.expect_error(Command::Manage(ManagementCommand::PostDenBounty(DEN_POSITION.into()))),
        CommandError::BountyAlreadyPosted
    );
}

#[test]
fn posting_a_bounty_emits_its_amount() {
    let mut town = create_den_fixture(0).build();
    let rat = wait_for_monster(&mut town);
    town.apply_management(ManagementCommand::PostBounty(rat));
    assert_matches!(town.drain_events()[..], [.., Event::BountyPosted { gold: Gold(100), .. }]);
}
