//! The player's persistent preferences.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::content::BoundedInt;

/// An audio volume, in percent.
pub type Volume = BoundedInt<0, 100>;

/// The contents of `settings.json`. The field names are its keys.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The directory names of the disabled mods. A newly installed mod is therefore enabled.
    pub mods_off: BTreeSet<String>,
    /// The name of a translation file. `None` selects the system's language, if it has a translation.
    pub language: Option<String>,
    /// The volume of the music.
    pub music: Volume,
    /// The volume of the sound effects.
    pub effects: Volume,
    /// The UI scale, in percent of the automatic scale for the window's size.
    pub ui_scale: BoundedInt<50, 200>,
    /// Whether the window is full-screen.
    pub full_screen: bool,
    /// Whether animation is reduced.
    pub less_motion: bool,
    /// Whether scrolling pans instead of zooming, for touchpads. Scrolling with Ctrl always zooms.
    pub wheel_pans: bool,
    /// Whether the minimap is visible.
    pub minimap: bool,
    /// The key bindings that override the defaults, by action name.
    pub keys: BTreeMap<String, Vec<String>>,
    /// Fields from a newer version, which are written back unchanged.
    #[serde(flatten)]
    unknown_fields: serde_json::Map<String, serde_json::Value>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            mods_off: BTreeSet::new(),
            language: None,
            music: BoundedInt::new(60),
            effects: BoundedInt::new(80),
            ui_scale: BoundedInt::new(100),
            full_screen: false,
            less_motion: false,
            wheel_pans: false,
            minimap: true,
            keys: BTreeMap::new(),
            unknown_fields: serde_json::Map::new(),
        }
    }
}
