//! Selects the thought bubble that is shown above an actor.

use crate::content::{Catalog, Ticks};
use crate::sim::{Activity, ActorView, Thought, Town, WaitReason};

/// How long a thought's bubble stays visible.
const THOUGHT_DURATION: Ticks = Ticks(50);

/// Returns the name of the icon for `thought`.
pub fn get_thought_icon_name(thought: Thought, catalog: &Catalog) -> &str {
    match thought {
        Thought::TooExpensive(_) => "bubble_too_dear",
        Thought::AtCapacity(_) => "bubble_full",
        Thought::NoTrainingGain(_) => "bubble_training",
        Thought::TooFar(_) => "bubble_too_far",
        Thought::NoRoute(_) | Thought::NoRouteToDen(_) => "bubble_no_way",
        Thought::NeedUnserved(need) => catalog.needs[need].def.bubble.as_deref().unwrap_or("bubble_request"),
        Thought::GoodValue(_) | Thought::GiftReceived | Thought::RequestFulfilled => "bubble_heart",
        Thought::NewGear(_) => "bubble_gear",
        Thought::TooStrong(_) | Thought::Fainted(_) => "bubble_scared",
        Thought::PartyTimedOut(_) | Thought::RequestExpired => "bubble_angry",
    }
}

/// Returns the name of the icon to show above `actor`, or `None` for no bubble.
pub fn get_bubble_icon_name<'a>(actor: &ActorView, town: &'a Town) -> Option<&'a str> {
    let recent_thought = actor
        .mind
        .and_then(|mind| mind.thoughts.last())
        .filter(|(thought_tick, _)| town.now() - *thought_tick < THOUGHT_DURATION);
    let is_before_first_round = |monster_id| {
        town.get_actor(monster_id)
            .and_then(|monster| monster.monster)
            .is_some_and(|state| state.next_round == 0)
    };
    match *actor.activity {
        ref activity if activity.is_stuck() => Some("bubble_no_way"),
        Activity::Waiting { reason: WaitReason::Fainted, .. } => None,
        Activity::Waiting { reason: WaitReason::NoHome, .. } => Some("bubble_homeless"),
        Activity::Fighting { monster: monster_id, .. } => {
            is_before_first_round(monster_id).then_some("bubble_fight")
        }
        _ if let Some(&(_, thought)) = recent_thought => Some(get_thought_icon_name(thought, town.catalog())),
        _ => actor.citizen.and_then(|citizen| citizen.departure_tick).map(|_| "bubble_angry"),
    }
}
