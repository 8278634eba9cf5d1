//! Gifts of gold to characters.

use maeul::content::Gold;
use maeul::sim::{Command, CommandError, Event, EventKind, ManagementCommand};

use crate::helpers::{create_den_fixture, run_until_event};
use crate::support::{STARTING_GOLD, TownFixture};

#[test]
fn a_gift_transfers_town_gold_to_the_character_and_is_in_the_ledger() {
    let mut town = create_den_fixture(1).build();
    let actor = town.first_character().id;
    town.apply_management(ManagementCommand::GiveGift(actor));
    assert_eq!(
        [town.gold().0, town.first_character().money.0, town.ledger().gifts.0],
        [STARTING_GOLD - 300, 300, 300]
    );
    assert!(town.drain_events().contains(&Event::GiftGiven { actor, gold: Gold(300) }));
}

#[test]
fn a_gift_to_a_departed_visitor_fails() {
    let mut town = TownFixture::new(&[">=S"]).build();
    run_until_event(&mut town, EventKind::VisitorArrived);
    let visitor = town.first_character().id;
    town.run_until(|town| town.characters().any(|character| character.id != visitor));
    assert_eq!(
        town.expect_error(Command::Manage(ManagementCommand::GiveGift(visitor))),
        CommandError::NotFound
    );
}
