//! Buying and equipping gear.

use super::treasures::Treasures;
use crate::content::{Catalog, ClassId, GearId};
use crate::sim::actors::{ActorPrototype, Thought};
use crate::sim::economy::{self, Treasury};
use crate::sim::events::Event;
use crate::sim::ids::{ActorId, ActorIndex, FacilityId};
use crate::sim::map::TileMap;
use crate::sim::world::World;

/// Iterates over the gear that `shop` sells: that of its prototype, then the treasures stocked in it.
pub fn iter_shop_stock(
    shop: FacilityId,
    tiles: &TileMap,
    treasures: &Treasures,
    catalog: &Catalog,
) -> impl Iterator<Item = GearId> {
    let own_stock = tiles.get_facility(shop).gear_for_sale().iter().filter_map(|key| catalog.gear.find(key));
    own_stock.chain(treasures.stocked.get(&shop).into_iter().flatten().copied())
}

/// Returns whether `class` may equip `gear`.
pub fn can_equip(class: ClassId, gear: GearId, catalog: &Catalog) -> bool {
    catalog.gear[gear].def.allows_class(&catalog.classes[class].key)
}

/// Makes a fighter buy the most expensive gear in `shop` that it can afford and equip, if that costs more
/// than what it has in the same gear slot.
pub fn buy_gear(
    world: &mut World,
    treasury: &mut Treasury,
    treasures: &mut Treasures,
    actor_index: ActorIndex,
    shop: FacilityId,
) {
    let World { actors, catalog, map, .. } = world;
    let Some(fighter) = actors.fighters.get(actor_index) else { return };
    let ActorPrototype::Class(class) = actors.identities[actor_index].prototype else { return };
    let get_price = |gear: GearId| catalog.gear[gear].def.price.to_gold();
    let is_upgrade = |gear: GearId| {
        fighter.gear[catalog.gear[gear].def.slot as usize]
            .is_none_or(|equipped| get_price(equipped) < get_price(gear))
    };
    let candidates = iter_shop_stock(shop, &map.tiles, treasures, catalog).filter(|&gear| {
        get_price(gear) <= actors.get_money(actor_index)
            && can_equip(class, gear, catalog)
            && is_upgrade(gear)
    });
    let Some(gear) = candidates.max_by_key(|&gear| get_price(gear)) else { return };
    let paid = get_price(gear);
    economy::charge_customer(treasury, actors, &mut map.tiles, actor_index, shop, paid);
    equip_gear(world, treasures, actor_index, gear);
    world.outbox.publish(Event::GearBought {
        actor: world.actors.get_id(actor_index),
        facility: shop,
        gear,
        paid,
    });
}

/// Removes `treasure` from the inventory and equips the fighter `actor` with it.
pub fn lend_treasure(world: &mut World, treasures: &mut Treasures, actor: ActorId, treasure: GearId) {
    treasures.remove_from_inventory(treasure);
    equip_gear(world, treasures, actor.index, treasure);
    treasures.lent.push((actor, treasure));
    world.add_thought(actor.index, Thought::GiftReceived);
}

/// Removes `treasure` from the inventory, and makes `shop` sell copies of it.
pub fn stock_treasure(treasures: &mut Treasures, shop: FacilityId, treasure: GearId) {
    treasures.remove_from_inventory(treasure);
    treasures.stocked.entry(shop).or_default().push(treasure);
}

/// Equips `gear`. A replaced treasure returns to the inventory, and any other replaced gear is discarded.
fn equip_gear(world: &mut World, treasures: &mut Treasures, actor_index: ActorIndex, gear: GearId) {
    let World { actors, catalog, .. } = world;
    let replaced = actors.fighters[actor_index].gear[catalog.gear[gear].def.slot as usize].replace(gear);
    treasures.reclaim_lent(|borrower, lent_gear| {
        borrower == actors.get_id(actor_index) && Some(lent_gear) == replaced
    });
    world.add_thought(actor_index, Thought::NewGear(gear));
}
