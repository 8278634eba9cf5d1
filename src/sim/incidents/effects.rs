//! Validates and applies the answer to an incident.

use super::state::Incidents;
use crate::content::{Catalog, Effect, Gold, IncidentId, Ticks};
use crate::sim::combat::{self, Dens};
use crate::sim::commands::CommandError;
use crate::sim::economy::{Transfer, Treasury};
use crate::sim::events::Event;
use crate::sim::population;
use crate::sim::world::World;

/// Everything that an effect may change.
pub struct EffectContext<'a> {
    pub incidents: &'a mut Incidents,
    pub world: &'a mut World,
    pub dens: &'a mut Dens,
    pub treasury: &'a mut Treasury,
}

/// Returns the gold that answering `incident` with `choice` requires.
///
/// # Errors
/// Fails if the incident isn't pending or has no such choice, or if the stock lacks goods that it takes.
pub fn get_choice_cost(
    incidents: &Incidents,
    world: &World,
    incident: IncidentId,
    choice: &str,
) -> Result<Gold, CommandError> {
    incidents.pending.contains_key(&incident).ok_or(CommandError::IncidentNotPending)?;
    let catalog = &world.catalog;
    let choice_def = catalog.incidents[incident].def.choices.get(choice).ok_or(CommandError::Unavailable)?;
    for (key, amount) in choice_def.sum_goods_cost() {
        let good = catalog.goods.find(key).ok_or(CommandError::Unavailable)?;
        let shortfall = amount - world.stock.get_amount(good);
        (shortfall <= 0).ok_or(CommandError::InsufficientGoods { good, shortfall })?;
    }
    Ok(choice_def.sum_gold_cost())
}

/// Ends the pending `incident` with `choice`, which the town can pay for. The caller then updates the map's
/// modifier context.
pub fn resolve_incident(context: &mut EffectContext, incident: IncidentId, choice: &str) {
    let catalog = context.world.catalog.clone();
    let old_gold = context.treasury.gold();
    context.incidents.pending.remove(&incident);
    for effect in catalog.incidents[incident].def.choices.get(choice).into_iter().flat_map(|def| &def.effects)
    {
        apply_effect(context, effect, &catalog);
    }
    let gold = context.treasury.gold() - old_gold;
    context.world.outbox.publish(Event::IncidentResolved { incident, choice: choice.into(), gold });
}

/// Returns `None` if the effect has no target, such as a visitor in a town without a gate.
fn apply_effect(context: &mut EffectContext, effect: &Effect, catalog: &Catalog) -> Option<()> {
    let EffectContext { incidents, world, dens, treasury } = context;
    match effect {
        Effect::Gold(amount) => treasury.transfer(Transfer::Grant, amount.to_gold()),
        Effect::Goods(changes) => {
            for (key, change) in changes {
                world.stock.adjust_amount(catalog.goods.find(key)?, change.get(), catalog);
            }
        }
        Effect::Perk(key, duration) => {
            let perk = catalog.perks.find(key)?;
            let is_permanent = incidents.perks.get(&perk) == Some(&None);
            incidents
                .perks
                .insert(perk, duration.filter(|_| !is_permanent).map(|duration| world.now + duration.0));
            world.outbox.publish(Event::PerkBegan { perk });
        }
        Effect::Visitor(key) => population::spawn_visitor(world, treasury, catalog.classes.find(key)?),
        Effect::Monster(key) => combat::spawn_at_any_den(world, dens, catalog.monsters.find(key)?),
        Effect::Threat(change) => combat::adjust_threat(dens, change.get(), catalog),
        Effect::Unlock(key) => _ = incidents.unlocked_facilities.insert(catalog.facilities.find(key)?),
        Effect::Counter(name, change) => {
            let count = incidents.counters.entry(name.clone()).or_default();
            *count = count.saturating_add(change.get());
        }
        Effect::Message(text) => world.outbox.publish(Event::MessageShown { text: text.as_str().into() }),
        Effect::Incident(key, delay) => {
            let start_tick = world.now + delay.map_or(Ticks(0), |delay| delay.0);
            incidents.scheduled.insert(catalog.incidents.find(key)?, start_tick);
        }
    }
    Some(())
}
