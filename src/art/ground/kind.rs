//! The kinds of ground that can be rendered.

/// The surface texture of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GroundKind {
    Grass,
    /// Darker grass, under forest and outside the map.
    Wild,
    /// The bare earth of the wilds.
    Dirt,
    Road,
    Water,
    /// The long, desaturated grass of land that the town hasn't bought.
    Unowned,
}

/// A bit set of ground kinds.
#[derive(Clone, Copy)]
pub struct GroundKindSet(u8);

impl GroundKindSet {
    pub fn from_kinds(kinds: [GroundKind; 4]) -> GroundKindSet {
        GroundKindSet(kinds.iter().fold(0, |bits, kind| bits | 1 << *kind as u8))
    }

    pub fn contains(self, kind: GroundKind) -> bool {
        self.0 >> kind as u8 & 1 == 1
    }
}
