//! Builds a town's initial state: its facilities, dens and residents.

use std::sync::Arc;

use crate::content::{Catalog, ClassId, DenTypeId, FacilityTypeId, Gold, GoodMap};
use crate::grid::{Grid, Pos, Rect};
use crate::sim::actors::{Activity, ActorPrototype, Actors, HousingIndex, MAX_ACTORS, Residence};
use crate::sim::buffs::combos;
use crate::sim::campaign::{Campaign, ReviewMetrics};
use crate::sim::combat::{Den, DenState};
use crate::sim::commands::ScriptStep;
use crate::sim::components::Health;
use crate::sim::facilities::{FacilityInstance, VisitStatus};
use crate::sim::incidents::{IncidentSelection, Incidents};
use crate::sim::map::{PlacementError, Terrain, TileMap};
use crate::sim::population::VisitorArrivals;
use crate::sim::rng::Rng;
use crate::sim::stored_state::StoredState;
use crate::sim::time::{Calendar, Tick};
use crate::sim::town::{Sampling, Town};

/// The walkable tile where visitors arrive and leave.
pub struct VisitorGate {
    /// The tile on which visitors spawn and despawn.
    pub position: Pos,
    /// The classes that visitors are drawn from.
    pub classes: Vec<ClassId>,
}

/// The initial values of a resident. Each `None` takes the default of its class.
#[derive(Clone, Debug, Default)]
pub struct ResidentSpec {
    /// The custom name, or `None` for a generated one.
    pub name: Option<String>,
    /// The initial balance of its purse. `Some` adds a purse if its class has none.
    pub money: Option<Gold>,
    /// The initial hit points, at most `max_hp`. `None` means full health.
    pub hp: Option<u32>,
    /// The hit points at full health. If neither this nor the class sets it, it equals `hp`.
    pub max_hp: Option<u32>,
    /// The initial strength, in ability points.
    pub str: Option<u32>,
    /// The initial speed, in ability points.
    pub spd: Option<u32>,
}

/// The reason for which `TownBuilder::add_residents` fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AddResidentsError {
    /// No home covers the tile.
    NotAHome,
    /// The residents would exceed the home's `capacity`.
    HomeFull {
        /// The maximum number of residents of the home, including those already added.
        capacity: u32,
    },
    /// The town would exceed `MAX_ACTORS`.
    TooManyActors,
    /// `hp` exceeds `max_hp`.
    HpExceedsMax {
        /// The effective limit in hit points, from the `ResidentSpec` or else the class.
        max_hp: u32,
    },
}

/// A town under construction, before its first tick.
pub struct TownBuilder {
    state: StoredState,
    tiles: TileMap,
    housing: HousingIndex,
}

impl TownBuilder {
    /// Starts a town with no facilities, dens or actors.
    pub fn new(
        catalog: Arc<Catalog>,
        terrain: Grid<Terrain>,
        gate: Option<VisitorGate>,
        seed: u64,
        gold: Gold,
    ) -> Self {
        let tiles = TileMap::new(terrain, gate.as_ref().map(|gate| gate.position));
        let state = StoredState {
            now: Tick(0),
            calendar: Calendar::new(&catalog.rules),
            upkeep_schedule: Default::default(),
            rng: Rng::new(seed),
            gold,
            totals: Default::default(),
            ledger: Default::default(),
            treasures: Default::default(),
            dens: Vec::new(),
            catalog,
            actors: Actors::default(),
            arrivals: VisitorArrivals { classes: gate.map_or_default(|gate| gate.classes), progress: 0 },
            script: Default::default(),
            history: Default::default(),
            pending_changes: Default::default(),
            statistics: Default::default(),
            campaign: None,
            samples: Default::default(),
            stock: Default::default(),
            incidents: Incidents { seed, ..Incidents::default() },
        };
        Self { state, tiles, housing: HousingIndex::default() }
    }

    /// Returns the tile map, with everything placed so far.
    pub fn tiles(&self) -> &TileMap {
        &self.tiles
    }

    /// Adds `amounts` to the stock, as far as they fit.
    pub fn add_goods(&mut self, amounts: &GoodMap) {
        self.state.stock.add_goods(amounts, &self.state.catalog);
    }

    /// Sets the incidents whose triggers are active.
    pub fn enable_incidents(&mut self, selection: IncidentSelection) {
        self.state.incidents.selection = selection;
    }

    /// Places a facility with the anchor `position`. It is free, but its base cost counts as paid for
    /// refunds.
    ///
    /// # Errors
    /// Fails if its footprint isn't buildable.
    pub fn place_facility(
        &mut self,
        prototype: FacilityTypeId,
        position: Pos,
        is_rotated: bool,
    ) -> Result<(), PlacementError> {
        let def = &self.state.catalog.facilities[prototype].def;
        let instance = FacilityInstance::new(
            prototype,
            Rect::new(position, def.footprint_size(is_rotated)),
            is_rotated,
            def.common.cost.to_gold(),
        );
        self.tiles.check_placement(instance.footprint, &[])?;
        self.tiles.place_facility(self.tiles.next_id(), instance, &self.state.catalog);
        Ok(())
    }

    /// Places a den with the anchor `position`, which is dormant until `wake_tick`.
    ///
    /// # Errors
    /// Fails unless every tile of its footprint is wilds, and none is the gate.
    pub fn place_den(
        &mut self,
        prototype: DenTypeId,
        position: Pos,
        wake_tick: Tick,
    ) -> Result<(), PlacementError> {
        let footprint =
            Rect::new(position, self.state.catalog.dens[prototype].def.size.map(|side| side.get() as i16));
        for tile in footprint.tiles() {
            match self.tiles.terrain().get(tile) {
                _ if self.tiles.gate() == Some(tile) => return Err(PlacementError::Gate),
                Some(Terrain::Wilds) => {}
                other => return Err(other.copied().map_or(PlacementError::OffMap, PlacementError::Terrain)),
            }
        }
        for tile in footprint.tiles() {
            self.tiles.set_terrain(tile, Terrain::Lair);
        }
        self.state.dens.push(Den {
            prototype,
            footprint,
            state: DenState::Dormant,
            wake_tick,
            monsters: Vec::new(),
            threat: 0,
            loss_count: 0,
            clear_count: 0,
        });
        Ok(())
    }

    /// Spawns `count` residents from `spec` inside the home that covers `home_tile`.
    ///
    /// # Errors
    /// Fails, adding nobody, if there is no such home, a capacity is exceeded or `spec` is invalid.
    pub fn add_residents(
        &mut self,
        class: ClassId,
        home_tile: Pos,
        spec: &ResidentSpec,
        count: u32,
    ) -> Result<(), AddResidentsError> {
        let catalog = self.state.catalog.clone();
        let facility = self.tiles.get_facility_at(home_tile);
        let (home, usage) = self
            .tiles
            .get_facility_id_at(home_tile)
            .zip(facility.usage_params())
            .filter(|_| facility.is_home())
            .ok_or(AddResidentsError::NotAHome)?;
        if self.state.actors.count() + count as usize > MAX_ACTORS {
            return Err(AddResidentsError::TooManyActors);
        }
        if self.housing.get_resident_count(home) + count > usage.capacity {
            return Err(AddResidentsError::HomeFull { capacity: usage.capacity });
        }
        let def = &catalog.classes[class].def;
        let max_hp = spec.max_hp.or(Health::from_class_def(def).map(|health| health.max_hp)).or(spec.hp);
        let health = max_hp.map(|max_hp| Health { hp: spec.hp.unwrap_or(max_hp), max_hp });
        if let Some(Health { max_hp, .. }) = health.filter(|health| health.hp > health.max_hp) {
            return Err(AddResidentsError::HpExceedsMax { max_hp });
        }
        let next_step =
            if health.is_none_or(Health::is_full) { VisitStatus::Done } else { VisitStatus::Continue };
        for _ in 0..count {
            let activity = Activity::Inside {
                facility: home,
                entry_tile: None,
                visit_status: next_step,
                is_enclosed: false,
            };
            let StoredState { rng, actors, now, .. } = &mut self.state;
            let actor_index = actors.spawn(ActorPrototype::Class(class), activity, &catalog, *now, rng);
            if let Some(citizen) = actors.citizens.get_mut(actor_index) {
                let day_ticks = catalog.rules.day_length.0.0;
                citizen.next_update_tick = Tick(day_ticks / 2 + rng.gen_below(day_ticks));
            }
            actors.wake_ticks.set(actor_index, Some(Tick(rng.gen_below(catalog.rules.wake_time.0.0))));
            actors.names.set(actor_index, spec.name.as_deref().map(Into::into));
            actors.residences.set(actor_index, Some(Residence { home: Some(home) }));
            actors.healths.set(actor_index, health);
            actors.purses.set(actor_index, spec.money.or(actors.purses.get(actor_index).copied()));
            if spec.str.or(spec.spd).is_some() {
                let mut abilities = actors.abilities.get(actor_index).copied().unwrap_or_default();
                abilities.str = spec.str.unwrap_or(abilities.str);
                abilities.spd = spec.spd.unwrap_or(abilities.spd);
                actors.abilities.set(actor_index, Some(abilities));
            }
            self.housing.add_resident(actor_index, home, &self.tiles);
        }
        Ok(())
    }

    /// Returns the town at tick 0. Steps of `script` with the same tick run in the order given.
    pub fn build(mut self, mut script: Vec<ScriptStep>, campaign: Option<Campaign>) -> Town {
        script.sort_by_key(|step| step.tick);
        self.state.script = script.into();
        self.state.campaign = campaign;
        self.state.statistics.initial_meadow_count = self.tiles.counts().meadow_count;
        drop(self.housing);
        let catalog = &self.state.catalog;
        let combo_members: Vec<_> = self
            .tiles
            .instances()
            .filter(|(_, instance)| combos::get_dependency_area(instance, catalog).is_some())
            .map(|(id, _)| id)
            .collect();
        let mut town = Town::from_stored_state(self.state, self.tiles);
        town.discover_combos(combo_members);
        town.update_modifier_context(Sampling::All);
        // The initial state is not an event.
        town.world.outbox.take_triggered_kinds();
        if let Some(campaign) = &mut town.campaign {
            let map = &town.world.map;
            campaign.initial_metrics = ReviewMetrics {
                resident_count: map.housing.total_resident_count(),
                fame: map.venues.total_fame(),
                ..ReviewMetrics::default()
            };
        }
        town
    }
}
