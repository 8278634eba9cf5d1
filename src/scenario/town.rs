//! Builds the town that a scenario describes, with a diagnostic for each item that is invalid.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use strum::VariantArray;

use super::campaign::validate_campaign;
use super::format::{self, CharacterSpec, DenSpec, FacilitySpec, GateSpec, ScenarioFile, locate_at_path};
use super::script::convert_step;
use super::selection::{convert_incident_names, validate_starting_stock};
use crate::content::json::{LayeredField, LayeredObject, LayeredValue};
use crate::content::{self, Catalog, Diagnostic, Diagnostics, SourceSpan, Ticks};
use crate::grid::{Grid, Pos};
use crate::i18n;
use crate::sim::{
    self, AddResidentsError, Campaign, MAX_ACTORS, MAX_MAP_SIDE, MapParseError, ResidentSpec, TownBuilder,
    VisitorGate,
};
use crate::sim::{Terrain, Tick, Town};

/// Builds a town from `root`, a scenario's root object without its `config`, and returns it with its `name`.
///
/// `seed_override` replaces the file's `seed`. `scenario_id` identifies the campaign. `report_progress`
/// receives the byte offset up to which the file has been processed.
///
/// # Errors
/// Returns a diagnostic for each invalid part of the scenario.
pub fn build_town(
    mut root: LayeredObject,
    catalog: &Arc<Catalog>,
    seed_override: Option<u64>,
    scenario_id: &str,
    report_progress: &dyn Fn(usize),
) -> Result<(Town, Option<String>), Diagnostics> {
    let [facilities, dens, characters, script] =
        ["facilities", "dens", "characters", "script"].map(|name| root.take_field(name));
    let mut references = Vec::new();
    let file: ScenarioFile =
        root.deserialize_with_references(&mut references).map_err(add_misplaced_field_note)?;
    let get_field = |name| root.get(name).expect("`file` was deserialized from this field");
    let terrain = parse_terrain(&file.map).map_err(|error| describe_map_error(error, get_field("map")))?;

    let mut loader = ArrayLoader { catalog, report_progress, diagnostics: Diagnostics::default() };
    let gate = file.gate.and_then(|spec| {
        let result = convert_gate(spec, &terrain, catalog, &get_field("gate").value);
        loader.diagnostics.record_errors(result.map_err(|error| error.with_path_prefix("gate")))
    });
    let seed = seed_override.unwrap_or(file.seed);
    let mut builder = TownBuilder::new(catalog.clone(), terrain, gate, seed, file.gold.to_gold());
    builder.add_goods(&file.goods);
    let stock_result = validate_starting_stock(&file.goods, catalog);
    loader.diagnostics.record_errors(stock_result.map_err(|error| get_field("goods").locate(error)));
    match convert_incident_names(&file.incidents, catalog) {
        Ok(selection) => builder.enable_incidents(selection),
        Err(error) => loader.diagnostics.push(get_field("incidents").locate(error)),
    }
    loader.load_items(facilities, |spec, item| add_facility(&mut builder, catalog, spec, item));
    loader.load_items(dens, |spec, item| add_den(&mut builder, catalog, spec, item));
    // If a home failed to be placed, each of its residents would be reported too.
    let is_map_valid = loader.diagnostics.is_empty();
    loader.load_items(characters, |spec, item| {
        if is_map_valid { add_characters(&mut builder, catalog, spec, item) } else { Ok(()) }
    });
    let mut steps = Vec::new();
    loader.load_items(script, |spec, item| {
        steps.push(convert_step(spec, catalog, item)?);
        Ok(())
    });
    let mut diagnostics = loader.diagnostics;
    diagnostics.record_errors(catalog.validate_references(&references));
    diagnostics.into_result(())?;

    let campaign = file.campaign.map(|campaign_def| Campaign::new(scenario_id.to_owned(), campaign_def));
    let town = builder.build(steps, campaign);
    if let Some(campaign_field) = root.get("campaign") {
        validate_campaign(campaign_field, &town).map_err(|error| error.with_path_prefix("campaign"))?;
    }
    Ok((town, file.name))
}

fn add_misplaced_field_note(diagnostic: Diagnostic) -> Diagnostic {
    let note = diagnostic.unrecognized_field().map(|field_name| {
        content::suggest_parent_field(&format::build_scenario_schema(), field_name).unwrap_or_else(|| {
            "this was read as a scenario; for a file of entries, name its mod's directory with `--config`"
                .into()
        })
    });
    diagnostic.with_note(note)
}

/// Reads the long arrays of a scenario one item at a time, and collects their errors.
struct ArrayLoader<'a> {
    catalog: &'a Catalog,
    report_progress: &'a dyn Fn(usize),
    diagnostics: Diagnostics,
}

impl ArrayLoader<'_> {
    /// Deserializes each item of `array`, if it is present, and calls `add_item` with the result and the item.
    fn load_items<T: DeserializeOwned>(
        &mut self,
        array: Option<LayeredField>,
        mut add_item: impl FnMut(T, &LayeredValue) -> Result<(), Diagnostic>,
    ) {
        let Some(array) = array else { return };
        let mut load_item = |item: &LayeredValue| {
            let mut references = Vec::new();
            let spec = item.deserialize_with_references(&mut references)?;
            self.catalog.validate_references(&references)?;
            add_item(spec, item)
        };
        let result = array.value.top_node().try_for_each_item(|node| {
            if !self.diagnostics.is_full() {
                let location = node.location();
                (self.report_progress)(location.span.end);
                if let Err(error) = load_item(&node.into()) {
                    self.diagnostics.push(error.with_location(location).with_path_prefix(&array.name));
                }
            }
            Ok(())
        });
        self.diagnostics.record_errors(result.map_err(|error| array.locate(error)));
    }
}

fn parse_terrain(rows: &[String]) -> Result<Grid<Terrain>, MapParseError> {
    let terrain = sim::parse_map(rows)?;
    // Saves have a letter for the terrain under a den. In a scenario, only `dens` can create that terrain.
    let letter = Terrain::Lair.to_symbol();
    for (row, text) in rows.iter().enumerate() {
        if let Some(column) = text.find(letter) {
            return Err(MapParseError::UnknownSymbol { row, column, symbol: letter });
        }
    }
    Ok(terrain)
}

fn describe_map_error(error: MapParseError, map_field: &LayeredField) -> Diagnostic {
    let mut row_nodes = Vec::new();
    let result = map_field.value.top_node().try_for_each_item(|node| {
        row_nodes.push(node);
        Ok(())
    });
    if let Err(diagnostic) = result {
        return diagnostic;
    }
    map_field.locate(match error {
        MapParseError::Empty => Diagnostic::new("the map needs at least one tile"),
        MapParseError::TooLarge => {
            Diagnostic::new(format!("a map can't be larger than {MAX_MAP_SIDE} by {MAX_MAP_SIDE}"))
        }
        MapParseError::RowLengthMismatch { row, length, expected } => {
            row_nodes[row].error(format!("this row has {length} tiles, but the first has {expected}"))
        }
        MapParseError::UnknownSymbol { row, column, symbol: letter } => {
            let SourceSpan { source, span } = row_nodes[row].location();
            // The span starts at the opening quote.
            let offset = span.start + 1 + column;
            Diagnostic::new(format!("unknown tile `{letter}`"))
                .with_help(format!("expected {}", format_terrain_legend()))
                .with_location(SourceSpan::new(&source, offset..offset + 1))
        }
    })
}

/// Lists the letter and the name of each terrain that a scenario's `map` may contain.
fn format_terrain_legend() -> String {
    let entries = Terrain::VARIANTS.iter().filter(|&&terrain| terrain != Terrain::Lair).map(|&terrain| {
        let name = if terrain == Terrain::Meadow { "land for sale" } else { terrain.into() };
        format!("`{}` {name}", terrain.to_symbol())
    });
    entries.collect::<Vec<_>>().join(", ")
}

fn convert_gate(
    spec: GateSpec,
    terrain: &Grid<Terrain>,
    catalog: &Catalog,
    value: &LayeredValue,
) -> Result<VisitorGate, Diagnostic> {
    let position = spec.at.into();
    if terrain.get(position).and_then(|terrain| terrain.to_nav_cell().cost()).is_none() {
        let message = "the gate must be on a tile that can be walked, such as road or grass";
        return Err(locate_at_path(value, &["at"], Diagnostic::new(message)));
    }
    let classes: Result<_, _> =
        spec.visitors.iter().map(|key| catalog.classes.resolve("class", key)).collect();
    Ok(VisitorGate {
        position,
        classes: classes.map_err(|error| locate_at_path(value, &["visitors"], error))?,
    })
}

fn add_facility(
    builder: &mut TownBuilder,
    catalog: &Catalog,
    spec: FacilitySpec,
    item: &LayeredValue,
) -> Result<(), Diagnostic> {
    let prototype = catalog
        .facilities
        .resolve("facility", &spec.id)
        .map_err(|error| locate_at_path(item, &["id"], error))?;
    builder.place_facility(prototype, spec.at.into(), spec.turned).map_err(|error| {
        let reason = i18n::format_placement_error(error, builder.tiles(), catalog);
        locate_at_path(item, &["at"], Diagnostic::new(format!("`{}` doesn't fit here. {reason}", spec.id)))
    })
}

fn add_den(
    builder: &mut TownBuilder,
    catalog: &Catalog,
    spec: DenSpec,
    item: &LayeredValue,
) -> Result<(), Diagnostic> {
    let prototype =
        catalog.dens.resolve("den", &spec.id).map_err(|error| locate_at_path(item, &["id"], error))?;
    let wake_tick = Tick(0) + spec.asleep_for.map_or(Ticks(0), |delay| delay.0);
    builder.place_den(prototype, spec.at.into(), wake_tick).map_err(|_| {
        let [width, depth] = catalog.dens[prototype].def.size.map(|side| side.get());
        let reason = format!("a den stands on free wilds, written `,`, and this one is {width} by {depth}");
        locate_at_path(item, &["at"], Diagnostic::new(format!("`{}` doesn't fit here: {reason}", spec.id)))
    })
}

fn add_characters(
    builder: &mut TownBuilder,
    catalog: &Catalog,
    spec: CharacterSpec,
    item: &LayeredValue,
) -> Result<(), Diagnostic> {
    let CharacterSpec { home, name, count, class, money, hp, max_hp, str, spd } = spec;
    let class_key = class.as_deref().unwrap_or(&catalog.rules.default_class);
    let class_id = catalog
        .classes
        .resolve("class", class_key)
        .map_err(|error| locate_at_path(item, &["class"], error))?;
    let count = count.map_or(1, |count| count.get() as u32);
    if name.is_some() && count != 1 {
        return Err(locate_at_path(
            item,
            &["count"],
            Diagnostic::new("give a `name` or a `count`, not both"),
        ));
    }
    let [hp, str, spd] = [hp, str, spd].map(|stat| stat.map(|stat| stat.get() as u32));
    let money = money.map(|money| money.to_gold());
    let max_hp = max_hp.map(|max_hp| max_hp.get() as u32);
    let home = Pos::from(home);
    builder.add_residents(class_id, home, &ResidentSpec { name, money, hp, max_hp, str, spd }, count).map_err(
        |error| {
            let facility = builder
                .tiles()
                .get_facility_id_at(home)
                .and_then(|facility_id| builder.tiles().get_instance(facility_id));
            let facility_key = facility.map(|facility| &catalog.facilities[facility.prototype].key);
            let (field_name, message) = match (error, facility_key) {
                (AddResidentsError::TooManyActors, _) => {
                    ("count", format!("a town can't hold more than {MAX_ACTORS} characters"))
                }
                (AddResidentsError::HpExceedsMax { max_hp }, _) => {
                    ("hp", format!("this is more than `max_hp`, {max_hp}"))
                }
                (_, None) => ("home", format!("there is no home at {home}")),
                (AddResidentsError::NotAHome, Some(key)) => {
                    ("home", format!("the `{key}` at {home} is not a home"))
                }
                (AddResidentsError::HomeFull { capacity }, Some(key)) => {
                    ("home", format!("the `{key}` at {home} is overfull: its `capacity` is {capacity}"))
                }
            };
            locate_at_path(item, &[field_name], Diagnostic::new(message))
        },
    )
}
