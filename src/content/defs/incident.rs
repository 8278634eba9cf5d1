//! The definition of an incident: a decision that the game puts to the player.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::condition::Condition;
use super::effect::Effect;
use super::good::GoodDef;
use super::keyword::Keyword;
use super::reference::Ref;
use super::trigger::Trigger;
use super::units::{BoundedInt, BoundedSeconds, DurationSeconds, Gold, PositiveAmount, Ticks};

/// The limit on the choices of one incident, which must fit on its card.
pub const MAX_CHOICE_COUNT: usize = 6;
/// The limit on the effects of one choice.
pub const MAX_EFFECT_COUNT: usize = 16;

/// An entry of `incidents`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(description = "")]
pub struct IncidentDef {
    /// The title of its card. Defaults to the id.
    #[serde(default)]
    pub name: String,
    /// Whether it can start.
    #[serde(default = "super::default_enabled")]
    pub enabled: bool,
    /// The pools that it belongs to. A scenario enables a whole pool with `"pool:NAME"`.
    #[serde(default)]
    pub pools: Vec<Keyword>,
    /// The event that can start it. If omitted, it starts only as the follow-up of a choice.
    pub trigger: Option<Trigger>,
    /// Conditions on the town that must all hold at the trigger.
    #[serde(default)]
    #[schemars(with = "Vec<serde_json::Map<String, serde_json::Value>>")]
    pub when: Vec<Condition>,
    /// The probability that the trigger starts it, in percent.
    #[serde(default = "get_default_chance")]
    pub chance: BoundedInt<0, 100>,
    /// The maximum number of times that it starts in one town. If omitted, there is no limit.
    pub max_count: Option<PositiveAmount>,
    /// The text of its card.
    #[serde(default)]
    pub text: String,
    /// The time until the `default` choice is taken, in seconds.
    #[serde(default = "get_default_timeout")]
    pub timeout: DurationSeconds,
    /// The id of the choice that is taken after `timeout`. That choice must be free.
    pub default: String,
    /// The choices, by an id of your choice. The card lists them in id order.
    pub choices: BTreeMap<String, ChoiceDef>,
}

fn get_default_chance() -> BoundedInt<0, 100> {
    BoundedInt::new(100)
}

fn get_default_timeout() -> DurationSeconds {
    BoundedSeconds(Ticks::from_seconds(60.0))
}

/// One answer to an incident.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct ChoiceDef {
    /// The label of its button. Defaults to the id.
    pub text: String,
    /// What it does, in order.
    pub effects: Vec<Effect>,
}

impl ChoiceDef {
    /// Returns the gold that its effects take. Gold that they give doesn't offset it.
    pub fn sum_gold_cost(&self) -> Gold {
        let get_cost = |effect: &Effect| match effect {
            Effect::Gold(amount) => -amount.get().min(0),
            _ => 0,
        };
        Gold(self.effects.iter().map(get_cost).sum())
    }

    /// Returns the units of each good that its effects take.
    pub fn sum_goods_cost(&self) -> BTreeMap<&Ref<GoodDef>, i64> {
        let mut costs = BTreeMap::new();
        for effect in &self.effects {
            let Effect::Goods(changes) = effect else { continue };
            for (key, change) in changes.iter().filter(|(_, change)| change.get() < 0) {
                *costs.entry(key).or_default() -= change.get();
            }
        }
        costs
    }
}
