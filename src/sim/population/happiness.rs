//! A character's happiness, term by term. It is computed on demand, and never stored.

use crate::content::{FestivalId, HappinessRules, NeedId};
use crate::sim::actors::{Residence, Thought};
use crate::sim::ids::ActorIndex;
use crate::sim::world::World;

/// The source of one term of a character's happiness.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HappinessCause {
    /// The constant that every character starts from.
    Base,
    /// The urgency of a need.
    Need(NeedId),
    /// The `envir` that reaches its home.
    Home {
        /// The sum of the home's active `envir` buffs, before conversion to happiness points.
        envir: i64,
    },
    /// It is a resident without a home.
    Homeless,
    /// The active festival.
    Festival(FestivalId),
    /// A recent thought.
    Thought(Thought),
}

/// The terms of a character's happiness, each with its points.
#[derive(Clone, Debug, PartialEq)]
pub struct Happiness(pub Vec<(HappinessCause, i64)>);

impl Happiness {
    /// Returns the sum of the terms, clamped to `0..=100`.
    pub fn total(&self) -> i64 {
        self.0.iter().map(|&(_, points)| points).sum::<i64>().clamp(0, 100)
    }
}

impl Thought {
    /// Returns the points that the thought adds to happiness while it is recent.
    pub fn get_happiness_points(self, rules: &HappinessRules) -> i64 {
        match self {
            Self::TooExpensive(_) | Self::AtCapacity(_) | Self::NoTrainingGain(_) => rules.complaint.get(),
            Self::TooFar(_) | Self::NoRoute(_) | Self::NeedUnserved(_) | Self::NoRouteToDen(_) => {
                rules.complaint.get()
            }
            Self::GoodValue(_) | Self::NewGear(_) => rules.delight.get(),
            Self::TooStrong(_) | Self::PartyTimedOut(_) => 0,
            Self::Fainted(_) => rules.fainted.get(),
            Self::GiftReceived => rules.gift.get(),
            Self::RequestFulfilled => rules.request_met.get(),
            Self::RequestExpired => rules.request_ignored.get(),
        }
    }
}

/// Returns the happiness of the actor at `actor_index`, term by term, while `festival` is active.
pub fn compute_happiness(world: &World, festival: Option<FestivalId>, actor_index: ActorIndex) -> Happiness {
    let World { actors, catalog, map, now, .. } = world;
    let rules = &catalog.rules.happiness;
    let mut terms = vec![(HappinessCause::Base, rules.base.get())];
    for need in actors.get_needs(actor_index, catalog, *now) {
        terms.push((HappinessCause::Need(need.id), rules.need.get() * (50 - i64::from(need.urgency)) / 50));
    }
    match actors.residences.get(actor_index) {
        Some(&Residence { home: Some(home) }) => {
            let envir = map.tiles.get_envir(home, catalog);
            let limit = rules.home_limit.get();
            let points = (envir * rules.home_per_10_envir.get() / 10).clamp(-limit, limit);
            terms.push((HappinessCause::Home { envir }, points));
        }
        Some(Residence { home: None }) => terms.push((HappinessCause::Homeless, rules.homeless.get())),
        None => {}
    }
    if let Some(id) = festival {
        terms.push((HappinessCause::Festival(id), catalog.festivals[id].def.happiness.get()));
    }
    if let Some(mind) = actors.minds.get(actor_index) {
        let thought_terms = mind
            .get_recent_thoughts(catalog, *now)
            .map(|thought| (HappinessCause::Thought(thought), thought.get_happiness_points(rules)));
        terms.extend(thought_terms.filter(|&(_, points)| points != 0));
    }
    Happiness(terms)
}
