//! Builds and drives test towns, whose maps are rows of `LEGEND` symbols.
//!
//! The towns use a config of their own, so tuning `config/` cannot break a test.
//! A failing test prints its map, the buffs on each tile and the actors' activities.

#![allow(dead_code, unused_imports, reason = "each test binary uses a different subset")]

mod audit;
mod content;
mod display;
pub mod invariants;
pub mod preview;
pub mod random;
pub mod reference;
pub mod reference_stats;
pub mod schedule;

use std::ops::Deref;

use maeul::content::GoodMap;
use maeul::content::{Gold, Ticks};
use maeul::grid::Rect;
use maeul::sim::{
    self, ActorView, Command, Event, EventKind, FacilityId, Listener, Message, TownBuilder, VisitorGate,
};
use maeul::sim::{
    Campaign, CommandError, FacilityInstance, IncidentSelection, ManagementCommand, ResidentSpec, ScriptStep,
    Simulation, StateHash, Tick, Town,
};
use serde_json::Value;
use strum::VariantArray;

pub use audit::GoldAudit;
pub use content::{LEGEND, TestConfig};

/// The gold that a fixture has unless `with_gold` sets it.
pub const STARTING_GOLD: i64 = 10_000;

/// The pool of incidents that every fixture enables.
pub const INCIDENT_POOL: &str = "fixture";

/// The timeout of `TestTown::run_until`.
const MAX_WAIT_TICKS: u64 = 10_000;

/// A tile position, as `[x, y]`.
pub type Coords = [i16; 2];

/// A builder for a test town.
#[derive(Clone)]
pub struct TownFixture {
    rows: Vec<String>,
    config: TestConfig,
    gold: i64,
    goods: GoodMap,
    seed: u64,
    /// The class key, home and attributes of each resident.
    residents: Vec<(&'static str, Coords, ResidentSpec)>,
    script: Vec<ScriptStep>,
    campaign: Option<Campaign>,
}

impl TownFixture {
    /// Creates a fixture whose map is `rows`, with the default config and no residents.
    pub fn new(rows: &[impl AsRef<str>]) -> Self {
        Self {
            rows: rows.iter().map(|row| row.as_ref().to_owned()).collect(),
            config: TestConfig::default(),
            gold: STARTING_GOLD,
            goods: GoodMap::new(),
            seed: 0,
            residents: Vec::new(),
            script: Vec::new(),
            campaign: None,
        }
    }

    /// Overrides the config value at `path`, as `TestConfig::set` does.
    pub fn with_config(mut self, path: &str, value: impl Into<Value>) -> Self {
        self.config.set(path, value);
        self
    }

    /// Sets the town's starting gold.
    pub fn with_gold(self, gold: i64) -> Self {
        Self { gold, ..self }
    }

    /// Sets the starting stock. `amounts` has the format of a scenario's `goods` field.
    pub fn with_goods(self, amounts: Value) -> Self {
        Self { goods: serde_json::from_value(amounts).expect("invalid goods"), ..self }
    }

    /// Sets the seed of the town's RNG.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the scenario script.
    pub fn with_script(self, script: Vec<ScriptStep>) -> Self {
        Self { script, ..self }
    }

    /// Adds a campaign. `definition` has the format of a scenario's `campaign` field.
    pub fn with_campaign(self, definition: Value) -> Self {
        let definition = serde_json::from_value(definition).expect("invalid campaign definition");
        Self { campaign: Some(Campaign::new("fixture".into(), definition)), ..self }
    }

    /// Adds a character of the class `resident`.
    pub fn with_resident(self, home: Coords, money: i64) -> Self {
        self.with_character("resident", home, money)
    }

    /// Adds `count` characters of the class `resident`, each with `money`.
    pub fn with_residents(self, count: usize, home: Coords, money: i64) -> Self {
        (0..count).fold(self, |fixture, _| fixture.with_resident(home, money))
    }

    /// Adds a character of the class `resident`, with the attributes in `spec`.
    pub fn with_custom_resident(mut self, home: Coords, spec: ResidentSpec) -> Self {
        self.residents.push(("resident", home, spec));
        self
    }

    /// Adds a character of the class `class_key`, who lives at `home`.
    pub fn with_character(mut self, class_key: &'static str, home: Coords, money: i64) -> Self {
        self.residents.push((
            class_key,
            home,
            ResidentSpec { money: Some(Gold(money)), ..ResidentSpec::default() },
        ));
        self
    }

    /// Builds the town, with a listener for every event kind.
    ///
    /// # Panics
    /// If the map, the config or a resident's home is invalid.
    pub fn build(&self) -> TestTown {
        let mut sim = self.build_simulation();
        let listener = sim.dispatcher.subscribe(EventKind::VARIANTS, None);
        TestTown { sim, listener, config: self.config.clone(), resolved_commands: Vec::new() }
    }

    /// Builds the simulation alone, with no listener. It panics as `build` does.
    pub fn build_simulation(&self) -> Simulation {
        let to_terrain_symbol = |symbol| match symbol {
            '>' => '=',
            '@' => ',',
            'A'..='Z' | '+' => '.',
            other => other,
        };
        let terrain_rows: Vec<String> =
            self.rows.iter().map(|row| row.chars().map(to_terrain_symbol).collect()).collect();
        let terrain = sim::parse_map(&terrain_rows).expect("invalid map");
        let catalog = self.config.build_catalog();
        let symbols: Vec<_> = terrain.bounds().tiles().zip(self.rows.concat().chars()).collect();
        let find_class = |key| catalog.classes.find(key).unwrap();
        let gate = symbols.iter().find(|(_, symbol)| *symbol == '>');
        let gate = gate.map(|&(pos, _)| VisitorGate { position: pos, classes: vec![find_class("tourist")] });

        let mut builder = TownBuilder::new(catalog.clone(), terrain, gate, self.seed, Gold(self.gold));
        builder.add_goods(&self.goods);
        builder.enable_incidents(IncidentSelection {
            pools: [INCIDENT_POOL.to_owned().into()].into(),
            ..IncidentSelection::default()
        });
        for &(pos, _) in symbols.iter().filter(|(_, symbol)| *symbol == '@') {
            builder
                .place_den(catalog.dens.find("burrow").unwrap(), pos, Tick(0))
                .expect("cannot place the den");
        }
        for (pos, symbol) in symbols.into_iter().filter(|(_, symbol)| symbol.is_ascii_uppercase()) {
            let (_, key, _) =
                LEGEND.iter().find(|(known, ..)| *known == symbol).expect("symbol is not in LEGEND");
            let prototype = catalog.facilities.find(key).unwrap();
            builder.place_facility(prototype, pos, false).expect("cannot place the facility");
        }
        for (class_key, home, spec) in &self.residents {
            builder
                .add_residents(find_class(class_key), (*home).into(), spec, 1)
                .expect("cannot add the resident");
        }
        Simulation::new(builder.build(self.script.clone(), self.campaign.clone()))
    }
}

/// A running simulation that records its events. It dereferences to its `Town`.
pub struct TestTown {
    pub sim: Simulation,
    listener: Listener,
    config: TestConfig,
    /// The commands that `resolve_operation` returned, which a failing test prints.
    resolved_commands: Vec<(Tick, Command)>,
}

impl Deref for TestTown {
    type Target = Town;

    fn deref(&self) -> &Town {
        self.sim.town()
    }
}

/// Commands and time.
impl TestTown {
    /// Applies `command`, and asserts that it succeeds.
    #[track_caller]
    pub fn apply(&mut self, command: Command) {
        assert_eq!(self.sim.apply_command(&command), Ok(()), "{command:?}");
    }

    /// Applies a management command, and asserts that it succeeds.
    #[track_caller]
    pub fn apply_management(&mut self, command: ManagementCommand) {
        self.apply(Command::Manage(command));
    }

    /// Applies `command`, and returns its error. Pending events are discarded.
    ///
    /// # Panics
    /// If the command succeeds, changes the state, emits an event, or has a preview with another error.
    #[track_caller]
    pub fn expect_error(&mut self, command: Command) -> CommandError {
        self.drain_events();
        let hash_before = self.compute_hash();
        let previewed_error = self.preview_command(&command).error;
        let error = self.sim.apply_command(&command).expect_err("the command should fail");
        assert_eq!(
            (previewed_error, self.compute_hash(), self.drain_events()),
            (Some(error), hash_before, Vec::new())
        );
        error
    }

    /// Returns the command that builds the facility `key`, unrotated, with its anchor at `pos`.
    pub fn create_build_command(&self, key: &str, pos: Coords) -> Command {
        let prototype = self.catalog().facilities.find(key).expect("unknown facility key");
        Command::Build { prototype, position: pos.into(), is_rotated: false }
    }

    /// Returns the command that starts the festival `key`.
    pub fn create_festival_command(&self, key: &str) -> Command {
        Command::Manage(ManagementCommand::StartFestival(
            self.catalog().festivals.find(key).expect("unknown festival key"),
        ))
    }

    /// Builds the facility `key` at `pos`, and asserts that it succeeds.
    #[track_caller]
    pub fn build(&mut self, key: &str, pos: Coords) {
        self.apply(self.create_build_command(key, pos));
    }

    /// Demolishes the facility that covers `pos`, and asserts that it succeeds.
    #[track_caller]
    pub fn demolish(&mut self, pos: Coords) {
        self.apply(create_demolish_command(pos));
    }

    /// Moves the facility that covers `from` to the anchor `to`, and asserts that it succeeds.
    #[track_caller]
    pub fn move_facility(&mut self, from: Coords, to: Coords) {
        self.apply(create_move_command(from, to));
    }

    /// Overrides the config value at `path`, as `TestConfig::set` does, and reloads the config.
    pub fn set_config(&mut self, path: &str, value: impl Into<Value>) {
        self.config.set(path, value);
        self.sim.apply_config(&self.config.build_catalog());
    }

    /// Runs one tick.
    pub fn tick(&mut self) {
        self.sim.step();
    }

    /// Runs for `seconds` of game time, at 20 ticks a second.
    pub fn run_seconds(&mut self, seconds: u32) {
        self.sim.run_ticks(Ticks::from_seconds(seconds.into()));
    }

    /// Runs until `condition` holds, and returns the number of ticks that ran.
    ///
    /// # Panics
    /// After `MAX_WAIT_TICKS`.
    #[track_caller]
    pub fn run_until(&mut self, condition: impl Fn(&Self) -> bool) -> u64 {
        for tick_count in 0..MAX_WAIT_TICKS {
            if condition(self) {
                return tick_count;
            }
            self.tick();
        }
        panic!("the condition did not hold within {MAX_WAIT_TICKS} ticks");
    }
}

/// Queries. A `pos` is any tile of a facility's footprint.
impl TestTown {
    /// Returns the messages since the previous drain.
    pub fn drain_messages(&mut self) -> Vec<Message> {
        self.sim.dispatcher.drain(&self.listener)
    }

    /// Returns the events since the previous drain, without their ticks.
    pub fn drain_events(&mut self) -> Vec<Event> {
        self.drain_messages().into_iter().map(|message| message.event).collect()
    }

    /// Returns the hash of the town's state.
    pub fn compute_hash(&self) -> StateHash {
        self.to_snapshot().compute_hash()
    }

    /// Returns the id of the facility at `pos`, and panics if there is none.
    #[track_caller]
    pub fn get_facility_id(&self, pos: Coords) -> FacilityId {
        self.tiles().get_facility_id_at(pos.into()).expect("no facility at pos")
    }

    /// Returns the facility instance at `pos`, and panics if there is none.
    #[track_caller]
    pub fn get_instance(&self, pos: Coords) -> FacilityInstance {
        *self.tiles().get_instance(self.get_facility_id(pos)).unwrap()
    }

    /// Returns the points of the buff type `key` on the tile at `pos`.
    pub fn get_tile_buff(&self, pos: Coords, key: &str) -> i64 {
        self.tiles().sum_auras_at(pos.into(), self.catalog()).get_points_by_key(key, self.catalog())
    }

    /// Returns the buffed value of the stat `field`, or `None` if the facility at `pos` has no such stat.
    pub fn get_stat(&self, pos: Coords, field: &str) -> Option<i64> {
        let stats = self
            .tiles()
            .get_facility_id_at(pos.into())
            .map_or_default(|id| self.tiles().list_stats(id, self.catalog()));
        stats.iter().find(|stat| stat.field == field).map(|stat| stat.value)
    }

    /// Returns `[price, fame]` of the shop at `pos`, and panics if there is none.
    #[track_caller]
    pub fn get_price_and_fame(&self, pos: Coords) -> [i64; 2] {
        ["price", "fame"].map(|field| self.get_stat(pos, field).expect("no shop at pos"))
    }

    /// Returns the first character, and panics if there is none.
    #[track_caller]
    pub fn first_character(&self) -> ActorView<'_> {
        self.characters().next().expect("the town has no characters")
    }
}

/// Returns the command that demolishes the facility that covers `pos`.
pub fn create_demolish_command(pos: Coords) -> Command {
    Command::Demolish(Rect::from_tile(pos.into()))
}

/// Returns the command that upgrades the facility that covers `pos`.
pub fn create_upgrade_command(pos: Coords) -> Command {
    Command::Upgrade(pos.into())
}

/// Returns the command that moves the facility that covers `from` to the anchor `to`, without rotating it.
pub fn create_move_command(from: Coords, to: Coords) -> Command {
    Command::Move { from: from.into(), to: to.into(), should_rotate: false }
}
