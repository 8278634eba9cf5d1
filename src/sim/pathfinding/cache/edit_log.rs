//! The recent edits in each chunk of the map, which determine whether a cached search is stale.

use std::collections::VecDeque;

use crate::grid::{Grid, Pos, Rect};

/// The width and height of a chunk, in tiles.
const CHUNK_SIZE: i16 = 16;
/// When a chunk's list is full, its two oldest records are merged.
const MAX_RECORDS_PER_CHUNK: usize = 16;

/// One edit, or several merged edits.
#[derive(Clone, Copy)]
struct EditRecord {
    /// The log's version after the latest of the edits.
    version: u64,
    area: Rect,
    /// Each cache entry with a cost limit below this was repaired or dropped at the time of the edit.
    repaired_below: u32,
}

impl EditRecord {
    /// Returns a record that invalidates everything that `self` or `older` does.
    fn merge(self, older: Self) -> Self {
        let area = self.area.expand_to(older.area.min).expand_to(older.area.max);
        Self { area, repaired_below: self.repaired_below.min(older.repaired_below), ..self }
    }
}

/// A log of bounded size that invalidates cache entries lazily: each is checked against it when it is read.
pub struct EditLog {
    version: u64,
    /// Each chunk's records, merged into one. Separate from `records`, so that it stays in the CPU cache.
    summaries: Grid<Option<EditRecord>>,
    /// Each chunk's records, newest first.
    records: Grid<VecDeque<EditRecord>>,
}

impl EditLog {
    /// Returns an empty log for a map with `bounds`.
    pub fn new(bounds: Rect) -> Self {
        let summaries = Grid::from_fn(bounds.to_cell_rect(CHUNK_SIZE).size(), |_| None);
        Self { version: 0, records: summaries.map(|_| VecDeque::new()), summaries }
    }

    /// Returns the number of edits recorded so far.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Records an edit of `area`, after which the entries with a cost limit below `repaired_below` were
    /// repaired.
    pub fn record_edit(&mut self, area: Rect, repaired_below: u32) {
        self.version += 1;
        let record = EditRecord { version: self.version, area, repaired_below };
        for chunk in area.to_cell_rect(CHUNK_SIZE).tiles() {
            let records = &mut self.records[chunk];
            if records.len() == MAX_RECORDS_PER_CHUNK
                && let Some(oldest) = records.pop_back()
                && let Some(second_oldest) = records.back_mut()
            {
                *second_oldest = second_oldest.merge(oldest);
            }
            records.push_front(record);
            self.summaries[chunk] = Some(self.summaries[chunk].map_or(record, |older| record.merge(older)));
        }
    }

    /// Returns whether an edit after `version` overlaps `area`, satisfies `is_relevant`, and left entries
    /// with `cost_limit` unrepaired.
    pub fn has_unrepaired_edit(
        &self,
        version: u64,
        cost_limit: u32,
        area: Rect,
        is_relevant: impl Fn(Rect) -> bool,
    ) -> bool {
        let is_unrepaired =
            |record: &EditRecord| record.version > version && record.repaired_below <= cost_limit;
        let may_have_unrepaired = |&chunk: &Pos| self.summaries[chunk].as_ref().is_some_and(is_unrepaired);
        let mut chunks = area
            .to_cell_rect(CHUNK_SIZE)
            .intersection(self.summaries.bounds())
            .tiles()
            .filter(may_have_unrepaired);
        let is_invalidating = |record: &EditRecord| {
            is_unrepaired(record) && record.area.overlaps(area) && is_relevant(record.area)
        };
        let get_newer_records =
            |chunk: Pos| self.records[chunk].iter().take_while(|record| record.version > version);
        version != self.version && chunks.any(|chunk| get_newer_records(chunk).any(is_invalidating))
    }
}
