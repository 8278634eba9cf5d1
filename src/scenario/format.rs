//! The scenario file format. The doc comments of fields become the descriptions in its JSON Schema.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::art_bindings::BuiltInArt;
use crate::content::json::LayeredValue;
use crate::content::{
    Amount, BoundedInt, CampaignDef, Diagnostic, GoodMap, PositiveAmount, ScenarioTime, Section,
    SignedAmount, schema,
};
use crate::grid::Pos;
use crate::sim::MAX_ACTORS;

/// A tile as `[x, y]`, with the origin at the top left of the map.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct TileSpec([SignedAmount; 2]);

impl From<TileSpec> for Pos {
    fn from(TileSpec(coordinates): TileSpec) -> Self {
        coordinates.map(|coordinate| coordinate.get().clamp(i16::MIN.into(), i16::MAX.into()) as i16).into()
    }
}

/// The root object of a scenario file.
///
/// `config` and the long arrays are removed before it is deserialized, and are read one item at a time.
#[derive(Debug, Deserialize, JsonSchema)]
#[expect(dead_code, reason = "the removed fields are declared for the schema and for suggestions")]
#[schemars(description = "")]
pub struct ScenarioFile {
    /// The town's display name.
    pub name: Option<String>,
    /// The random seed. The same seed gives the same town.
    #[serde(default)]
    pub seed: u64,
    /// The initial gold, up to 1,000,000,000.
    #[serde(default)]
    pub gold: Amount,
    /// The initial stock: the units of each good, up to its `capacity`.
    #[serde(default)]
    pub goods: GoodMap,
    /// The incidents whose triggers are active: ids, or `pool:` and the name of a pool.
    #[serde(default)]
    pub incidents: Vec<String>,
    /// The map's rows, from the top: `.` grass, `=` road, `~` water, `H` bridge, `#` rock, `^` forest, `,`
    /// wilds, `_` land for sale.
    pub map: Vec<String>,
    /// The goals and lessons. It also enables ranks. If omitted, nothing is locked and the town has no goals.
    pub campaign: Option<CampaignDef>,
    /// The gate where visitors enter and leave. If omitted, the town has no visitors.
    pub gate: Option<GateSpec>,
    /// The scenario's own config layer, with `rules` and one field per directory of entries.
    pub config: Option<serde_json::Map<String, serde_json::Value>>,
    /// The initial facilities, which are free.
    pub facilities: Option<Vec<FacilitySpec>>,
    /// The dens, which spawn monsters. Without dens, the town has no monsters.
    pub dens: Option<Vec<DenSpec>>,
    /// The initial residents.
    pub characters: Option<Vec<CharacterSpec>>,
    /// The timed commands, which run as if the player had issued them.
    pub script: Option<Vec<StepSpec>>,
}

/// The `gate` object.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct GateSpec {
    /// The walkable tile where visitors enter and leave.
    pub at: TileSpec,
    /// The classes of visitors. Listing one twice doubles its weight.
    pub visitors: Vec<String>,
}

/// An item of `facilities`, or the `build` command of a step.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct FacilitySpec {
    /// The facility's id in the config.
    pub id: String,
    /// The anchor: the facility's tile with the lowest x and y.
    pub at: TileSpec,
    /// Whether the facility is rotated, which swaps the two dimensions of its `size`.
    #[serde(default)]
    pub turned: bool,
}

/// An item of `dens`.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct DenSpec {
    /// The den's id in the config.
    pub id: String,
    /// The anchor: the den's tile with the lowest x and y. The den must be in the wilds.
    pub at: TileSpec,
    /// How long the den is inactive at the start, in seconds.
    pub asleep_for: Option<ScenarioTime>,
}

/// An item of `characters`.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct CharacterSpec {
    /// Any tile of the character's home.
    pub home: TileSpec,
    /// The character's name. If omitted, one is generated.
    pub name: Option<String>,
    /// The number of identical characters to create. Use it instead of `name`.
    pub count: Option<BoundedInt<0, { MAX_ACTORS as i64 }>>,
    /// The class, which supplies the defaults of the other fields. Defaults to the rule `default_class`.
    pub class: Option<String>,
    /// The initial gold in the character's purse.
    pub money: Option<Amount>,
    /// The initial HP. Defaults to `max_hp`.
    pub hp: Option<Amount>,
    /// The maximum HP.
    pub max_hp: Option<PositiveAmount>,
    /// The initial strength.
    pub str: Option<Amount>,
    /// The initial speed.
    pub spd: Option<Amount>,
}

/// An item of `script`. It has a `time` and exactly one command.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct StepSpec {
    /// The time since the start, in seconds, rounded to a tick.
    pub time: ScenarioTime,
    /// Builds a facility, and pays its cost.
    pub build: Option<FacilitySpec>,
    /// Moves a facility.
    pub r#move: Option<MoveSpec>,
    /// Rotates the facility on this tile.
    pub turn: Option<TileSpec>,
    /// Demolishes the facility on this tile.
    pub demolish: Option<TileSpec>,
    /// Builds road on these tiles. Road over water is a bridge.
    pub road: Option<Vec<TileSpec>>,
    /// Removes the road from these tiles.
    pub lift: Option<Vec<TileSpec>>,
    /// Buys the next level for the facility on this tile.
    pub upgrade: Option<TileSpec>,
    /// Buys the land for sale in the plot that contains this tile.
    pub buy: Option<TileSpec>,
    /// Starts the festival with this id.
    pub festival: Option<String>,
    /// Posts a bounty on the keeper of the den on this tile. It is rejected if the den is asleep, has no
    /// keeper or already has a bounty.
    pub bounty: Option<TileSpec>,
    /// Answers a pending incident.
    pub choose: Option<ChoiceSpec>,
    /// If `true`, undoes the last construction command.
    pub undo: Option<bool>,
}

/// The `choose` command of a step.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct ChoiceSpec {
    /// The incident's id in the config.
    pub incident: String,
    /// The id of one of its choices.
    pub choice: String,
}

/// The `move` command of a step.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct MoveSpec {
    /// Any tile of the facility to move.
    pub from: TileSpec,
    /// The facility's new anchor.
    pub to: TileSpec,
}

/// Returns the JSON Schema of a scenario file.
pub fn build_scenario_schema() -> serde_json::Value {
    let mut root = schema::build_type_schema::<ScenarioFile>();
    let config_schemas = Section::all()
        .map(|section| (section.into(), schema::build_section_schema(section, &BuiltInArt)))
        .chain([("rules", schema::build_rules_schema())]);
    for (name, mut subschema) in config_schemas {
        if let Some(object) = subschema.as_object_mut() {
            object.remove("$schema");
        }
        root["properties"]["config"]["properties"][name] = subschema;
    }
    root["properties"]["config"]["additionalProperties"] = false.into();
    schema::add_file_metadata(root, "A map, and the town that stands on it at the start.")
}

/// Points `diagnostic` at the field `path` of `value`, or at the innermost part of `path` that exists.
pub fn locate_at_path(value: &LayeredValue, path: &[&str], diagnostic: Diagnostic) -> Diagnostic {
    let Some((name, remaining_path)) = path.split_first() else { return diagnostic };
    match value.to_object().ok().and_then(|mut object| object.take_field(name)) {
        Some(field) => field.locate(locate_at_path(&field.value, remaining_path, diagnostic)),
        None => diagnostic,
    }
}
