//! The effects of an incident's choice: a closed, typed set.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::class::ClassDef;
use super::facility::FacilityDef;
use super::good::GoodDef;
use super::incident::IncidentDef;
use super::keyword::Keyword;
use super::monster::MonsterDef;
use super::perk::PerkDef;
use super::reference::Ref;
use super::units::{DurationSeconds, SignedAmount};

/// One change to a town.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "EffectJson", into = "EffectJson")]
pub enum Effect {
    /// Gives gold to the town or, if negative, takes it.
    Gold(SignedAmount),
    /// Adds goods to the stock or, if negative, takes them.
    Goods(BTreeMap<Ref<GoodDef>, SignedAmount>),
    /// Grants a perk for a duration, or permanently.
    Perk(Ref<PerkDef>, Option<DurationSeconds>),
    /// Spawns a visitor at the gate.
    Visitor(Ref<ClassDef>),
    /// Spawns a monster at a den.
    Monster(Ref<MonsterDef>),
    /// Changes the threat of every den.
    Threat(SignedAmount),
    /// Lifts the rank requirement of a facility.
    Unlock(Ref<FacilityDef>),
    /// Adds to one of the town's named counters.
    Counter(Keyword, SignedAmount),
    /// Shows a notification.
    Message(String),
    /// Starts an incident after a delay, or at once.
    Incident(Ref<IncidentDef>, Option<DurationSeconds>),
}

#[derive(Default, Serialize, Deserialize, JsonSchema)]
struct EffectJson {
    /// The gold that the town gains. A negative amount is a cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    gold: Option<SignedAmount>,
    /// The goods that the stock gains. A negative amount is a cost.
    #[serde(skip_serializing_if = "Option::is_none")]
    goods: Option<BTreeMap<Ref<GoodDef>, SignedAmount>>,
    /// Grants this perk, or restarts its duration.
    #[serde(skip_serializing_if = "Option::is_none")]
    perk: Option<Ref<PerkDef>>,
    /// With `perk`: how long it lasts, in seconds. If omitted, it is permanent.
    #[serde(skip_serializing_if = "Option::is_none")]
    duration: Option<DurationSeconds>,
    /// Spawns a visitor of this class at the gate.
    #[serde(skip_serializing_if = "Option::is_none")]
    visitor: Option<Ref<ClassDef>>,
    /// Spawns this monster at a den.
    #[serde(skip_serializing_if = "Option::is_none")]
    monster: Option<Ref<MonsterDef>>,
    /// The change in the threat of every den.
    #[serde(skip_serializing_if = "Option::is_none")]
    threat: Option<SignedAmount>,
    /// Makes this facility available, whatever the town's rank.
    #[serde(skip_serializing_if = "Option::is_none")]
    unlock: Option<Ref<FacilityDef>>,
    /// Changes the town's counter with this name, which conditions can read.
    #[serde(skip_serializing_if = "Option::is_none")]
    counter: Option<Keyword>,
    /// With `counter`: the change. Defaults to 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    add: Option<SignedAmount>,
    /// Shows this text as a notification.
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    /// Starts this incident, whatever its `trigger`, `when` and `chance`.
    #[serde(skip_serializing_if = "Option::is_none")]
    incident: Option<Ref<IncidentDef>>,
    /// With `incident`: the time until it starts, in seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    delay: Option<DurationSeconds>,
}

impl TryFrom<EffectJson> for Effect {
    type Error = &'static str;

    fn try_from(mut json: EffectJson) -> Result<Self, Self::Error> {
        let candidates = [
            json.gold.map(Self::Gold),
            json.goods.map(Self::Goods),
            json.perk.map(|perk| Self::Perk(perk, json.duration.take())),
            json.visitor.map(Self::Visitor),
            json.monster.map(Self::Monster),
            json.threat.map(Self::Threat),
            json.unlock.map(Self::Unlock),
            json.counter.map(|name| Self::Counter(name, json.add.take().unwrap_or(SignedAmount::new(1)))),
            json.message.map(Self::Message),
            json.incident.map(|incident| Self::Incident(incident, json.delay.take())),
        ];
        if json.duration.or(json.delay).is_some() || json.add.is_some() {
            return Err(
                "`duration` needs a `perk`, `add` needs a `counter`, and `delay` needs an `incident`",
            );
        }
        let mut effects = candidates.into_iter().flatten();
        match (effects.next(), effects.next()) {
            (Some(effect), None) => Ok(effect),
            _ => Err(
                "an effect takes exactly one of `gold`, `goods`, `perk`, `visitor`, `monster`, `threat`, \
                      `unlock`, `counter`, `message` and `incident`",
            ),
        }
    }
}

impl From<Effect> for EffectJson {
    fn from(effect: Effect) -> Self {
        let json = Self::default();
        match effect {
            Effect::Gold(amount) => Self { gold: Some(amount), ..json },
            Effect::Goods(changes) => Self { goods: Some(changes), ..json },
            Effect::Perk(perk, duration) => Self { perk: Some(perk), duration, ..json },
            Effect::Visitor(class) => Self { visitor: Some(class), ..json },
            Effect::Monster(monster) => Self { monster: Some(monster), ..json },
            Effect::Threat(change) => Self { threat: Some(change), ..json },
            Effect::Unlock(facility) => Self { unlock: Some(facility), ..json },
            Effect::Counter(name, change) => Self { counter: Some(name), add: Some(change), ..json },
            Effect::Message(text) => Self { message: Some(text), ..json },
            Effect::Incident(incident, delay) => Self { incident: Some(incident), delay, ..json },
        }
    }
}
