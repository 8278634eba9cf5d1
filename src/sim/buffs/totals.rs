//! Amounts of several buff types.

use smallvec::SmallVec;

use crate::content::{BuffId, BuffMap, Catalog};

/// The points of each buff type whose amount isn't 0, sorted by id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Buffs(SmallVec<(BuffId, i64), 2>);

impl Buffs {
    /// Resolves `amounts`, and scales each to `percent` of its value, rounding toward zero.
    pub fn from_config(amounts: &BuffMap, percent: i64, catalog: &Catalog) -> Self {
        let mut buffs = Self::default();
        for (key, amount) in amounts {
            if let Some(id) = catalog.buffs.find(key) {
                buffs.add_points(id, amount.get() * percent / 100);
            }
        }
        buffs
    }

    /// Returns the points of the buff type `id`.
    pub fn get_points(&self, id: BuffId) -> i64 {
        self.iter().find(|&(other, _)| other == id).map_or(0, |(_, points)| points)
    }

    /// Returns the points of the buff type named `key`, or 0 if `catalog` has none.
    pub fn get_points_by_key(&self, key: &str, catalog: &Catalog) -> i64 {
        catalog.buffs.find(key).map_or(0, |id| self.get_points(id))
    }

    /// Iterates over the buff types whose amount isn't 0.
    pub fn iter(&self) -> impl Iterator<Item = (BuffId, i64)> {
        self.0.iter().copied()
    }

    /// Returns whether every amount is 0.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn add_all(&mut self, other: &Self) {
        for (id, points) in other.iter() {
            self.add_points(id, points);
        }
    }

    fn add_points(&mut self, id: BuffId, points: i64) {
        match self.0.binary_search_by_key(&id, |&(other, _)| other) {
            Ok(index) if self.0[index].1 == -points => _ = self.0.remove(index),
            Ok(index) => self.0[index].1 += points,
            Err(index) if points != 0 => self.0.insert(index, (id, points)),
            Err(_) => {}
        }
    }
}
