//! The config sections that hold entries by id.

use std::ops::{Index, IndexMut};

use strum::{Display, EnumCount, EnumString, IntoStaticStr, VariantArray};

/// A subdirectory of a config directory, and a field of a scenario's `config`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Display,
    EnumCount,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "snake_case")]
pub enum Section {
    /// `facilities/`, whose entries are `FacilityDef`s.
    Facilities,
    /// `classes/`, whose entries are `ClassDef`s.
    Classes,
    /// `monsters/`, whose entries are `MonsterDef`s.
    Monsters,
    /// `dens/`, whose entries are `DenDef`s.
    Dens,
    /// `gear/`, whose entries are `GearDef`s.
    Gear,
    /// `needs/`, whose entries are `NeedDef`s.
    Needs,
    /// `combos/`, whose entries are `ComboDef`s.
    Combos,
    /// `festivals/`, whose entries are `FestivalDef`s.
    Festivals,
    /// `ranks/`, whose entries are `RankDef`s.
    Ranks,
    /// `buffs/`, whose entries are `BuffDef`s.
    Buffs,
    /// `goods/`, whose entries are `GoodDef`s.
    Goods,
    /// `perks/`, whose entries are `PerkDef`s.
    Perks,
    /// `incidents/`, whose entries are `IncidentDef`s.
    Incidents,
}

impl Section {
    /// Iterates over the sections in load order.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    /// Returns the word that diagnostics use for one entry of the section.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Facilities => "facility",
            Self::Classes => "class",
            Self::Monsters => "monster",
            Self::Dens => "den",
            Self::Gear => "gear",
            Self::Needs => "need",
            Self::Combos => "combo",
            Self::Festivals => "festival",
            Self::Ranks => "rank",
            Self::Buffs => "buff",
            Self::Goods => "good",
            Self::Perks => "perk",
            Self::Incidents => "incident",
        }
    }

    /// Iterates over the directory names of the sections.
    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::all().map(Into::into)
    }
}

/// One `T` for each section.
#[derive(Clone, Debug, Default)]
pub struct SectionMap<T>([T; Section::COUNT]);

impl<T> SectionMap<T> {
    /// Iterates over each section and its value.
    pub fn iter(&self) -> impl Iterator<Item = (Section, &T)> {
        Section::all().zip(&self.0)
    }
}

impl<T> Index<Section> for SectionMap<T> {
    type Output = T;

    fn index(&self, section: Section) -> &T {
        &self.0[section as usize]
    }
}

impl<T> IndexMut<Section> for SectionMap<T> {
    fn index_mut(&mut self, section: Section) -> &mut T {
        &mut self.0[section as usize]
    }
}
