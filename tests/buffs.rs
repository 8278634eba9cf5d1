//! The specification of buffs: how a deco changes the stats of the facilities in its range.
//!
//! A deco registers itself on the tiles in range, and a facility sums the buffs of the decos on its footprint,
//! each once. The `price` buff adds to the stat `price`, and the `envir` buff to the stat `fame`.
//!
//! Each test builds a town from map rows. A position is `[x, y]`, from the top left. `.` is grass, `~` water,
//! `#` rock, and `+` the rest of a multi-tile footprint. The letters, which `support::LEGEND` defines, are:
//!
//! | Facility | Kind | Stats                    | Deco       | price | envir | Other           |
//! |----------|------|--------------------------|------------|-------|-------|-----------------|
//! | S shop   | Sell | price 100, fame 0        | F fountain | +20   | +10   |                 |
//! | B bakery | Sell | as S, with the tag food  | T tree     |       | +5    | range 2         |
//! | M market | Sell | as S, 2x2                | D dump     | -110  | -15   |                 |
//! | R row    | Sell | as S, 3x1                | P pond     | +7    |       | 2x2             |
//! | G gym    | Gym  | fee 30, fame 0           | O oven     | +50   |       | only food       |
//! | H home   | Etc  |                          | L lamp     | +5    |       | `max_stack` 2   |
//! | I inn    | Etc  | fee 40                   | W wall     |       |       |                 |
//!
//! The default range is 1. A second is 20 ticks, a season is one day of 120 seconds, and its second half is
//! night.

mod support;

use maeul::content::StatKind;
use maeul::grid::Pos;
use maeul::sim::{Command, Event, ModifierSource, ModifierStatus, evaluate_facility};
use serde_json::{Value, json};

use support::{Coords, TestTown, TownFixture};

/// Returns the map rows, with `*` on each tile that has a buff.
fn render_buffed_tiles(town: &TestTown) -> Vec<String> {
    let tiles = town.tiles();
    let max = tiles.bounds().max;
    let get_symbol =
        |x, y| if tiles.sum_auras_at(Pos::new(x, y), town.catalog()).is_empty() { '.' } else { '*' };
    (0..=max.y).map(|y| (0..=max.x).map(|x| get_symbol(x, y)).collect()).collect()
}

/// Returns the field, old value and new value of each stat change since the previous drain.
fn drain_stat_changes(town: &mut TestTown) -> Vec<(&'static str, i64, i64)> {
    let to_change = |event| match event {
        Event::FigureChanged { field, from, to, .. } => Some((field, from, to)),
        _ => None,
    };
    town.drain_events().into_iter().filter_map(to_change).collect()
}

// Range

#[test]
fn a_deco_buffs_the_price_and_fame_of_an_adjacent_shop() {
    let town = TownFixture::new(&["SF.S"]).build();
    assert_eq!(town.get_price_and_fame([0, 0]), [120, 10]);
    assert_eq!(town.get_price_and_fame([3, 0]), [100, 0]);
}

#[test]
fn the_range_is_a_square_that_excludes_the_decos_own_tile() {
    let town = TownFixture::new(&[".....", "..F..", ".....", "....."]).build();
    assert_eq!(render_buffed_tiles(&town), [".***.", ".*.*.", ".***.", "....."]);
}

#[test]
fn range_2_covers_24_tiles_in_the_center_14_on_an_edge_and_8_in_a_corner() {
    for (pos, tile_count) in [([3, 3], 24), ([3, 0], 14), ([6, 3], 14), ([0, 0], 8), ([6, 6], 8)] {
        let mut town = TownFixture::new(&["......."; 7]).build();
        town.build("tree", pos);
        assert_eq!(render_buffed_tiles(&town).concat().matches('*').count(), tile_count, "tree at {pos:?}");
    }
}

#[test]
fn buffs_do_not_wrap_around_the_map_edge() {
    let town = TownFixture::new(&["...F", "S..."]).build();
    assert_eq!(render_buffed_tiles(&town), ["..*.", "..**"]);
    assert_eq!(town.get_tile_buff([4, 0], "price"), 0, "a position outside the map has no buffs");
}

#[test]
fn water_rock_and_facilities_do_not_block_buffs() {
    let town = TownFixture::new(&["T~S", "#W.", "S.S"]).build();
    assert_eq!([[2, 0], [0, 2], [2, 2]].map(|pos| town.get_stat(pos, "fame")), [Some(5); 3]);
}

#[test]
fn the_range_of_a_multi_tile_deco_extends_from_its_whole_footprint() {
    let town = TownFixture::new(&[".....", ".P+..", ".++..", "...S."]).build();
    assert_eq!(render_buffed_tiles(&town), ["****.", "*..*.", "*..*.", "****."]);
    assert_eq!(town.get_stat([3, 3], "price"), Some(107));
}

#[test]
fn a_tile_lists_each_buff_with_its_amount() {
    let town = TownFixture::new(&["F."]).build();
    assert_eq!(["envir", "price"].map(|key| town.get_tile_buff([1, 0], key)), [10, 20]);
}

// Stacking and clamping

#[test]
fn buffs_from_several_decos_add_up() {
    let town = TownFixture::new(&["FSF.", "..FT"]).build();
    assert_eq!(town.get_price_and_fame([1, 0]), [160, 35]);
}

#[test]
fn a_deco_applies_once_however_many_tiles_of_a_facility_it_covers() {
    let one_tile = TownFixture::new(&["M+.", "++.", "..F"]).build();
    let two_tiles = TownFixture::new(&["M+F", "++."]).build();
    assert_eq!(one_tile.get_price_and_fame([0, 0]), [120, 10]);
    assert_eq!(two_tiles.get_price_and_fame([0, 0]), [120, 10]);
}

#[test]
fn max_stack_limits_the_decos_of_one_prototype_and_not_the_others() {
    let town = TownFixture::new(&["LLL", "LSF"]).build();
    assert_eq!(town.get_stat([1, 1], "price"), Some(100 + 2 * 5 + 20));
    assert_eq!(town.get_tile_buff([1, 1], "price"), 4 * 5 + 20, "a tile's sum ignores max_stack");
}

#[test]
fn each_prototype_has_its_own_stack_limit() {
    let town = TownFixture::new(&["LLL", "FSF"]).with_config("facilities.fountain.max_stack", 1).build();
    assert_eq!(town.get_stat([1, 1], "price"), Some(100 + 2 * 5 + 20));
}

#[test]
fn a_deco_over_the_stack_limit_applies_once_another_is_demolished() {
    let mut town = TownFixture::new(&["LLL", ".S."]).build();
    town.demolish([0, 0]);
    assert_eq!(town.get_stat([1, 1], "price"), Some(110));
    town.demolish([1, 0]);
    assert_eq!(town.get_stat([1, 1], "price"), Some(105));
}

#[test]
fn price_and_fame_are_clamped_to_zero() {
    assert_eq!(TownFixture::new(&["SD"]).build().get_price_and_fame([0, 0]), [0, 0]);
}

#[test]
fn buffs_are_summed_before_clamping() {
    let mut town = TownFixture::new(&["DS."]).build();
    town.build("fountain", [2, 0]);
    assert_eq!(town.get_price_and_fame([1, 0]), [100 - 110 + 20, 0]);
    town.demolish([0, 0]);
    assert_eq!(town.get_price_and_fame([1, 0]), [120, 10]);
}

#[test]
fn the_sum_of_maximum_buffs_does_not_overflow() {
    let fixture =
        TownFixture::new(&["FFF", "FSF"]).with_config("facilities.fountain.buffs.price", 1_000_000_000);
    assert_eq!(fixture.build().get_stat([1, 1], "price"), Some(5_000_000_100));
}

// Which facilities take which buffs

#[test]
fn a_gym_takes_the_envir_buff_but_not_the_price_buff() {
    let town = TownFixture::new(&["GF"]).build();
    assert_eq!(["fame", "fee"].map(|field| town.get_stat([0, 0], field)), [Some(10), Some(30)]);
}

#[test]
fn homes_inns_decos_and_empty_tiles_take_no_buffs() {
    for row in ["H.", "I.", "T.", ".."] {
        let mut town = TownFixture::new(&[row]).build();
        let get_state = |town: &TestTown| {
            let facility = town.tiles().get_facility_at(Pos::new(0, 0));
            (facility.get_stats(), facility.offer())
        };
        let before = get_state(&town);
        town.build("fountain", [1, 0]);
        assert_eq!(get_state(&town), before);
    }
}

#[test]
fn a_deco_with_only_buffs_just_the_facilities_with_that_tag() {
    let town = TownFixture::new(&["SOB"]).build();
    assert_eq!([[0, 0], [2, 0]].map(|pos| town.get_stat(pos, "price")), [Some(100), Some(150)]);
}

#[test]
fn one_shared_tag_satisfies_only() {
    let fixture = TownFixture::new(&["OB"]).with_config("facilities.oven.only", ["drink", "food"]);
    let town = fixture
        .with_config("facilities.cafe.tags", ["drink"])
        .with_config("facilities.bakery.tags", ["food", "sweet"])
        .build();
    assert_eq!(town.get_stat([1, 0], "price"), Some(150));
}

// Building, moving, rotating and demolishing

#[test]
fn stats_do_not_depend_on_the_build_order() {
    let placements: [(&str, Coords); 4] =
        [("shop", [1, 0]), ("dump", [0, 0]), ("fountain", [2, 0]), ("fountain", [1, 1])];
    // The permutations are the four-digit base-4 numbers that contain every digit.
    let orders = (0..256).map(|number| [number & 3, number >> 2 & 3, number >> 4 & 3, number >> 6]);
    for order in orders.filter(|order| (0..4).all(|index| order.contains(&index))) {
        let mut town = TownFixture::new(&["...", "..."]).build();
        for index in order {
            let (key, pos) = placements[index];
            town.build(key, pos);
        }
        assert_eq!(town.get_price_and_fame([1, 0]), [30, 5], "in the order {order:?}");
    }
}

#[test]
fn demolishing_a_deco_removes_only_its_own_buffs() {
    let mut town = TownFixture::new(&["FSFT"]).build();
    town.demolish([0, 0]);
    assert_eq!(town.get_price_and_fame([1, 0]), [120, 15]);
    town.demolish([2, 0]);
    town.demolish([3, 0]);
    assert_eq!(town.get_price_and_fame([1, 0]), [100, 0]);
    assert_eq!(render_buffed_tiles(&town), ["...."]);
}

#[test]
fn moving_a_deco_moves_its_buffs() {
    let mut town = TownFixture::new(&["SF..S"]).build();
    town.move_facility([1, 0], [3, 0]);
    assert_eq!([[0, 0], [4, 0]].map(|pos| town.get_price_and_fame(pos)), [[100, 0], [120, 10]]);
}

#[test]
fn a_multi_tile_deco_can_move_onto_its_own_footprint() {
    let mut town = TownFixture::new(&["P+...", "++..."]).build();
    town.move_facility([0, 0], [1, 0]);
    assert_eq!(render_buffed_tiles(&town), ["*..*.", "*..*."]);
}

#[test]
fn a_moved_shop_takes_the_buffs_of_its_new_position() {
    let mut town = TownFixture::new(&["FS....T"]).build();
    town.move_facility([1, 0], [4, 0]);
    assert_eq!(town.get_price_and_fame([4, 0]), [100, 5]);
}

#[test]
fn a_rotated_shop_takes_the_buffs_of_its_new_footprint() {
    let mut town = TownFixture::new(&["R++F", "....", "....", "L..."]).build();
    assert_eq!(town.get_price_and_fame([0, 0]), [120, 10]);
    town.apply(Command::Rotate(Pos::new(2, 0)));
    assert_eq!(town.get_price_and_fame([0, 2]), [105, 0]);
}

// Seasonal and night extras

#[test]
fn a_seasonal_extra_applies_from_the_first_tick_of_its_season_to_the_last() {
    let mut town = TownFixture::new(&["ST"])
        .with_config("facilities.tree.extra", json!({ "summer": { "envir": 7 } }))
        .build();
    assert_eq!(town.run_until(|town| town.get_stat([0, 0], "fame") != Some(5)), 120 * 20);
    assert_eq!(drain_stat_changes(&mut town), [("fame", 5, 12)]);
    assert_eq!(town.run_until(|town| town.get_stat([0, 0], "fame") == Some(5)), 120 * 20);
}

#[test]
fn night_and_seasonal_extras_add_up_within_the_stack_limit() {
    let extra = json!({ "night": { "price": 10 }, "spring": { "price": 1 } });
    let mut town = TownFixture::new(&["SL", "LL"]).with_config("facilities.lamp.extra", extra).build();
    let prices = [(); 4].map(|()| {
        let price = town.get_price_and_fame([0, 0])[0];
        town.run_seconds(60);
        price
    });
    assert_eq!(prices, [112, 132, 110, 130], "spring day, spring night, summer day, summer night");
}

#[test]
fn a_tile_has_an_extra_only_during_its_period() {
    let mut town = TownFixture::new(&[".L"])
        .with_config("facilities.lamp.extra", json!({ "night": { "price": 10 } }))
        .build();
    assert_eq!(town.get_tile_buff([0, 0], "price"), 5);
    town.run_seconds(60);
    assert_eq!(town.get_tile_buff([0, 0], "price"), 5 + 10);
}

// Auras of shops and gyms

#[test]
fn a_facilitys_aura_affects_its_neighbors_and_other_instances_but_not_itself() {
    let aura = json!({ "buffs": { "price": -30 } });
    let mut town = TownFixture::new(&["SM+..", ".++.."]).with_config("facilities.market.aura", aura).build();
    assert_eq!([[0, 0], [1, 0]].map(|pos| town.get_price_and_fame(pos)[0]), [70, 100]);
    town.build("market", [3, 0]);
    assert_eq!([[0, 0], [1, 0], [3, 0]].map(|pos| town.get_price_and_fame(pos)[0]), [70, 70, 70]);
    town.demolish([1, 0]);
    assert_eq!([[0, 0], [3, 0]].map(|pos| town.get_price_and_fame(pos)[0]), [100, 100]);
}

#[test]
fn a_night_aura_offsets_a_decos_buff_only_at_night() {
    let aura = json!({ "extra": { "night": { "envir": -4 } } });
    let mut town = TownFixture::new(&["FSG"]).with_config("facilities.gym.aura", aura).build();
    assert_eq!(town.get_price_and_fame([1, 0]), [120, 10]);
    town.run_seconds(60);
    assert_eq!(town.get_price_and_fame([1, 0]), [120, 6]);
}

// Falloff

#[test]
fn falloff_takes_a_percentage_for_each_tile_after_the_first_and_rounds_toward_zero() {
    let bell = json!({ "kind": "deco", "range": 5, "falloff": 30, "buffs": { "envir": 25, "price": -25 } });
    let town = TownFixture::new(&["W......"]).with_config("facilities.wall", bell).build();
    assert_eq!([1, 2, 3, 4, 5].map(|x| town.get_tile_buff([x, 0], "envir")), [25, 17, 10, 2, 0]);
    assert_eq!([1, 2, 3, 4, 5].map(|x| town.get_tile_buff([x, 0], "price")), [-25, -17, -10, -2, 0]);
}

#[test]
fn a_facility_takes_the_value_at_its_nearest_tile_and_max_stack_counts_the_strongest() {
    let lamp = json!({ "kind": "deco", "range": 4, "falloff": 25, "max_stack": 1, "buffs": { "price": 40 } });
    let town = TownFixture::new(&["L..R++.L"]).with_config("facilities.lamp", lamp).build();
    assert_eq!(town.get_stat([3, 0], "price"), Some(100 + 30), "the newer lamp is 2 tiles away, the older 3");
}

// Buff types

#[test]
fn a_buff_type_applies_its_modifiers_once_for_each_point_to_every_facility_with_the_stat() {
    let modifiers =
        json!({ "markup": { "stat": "price", "percent": 2 }, "rest": { "stat": "recovery", "add": 1 } });
    let mut town = TownFixture::new(&["SWH"])
        .with_config("buffs.luxury.modifiers", modifiers)
        .with_config("facilities.wall.buffs", json!({ "luxury": 10 }))
        .build();
    assert_eq!([town.get_stat([0, 0], "price"), town.get_stat([2, 0], "recovery")], [Some(120), Some(20)]);
    town.demolish([1, 0]);
    assert_eq!([town.get_stat([0, 0], "price"), town.get_stat([2, 0], "recovery")], [Some(100), Some(10)]);
}

#[test]
fn a_buff_type_with_no_modifiers_is_only_read_by_conditions() {
    let guarded = json!({ "stat": "price", "add": 50, "when": [{ "buff": "safety", "min": 10 }] });
    let mut town = with_shop_modifiers(&["WS."], json!({ "guarded": guarded }))
        .with_config("buffs.safety", json!({}))
        .with_config("facilities.wall.buffs", json!({ "safety": 5 }))
        .build();
    assert_eq!(town.get_stat([1, 0], "price"), Some(100));
    town.build("wall", [2, 0]);
    assert_eq!(town.get_stat([1, 0], "price"), Some(150));
}

// Modifiers: stat = floor(max(0, base + additions) * max(0, 100 + percentages) / 100)

fn with_shop_modifiers(rows: &[&str], modifiers: Value) -> TownFixture {
    TownFixture::new(rows).with_config("facilities.shop.modifiers", modifiers)
}

#[test]
fn additions_and_buffs_come_before_percentages_and_the_result_is_rounded_once() {
    let modifiers = json!({
        "a": { "stat": "price", "percent": 15 },
        "b": { "stat": "price", "add": 7 },
        "c": { "stat": "price", "percent": -4 },
    });
    assert_eq!(
        with_shop_modifiers(&["SF"], modifiers).build().get_stat([0, 0], "price"),
        Some(127 * 111 / 100)
    );
}

#[test]
fn a_negative_sum_and_a_negative_percentage_do_not_multiply_to_a_positive_stat() {
    let modifiers =
        json!({ "a": { "stat": "price", "add": -200 }, "b": { "stat": "price", "percent": -200 } });
    assert_eq!(with_shop_modifiers(&["S"], modifiers).build().get_stat([0, 0], "price"), Some(0));
}

#[test]
fn a_stat_saturates() {
    let huge = |key: &str| json!({ "stat": "fame", key: 1_000_000_000, "per": { "of": "gold" } });
    let fixture = with_shop_modifiers(&["S=H"], json!({ "a": huge("add"), "b": huge("percent") }));
    let mut town = fixture.with_gold(i64::MAX).with_resident([2, 0], 100).build();
    town.run_seconds(10);
    assert_eq!(town.get_stat([0, 0], "fame"), Some(1_000_000_000_000));
}

#[test]
fn per_multiplies_the_amount_by_a_count_up_to_its_limit() {
    let view = json!({ "view": { "stat": "fame", "add": 10, "per": { "terrain": "water", "limit": 2 } } });
    for (rows, expected) in [(["..~", "S.~"], 0), (["~..", "S.."], 10), (["~~.", "S~."], 20)] {
        assert_eq!(with_shop_modifiers(&rows, view.clone()).build().get_stat([0, 1], "fame"), Some(expected));
    }
}

#[test]
fn a_negative_count_reverses_the_sign() {
    let modifiers = json!({ "mood": { "stat": "price", "add": 2, "per": { "buff": "envir" } } });
    let town = with_shop_modifiers(&["SW"], modifiers)
        .with_config("facilities.wall.buffs", json!({ "envir": -15 }))
        .build();
    assert_eq!(town.get_stat([0, 0], "price"), Some(70));
}

#[test]
fn a_facility_counter_counts_each_other_facility_once_and_follows_edits() {
    let modifiers = json!({
        "chain": { "stat": "price", "add": 1, "per": { "facility": "shop", "range": 3 } },
        "market": { "stat": "price", "add": 10, "per": { "facility": "market", "range": 3 } },
    });
    let mut town = with_shop_modifiers(&["SM+.", ".++."], modifiers).build();
    assert_eq!(town.get_stat([0, 0], "price"), Some(110));
    town.build("shop", [3, 0]);
    town.demolish([1, 0]);
    assert_eq!(town.get_stat([0, 0], "price"), Some(101));
}

#[test]
fn a_modifier_applies_only_while_all_its_conditions_hold() {
    let when =
        json!([{ "time": "night" }, { "not": { "any": [{ "season": "summer" }, { "tag": "food" }] } }]);
    let mut town =
        with_shop_modifiers(&["S."], json!({ "late": { "stat": "price", "percent": 20, "when": when } }))
            .build();
    let mut prices = Vec::new();
    for _ in 0..6 {
        prices.push(town.get_stat([0, 0], "price").unwrap());
        town.run_seconds(60);
    }
    assert_eq!(prices, [100, 120, 100, 100, 100, 120], "by day and by night, in spring, summer and autumn");
    town.run_seconds(60);
    town.build("bakery", [1, 0]);
    assert_eq!(town.get_stat([0, 0], "price"), Some(100));
}

#[test]
fn a_measure_of_the_town_is_sampled_at_the_start_and_on_each_hour() {
    let modifiers = json!({ "busy": { "stat": "price", "add": 1, "per": { "of": "built" } } });
    let mut town = with_shop_modifiers(&["S."], modifiers).build();
    town.build("wall", [1, 0]);
    assert_eq!(town.get_stat([0, 0], "price"), Some(101));
    assert_eq!(
        town.run_until(|town| town.get_stat([0, 0], "price") == Some(102)),
        100,
        "an hour is 100 ticks"
    );
}

#[test]
fn modified_fee_gain_use_time_and_upkeep_are_what_the_town_really_uses() {
    let doubled: Value = ["fee", "gain", "use_time", "upkeep"]
        .into_iter()
        .map(|stat| (stat, json!({ "stat": stat, "percent": 100 })))
        .collect();
    let mut town = TownFixture::new(&["H=G"])
        .with_config("facilities.gym.upkeep", 7)
        .with_config("facilities.gym.modifiers", doubled)
        .with_resident([0, 0], 60)
        .build();
    town.run_until(|town| town.get_instance([2, 0]).visit_count == 1);
    let gym = town.get_facility_id([2, 0]);
    assert_eq!(town.run_until(|town| town.first_character().activity.facility() != Some(gym)), 2 * 20);
    town.run_seconds(100);
    assert_eq!(town.first_character().abilities.unwrap().str, 10 + 2 * 20);
    assert_eq!([town.totals().income.0, town.ledger().upkeep.0], [2 * 30, 2 * 7]);
}

#[test]
fn the_breakdown_lists_an_inactive_modifier_with_the_amount_that_it_would_have() {
    let late = json!({ "late": { "stat": "price", "percent": 20, "when": [{ "time": "night" }] } });
    let town = with_shop_modifiers(&["S"], late).build();
    let modifier = evaluate_facility(town.tiles(), &town.get_instance([0, 0]), town.catalog()).modifiers[0];
    assert_eq!((modifier.amount, modifier.status), (20, ModifierStatus::ConditionUnmet));
    assert_eq!(
        maeul::i18n::format_modifier(modifier.get_def(town.catalog()).1, town.catalog()),
        "Price +20%: at night"
    );
}

// Modifier lists and events

#[test]
fn the_modifier_list_has_each_deco_in_range_with_its_status() {
    let town = TownFixture::new(&["LLL.", "OSFF"]).build();
    let modifiers = evaluate_facility(town.tiles(), &town.get_instance([1, 1]), town.catalog()).modifiers;
    let actual: Vec<_> = modifiers
        .iter()
        .filter(|modifier| modifier.stat == StatKind::Price)
        .map(|modifier| (modifier.source, modifier.amount, modifier.status))
        .collect();
    let create_source = |pos| ModifierSource::Aura {
        facility_id: town.get_facility_id(pos),
        prototype: town.get_instance(pos).prototype,
        when: None,
    };
    let expected = [
        (create_source([0, 0]), 5, ModifierStatus::Active),
        (create_source([1, 0]), 5, ModifierStatus::Active),
        (create_source([2, 0]), 5, ModifierStatus::StackLimitReached),
        (create_source([0, 1]), 50, ModifierStatus::TagMismatch),
        (create_source([2, 1]), 20, ModifierStatus::Active),
    ];
    assert_eq!(actual, expected);
    assert_eq!(town.get_stat([1, 1], "price"), Some(130));
}

#[test]
fn each_stat_change_emits_one_event() {
    let mut town = TownFixture::new(&["M+.", "++."]).build();
    town.build("fountain", [2, 0]);
    assert_eq!(drain_stat_changes(&mut town), [("price", 100, 120), ("fame", 0, 10)]);
    town.demolish([2, 0]);
    assert_eq!(drain_stat_changes(&mut town), [("price", 120, 100), ("fame", 10, 0)]);
}

#[test]
fn building_a_shop_in_range_of_a_deco_emits_its_stat_changes() {
    let mut town = TownFixture::new(&["L."]).build();
    town.build("shop", [1, 0]);
    assert_eq!(drain_stat_changes(&mut town), [("price", 100, 105)]);
}

#[test]
fn no_event_is_emitted_when_no_stat_changes() {
    let mut town = TownFixture::new(&["LL.", "FS.", "..."]).build();
    town.build("lamp", [2, 0]);
    town.build("oven", [2, 1]);
    town.move_facility([0, 1], [0, 2]);
    assert_eq!(drain_stat_changes(&mut town), []);
}
