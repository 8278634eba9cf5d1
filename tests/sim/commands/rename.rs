//! Renaming facilities and characters.

use maeul::sim::{Command, CommandError, MAX_NAME_LENGTH, Subject};

use crate::support::{Coords, TestTown, TownFixture};

/// Renames the facility at `pos`, and returns its stored name.
fn rename_facility(town: &mut TestTown, pos: Coords, name: &str) -> Option<String> {
    town.apply(Command::Rename(Subject::Facility(town.get_facility_id(pos)), name.into()));
    town.statistics().facility_names.get(&town.get_facility_id(pos)).map(|name| name.to_string())
}

#[test]
fn a_name_is_trimmed_sanitized_and_truncated_and_a_blank_name_clears_it() {
    let mut town = TownFixture::new(&["S"]).build();
    assert_eq!(rename_facility(&mut town, [0, 0], "  The\u{1b} Plum\n").as_deref(), Some("The Plum"));
    assert_eq!(rename_facility(&mut town, [0, 0], &"빵".repeat(500)), Some("빵".repeat(MAX_NAME_LENGTH)));
    assert_eq!(rename_facility(&mut town, [0, 0], " "), None);
}

#[test]
fn a_character_can_be_renamed_and_a_demolished_facility_cannot() {
    let mut town = TownFixture::new(&["HS"]).with_resident([0, 0], 0).build();
    town.apply(Command::Rename(Subject::Actor(town.first_character().id), "Bo".into()));
    assert_eq!(town.first_character().custom_name, Some("Bo"));
    let shop = Subject::Facility(town.get_facility_id([1, 0]));
    town.demolish([1, 0]);
    assert_eq!(town.expect_error(Command::Rename(shop, "Gone".into())), CommandError::NotFound);
}

#[test]
fn undo_restores_a_name_with_its_facility_and_never_transfers_it_to_another() {
    let mut town = TownFixture::new(&["S."]).build();
    rename_facility(&mut town, [0, 0], "Old");
    town.demolish([0, 0]);
    town.apply(Command::Undo);
    town.build("shop", [1, 0]);
    rename_facility(&mut town, [1, 0], "New");
    town.apply(Command::Undo);
    town.build("bakery", [1, 0]);
    let get_name = |pos| town.statistics().facility_names.get(&town.get_facility_id(pos)).map(|name| &**name);
    assert_eq!([get_name([0, 0]), get_name([1, 0])], [Some("Old"), None]);
}
