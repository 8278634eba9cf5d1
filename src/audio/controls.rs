//! The mixer's inputs: effect ids, the scene and the volumes.

use strum::{EnumCount, FromRepr, IntoStaticStr, VariantArray};

/// Identifies a sound effect. The snake-case variant name is its name in `assets/sounds/effects.txt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum SoundEffect {
    Click,
    /// A command was rejected.
    Refuse,
    Build,
    Demolish,
    Road,
    Upgrade,
    Buff,
    Coin,
    Hit,
    Dodge,
    MonsterDown,
    Faint,
    LevelUp,
    Settle,
    Combo,
    Goal,
    RankUp,
    Festival,
    /// The drum that warns of a raid.
    Raid,
    Win,
    Lose,
    /// A panel was opened.
    Page,
}

/// The phase of the game day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromRepr)]
#[repr(u8)]
pub enum TimeOfDay {
    Dawn,
    #[default]
    Day,
    Dusk,
    Night,
}

/// The game state that selects the music and the ambience.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AudioScene {
    pub time_of_day: TimeOfDay,
    pub is_festival: bool,
    pub is_raining: bool,
}

/// The condition under which a `style` or an `ambience` plays, as named in the sound files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Occasion {
    Dawn,
    Day,
    Dusk,
    Night,
    Festival,
    Rain,
}

impl AudioScene {
    /// Returns the occasion that selects the music style.
    ///
    /// `Rain` replaces only `Day`, whose music is too fast for rain.
    pub(super) fn to_music_occasion(self) -> Occasion {
        match self.time_of_day {
            _ if self.is_festival => Occasion::Festival,
            TimeOfDay::Day if self.is_raining => Occasion::Rain,
            TimeOfDay::Dawn => Occasion::Dawn,
            TimeOfDay::Day => Occasion::Day,
            TimeOfDay::Dusk => Occasion::Dusk,
            TimeOfDay::Night => Occasion::Night,
        }
    }

    /// Returns the occasion that selects the ambience. `Rain` replaces the others at any time of day.
    pub(super) fn to_ambience_occasion(self) -> Occasion {
        if self.is_raining {
            Occasion::Rain
        } else {
            AudioScene { is_festival: false, ..self }.to_music_occasion()
        }
    }
}

/// Volume settings from 0 to 100. Higher values are clamped to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Volumes {
    /// Applies to both music and ambience.
    pub music: u8,
    pub effects: u8,
}

impl Volumes {
    pub const SILENT: Volumes = Volumes { music: 0, effects: 0 };
    pub const FULL: Volumes = Volumes { music: 100, effects: 100 };
}
