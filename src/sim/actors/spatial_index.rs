//! A spatial index of actors: each chunk of the map lists the actors that are in it or whose routes cross it.

use std::collections::BTreeSet;

use crate::grid::{Grid, Pos, Rect};
use crate::sim::ids::ActorIndex;
use crate::sim::prefetch::prefetch;

/// The width and height of a chunk, in tiles.
const CHUNK_SIZE: i16 = 16;

/// Finds the actors near an area, for drawing, picking and rerouting. An actor that enters a facility stays
/// indexed along its last route, which ends at its entry tile.
pub struct ActorSpatialIndex {
    /// Each entry holds the actor's version at insertion. Stale entries are removed only when their list is
    /// full, so starting a trip never has to search a large chunk.
    chunks: Grid<Vec<(ActorIndex, u32)>>,
    /// The current version of each actor, by actor index.
    versions: Vec<u32>,
}

impl ActorSpatialIndex {
    /// Returns an empty index for a map with `bounds`.
    pub fn new(bounds: Rect) -> Self {
        Self {
            chunks: Grid::from_fn(bounds.to_cell_rect(CHUNK_SIZE).size(), |_| Vec::new()),
            versions: Vec::new(),
        }
    }

    /// Prefetches the actor's version.
    pub fn prefetch(&self, actor_index: ActorIndex) {
        if let Some(version) = self.versions.get(actor_index.as_usize()) {
            prefetch(version);
        }
    }

    /// Indexes the actor under `tiles`, replacing its previous entries.
    pub fn set_tiles(&mut self, actor_index: ActorIndex, tiles: impl IntoIterator<Item = Pos>) {
        if actor_index.as_usize() >= self.versions.len() {
            self.versions.resize(actor_index.as_usize() + 1, 0);
        }
        let version = self.versions[actor_index.as_usize()].wrapping_add(1);
        self.versions[actor_index.as_usize()] = version;
        let mut previous_chunk = None;
        for chunk in tiles.into_iter().map(|pos| Rect::from_tile(pos).to_cell_rect(CHUNK_SIZE).min) {
            if previous_chunk.replace(chunk) == Some(chunk) {
                continue;
            }
            let entries = &mut self.chunks[chunk];
            if entries.len() == entries.capacity() {
                entries.retain(|&(actor_index, version)| self.versions[actor_index.as_usize()] == version);
                entries.reserve(entries.len());
            }
            entries.push((actor_index, version));
        }
    }

    /// Iterates over a sample of up to about `target_count` actors near `area`, possibly with duplicates. It
    /// takes actor indices at a fixed interval, so that repeated calls return the same actors.
    ///
    /// # Panics
    /// Panics if `target_count` is 0.
    pub fn sample_near(&self, area: Rect, target_count: usize) -> impl Iterator<Item = ActorIndex> {
        let chunks = area.to_cell_rect(CHUNK_SIZE).intersection(self.chunks.bounds());
        let estimated_count = self.versions.len() * chunks.area() / self.chunks.bounds().area();
        let interval = estimated_count.div_ceil(target_count).next_power_of_two();
        let entries = chunks.tiles().flat_map(|chunk| &self.chunks[chunk]);
        let sampled_entries = entries.filter(move |&&(actor_index, version)| {
            actor_index.as_usize() & (interval - 1) == 0 && self.versions[actor_index.as_usize()] == version
        });
        sampled_entries.map(|&(actor_index, _)| actor_index)
    }

    /// Returns the sorted indices of the actors that are in or will cross any of `areas`. The result also
    /// includes actors that only share a chunk with one of them.
    pub fn find_near(&self, areas: impl IntoIterator<Item = Rect>) -> Vec<ActorIndex> {
        let get_chunks =
            |area: Rect| area.to_cell_rect(CHUNK_SIZE).intersection(self.chunks.bounds()).tiles();
        let chunks: BTreeSet<_> = areas.into_iter().flat_map(get_chunks).collect();
        let mut actor_indices: Vec<_> = chunks
            .into_iter()
            .flat_map(|chunk| &self.chunks[chunk])
            .filter(|&&(actor_index, version)| self.versions[actor_index.as_usize()] == version)
            .map(|&(actor_index, _)| actor_index)
            .collect();
        actor_indices.sort_unstable();
        actor_indices.dedup();
        actor_indices
    }
}
