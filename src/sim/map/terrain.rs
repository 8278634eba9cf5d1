//! Terrain kinds, their text symbols and their path costs.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::need_mask::NeedMask;
use crate::content::TerrainFilter;
use crate::grid::Grid;

/// The maximum width and height of a map, in tiles.
pub const MAX_MAP_SIDE: usize = 1024;

/// The ground of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Terrain {
    /// Walkable, and the only terrain that can be built on.
    Grass,
    /// Paved grass, at half the path cost.
    Road,
    /// Not walkable, but can be paved into a bridge.
    Water,
    /// Not walkable.
    Rock,
    /// Paved water, at the path cost of a road.
    Bridge,
    /// Not walkable.
    Forest,
    /// Walkable, but can't be built on or paved.
    Wilds,
    /// Grass that the town has not bought yet.
    Meadow,
    /// The ground under a den. Not walkable.
    Lair,
}

impl Terrain {
    /// Returns whether a tile of this terrain matches `filter`. `is_occupied` tests for a facility on it.
    pub fn matches_filter(self, filter: TerrainFilter, is_occupied: impl FnOnce() -> bool) -> bool {
        match filter {
            TerrainFilter::Grass => self == Self::Grass,
            TerrainFilter::Road => self == Self::Road,
            TerrainFilter::Water => self == Self::Water,
            TerrainFilter::Bridge => self == Self::Bridge,
            TerrainFilter::Rock => self == Self::Rock,
            TerrainFilter::Forest => self == Self::Forest,
            TerrainFilter::Wilds => matches!(self, Self::Wilds | Self::Lair),
            TerrainFilter::Open => self.to_nav_cell().cost().is_some() && !is_occupied(),
        }
    }

    /// Returns the symbol of this terrain in a map's text rows.
    pub fn to_symbol(self) -> char {
        match self {
            Self::Grass => '.',
            Self::Road => '=',
            Self::Water => '~',
            Self::Rock => '#',
            Self::Bridge => 'H',
            Self::Forest => '^',
            Self::Wilds => ',',
            Self::Meadow => '_',
            Self::Lair => '@',
        }
    }

    /// Returns the terrain that `symbol` stands for, or `None` if it is unknown.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|terrain| terrain.to_symbol() == symbol)
    }

    /// Returns the terrain after a road is built on it, or `None` if it can't be paved.
    pub fn to_paved(self) -> Option<Self> {
        match self {
            Self::Grass => Some(Self::Road),
            Self::Water => Some(Self::Bridge),
            _ => None,
        }
    }

    /// Returns the terrain after its road is removed, or `None` if it is not paved.
    pub fn to_unpaved(self) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|terrain| terrain.to_paved() == Some(self))
    }

    /// Returns the `NavCell` of a tile with this terrain and no facility.
    pub fn to_nav_cell(self) -> NavCell {
        match self {
            Self::Road | Self::Bridge => NavCell::Road,
            Self::Grass | Self::Meadow | Self::Wilds => NavCell::Grass,
            Self::Water | Self::Rock | Self::Forest | Self::Lair => NavCell::Blocked,
        }
    }
}

/// An error in a map's text rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MapParseError {
    /// The map has no tiles.
    Empty,
    /// The width or the height exceeds `MAX_MAP_SIDE`.
    TooLarge,
    /// A row's length differs from that of the first row.
    RowLengthMismatch {
        /// Zero-based.
        row: usize,
        /// The row's length, in tiles.
        length: usize,
        /// The first row's length, in tiles.
        expected: usize,
    },
    /// A symbol stands for no terrain.
    UnknownSymbol {
        /// Zero-based.
        row: usize,
        /// Zero-based.
        column: usize,
        /// The unknown symbol.
        symbol: char,
    },
}

/// Parses `rows` of terrain symbols, one symbol per tile.
///
/// # Errors
/// Returns the first error in reading order. `TooLarge` is checked before any symbol.
pub fn parse_map(rows: &[impl AsRef<str>]) -> Result<Grid<Terrain>, MapParseError> {
    let width = rows.first().map_or(0, |row| row.as_ref().chars().count());
    if width.max(rows.len()) > MAX_MAP_SIDE {
        return Err(MapParseError::TooLarge);
    }
    let mut tiles = Vec::with_capacity(width * rows.len());
    for (row, symbols) in rows.iter().map(AsRef::as_ref).enumerate() {
        for (column, symbol) in symbols.chars().enumerate().take(width) {
            tiles.push(Terrain::from_symbol(symbol).ok_or(MapParseError::UnknownSymbol {
                row,
                column,
                symbol,
            })?);
        }
        let length = symbols.chars().count();
        if length != width {
            return Err(MapParseError::RowLengthMismatch { row, length, expected: width });
        }
    }
    if tiles.is_empty() {
        return Err(MapParseError::Empty);
    }
    Ok(Grid::from_fn([width as i16, rows.len() as i16], |pos| tiles[pos.y as usize * width + pos.x as usize]))
}

/// A tile as pathfinding sees it, with terrain and facility combined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NavCell {
    /// Walkable at cost 1.
    Road,
    /// Walkable at cost 2.
    Grass,
    /// Blocked by terrain, or by a facility that is not a venue.
    Blocked,
    /// Blocked by a venue that serves these needs.
    Venue(NeedMask),
}

impl NavCell {
    /// Returns the needs that the venue on this tile serves, or `None` if there is no venue.
    pub fn venue_needs(self) -> Option<NeedMask> {
        if let Self::Venue(needs) = self { Some(needs) } else { None }
    }

    /// Returns the path cost of crossing the tile, or `None` if it is not walkable.
    pub fn cost(self) -> Option<u32> {
        match self {
            Self::Road => Some(1),
            Self::Grass => Some(2),
            Self::Blocked | Self::Venue(_) => None,
        }
    }
}
