//! The combat step of a tick.

use super::context::CombatContext;
use super::{den_update, fights, raids};
use crate::sim::actors::Activity;

/// Reopens raided facilities, then updates each den and each monster that is due.
pub fn update_combat(context: &mut CombatContext) {
    raids::reopen_due_facilities(context.world);
    den_update::update_due_dens(context.world, context.dens, context.treasury);
    for actor_index in
        context.world.monster_timers.take_due(context.world.now, &context.world.actors.wake_ticks)
    {
        // Clearing a den earlier in this loop removes its other monsters.
        let Some(monster) = context.world.actors.monsters.get(actor_index) else { continue };
        match context.world.actors.activities[actor_index] {
            Activity::Walking { ref route, .. } => {
                let tile = route.end();
                raids::arrive_at_target(context.world, context.statistics, actor_index, tile);
            }
            _ if monster.next_round > 0 => fights::run_fight_round(context, actor_index),
            _ => {
                fights::handle_party_timeout(context.world, actor_index);
                raids::advance_raider(context.world, context.dens, context.treasury, actor_index);
            }
        }
    }
}
