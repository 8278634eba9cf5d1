//! Choosing, winning and losing fights.

use std::assert_matches;

use maeul::content::Gold;
use maeul::sim::{Activity, Event, EventKind, MonsterRole, Thought, WaitReason};
use serde_json::{Value, json};

use crate::helpers::{
    collect_thoughts, count_events, create_den_fixture, run_and_drain_events, run_until_event,
};
use crate::support::{GoldAudit, TestTown, TownFixture};

/// Returns a town whose first rat is defeated, and whose den will spawn only a boss.
fn create_town_with_boss(hunter_count: usize) -> TestTown {
    let fixture = create_den_fixture(hunter_count)
        .with_config("dens.burrow.boss", "ogre")
        .with_config("dens.burrow.boss_after", 1);
    let mut town = fixture.build();
    run_until_event(&mut town, EventKind::MonsterBeaten);
    town.set_config("dens.burrow.monsters", json!([]));
    town
}

#[test]
fn a_winner_takes_the_loot_and_gains_a_level_with_enough_xp() {
    let mut town = create_den_fixture(1).build();
    run_until_event(&mut town, EventKind::MonsterBeaten);
    assert_eq!((town.first_character().money, town.first_character().health.unwrap().hp), (Gold(31), 95));
    assert_eq!(
        count_events(&run_until_event(&mut town, EventKind::LevelGained), EventKind::MonsterBeaten),
        2
    );
    let character = town.first_character();
    let abilities = town.first_character().abilities.unwrap();
    assert_eq!([character.fighter.unwrap().level(), character.fighter.unwrap().xp], [2, 5]);
    assert_eq!([character.health.unwrap().max_hp, abilities.str, abilities.spd], [110, 12, 11]);
}

#[test]
fn a_hunter_engages_only_if_its_predicted_hp_exceeds_the_caution_margin() {
    for (strength, should_engage) in [(80, true), (81, false)] {
        let events = run_and_drain_events(
            &mut create_den_fixture(1).with_config("monsters.rat.abilities.str", strength).build(),
            20,
        );
        assert_eq!(count_events(&events, EventKind::Struck) > 0, should_engage);
        assert!(should_engage || matches!(collect_thoughts(&events)[..], [Thought::TooStrong(_), ..]));
    }
}

#[test]
fn only_one_hunter_targets_an_ordinary_monster() {
    let mut town = create_den_fixture(4).build();
    assert_eq!(count_events(&run_until_event(&mut town, EventKind::MonsterBeaten), EventKind::Looted), 1);
}

#[test]
fn a_party_forms_for_a_boss_and_shares_all_of_the_loot() {
    let mut town = create_town_with_boss(2);
    let events = run_until_event(&mut town, EventKind::MonsterBeaten);
    assert!(events.iter().any(|event| matches!(event, Event::MonsterBeaten { role: MonsterRole::Boss, .. })));
    let to_share = |event: &Event| if let Event::Looted { share, .. } = event { Some(share.0) } else { None };
    assert_eq!(events.iter().filter_map(to_share).collect::<Vec<_>>(), [51, 50]);
}

#[test]
fn a_hunter_whose_party_times_out_does_not_retry_immediately() {
    let events = run_and_drain_events(&mut create_town_with_boss(1), 100);
    let timeouts =
        collect_thoughts(&events).into_iter().filter(|thought| matches!(thought, Thought::PartyTimedOut(_)));
    assert_eq!((timeouts.count(), count_events(&events, EventKind::Struck)), (1, 0));
}

#[test]
fn a_loser_faints_returns_home_and_hunts_again_and_the_monster_heals() {
    let mut town = create_den_fixture(1).build();
    run_until_event(&mut town, EventKind::Struck);
    town.set_config("monsters.rat.fighter.thorns", 1000);
    town.set_config("monsters.rat.fighter.armor", 1000);
    assert_matches!(
        collect_thoughts(&run_until_event(&mut town, EventKind::Fainted))[..],
        [Thought::Fainted(_)]
    );
    assert_matches!(town.first_character().activity, Activity::Waiting { reason: WaitReason::Fainted, .. });
    town.set_config("monsters.rat.fighter", json!({}));
    run_until_event(&mut town, EventKind::VisitStarted);
    assert_eq!(
        (town.first_character().activity.facility(), town.first_character().money),
        (town.first_character().home, Gold(0))
    );
    run_until_event(&mut town, EventKind::MonsterBeaten);
}

#[test]
fn thorns_leave_at_least_1_hp_so_the_loot_always_has_a_recipient() {
    let mut town = create_den_fixture(1).build();
    let mut audit = GoldAudit::from_town(&town);
    let mut events = run_until_event(&mut town, EventKind::Struck);
    town.set_config("monsters.rat.fighter.thorns", 1000);
    events.extend(run_until_event(&mut town, EventKind::MonsterBeaten));
    assert_eq!(town.first_character().health.unwrap().hp, 1);
    for event in &events {
        audit.record_event(event);
    }
    audit.assert_matches_town(&town);
}

#[test]
fn a_hunter_whose_class_loses_its_fighter_during_a_fight_returns_home() {
    let mut town = create_den_fixture(1).build();
    run_until_event(&mut town, EventKind::Struck);
    town.set_config("classes.hunter.fighter", Value::Null);
    assert_eq!(count_events(&run_until_event(&mut town, EventKind::VisitStarted), EventKind::Struck), 0);
}

#[test]
fn a_hunter_with_no_route_to_a_den_has_that_thought() {
    let mut town = TownFixture::new(&["H.~,,@"]).with_character("hunter", [0, 0], 0).build();
    assert_matches!(
        collect_thoughts(&run_and_drain_events(&mut town, 5))[..],
        [Thought::NoRouteToDen(_), ..]
    );
}

#[test]
fn an_unreachable_den_does_not_prevent_hunting_at_a_reachable_one() {
    for seed in 0..8 {
        let fixture =
            TownFixture::new(&["@,,~H=,,@"]).with_seed(seed).with_config("facilities.home.use_time", 100);
        let mut town = fixture.with_character("hunter", [4, 0], 0).build();
        town.tick();
        assert!(town.first_character().activity.target_monster().is_some(), "seed {seed}");
    }
}

#[test]
fn a_fighter_buys_the_most_expensive_affordable_and_compatible_gear_once() {
    for (money, class_key, attack, remaining_money) in
        [(49, "hunter", 10, 49), (199, "hunter", 13, 149), (500, "hunter", 18, 300), (500, "squire", 13, 450)]
    {
        let fixture = TownFixture::new(&["H=A"]).with_config("gear.sword.classes", json!([class_key]));
        let fixture = fixture.with_config("classes.squire", json!({ "extends": "hunter" }));
        let mut town = fixture.with_character("hunter", [0, 0], money).build();
        town.run_seconds(30);
        assert_eq!(
            (town.get_combatant(&town.first_character()).unwrap().attack, town.first_character().money),
            (attack, Gold(remaining_money))
        );
    }
}
