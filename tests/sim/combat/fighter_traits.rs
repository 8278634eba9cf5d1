//! The effect of each field of a class's `fighter` on a fight.

use maeul::sim::{Event, EventKind, ManagementCommand};
use serde_json::{Value, json};

use crate::helpers::{create_den_fixture, run_until_event, wait_for_monster};
use crate::support::{TestTown, TownFixture};

/// Returns a hunter and a rat with the given `fighter` fields. Four unmodified strikes defeat the rat.
fn create_duel_fixture(hunter: Value, rat: Value) -> TownFixture {
    let fixture = create_den_fixture(1).with_config("monsters.rat.health.max_hp", 40);
    fixture.with_config("classes.hunter.fighter", hunter).with_config("monsters.rat.fighter", rat)
}

/// Runs until a monster is defeated, and returns each strike's damage. The monster's strikes are negative.
fn run_fight(town: &mut TestTown) -> Vec<i64> {
    let to_damage = |event| match event {
        Event::Struck { by_monster, damage, .. } => Some(i64::from(damage) * if by_monster { -1 } else { 1 }),
        _ => None,
    };
    run_until_event(town, EventKind::MonsterBeaten).into_iter().filter_map(to_damage).collect()
}

#[test]
fn each_trait_changes_the_damage_sequence_or_the_remaining_hp() {
    let baseline = [10, -5, 10, -5, 10, -5, 10];
    for (hunter, rat, expected, remaining_hp) in [
        (json!({}), json!({}), &baseline[..], 85),
        (json!({ "armor": 3 }), json!({}), &[10, -2, 10, -2, 10, -2, 10], 94),
        (json!({ "armor": 99 }), json!({}), &[10, -1, 10, -1, 10, -1, 10], 97),
        (json!({ "armor": 3 }), json!({ "pierces": true }), &baseline, 85),
        (json!({ "strikes": 3 }), json!({}), &[4, 4, 4, -5, 4, 4, 4, -5, 4, 4, 4, -5, 4], 85),
        (json!({ "opens": true }), json!({}), &[10, 10, -5, 10, -5, 10], 90),
        (json!({}), json!({ "charges_every": 2 }), &[10, -5, 10, -15, 10, -5, 10], 75),
        (json!({}), json!({ "rage": 100 }), &[10, -5, 10, -5, 10, -10, 10], 80),
        (json!({}), json!({ "regen": 2 }), &[10, -5, 10, -5, 10, -5, 10, -5, 8], 80),
        (json!({ "heals": 4 }), json!({}), &baseline, 100),
        (json!({}), json!({ "drain": 40 }), &[10, -5, 10, -5, 10, -5, 10, -5, 8], 80),
        (json!({}), json!({ "thorns": 2 }), &baseline, 77),
    ] {
        let mut town = create_duel_fixture(hunter.clone(), rat.clone()).build();
        let outcome = (run_fight(&mut town), town.first_character().health.unwrap().hp);
        assert_eq!(outcome, (expected.to_vec(), remaining_hp), "{hunter} against {rat}");
    }
}

#[test]
fn the_faster_combatant_strikes_first() {
    let mut town =
        create_duel_fixture(json!({}), json!({})).with_config("monsters.rat.abilities.spd", 11).build();
    assert_eq!(run_fight(&mut town)[..2], [-5, 10]);
}

#[test]
fn stealing_is_limited_to_the_victims_money_and_the_winner_recovers_it() {
    let mut town = create_duel_fixture(json!({}), json!({ "steals": 200 })).build();
    let character_id = town.first_character().id;
    town.apply_management(ManagementCommand::GiveGift(character_id));
    run_until_event(&mut town, EventKind::MonsterBeaten);
    assert_eq!([town.ledger().stolen.0, town.first_character().money.0], [300, 331]);
}

#[test]
fn a_monster_strikes_each_member_in_turn_or_the_guard_or_all_with_sweeps() {
    for (guards, sweeps, expected) in
        [(false, false, [24, 36]), (true, false, [0, 60]), (true, true, [60, 60])]
    {
        let fixture = create_den_fixture(1)
            .with_config("dens.burrow.monsters", json!(["ogre"]))
            .with_character("knight", [0, 0], 0);
        let knight = json!({ "extends": "hunter", "fighter": { "guards": guards } });
        let mut town = fixture
            .with_config("classes.knight", knight)
            .with_config("monsters.ogre.fighter.sweeps", sweeps)
            .build();
        let ogre = wait_for_monster(&mut town);
        town.apply_management(ManagementCommand::PostBounty(ogre));
        run_until_event(&mut town, EventKind::MonsterBeaten);
        let mut hp_losses: Vec<_> =
            town.characters().map(|character| 100 - character.health.unwrap().hp).collect();
        if !guards {
            hp_losses.sort();
        }
        assert_eq!(hp_losses, expected);
    }
}

#[test]
fn the_dodge_chance_grows_with_the_spd_difference_up_to_max_dodge() {
    for (spd_difference, percent_range) in [(0, 0..=0), (40, 14..=26), (400, 33..=47)] {
        let fixture = create_duel_fixture(json!({}), json!({})).with_config("rules.battle.max_dodge", 40);
        let mut town = fixture.with_config("monsters.rat.abilities.spd", 10 + spd_difference).build();
        let damages: Vec<_> = (0..100).flat_map(|_| run_fight(&mut town)).collect();
        let dodge_count = damages.iter().filter(|&&damage| damage == 0).count();
        let attack_count = damages.iter().filter(|&&damage| damage >= 0).count();
        assert!(
            percent_range.contains(&(100 * dodge_count / attack_count)),
            "{dodge_count} of {attack_count} dodged at a spd difference of {spd_difference}"
        );
    }
}
