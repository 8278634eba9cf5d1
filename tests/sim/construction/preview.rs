//! A command's preview equals its result.

use maeul::content::Gold;
use maeul::sim::facility::Offer;
use maeul::sim::{Command, CommandError, NoEffectReason};

use crate::support::preview::apply_and_check_preview;
use crate::support::schedule::{ScheduleSize, check_random_schedules};
use crate::support::{LEGEND, TestTown, TownFixture, create_move_command, random};

#[test]
fn the_preview_equals_the_result_for_every_facility_on_every_tile() {
    let mut town = TownFixture::new(&["SL..B.", "L...DG", "F...M+", "OB..++"]).build();
    for (_, key, _) in LEGEND {
        let mut success_count = 0;
        for pos in town.tiles().bounds().tiles() {
            let command = town.create_build_command(key, pos.into());
            if apply_and_check_preview(&mut town, &command) {
                assert!(apply_and_check_preview(&mut town, &Command::Undo));
                success_count += 1;
            }
        }
        assert!(success_count > 0, "{key} fits nowhere");
    }
}

#[test]
fn the_preview_equals_the_result_for_random_commands() {
    let size = ScheduleSize { operation_count: 200, tick_count: 200 };
    check_random_schedules(0..10, size, |seed, schedule| {
        let mut town = random::generate_town(seed).build();
        for tick in 0..size.tick_count {
            for operation in schedule.iter_at_tick(tick) {
                match town.resolve_operation(operation) {
                    Command::Reconfigure(catalog) => town.sim.apply_config(&catalog),
                    command => _ = apply_and_check_preview(&mut town, &command),
                }
            }
            town.tick();
        }
    });
}

#[test]
fn the_preview_of_an_unaffordable_command_has_its_effects() {
    let town = TownFixture::new(&["S."]).with_gold(1).build();
    let preview = town.preview_command(&town.create_build_command("fountain", [1, 0]));
    assert_eq!(preview.error, Some(CommandError::InsufficientFunds { shortfall: Gold(300) }));
    assert_eq!(preview.effects[0].changes.iter().map(|change| change.to).collect::<Vec<_>>(), [120, 10]);
}

#[test]
fn the_preview_has_a_shops_offer_and_a_homes_envir() {
    let town = TownFixture::new(&["S.H"]).build();
    let effects = town.preview_command(&town.create_build_command("fountain", [1, 0])).effects;
    let [shop, home] = [[0, 0], [2, 0]]
        .map(|pos| effects.iter().find(|effect| effect.facility == town.get_facility_id(pos)).unwrap());
    assert_eq!(
        (shop.offer, shop.no_effect_reason),
        (Some(Offer { fee: Gold(120), fame: 10, is_rest: false }), None)
    );
    assert_eq!((home.offer, home.envir), (None, 10));
}

#[test]
fn the_preview_gives_the_reason_that_a_deco_has_no_effect() {
    let get_reason = |town: &TestTown, command| {
        town.preview_command(&command)
            .effects
            .iter()
            .find(|effect| effect.facility == town.get_facility_id([0, 0]))
            .unwrap()
            .no_effect_reason
    };
    for (rows, key, reason) in [
        (["G.", ".."], "lamp", NoEffectReason::BuffNotAccepted),
        (["S.", ".."], "oven", NoEffectReason::TagMismatch),
        (["S.", "LL"], "lamp", NoEffectReason::StackLimitReached),
        (["S.", "D."], "lamp", NoEffectReason::ClampedToZero),
    ] {
        let town = TownFixture::new(&rows).build();
        assert_eq!(get_reason(&town, town.create_build_command(key, [1, 0])), Some(reason));
    }
    let town = TownFixture::new(&["S.", "F."]).build();
    assert_eq!(get_reason(&town, create_move_command([0, 1], [1, 0])), Some(NoEffectReason::Unchanged));
}

#[test]
fn a_deco_swapped_within_range_is_reported_as_already_in_range() {
    for (row, shop_x, wall_x) in [("STW", 0, 2), ("WTS", 2, 0)] {
        let town = TownFixture::new(&[row]).build();
        let effects = town.preview_command(&Command::Swap([1, 0].into(), [wall_x, 0].into())).effects;
        let shop_effect =
            effects.iter().find(|effect| effect.facility == town.get_facility_id([shop_x, 0])).unwrap();
        assert_eq!(shop_effect.no_effect_reason, Some(NoEffectReason::Unchanged), "{row}");
    }
}
