//! Selects an actor's sprite from its class's outfits, its serial number and its gear.

use super::variation::hash_to_index;
use crate::art::{Animation, Appearance, Facing, Outfit, Wearable};
use crate::sim::{ActorView, Town};

/// Identifies one frame of a person's sprite.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PersonFrame {
    pub appearance: Appearance,
    pub facing: Facing,
    pub animation: Animation,
    pub frame_index: usize,
}

impl PersonFrame {
    /// Returns the frame of `actor` at `elapsed_millis` into the looping animation `animation_name`. An
    /// unknown name falls back to `stand`.
    pub fn from_actor(
        actor: &ActorView,
        town: &Town,
        facing: Facing,
        animation_name: &str,
        elapsed_millis: u64,
    ) -> Self {
        let animation = Animation::from_name(animation_name)
            .or_else(|| Animation::from_name("stand"))
            .expect("the animation `stand` should be built in");
        let frame_index =
            (elapsed_millis / u64::from(animation.frame_millis())) as usize % animation.frame_count();
        Self { appearance: get_appearance(actor, town), facing, animation, frame_index }
    }
}

fn get_appearance(actor: &ActorView, town: &Town) -> Appearance {
    let outfit_names = &actor.prototype.class_def(town.catalog()).outfits;
    let serial = actor.id.serial;
    let outfit = outfit_names
        .get(hash_to_index(serial, "outfit", outfit_names.len()))
        .and_then(|name| Outfit::from_name(name))
        .or_else(|| Outfit::from_name("villager"))
        .expect("the outfit `villager` should be built in");
    let gear_slots = actor.fighter.map_or_default(|fighter| fighter.gear);
    let gear = gear_slots.map(|slot| Wearable::from_name(town.catalog().gear[slot?].def.look.as_deref()?));
    Appearance {
        outfit,
        variant: hash_to_index(serial, "variant", Appearance::VARIANT_COUNT as usize) as u32,
        gear,
    }
}
