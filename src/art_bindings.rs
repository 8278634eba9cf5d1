//! Connects `content` to `art`, so that neither imports the other.
//!
//! The config loader validates art names and sprite files through the `ArtLibrary` trait. This module
//! implements the trait, and defines the loader's entry points that use the implementation.

use crate::art::{self, Animation, Bitmap, BuildingModel, Creature, Outfit, Ramp, Recipe, Wearable};
use crate::content::{
    ArtKind, ArtLibrary, Config, ConfigDirectories, ConfigLayer, Diagnostics, LayerStack, SpriteSource,
};
use crate::text::TextError;

/// The art that is compiled into the binary.
#[derive(Debug)]
pub struct BuiltInArt;

impl ArtLibrary for BuiltInArt {
    fn list_names(&self, kind: ArtKind) -> Vec<&'static str> {
        match kind {
            ArtKind::Sprite => BuildingModel::built_in_names().collect(),
            ArtKind::Animation => Animation::names().collect(),
            ArtKind::Outfit => Outfit::names().collect(),
            ArtKind::Creature => Creature::names().collect(),
            ArtKind::Wearable => Wearable::names().collect(),
            ArtKind::Icon => art::list_icon_names().collect(),
            ArtKind::Color => Ramp::names().collect(),
        }
    }

    fn validate_recipe(&self, text: &str) -> Result<(), TextError> {
        Recipe::parse(text).map(drop)
    }

    fn validate_png(&self, bytes: &[u8]) -> Result<(), String> {
        Bitmap::from_png(bytes).map(drop)
    }
}

/// Decodes a sprite from `Config::sprites`.
///
/// # Panics
/// If `source` is invalid. The loader has validated every sprite in a `Config`.
pub fn decode_sprite(source: &SpriteSource) -> BuildingModel {
    match source {
        SpriteSource::Recipe(text) => {
            BuildingModel::Recipe(Recipe::parse(text).expect("the recipe was validated"))
        }
        SpriteSource::Png(bytes) => {
            BuildingModel::Picture(Bitmap::from_png(bytes).expect("the PNG was validated"))
        }
    }
}

impl ConfigDirectories {
    /// Calls `load_with_art` with `BuiltInArt`.
    pub fn load(&self) -> LayerStack {
        self.load_with_art(&BuiltInArt)
    }
}

impl ConfigLayer {
    /// Calls `built_in_with_art` with `BuiltInArt`.
    pub fn built_in() -> Self {
        Self::built_in_with_art(&BuiltInArt)
    }
}

impl Config {
    /// Calls `merge_with_art` with `BuiltInArt`.
    ///
    /// # Errors
    /// Returns the diagnostics of every invalid file and entry in `layers`.
    pub fn merge(layers: &[&ConfigLayer]) -> Result<Self, Diagnostics> {
        Self::merge_with_art(layers, &BuiltInArt)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::content::is_built_in_text;

    #[test]
    fn an_unknown_name_of_every_art_kind_is_reported_at_its_location() {
        for (section, entry, noun) in [
            ("facilities", json!({ "kind": "deco", "sprite": "zzz" }), "sprite"),
            ("facilities", json!({ "kind": "sell", "animation": "zzz" }), "animation"),
            ("classes", json!({ "outfits": ["zzz"] }), "outfit"),
            ("classes", json!({ "creature": "zzz" }), "creature"),
            ("gear", json!({ "slot": "charm", "price": 1, "look": "zzz" }), "wearable"),
            ("needs", json!({ "grows_in": 1, "bubble": "zzz" }), "icon"),
            ("dens", json!({ "colors": { "zzz": "red" } }), "colour"),
            ("dens", json!({ "colors": { "red": "zzz" } }), "colour"),
        ] {
            let text = json!({ section: { "x": entry } }).to_string();
            let layer = ConfigLayer::from_text("mod.json", &text);
            let output = Config::merge(&[&ConfigLayer::built_in(), &layer]).unwrap_err().to_string();
            let column = text.find("\"zzz\"").unwrap() + 1;
            assert!(output.contains(&format!("unknown {noun} `zzz`")), "{output}");
            assert!(output.contains(&format!("mod.json:1:{column}")), "{output}");
        }
    }

    #[test]
    fn is_built_in_text_accepts_every_built_in_name_description_and_hint_but_no_other_text() {
        let config_json = Config::merge(&[&ConfigLayer::built_in()]).unwrap().catalog.to_config_json();
        let sections = config_json.as_object().unwrap().values();
        let texts: Vec<_> = sections
            .flat_map(|section| section.as_object().unwrap().values())
            .flat_map(|entry| ["name", "description", "hint"].map(|key| entry[key].as_str()))
            .flatten()
            .collect();
        assert!(texts.len() > 100);
        for text in texts {
            assert!(is_built_in_text(text), "{text}");
        }
        assert!(!is_built_in_text("Bun Shop"));
    }
}
