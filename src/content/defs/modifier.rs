//! Modifiers: changes to a stat, which may depend on counters and conditions.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{EnumCount, IntoStaticStr};

use super::condition::{Condition, MAX_CONDITION_COUNT, ScalingCounter};
use super::reference::{Ref, Tag};
use super::units::SignedAmount;

/// The limit on the modifiers of one config entry.
pub const MAX_MODIFIER_COUNT: usize = 64;

/// Modifiers by id, so that a later config layer can change one.
pub type ModifierMap = BTreeMap<String, ModifierDef>;

/// A number that modifiers can change.
#[derive(Debug, Serialize, Deserialize, JsonSchema, EnumCount, IntoStaticStr, enumset::EnumSetType)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum StatKind {
    /// The gold that a shop's customer pays.
    Price,
    /// How strongly a shop or a gym attracts customers.
    Fame,
    /// The gold that the visitor of a gym or an inn pays.
    Fee,
    /// How much one visit to a gym trains.
    Gain,
    /// The HP that a home or an inn restores in each round.
    Recovery,
    /// The gold that a facility costs each day.
    Upkeep,
    /// The duration of a visit or of a round of rest. `add` is in seconds.
    UseTime,
}

/// How a modifier's amount enters the formula of its stat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// It is added to the base value.
    Add,
    /// It is added to the percentage that multiplies the sum.
    Percent,
}

/// A change to one stat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "ModifierJson", into = "ModifierJson")]
pub struct ModifierDef {
    /// The stat that it changes.
    pub stat: StatKind,
    /// Whether `amount` is an addition or a percentage.
    pub operation: Operation,
    /// In the stat's config unit, or in percent.
    pub amount: SignedAmount,
    /// Multiplies `amount`.
    pub per: Option<ScalingCounter>,
    /// It applies only while all of these hold.
    pub when: Vec<Condition>,
    /// It applies only to facilities with one of these tags, or to all if there are none.
    pub only: Vec<Ref<Tag>>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct ModifierJson {
    /// The stat that it changes.
    stat: StatKind,
    /// The amount added to the stat. Set either this or `percent`.
    #[serde(skip_serializing_if = "Option::is_none")]
    add: Option<SignedAmount>,
    /// The percentage added to the stat, after all additions. Set either this or `add`.
    #[serde(skip_serializing_if = "Option::is_none")]
    percent: Option<SignedAmount>,
    /// A counter that multiplies the amount.
    #[serde(skip_serializing_if = "Option::is_none")]
    per: Option<ScalingCounter>,
    /// Conditions that must all hold.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    when: Vec<Condition>,
    /// It applies only to facilities with one of these tags.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    only: Vec<Ref<Tag>>,
}

impl TryFrom<ModifierJson> for ModifierDef {
    type Error = String;

    fn try_from(ModifierJson { stat, add, percent, per, when, only }: ModifierJson) -> Result<Self, String> {
        let (operation, amount) = match (add, percent) {
            (Some(amount), None) => (Operation::Add, amount),
            (None, Some(amount)) => (Operation::Percent, amount),
            (None, None) => return Err("a modifier needs `add` or `percent`".into()),
            (Some(_), Some(_)) => {
                return Err(
                    "a modifier takes `add` or `percent`, not both; `null` removes an inherited one".into()
                );
            }
        };
        if when.iter().map(Condition::count_nodes).sum::<usize>() > MAX_CONDITION_COUNT {
            return Err(format!(
                "a modifier may have at most {MAX_CONDITION_COUNT} conditions, nested ones included"
            ));
        }
        Ok(Self { stat, operation, amount, per, when, only })
    }
}

impl From<ModifierDef> for ModifierJson {
    fn from(ModifierDef { stat, operation, amount, per, when, only }: ModifierDef) -> Self {
        let add = (operation == Operation::Add).then_some(amount);
        let percent = (operation == Operation::Percent).then_some(amount);
        Self { stat, add, percent, per, when, only }
    }
}
