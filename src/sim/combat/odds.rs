//! Estimates the town's chance against a monster, for display.

use super::combatants;
use super::dens::Den;
use super::resolution::{Combatant, Fight, Party, RollMode};
use crate::content::Catalog;
use crate::sim::actors::Actors;
use crate::sim::components::{Abilities, Health};
use crate::sim::ids::ActorId;
use crate::sim::rng::Rng;

const TRIAL_COUNT: u32 = 200;

/// The estimated result for the town's strongest residents, at full HP and with a bounty posted.
#[derive(Clone, Debug, PartialEq)]
pub struct FightOdds {
    /// The residents that the estimate uses, strongest first.
    pub party: Vec<ActorId>,
    /// The percentage of simulated fights that `party` wins.
    pub win_percent: u32,
    /// Whether `party` would accept the fight. If not, nobody will take the bounty.
    pub would_engage: bool,
}

/// Returns the odds against `monster` in its current state, or `None` if it isn't a living monster.
pub fn estimate_monster_odds(actors: &Actors, catalog: &Catalog, monster: ActorId) -> Option<FightOdds> {
    actors.get_monster(monster)?;
    Some(estimate_odds(actors, catalog, combatants::get_combatant(actors, catalog, monster.index)?))
}

/// Returns the odds against the keeper of `den`, or `None` if it has none.
pub fn estimate_den_odds(actors: &Actors, catalog: &Catalog, den: &Den) -> Option<FightOdds> {
    let def = &catalog.monsters[den.get_keeper(catalog)?].def.0;
    let keeper =
        combatants::create_combatant(def, Health::from_class_def(def)?, Abilities::from_class_def(def)?)?;
    Some(estimate_odds(actors, catalog, keeper))
}

/// Uses its own RNG, so that a query doesn't change the town's future.
fn estimate_odds<'a>(actors: &Actors, catalog: &'a Catalog, monster: Combatant<'a>) -> FightOdds {
    let rules = &catalog.rules.battle;
    let get_healed_combatant = |actor_index| {
        let mut member = combatants::get_combatant(actors, catalog, actor_index)?;
        member.health.hp = member.health.max_hp;
        Some((actors.get_id(actor_index), member))
    };
    let mut residents: Vec<_> =
        actors.residences.iter().filter_map(|(actor_index, _)| get_healed_combatant(actor_index)).collect();
    residents.sort_by_key(|(_, member)| {
        std::cmp::Reverse(u128::from(member.attack + member.armor) * u128::from(member.health.max_hp))
    });
    let (members, party): (Vec<_>, Party) =
        residents.into_iter().take(rules.party_size.get() as usize).unzip();
    let mut rng = Rng::new(0);
    let wins = (0..TRIAL_COUNT).filter_map(|_| {
        Fight { party: party.clone(), monster, rules, roll_mode: RollMode::Random(&mut rng) }.simulate()
    });
    FightOdds {
        party: members,
        win_percent: wins.count() as u32 * 100 / TRIAL_COUNT,
        would_engage: combatants::should_engage(party, monster, true, rules),
    }
}
