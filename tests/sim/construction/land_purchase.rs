//! Buying land. In the test config a plot is 2x2, and a tile initially costs 10 gold.

use maeul::content::Gold;
use maeul::grid::{Pos, Rect};
use maeul::sim::{Command, CommandError, PlacementError, Terrain};

use crate::support::preview::apply_and_check_preview;
use crate::support::{Coords, STARTING_GOLD, TestTown, TownFixture};

fn create_buy_command(pos: Coords) -> Command {
    Command::BuyLand(pos.into())
}

fn render_terrain(town: &TestTown) -> Vec<String> {
    town.tiles().terrain().rows().map(|row| row.iter().map(|terrain| terrain.to_symbol()).collect()).collect()
}

#[test]
fn land_for_sale_is_walkable_but_cannot_be_built_on_or_paved_until_bought() {
    let mut town = TownFixture::new(&["H__S"]).with_resident([0, 0], 100).build();
    let expected_error = CommandError::Placement(PlacementError::Terrain(Terrain::Meadow));
    assert_eq!(town.expect_error(town.create_build_command("wall", [1, 0])), expected_error);
    assert_eq!(town.expect_error(Command::BuildRoad(vec![Pos::new(1, 0)])), expected_error);
    town.run_until(|town| town.get_instance([3, 0]).visit_count == 1);
    town.apply(create_buy_command([1, 0]));
    town.build("wall", [1, 0]);
}

#[test]
fn buying_any_tile_buys_its_plots_available_tiles_and_each_tile_raises_the_price() {
    let mut town = TownFixture::new(&["_~___", "_____", "_____"]).build();
    assert!(apply_and_check_preview(&mut town, &create_buy_command([1, 0])));
    assert_eq!(render_terrain(&town), [".~___", "..___", "_____"]);
    assert!(apply_and_check_preview(&mut town, &create_buy_command([3, 1])));
    assert!(apply_and_check_preview(&mut town, &create_buy_command([4, 2])));
    assert_eq!(render_terrain(&town), [".~.._", "...._", "____."]);
    let paid = 3 * 10 + 4 * 13 + 17;
    assert_eq!(
        (town.purchased_tile_count(), town.ledger().land, town.gold()),
        (8, Gold(paid), Gold(STARTING_GOLD - paid))
    );
}

#[test]
fn owned_wild_and_outside_tiles_are_not_for_sale_and_a_plot_is_bought_whole() {
    let mut town = TownFixture::new(&["..,,__"]).with_gold(19).build();
    for pos in [[0, 0], [2, 0], [6, 0], [-1, 0], [i16::MIN; 2], [i16::MAX; 2]] {
        assert_eq!(town.expect_error(create_buy_command(pos)), CommandError::NotForSale, "{pos:?}");
    }
    assert_eq!(
        town.expect_error(create_buy_command([4, 0])),
        CommandError::InsufficientFunds { shortfall: Gold(1) }
    );
}

#[test]
fn plots_are_clipped_to_the_map() {
    let mut town = TownFixture::new(&["___"]).build();
    assert_eq!(town.get_plot(Pos::new(2, 0)), Rect::from_tile(Pos::new(2, 0)));
    for pos in [[-1, 0], [0, -1]] {
        assert_eq!(town.expect_error(create_buy_command(pos)), CommandError::NotForSale, "{pos:?}");
    }
}

#[test]
fn undoing_a_purchase_restores_the_land_and_its_price() {
    let mut town = TownFixture::new(&["____"]).build();
    let before = town.compute_hash();
    town.apply(create_buy_command([0, 0]));
    town.build("shop", [0, 0]);
    assert_eq!(town.tile_price(), Gold(12));
    for _ in 0..2 {
        assert!(apply_and_check_preview(&mut town, &Command::Undo));
    }
    assert_eq!((town.tile_price(), town.compute_hash()), (Gold(10), before));
}

#[test]
fn buying_100_tiles_raises_the_price_by_land_cost_per_100_bought() {
    let mut town = TownFixture::new(&["__________"; 10]).with_config("rules.building.plot_size", 10).build();
    town.apply(create_buy_command([0, 0]));
    assert_eq!(town.tile_price(), Gold(10 + 100));
}
