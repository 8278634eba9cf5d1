//! Queries about dens, monsters, odds and gear.

use super::characters::ActorView;
use crate::content::{ClassId, GearId, MonsterId};
use crate::sim::actors::MonsterRole;
use crate::sim::combat::{self, Combatant, Den, FightOdds};
use crate::sim::equipment;
use crate::sim::ids::{ActorId, DenId, FacilityId};
use crate::sim::town::Town;

impl Town {
    /// Iterates over the dens in order of id.
    pub fn dens(&self) -> impl Iterator<Item = (DenId, &Den)> {
        self.dens.iter()
    }

    /// Returns the den `id`.
    ///
    /// # Panics
    /// Panics if `id` is out of range. Dens are never removed, so each id from this town stays valid.
    pub fn get_den(&self, id: DenId) -> &Den {
        &self.dens[id]
    }

    /// Returns the living boss of `den`, if any.
    pub fn find_den_boss(&self, den: DenId) -> Option<ActorId> {
        self.get_den(den).monsters.iter().copied().find(|&id| {
            self.world.actors.get_monster(id).is_some_and(|monster| monster.role == MonsterRole::Boss)
        })
    }

    /// Returns the combat stats of `actor` including its gear, or `None` if it doesn't fight.
    pub fn get_combatant(&self, actor: &ActorView) -> Option<Combatant<'_>> {
        combat::get_combatant(&self.world.actors, &self.world.catalog, actor.id.index)
    }

    /// Returns the treasures that are neither lent nor stocked.
    pub fn treasure_inventory(&self) -> &[GearId] {
        &self.treasures.inventory
    }

    /// Returns the monster that a party meets in the den `id`, or `None` if it has no keeper.
    pub fn get_den_keeper(&self, id: DenId) -> Option<MonsterId> {
        self.dens[id].get_keeper(self.catalog())
    }

    /// Returns the treasure for clearing the den `id` next, or `None` if it has no treasures.
    pub fn get_next_treasure(&self, id: DenId) -> Option<GearId> {
        self.dens[id].get_next_treasure(self.catalog())
    }

    /// Returns the odds against `monster` in its current state, or `None` if it isn't a living monster.
    pub fn estimate_monster_odds(&self, monster: ActorId) -> Option<FightOdds> {
        combat::estimate_monster_odds(&self.world.actors, self.catalog(), monster)
    }

    /// Returns the odds against the keeper of `den`, or `None` if it has none.
    pub fn estimate_den_odds(&self, den: DenId) -> Option<FightOdds> {
        combat::estimate_den_odds(&self.world.actors, self.catalog(), &self.dens[den])
    }

    /// Iterates over the gear that `shop` sells: that of its prototype, then the treasures stocked in it.
    pub fn iter_shop_stock(&self, shop: FacilityId) -> impl Iterator<Item = GearId> {
        equipment::iter_shop_stock(shop, self.tiles(), &self.treasures, self.catalog())
    }

    /// Returns whether `class` may equip `gear`.
    pub fn can_equip(&self, class: ClassId, gear: GearId) -> bool {
        equipment::can_equip(class, gear, self.catalog())
    }
}
