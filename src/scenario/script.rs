//! Converts a step of a scenario's `script` to a scheduled command.

use super::format::{ChoiceSpec, FacilitySpec, StepSpec, locate_at_path};
use crate::content::json::LayeredValue;
use crate::content::{Catalog, Diagnostic};
use crate::grid::{Pos, Rect};
use crate::sim::{Command, ManagementCommand, ScriptStep, Tick};

/// Converts `step`, which was deserialized from `item`.
///
/// # Errors
/// If `step` names an unknown facility, festival, incident or choice, or doesn't have exactly one command.
pub fn convert_step(
    step: StepSpec,
    catalog: &Catalog,
    item: &LayeredValue,
) -> Result<ScriptStep, Diagnostic> {
    let festival_command = step.festival.map(|key| match catalog.festivals.resolve("festival", &key) {
        Ok(festival_id) => Ok(Command::Manage(ManagementCommand::StartFestival(festival_id))),
        Err(error) => Err(locate_at_path(item, &["festival"], error)),
    });
    let build_command =
        step.build.map(|FacilitySpec { id, at, turned }| match catalog.facilities.resolve("facility", &id) {
            Ok(prototype) => Ok(Command::Build { prototype, position: at.into(), is_rotated: turned }),
            Err(error) => Err(locate_at_path(item, &["build", "id"], error)),
        });
    let commands = [
        festival_command.transpose()?,
        step.upgrade.map(|tile| Command::Upgrade(tile.into())),
        step.buy.map(|tile| Command::BuyLand(tile.into())),
        build_command.transpose()?,
        step.r#move.map(|spec| Command::Move {
            from: spec.from.into(),
            to: spec.to.into(),
            should_rotate: false,
        }),
        step.turn.map(|tile| Command::Rotate(tile.into())),
        step.demolish.map(|tile| Command::Demolish(Rect::from_tile(tile.into()))),
        step.road.map(|tiles| Command::BuildRoad(tiles.into_iter().map(Pos::from).collect())),
        step.lift.map(|tiles| Command::RemoveRoad(tiles.into_iter().map(Pos::from).collect())),
        step.bounty.map(|tile| Command::Manage(ManagementCommand::PostDenBounty(tile.into()))),
        step.choose.map(|spec| convert_choice(spec, catalog, item)).transpose()?,
        (step.undo == Some(true)).then_some(Command::Undo),
    ];
    let mut commands = commands.into_iter().flatten();
    match (commands.next(), commands.next()) {
        (Some(command), None) => Ok(ScriptStep { tick: Tick(0) + step.time.0, command }),
        _ => Err(Diagnostic::new("a step needs exactly one command").with_help(
            "expected one of `build`, `move`, `turn`, `upgrade`, `demolish`, `road`, `lift`, `buy`, \
             `festival`, `bounty`, `choose`, or `\"undo\": true`",
        )),
    }
}

fn convert_choice(
    ChoiceSpec { incident, choice }: ChoiceSpec,
    catalog: &Catalog,
    item: &LayeredValue,
) -> Result<Command, Diagnostic> {
    let incident = catalog
        .incidents
        .resolve("incident", &incident)
        .map_err(|error| locate_at_path(item, &["choose", "incident"], error))?;
    let choices = &catalog.incidents[incident].def.choices;
    if !choices.contains_key(&choice) {
        let error = Diagnostic::for_unknown_name("choice", &choice, choices.keys().map(String::as_str));
        return Err(locate_at_path(item, &["choose", "choice"], error));
    }
    Ok(Command::Choose { incident, choice })
}
