//! The search for the nearest walkable tile.

use crate::support::TownFixture;

#[test]
fn the_nearest_walkable_tile_is_found_in_any_direction() {
    for pos in [[1, 0], [0, 1], [2, 1], [1, 2], [0, 0], [2, 2]] {
        let create_row = |y| (0..3).map(|x| if [x, y] == pos { '.' } else { '#' }).collect::<String>();
        let town = TownFixture::new(&[0, 1, 2].map(create_row)).build();
        assert_eq!(town.tiles().find_nearest_walkable([1, 1].into()), Some(pos.into()));
    }
}

#[test]
fn the_nearest_walkable_tile_is_found_beyond_the_maximum_map_width_in_steps() {
    let mut rows = vec!["#".repeat(1024); 8];
    rows[7].replace_range(1023.., ".");
    assert_eq!(
        TownFixture::new(&rows).build().tiles().find_nearest_walkable([0, 0].into()),
        Some([1023, 7].into())
    );
}
