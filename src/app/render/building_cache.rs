//! Bakes building sprites into the atlas, and rebakes them on a worker thread when the season changes.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use egui::{Vec2, vec2};

use super::atlas::{Atlas, AtlasRegion};
use crate::art::{BakeOptions, BakedBuilding, BuildingModel, Season};
use crate::art_bindings::decode_sprite;
use crate::content::SpriteSource;

/// A sprite name and its bake options. The season in the options is replaced with the current one.
pub type BuildingVariant = (String, BakeOptions);

/// The atlas regions and attachment points of a baked building. Offsets are in world pixels from its anchor.
#[derive(Clone, Copy)]
pub struct BuildingSprite {
    pub body: AtlasRegion,
    pub shadow: AtlasRegion,
    /// The emissive layer, or `None` if it is fully transparent.
    pub glow: Option<AtlasRegion>,
    /// Where the facility's occupants are drawn.
    pub occupant_offsets: [Option<Vec2>; 10],
    pub chimney_offsets: [Option<Vec2>; 3],
    pub lamp_offsets: [Option<Vec2>; 2],
    pub is_flat: bool,
    pub frame_count: u8,
    /// Whether the sprite changes with the facility's level.
    pub has_level_variants: bool,
}

/// The baked sprite of every building variant that has been requested.
#[derive(Default)]
pub struct BuildingCache {
    /// Sprite definitions from mods, by name. They override the built-in ones.
    pub mod_sprites: BTreeMap<String, Arc<SpriteSource>>,
    season: Season,
    sprites: HashMap<BuildingVariant, BuildingSprite>,
    /// Receives each variant as the worker thread rebakes it for the new season.
    rebake_receiver: Option<Receiver<(BuildingVariant, BakedBuilding)>>,
}

impl BuildingCache {
    /// Drops every sprite, and cancels any rebake. It doesn't free their atlas regions.
    pub fn clear(&mut self) {
        self.sprites = HashMap::new();
        self.rebake_receiver = None;
    }

    /// Returns whether sprites are still being rebaked for a new season.
    pub fn is_rebaking(&self) -> bool {
        self.rebake_receiver.is_some()
    }

    /// Starts a rebake if `season` has changed, and stores at most one finished sprite. Returns whether it
    /// stored one. Each sprite stays in use until its replacement arrives.
    pub fn update_season(&mut self, season: Season, atlas: &mut Atlas) -> bool {
        if std::mem::replace(&mut self.season, season) != season {
            let jobs: Vec<_> = self
                .sprites
                .keys()
                .map(|variant| (variant.clone(), self.get_definition(&variant.0)))
                .collect();
            let (sender, receiver) = channel();
            self.rebake_receiver = Some(receiver);
            std::thread::spawn(move || {
                for (variant, definition) in jobs {
                    let baked = definition.bake(&BakeOptions { season, ..variant.1.clone() });
                    if sender.send((variant, baked)).is_err() {
                        break;
                    }
                }
            });
        }
        match self.rebake_receiver.as_ref().map(Receiver::try_recv) {
            Some(Ok((variant, baked))) => {
                let previous = self.sprites[&variant];
                for region in [previous.body, previous.shadow].into_iter().chain(previous.glow) {
                    atlas.free_region(region);
                }
                let sprite = add_to_atlas(&baked, previous.frame_count, previous.has_level_variants, atlas);
                self.sprites.insert(variant, sprite);
                return true;
            }
            Some(Err(TryRecvError::Disconnected)) => self.rebake_receiver = None,
            _ => {}
        }
        false
    }

    /// Returns the sprite for `variant`, and bakes it into `atlas` on first use.
    ///
    /// # Panics
    /// If `variant` names an undefined sprite.
    pub fn get_or_bake(&mut self, variant: BuildingVariant, atlas: &mut Atlas) -> BuildingSprite {
        if let Some(&sprite) = self.sprites.get(&variant) {
            return sprite;
        }
        let definition = self.get_definition(&variant.0);
        let baked = definition.bake(&BakeOptions { season: self.season, ..variant.1.clone() });
        let sprite = add_to_atlas(&baked, definition.frame_count(), definition.has_level_variants(), atlas);
        self.sprites.insert(variant, sprite);
        sprite
    }

    /// Returns the sprite definition called `name`, from a mod or else built in.
    ///
    /// # Panics
    /// If there is none.
    pub fn get_definition(&self, name: &str) -> BuildingModel {
        self.mod_sprites
            .get(name)
            .map(|source| decode_sprite(source))
            .or_else(|| BuildingModel::load_built_in(name))
            .expect("`name` should be a mod sprite or a built-in sprite")
    }
}

fn add_to_atlas(
    baked: &BakedBuilding,
    frame_count: u8,
    has_level_variants: bool,
    atlas: &mut Atlas,
) -> BuildingSprite {
    /// Converts the first `N` of `points`.
    fn to_offsets<const N: usize>(points: &[[i32; 2]]) -> [Option<Vec2>; N] {
        std::array::from_fn(|index| points.get(index).map(|&[x, y]| vec2(x as f32, y as f32)))
    }
    let has_glow = baked.glow.bitmap.data.iter().any(|&[.., alpha]| alpha > 0);
    BuildingSprite {
        body: atlas.add_sprite(&baked.body),
        shadow: atlas.add_sprite(&baked.shadow),
        glow: has_glow.then(|| atlas.add_sprite(&baked.glow)),
        occupant_offsets: to_offsets(&baked.occupant_positions),
        chimney_offsets: to_offsets(&baked.chimney_positions),
        lamp_offsets: to_offsets(&baked.lamp_positions),
        is_flat: baked.is_flat,
        frame_count,
        has_level_variants,
    }
}
