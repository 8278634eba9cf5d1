//! The trait that every kind of facility implements, and the types in its signatures.

use serde::{Deserialize, Serialize};

use super::stat::{Stat, StatAdjustments};
use crate::content::{Ability, DecoDef, GearDef, Gold, Ref, StatKind, Ticks};
use crate::sim::components::{Abilities, Health};

/// The behaviour of a kind of facility. The default methods describe an inert obstacle.
///
/// An implementation holds only what is derived from its prototype and its buffs, so it can always be
/// recreated.
pub trait Facility: Send + Sync {
    /// Called when the facility is put on the map. Adds its aura to `surrounding_tiles`.
    fn on_placed(&self, surrounding_tiles: &mut dyn AuraTarget) {
        if let Some(aura) = self.aura() {
            surrounding_tiles.add_aura(aura.range.get() as i16);
        }
    }

    /// Called when the facility is taken off the map. Removes its aura from `surrounding_tiles`.
    fn on_removed(&self, surrounding_tiles: &mut dyn AuraTarget) {
        if let Some(aura) = self.aura() {
            surrounding_tiles.remove_aura(aura.range.get() as i16);
        }
    }

    /// Returns the buffs that it gives to the surrounding tiles, if any.
    fn aura(&self) -> Option<&DecoDef> {
        None
    }

    /// Recomputes its stats from their base values and `adjustments`: the sum of its buffs and other modifiers.
    fn apply_buffs(&mut self, _adjustments: &StatAdjustments) {}

    /// Returns its capacity and use time, or `None` if it can't be entered.
    fn usage_params(&self) -> Option<UsageParams> {
        None
    }

    /// Returns the maximum number of reservations or, for a home, of residents.
    fn capacity(&self) -> u32 {
        self.usage_params().map_or(0, |params| params.capacity)
    }

    /// Returns whether `occupant_count` is below its capacity.
    fn has_free_capacity(&self, occupant_count: u32) -> bool {
        occupant_count < self.capacity()
    }

    /// Returns the duration of one round of a visit.
    fn use_time(&self) -> Ticks {
        self.usage_params().map_or(Ticks(1), |params| params.use_time)
    }

    /// Returns its fee and fame, or `None` if it takes no customers. A facility with an offer is a *venue*.
    fn offer(&self) -> Option<Offer> {
        None
    }

    /// Returns whether a visit would benefit an actor with `abilities`, given the `max_stat` rule.
    ///
    /// `VenueIndex` relies on two properties: true for `None` implies true for every actor, and all instances
    /// of a prototype return the same result.
    fn is_useful_to(&self, _abilities: Option<&Abilities>, _max_stat: u32) -> bool {
        true
    }

    /// Returns the keys of the gear that it sells.
    fn gear_for_sale(&self) -> &[Ref<GearDef>] {
        &[]
    }

    /// Returns whether it can be entered but takes no customers.
    fn is_home(&self) -> bool {
        self.usage_params().is_some() && self.offer().is_none()
    }

    /// Applies one round of a visit to `user`. Called on entry, after the fee is paid, and again after each
    /// round for as long as it returns `VisitStatus::Continue`.
    fn interact(&mut self, _user: &mut FacilityUser) -> VisitStatus {
        VisitStatus::Done
    }

    /// Called when `user` leaves.
    fn on_exit(&mut self, _user: &mut FacilityUser) {}

    /// Returns the name of the animation that its users play, unless the prototype overrides it.
    fn animation(&self) -> &'static str {
        "stand"
    }

    /// Returns the stats that the inspector, the preview and the report list.
    fn get_stats(&self) -> Vec<Stat> {
        Vec::new()
    }
}

/// The tiles around a facility, restricted to the changes that the facility may make to them.
pub trait AuraTarget {
    /// Registers the facility's aura on the tiles within `range` tiles of its footprint.
    fn add_aura(&mut self, range: i16);

    /// Reverses `add_aura` with the same `range`.
    fn remove_aura(&mut self, range: i16);
}

/// The parameters of a facility that can be entered.
#[derive(Clone, Copy, Debug)]
pub struct UsageParams {
    /// The maximum number of reservations or, for a home, of residents.
    pub capacity: u32,
    /// The duration of one round of a visit.
    pub use_time: Ticks,
    /// `use_time` without modifiers.
    pub base_use_time: Ticks,
}

impl UsageParams {
    /// Recomputes `use_time`.
    pub(super) fn apply_adjustments(&mut self, adjustments: &StatAdjustments) {
        self.use_time = Ticks(adjustments.apply_to(StatKind::UseTime, self.base_use_time.0 as i64) as u64);
    }
}

/// What a venue offers customers, with its buffs applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    /// Paid on entry.
    pub fee: Gold,
    /// Raises the appeal and the fair price. Never negative.
    pub fame: i64,
    /// Whether a visit is a rest, which the town's visit total excludes.
    pub is_rest: bool,
}

/// The components of a visiting actor that a facility may change.
pub struct FacilityUser<'a> {
    /// `None` if the actor has no `Health`.
    pub health: Option<&'a mut Health>,
    /// `None` if the actor has no `Abilities`.
    pub abilities: Option<&'a mut Abilities>,
    /// The `max_stat` rule: the upper limit of every ability.
    pub max_stat: u32,
    /// Set by the facility to the ability that it trained and the increase, for `Event::Trained`.
    pub ability_gain: Option<(Ability, u32)>,
}

/// What happens when a round of a visit ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VisitStatus {
    /// The actor chooses its next activity.
    Done,
    /// The actor stays for another round.
    Continue,
}
