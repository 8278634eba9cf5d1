//! Restores a town from a snapshot, and rejects any snapshot that violates an invariant.

use super::record::Snapshot;
use crate::content::{Catalog, Gold, MAX_FOOTPRINT_SIDE};
use crate::grid::{Pos, Rect};
use crate::sim::actors::{
    Activity, ActorPrototype, CitizenRequest, MAX_ACTORS, Thought, TripGoal, WaitReason,
};
use crate::sim::campaign::Campaign;
use crate::sim::construction::EditTarget;
use crate::sim::events::Outcome;
use crate::sim::facilities::FacilityInstance;
use crate::sim::ids::{ActorId, ActorIndex, FacilityId};
use crate::sim::map::{Terrain, TileMap, parse_map};
use crate::sim::stored_state::StoredState;
use crate::sim::town::Town;

/// The part of a snapshot that is invalid. `Display` gives its name for error messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum SnapshotError {
    /// The calendar contradicts the current tick or the rules.
    Calendar,
    /// The terrain is malformed, or the gate isn't walkable.
    Map,
    /// A facility, a pending change or a visitor class is invalid.
    Facilities,
    /// An actor's components are invalid.
    #[strum(serialize = "people")]
    Actors,
    /// A den or a treasure is invalid, or the free actor indexes contradict the actors.
    Dens,
    /// An entry of the undo history can't be applied.
    History,
    /// The statistics or the campaign refer to something that the config doesn't define.
    #[strum(serialize = "chronicle")]
    Statistics,
    /// A pending incident or an active perk isn't in the config.
    Incidents,
}

impl Snapshot {
    /// Returns a town that behaves exactly as the one that the snapshot was taken from.
    ///
    /// # Errors
    /// Returns the first part of the snapshot that violates an invariant.
    pub fn restore(&self) -> Result<Town, SnapshotError> {
        ensure(
            self.state.calendar.is_valid(self.state.now, &self.state.catalog.rules),
            SnapshotError::Calendar,
        )?;
        let tiles = self.build_tile_map()?;
        let StoredState { actors, arrivals, catalog, pending_changes, history, .. } = &self.state;
        let are_pending_changes_valid = pending_changes.facilities.iter().all(|(&id, summary)| {
            id < tiles.next_id()
                && summary.is_none_or(|summary| is_valid_footprint(summary.footprint, &tiles))
        });
        ensure(
            are_pending_changes_valid
                && arrivals.classes.iter().all(|&class| catalog.classes.contains(class)),
            SnapshotError::Facilities,
        )?;

        ensure(are_statistics_valid(&self.state), SnapshotError::Statistics)?;
        ensure(self.state.incidents.is_valid(catalog), SnapshotError::Incidents)?;

        let index_count = actors.identities.row_count();
        let free_indices =
            (0..index_count).filter(|&index| actors.identities.get(ActorIndex(index)).is_none());
        let are_indices_consistent = free_indices.eq(actors.free_indices.iter().copied())
            && actors
                .identities
                .iter()
                .map(|(actor_index, _)| actor_index)
                .eq(actors.activities.iter().map(|(actor_index, _)| actor_index));
        let are_actors_valid = || {
            actors.identities.iter().all(|(actor_index, _)| is_actor_valid(&self.state, &tiles, actor_index))
        };
        ensure(are_indices_consistent && are_dens_valid(&self.state, &tiles), SnapshotError::Dens)?;
        ensure(
            index_count as usize <= MAX_ACTORS && !actors.has_orphaned_components() && are_actors_valid(),
            SnapshotError::Actors,
        )?;

        ensure(
            history.entries.is_empty() || is_history_valid(&self.state, self.build_tile_map()?),
            SnapshotError::History,
        )?;
        Ok(Town::from_stored_state(self.state.clone(), tiles))
    }

    fn build_tile_map(&self) -> Result<TileMap, SnapshotError> {
        let mut tiles =
            TileMap::new(parse_map(&self.terrain_rows).map_err(|_| SnapshotError::Map)?, self.gate);
        ensure(self.gate.is_none_or(|gate| tiles.is_walkable(gate)), SnapshotError::Map)?;
        tiles.set_next_id(FacilityId(self.facilities.len() as u32));
        for (id, instance) in (0..).map(FacilityId).zip(&self.facilities) {
            ensure(
                instance
                    .is_none_or(|instance| try_place_facility(&mut tiles, id, instance, &self.state.catalog)),
                SnapshotError::Facilities,
            )?;
        }
        Ok(tiles)
    }
}

fn ensure(condition: bool, error: SnapshotError) -> Result<(), SnapshotError> {
    condition.ok_or(error)
}

fn are_statistics_valid(StoredState { statistics, catalog, campaign, .. }: &StoredState) -> bool {
    let has_valid_outcome = |campaign: &Campaign| match campaign.outcome {
        Some((Outcome::Lost(index), _)) => index < campaign.def.lose.len(),
        _ => true,
    };
    statistics.discovered_combos.iter().all(|&combo| catalog.combos.contains(combo))
        && statistics.active_festival.is_none_or(|(festival, _)| catalog.festivals.contains(festival))
        && campaign.as_ref().is_none_or(has_valid_outcome)
}

fn is_valid_footprint(area: Rect, tiles: &TileMap) -> bool {
    let is_on_map = tiles.bounds().contains(area.min) && tiles.bounds().contains(area.max);
    is_on_map && area.size().iter().all(|&side| (1..=MAX_FOOTPRINT_SIDE).contains(&side.into()))
}

/// Places `instance` under `id` if both are valid, and returns whether it did.
fn try_place_facility(
    tiles: &mut TileMap,
    id: FacilityId,
    instance: FacilityInstance,
    catalog: &Catalog,
) -> bool {
    let is_id_free = id < tiles.next_id() && tiles.get_instance(id).is_none();
    let has_valid_fields = catalog.facilities.contains(instance.prototype) && instance.total_paid >= Gold(0);
    let is_valid = is_id_free
        && has_valid_fields
        && is_valid_footprint(instance.footprint, tiles)
        && tiles.check_placement(instance.footprint, &[]).is_ok();
    if is_valid {
        tiles.place_facility(id, instance, catalog);
    }
    is_valid
}

fn is_actor_valid(state: &StoredState, tiles: &TileMap, actor_index: ActorIndex) -> bool {
    let StoredState { actors, now, .. } = state;
    let activity = &actors.activities[actor_index];
    let get_summary = |id| state.pending_changes.get_observed_summary(tiles, id);
    let is_monster = actors.monsters.get(actor_index).is_some();
    let has_valid_location = match activity {
        Activity::Inside { facility, .. } => get_summary(*facility).is_some(),
        Activity::Waiting { position, .. } | Activity::Fighting { position, .. } => {
            tiles.bounds().contains(*position)
        }
        Activity::Walking { goal, route, .. } => {
            let has_valid_goal = match *goal {
                TripGoal::Facility(id) => get_summary(id)
                    .is_some_and(|summary| summary.footprint.distance_to_tile(route.end()) == 1),
                TripGoal::Gate => tiles.gate().is_some() && actors.residences.get(actor_index).is_none(),
                TripGoal::Monster(_) => true,
                TripGoal::Raid => is_monster,
            };
            has_valid_goal
                && route.tile_count() > 0
                && route.tiles().all(|tile| tiles.bounds().contains(tile))
        }
    };
    has_valid_location
        && has_valid_references(state, actor_index)
        && has_valid_combat_state(state, actor_index)
        && actors.routines.get(actor_index).is_some()
        && actors.wake_ticks.get(actor_index).map_or(
            activity.is_stuck() || is_monster || matches!(activity, Activity::Fighting { .. }),
            |wake_tick| wake_tick >= now,
        )
        && (actors.residences.get(actor_index).is_some() || tiles.gate().is_some() || is_monster)
        && actors
            .get_home(actor_index)
            .is_none_or(|home| get_summary(home).is_some_and(|summary| summary.resident_capacity > 0))
        && actors
            .get_reservation(actor_index)
            .is_none_or(|reserved| get_summary(reserved).is_some_and(|summary| summary.has_offer))
}

/// Checks the dens, their monster lists and the treasures.
fn are_dens_valid(state: &StoredState, tiles: &TileMap) -> bool {
    let StoredState { actors, catalog, dens, treasures, .. } = state;
    let all_treasures = treasures
        .inventory
        .iter()
        .chain(treasures.stocked.values().flatten())
        .chain(treasures.lent.iter().map(|(_, gear)| gear));
    let monster_count: usize = dens.iter().map(|den| den.monsters.len()).sum();
    all_treasures.copied().all(|gear| catalog.gear.contains(gear))
        && monster_count == actors.monsters.iter().count()
        && dens.iter().all(|den| {
            let has_valid_monsters =
                den.monsters.iter().all(|&id| actors.contains(id) && actors.monsters.get(id.index).is_some());
            has_valid_monsters
                && catalog.dens.contains(den.prototype)
                && is_valid_footprint(den.footprint, tiles)
        })
}

/// Returns whether every prototype and den that the actor refers to exists.
fn has_valid_references(
    StoredState { actors, catalog, dens, .. }: &StoredState,
    actor_index: ActorIndex,
) -> bool {
    let is_valid_thought = |thought| match thought {
        Thought::TooFar(need) | Thought::NoRoute(need) | Thought::NeedUnserved(need) => {
            catalog.needs.contains(need)
        }
        Thought::TooStrong(monster) | Thought::PartyTimedOut(monster) | Thought::Fainted(monster) => {
            catalog.monsters.contains(monster)
        }
        Thought::NewGear(gear) => catalog.gear.contains(gear),
        Thought::NoRouteToDen(den) => den.index() < dens.len(),
        _ => true,
    };
    let request = actors.citizens.get(actor_index).and_then(|citizen| citizen.request);
    let has_valid_prototype = match actors.identities[actor_index].prototype {
        ActorPrototype::Class(class) => {
            catalog.classes.contains(class) && actors.monsters.get(actor_index).is_none()
        }
        ActorPrototype::Monster(monster) => {
            catalog.monsters.contains(monster) && actors.monsters.get(actor_index).is_some()
        }
    };
    has_valid_prototype
        && !matches!(request, Some((CitizenRequest::Visit(prototype), _)) if !catalog.facilities.contains(prototype))
        && actors
            .fighters
            .get(actor_index)
            .is_none_or(|fighter| fighter.gear.iter().flatten().all(|&gear| catalog.gear.contains(gear)))
        && actors.minds.get(actor_index).is_none_or(|mind| {
            mind.current_need.is_none_or(|need| catalog.needs.contains(need))
                && mind.thoughts.iter().all(|&(_, thought)| is_valid_thought(thought))
        })
}

/// Returns whether the links between a monster, its den and the members of its party are mutual.
fn has_valid_combat_state(state: &StoredState, actor_index: ActorIndex) -> bool {
    let actors = &state.actors;
    let id = actors.get_id(actor_index);
    let activity = &actors.activities[actor_index];
    let Some(monster) = actors.monsters.get(actor_index) else {
        let is_in_party = |target: ActorId| {
            actors
                .monsters
                .get(target.index)
                .is_some_and(|monster| actors.contains(target) && monster.party.contains(&id))
        };
        return activity.target_monster().is_none_or(is_in_party)
            && (actors.fighters.get(actor_index).is_none() || actors.minds.get(actor_index).is_some());
    };
    matches!(
        activity,
        Activity::Waiting { reason: WaitReason::Idle, .. } | Activity::Walking { goal: TripGoal::Raid, .. }
    ) && actors.residences.get(actor_index).is_none()
        && state.dens.get(monster.den.index()).is_some_and(|den| den.monsters.contains(&id))
        && monster.party.iter().all(|&member| {
            actors.contains(member) && actors.activities[member.index].target_monster() == Some(id)
        })
}

/// Returns whether every entry of the undo history applies, by undoing them all on the scratch copy `tiles`.
fn is_history_valid(state: &StoredState, mut tiles: TileMap) -> bool {
    state.history.entries.iter().rev().all(|entry| {
        let mut target = ValidatingMap { tiles: &mut tiles, catalog: &state.catalog };
        let are_edits_valid = entry.inverse.edits.iter().all(|edit| edit.apply(&mut target).is_some());
        let mut later_ids = (entry.next_id.0..tiles.next_id().0).map(FacilityId);
        let is_unobserved = |id| {
            tiles.get_instance(id).is_none()
                && state.pending_changes.facilities.get(&id).is_none_or(Option::is_none)
        };
        are_edits_valid
            && entry.next_id <= tiles.next_id()
            && (entry.command_tick != state.now || later_ids.all(is_unobserved))
    })
}

/// A tile map that rejects each invalid edit, since a save's edits can't be trusted.
struct ValidatingMap<'a> {
    tiles: &'a mut TileMap,
    catalog: &'a Catalog,
}

impl EditTarget for ValidatingMap<'_> {
    fn place_facility(&mut self, id: FacilityId, instance: FacilityInstance) -> Option<()> {
        try_place_facility(self.tiles, id, instance, self.catalog).then_some(())
    }

    fn remove_facility(&mut self, id: FacilityId) -> Option<FacilityInstance> {
        self.tiles.remove_facility(id)
    }

    fn update_facility(
        &mut self,
        id: FacilityId,
        update: impl FnOnce(FacilityInstance) -> FacilityInstance,
    ) -> Option<(FacilityInstance, FacilityInstance)> {
        let old = self.remove_facility(id)?;
        let new = update(old);
        self.place_facility(id, new)?;
        Some((old, new))
    }

    fn replace_terrain(&mut self, tile: Pos, terrain: Terrain) -> Option<Terrain> {
        let old_terrain =
            *self.tiles.terrain().get(tile).filter(|_| self.tiles.get_facility_id_at(tile).is_none())?;
        self.tiles.set_terrain(tile, terrain);
        Some(old_terrain)
    }
}
