//! Looks up sprites, icons and portraits, and bakes each on first use.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use egui::{Color32, ColorImage, Pos2, TextureHandle, TextureOptions, Vec2};
use rustc_hash::FxHashMap;

use super::appearance::PersonFrame;
use super::atlas::{Atlas, AtlasRegion, to_color_image};
use super::building_cache::{BuildingCache, BuildingSprite, BuildingVariant};
use crate::app::style::UiImage;
use crate::art::{
    self, BakeOptions, Bitmap, BuildingModel, CliffSide, Creature, Facing, Ramp, Season, Sprite, Stance,
};
use crate::content::{Catalog, ColorArt, FacilityDef, FacilityTypeId, KindName, Ref, SpriteSource};
use crate::sim::{ActorPrototype, ActorView, Den, FacilityInstance, Town};

/// Pairs of a color ramp and its replacement.
type PaletteSwaps = Vec<(Ramp, Ramp)>;

/// A cheap cache key, which avoids building a `BuildingVariant` for every building in every frame.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum BuildingKey {
    Facility { prototype: FacilityTypeId, size: [i16; 2], is_rotated: bool, upgrade_count: u8 },
    Scenery { name: &'static str, is_rotated: bool },
}

/// The cache key of a sprite that is neither a building nor an icon.
#[derive(Clone, PartialEq, Eq, Hash)]
enum SpriteKey {
    Person(PersonFrame),
    Creature {
        creature: Creature,
        palette_swaps: PaletteSwaps,
        faces_left: bool,
        stance: Stance,
        frame_index: usize,
    },
    Cliff {
        faces_left: bool,
        season: Season,
        is_water: bool,
        variant: u32,
    },
    LampLight,
}

/// Owns the atlas, and every sprite that has been baked.
pub struct SpriteCache {
    pub atlas: Atlas,
    egui_context: egui::Context,
    catalog: Arc<Catalog>,
    building_cache: BuildingCache,
    /// Keyed by building and frame index.
    building_frames: FxHashMap<(BuildingKey, u8), BuildingSprite>,
    sprite_regions: FxHashMap<SpriteKey, AtlasRegion>,
    icon_regions: FxHashMap<String, AtlasRegion>,
    portraits: HashMap<BuildingVariant, TextureHandle>,
}

/// Returns the current season in `town`.
pub fn get_season(town: &Town) -> Season {
    town.date().season
}

impl SpriteCache {
    /// Creates an empty cache.
    pub fn new(egui_context: &egui::Context, catalog: Arc<Catalog>) -> Self {
        Self {
            atlas: Atlas::new(egui_context),
            egui_context: egui_context.clone(),
            catalog,
            building_cache: BuildingCache::default(),
            building_frames: FxHashMap::default(),
            sprite_regions: FxHashMap::default(),
            icon_regions: FxHashMap::default(),
            portraits: HashMap::new(),
        }
    }

    /// Applies changes of season, catalog and `mod_sprites`, and resets the atlas if it has overflowed.
    /// Returns whether any building sprite may have changed. It can invalidate regions, so call it between
    /// frames.
    pub fn sync_with_town(&mut self, town: &Town, mod_sprites: &BTreeMap<String, Arc<SpriteSource>>) -> bool {
        let needs_reset = self.building_cache.mod_sprites != *mod_sprites || self.atlas.has_overflowed();
        if needs_reset {
            self.atlas.clear();
            self.building_cache.clear();
            self.sprite_regions.clear();
            self.icon_regions.clear();
            self.portraits.clear();
        }
        // Sharing the `Arc`s reduces the next comparison to pointer equality.
        self.building_cache.mod_sprites.clone_from(mod_sprites);
        let has_catalog_changed =
            !Arc::ptr_eq(&std::mem::replace(&mut self.catalog, town.catalog().clone()), town.catalog());
        let has_changed = self.building_cache.update_season(get_season(town), &mut self.atlas)
            || needs_reset
            || has_catalog_changed;
        if has_changed {
            self.building_frames.clear();
        }
        has_changed
    }

    /// Returns whether buildings are still being rebaked for a new season.
    pub fn is_rebaking(&self) -> bool {
        self.building_cache.is_rebaking()
    }

    /// Returns the sprite of `instance`. `frame` wraps at the sprite's frame count, which is usually 1.
    pub fn get_facility_sprite(&mut self, instance: &FacilityInstance, frame: u32) -> &BuildingSprite {
        let key = BuildingKey::Facility {
            prototype: instance.prototype,
            size: instance.footprint.size(),
            is_rotated: instance.is_rotated,
            upgrade_count: instance.upgrade_count.min(2),
        };
        self.get_building_sprite(key, frame)
    }

    /// Returns the one-tile sprite called `name`. `frame` wraps at its frame count.
    pub fn get_scenery_sprite(&mut self, name: &'static str, is_rotated: bool, frame: u32) -> BuildingSprite {
        *self.get_building_sprite(BuildingKey::Scenery { name, is_rotated }, frame)
    }

    fn get_building_sprite(&mut self, key: BuildingKey, frame: u32) -> &BuildingSprite {
        let frame_index = if frame == 0 {
            0
        } else {
            (frame % u32::from(self.get_building_sprite(key, 0).frame_count.max(1))) as u8
        };
        if !self.building_frames.contains_key(&(key, frame_index)) {
            let ((name, options), upgrade_count) = match key {
                BuildingKey::Facility { prototype, size, is_rotated, upgrade_count } => {
                    let def = &self.catalog.facilities[prototype].def;
                    (self.get_facility_variant(def, size, is_rotated), upgrade_count)
                }
                BuildingKey::Scenery { name, is_rotated } => (get_scenery_variant(name, is_rotated), 0),
            };
            let variant = (name, BakeOptions { level: 1 + upgrade_count, frame: frame_index, ..options });
            let sprite = self.building_cache.get_or_bake(variant, &mut self.atlas);
            self.building_frames.insert((key, frame_index), sprite);
        }
        &self.building_frames[&(key, frame_index)]
    }

    /// Returns the sprite of `den`.
    pub fn get_den_sprite(&mut self, den: &Den) -> BuildingSprite {
        self.building_cache.get_or_bake(self.get_den_variant(den), &mut self.atlas)
    }

    /// Returns one frame of a person.
    pub fn get_person_region(&mut self, frame: PersonFrame) -> AtlasRegion {
        self.get_region(SpriteKey::Person(frame))
    }

    /// Returns one frame of a monster, or of a class that uses a creature sprite.
    pub fn get_creature_region(
        &mut self,
        prototype: ActorPrototype,
        faces_left: bool,
        stance: Stance,
        frame_index: usize,
    ) -> AtlasRegion {
        let class_def = prototype.class_def(&self.catalog);
        self.get_region(SpriteKey::Creature {
            creature: get_creature_or_default(class_def.creature.as_deref()),
            palette_swaps: parse_palette_swaps(&class_def.colors),
            faces_left,
            stance,
            frame_index,
        })
    }

    /// Returns one frame of the spirit that escorts a defeated person home.
    pub fn get_escort_region(&mut self, frame_index: usize) -> AtlasRegion {
        self.get_region(SpriteKey::Creature {
            creature: get_creature_or_default(Some("helper")),
            palette_swaps: Vec::new(),
            faces_left: false,
            stance: Stance::Idle,
            frame_index,
        })
    }

    /// Returns a cliff at the map's edge. With `is_water`, it is a waterfall and `variant` is its frame.
    pub fn get_cliff_region(
        &mut self,
        faces_left: bool,
        season: Season,
        is_water: bool,
        variant: u32,
    ) -> AtlasRegion {
        self.get_region(SpriteKey::Cliff {
            faces_left,
            season,
            is_water,
            variant: variant % art::WATERFALL_FRAME_COUNT,
        })
    }

    /// Returns the light that a lamp casts on the ground.
    pub fn get_lamp_light_region(&mut self) -> AtlasRegion {
        self.get_region(SpriteKey::LampLight)
    }

    fn get_region(&mut self, key: SpriteKey) -> AtlasRegion {
        *self.sprite_regions.entry(key).or_insert_with_key(|key| self.atlas.add_sprite(&key.bake_sprite()))
    }

    /// Returns the icon called `name`, or the `warning` icon if there is none.
    pub fn get_icon_region(&mut self, name: &str) -> AtlasRegion {
        if let Some(&region) = self.icon_regions.get(name) {
            return region;
        }
        let sprite = art::render_icon(name)
            .or_else(|| art::render_icon("warning"))
            .expect("the icon `warning` should be built in");
        let region = self.atlas.add_sprite(&sprite);
        self.icon_regions.insert(name.to_owned(), region);
        region
    }

    /// Returns the icon called `name` for use in the UI, or the `warning` icon if there is none.
    pub fn get_icon_image(&mut self, name: &str) -> UiImage {
        let region = self.get_icon_region(name);
        self.to_texture_region(region)
    }

    /// Returns the idle frame of `actor` for use in the UI.
    pub fn get_actor_portrait(&mut self, actor: &ActorView, town: &Town) -> UiImage {
        let region =
            if actor.monster.is_some() || actor.prototype.class_def(town.catalog()).creature.is_some() {
                self.get_creature_region(actor.prototype, false, Stance::Idle, 0)
            } else {
                self.get_person_region(PersonFrame::from_actor(actor, town, Facing::PlusX, "stand", 0))
            };
        self.to_texture_region(region)
    }

    fn to_texture_region(&self, region: AtlasRegion) -> UiImage {
        UiImage {
            texture: self.atlas.texture_id(),
            uv: Atlas::pixels_to_uv(region.atlas_rect),
            size: region.atlas_rect.size(),
        }
    }

    /// Returns the unrotated sprite of `prototype` for use in the UI.
    pub fn get_facility_portrait(&mut self, prototype: FacilityTypeId) -> UiImage {
        let def = &self.catalog.facilities[prototype].def;
        self.get_building_portrait(self.get_facility_variant(def, def.footprint_size(false), false))
    }

    /// Returns the sprite of `den` for use in the UI.
    pub fn get_den_portrait(&mut self, den: &Den) -> UiImage {
        self.get_building_portrait(self.get_den_variant(den))
    }

    /// Returns the one-tile sprite called `name` for use in the UI.
    pub fn get_scenery_portrait(&mut self, name: &str) -> UiImage {
        self.get_building_portrait(get_scenery_variant(name, false))
    }

    /// A portrait is upscaled 2x and then filtered linearly, which keeps it sharp at fractional scales.
    fn get_building_portrait(&mut self, variant: BuildingVariant) -> UiImage {
        let texture = self.portraits.entry(variant).or_insert_with_key(|(name, options)| {
            let image = upscale_2x(&self.building_cache.get_definition(name).bake(options).body.bitmap);
            self.egui_context.load_texture("portrait", image, TextureOptions::LINEAR)
        });
        UiImage {
            texture: texture.id(),
            uv: egui::Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0)),
            size: texture.resolution_vec2() / 2.0,
        }
    }

    /// `size_x` and `size_y` are the footprint's, after rotation.
    fn get_facility_variant(
        &self,
        def: &FacilityDef,
        [size_x, size_y]: [i16; 2],
        is_rotated: bool,
    ) -> BuildingVariant {
        let fallback_name = format!("plain_{}", KindName::from(&def.kind));
        let name = self.resolve_sprite_name(def.common.sprite.as_deref(), &fallback_name);
        let size = if is_rotated { [size_y, size_x] } else { [size_x, size_y] }.map(|side| side as u8);
        let palette_swaps = parse_palette_swaps(&def.common.colors);
        (name, BakeOptions { size, is_rotated, ramp_swaps: palette_swaps, ..BakeOptions::default() })
    }

    fn get_den_variant(&self, den: &Den) -> BuildingVariant {
        let def = &self.catalog.dens[den.prototype].def;
        let name = self.resolve_sprite_name(def.sprite.as_deref(), "den_cave");
        let size = den.footprint.size().map(|side| side as u8);
        (name, BakeOptions { size, ramp_swaps: parse_palette_swaps(&def.colors), ..BakeOptions::default() })
    }

    /// Returns the first of `name`, `fallback_name` and `plain_etc` that is defined. A save can refer to a
    /// sprite from a mod that has been uninstalled.
    fn resolve_sprite_name(&self, name: Option<&str>, fallback_name: &str) -> String {
        let is_defined = |candidate: &&str| {
            self.building_cache.mod_sprites.contains_key(*candidate)
                || BuildingModel::built_in_names().any(|built_in_name| built_in_name == *candidate)
        };
        name.into_iter().chain([fallback_name]).find(is_defined).unwrap_or("plain_etc").to_owned()
    }
}

impl SpriteKey {
    fn bake_sprite(&self) -> Sprite {
        match *self {
            Self::Person(PersonFrame { appearance, facing, animation, frame_index }) => {
                art::render_person(appearance, facing, animation, frame_index)
            }
            Self::Creature { creature, ref palette_swaps, faces_left, stance, frame_index } => {
                art::render_creature(creature, palette_swaps, faces_left, stance, frame_index)
            }
            Self::Cliff { faces_left, season, is_water, variant } => {
                let side = if faces_left { CliffSide::Left } else { CliffSide::Right };
                art::render_cliff(side, season, is_water, variant)
            }
            Self::LampLight => art::render_light_pool(26),
        }
    }
}

fn get_creature_or_default(name: Option<&str>) -> Creature {
    name.and_then(Creature::from_name)
        .or_else(|| Creature::from_name("slime"))
        .expect("the creature `slime` should be built in")
}

/// Skips the pairs in `colors` that name an unknown ramp.
fn parse_palette_swaps(colors: &BTreeMap<Ref<ColorArt>, Ref<ColorArt>>) -> PaletteSwaps {
    colors.iter().filter_map(|(from, to)| Ramp::from_name(from).zip(Ramp::from_name(to))).collect()
}

fn get_scenery_variant(name: &str, is_rotated: bool) -> BuildingVariant {
    (name.to_owned(), BakeOptions { is_rotated, ..BakeOptions::default() })
}

/// Uses nearest-neighbor sampling.
fn upscale_2x(pixels: &Bitmap) -> ColorImage {
    let source = to_color_image(pixels);
    let mut upscaled = ColorImage::filled([pixels.width * 2, pixels.height * 2], Color32::TRANSPARENT);
    for y in 0..pixels.height * 2 {
        for x in 0..pixels.width * 2 {
            upscaled[(x, y)] = source[(x / 2, y / 2)];
        }
    }
    upscaled
}
