//! Scans all people for the census in batches over several frames, so that a city doesn't block the window.

use std::cmp::Reverse;
use std::mem::{Discriminant, discriminant};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use crate::content::FacilityTypeId;
use crate::i18n;
use crate::sim::{ActorId, ActorView, CitizenRequest, Thought, Town};

/// The scan time per frame.
const SCAN_BUDGET: Duration = Duration::from_millis(4);
/// In actor slots.
const BATCH_SIZE: u32 = 1000;
/// The remaining people can be found by searching.
const MAX_ROSTER_ROWS: usize = 2000;
const MAX_CONCERN_ROWS: usize = 30;

/// The column that the roster is sorted by.
#[derive(Clone, Copy, PartialEq)]
pub enum SortOrder {
    Name,
    Level,
    Gold,
    Happiness,
}

/// A person's complaint or request.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Concern {
    Thought(Thought),
    Request(CitizenRequest),
}

/// Equal for all concerns that have the same text.
#[derive(PartialEq, Eq, Hash)]
enum ConcernGroup {
    /// A kind of thought about unnamed facilities of one prototype.
    ByPrototype(Discriminant<Thought>, Option<FacilityTypeId>),
    Single(Concern),
}

impl Concern {
    /// Returns the localized text.
    pub fn to_text(self, town: &Town) -> String {
        match self {
            Self::Thought(thought) => i18n::format_thought(thought, town),
            Self::Request(request) => i18n::format_request(request, town.catalog()),
        }
    }

    fn to_group(self, town: &Town) -> ConcernGroup {
        match self {
            Self::Thought(
                thought @ (Thought::TooExpensive(facility_id)
                | Thought::AtCapacity(facility_id)
                | Thought::NoTrainingGain(facility_id)),
            ) if !town.statistics().facility_names.contains_key(&facility_id) => {
                let prototype = town.tiles().get_instance(facility_id).map(|instance| instance.prototype);
                ConcernGroup::ByPrototype(discriminant(&thought), prototype)
            }
            _ => ConcernGroup::Single(self),
        }
    }
}

/// What a scan collects.
#[derive(Clone, PartialEq)]
pub enum CensusQuery {
    Concerns,
    /// The people whose name or class contains the string, ignoring case.
    Roster(SortOrder, String),
}

/// The result of a scan. The fields for the other kind of query are empty.
#[derive(Default)]
pub struct CensusResult {
    /// Each concern with its count and one person who has it, most frequent first.
    pub concerns: Vec<(Concern, usize, ActorId)>,
    pub roster: Vec<ActorId>,
    /// The length of `roster` before it is truncated.
    pub match_count: usize,
}

/// A scan in progress.
pub struct CensusScan {
    pub query: CensusQuery,
    next_slot_index: u32,
    /// The count of each concern, and the first person who has it.
    concern_counts: FxHashMap<Concern, (usize, ActorId)>,
    /// The first `MAX_ROSTER_ROWS` matches so far, each with its sort key.
    sorted_rows: Vec<((i64, String), ActorId)>,
    match_count: usize,
}

impl CensusScan {
    pub fn new(query: CensusQuery) -> Self {
        Self {
            query,
            next_slot_index: 0,
            concern_counts: FxHashMap::default(),
            sorted_rows: Vec::new(),
            match_count: 0,
        }
    }

    /// Returns the progress, from 0 to 1.
    pub fn get_progress(&self, town: &Town) -> f32 {
        self.next_slot_index as f32 / town.actor_index_count().max(1) as f32
    }

    /// Scans for up to `SCAN_BUDGET`. Returns the result, or `None` while people remain.
    pub fn advance_scan(&mut self, town: &Town) -> Option<CensusResult> {
        let start_time = Instant::now();
        while self.next_slot_index < town.actor_index_count() && start_time.elapsed() < SCAN_BUDGET {
            self.scan_batch(
                town.iter_characters_in_range(self.next_slot_index..self.next_slot_index + BATCH_SIZE),
                town,
            );
            self.next_slot_index += BATCH_SIZE;
        }
        (self.next_slot_index >= town.actor_index_count()).then(|| self.build_result(town))
    }

    fn scan_batch<'a>(&mut self, people: impl Iterator<Item = ActorView<'a>>, town: &Town) {
        match &self.query {
            CensusQuery::Concerns => {
                for person in people {
                    for concern in iter_concerns(&person, town) {
                        let (count, _) = self.concern_counts.entry(concern).or_insert((0, person.id));
                        *count += 1;
                    }
                }
            }
            CensusQuery::Roster(sort_order, search_text) => {
                let search_text = search_text.trim().to_lowercase();
                for person in people.filter(|person| matches_search(person, &search_text, town)) {
                    self.sorted_rows.push((get_sort_key(&person, *sort_order, town), person.id));
                    self.match_count += 1;
                }
                self.sorted_rows.sort();
                self.sorted_rows.truncate(MAX_ROSTER_ROWS);
            }
        }
    }

    fn build_result(&self, town: &Town) -> CensusResult {
        let get_frequency_key =
            |&(_, count, actor_id): &(Concern, usize, ActorId)| (Reverse(count), actor_id);
        let mut ungrouped: Vec<_> = self
            .concern_counts
            .iter()
            .map(|(&concern, &(count, actor_id))| (concern, count, actor_id))
            .collect();
        ungrouped.sort_unstable_by_key(get_frequency_key);
        // Concerns with the same text share a row, which links to the most frequent of them.
        let mut groups = FxHashMap::default();
        for (concern, count, actor_id) in ungrouped {
            let (_, group_count, _) = groups.entry(concern.to_group(town)).or_insert((concern, 0, actor_id));
            *group_count += count;
        }
        let mut concerns: Vec<_> = groups.into_values().collect();
        concerns.sort_by_cached_key(|row @ (concern, ..)| (get_frequency_key(row), concern.to_text(town)));
        concerns.truncate(MAX_CONCERN_ROWS);
        let roster = self.sorted_rows.iter().map(|&(_, actor_id)| actor_id).collect();
        CensusResult { concerns, roster, match_count: self.match_count }
    }
}

/// Iterates over the recent negative thoughts of `person`, and then their request.
fn iter_concerns(person: &ActorView, town: &Town) -> impl Iterator<Item = Concern> {
    let thoughts =
        person.mind.into_iter().flat_map(|mind| mind.get_recent_thoughts(town.catalog(), town.now()));
    let complaints =
        thoughts.filter(|thought| thought.get_happiness_points(&town.catalog().rules.happiness) < 0);
    let request =
        person.citizen.and_then(|citizen| citizen.request).map(|(request, _)| Concern::Request(request));
    complaints.map(Concern::Thought).chain(request)
}

/// Returns whether the name or class of `person` contains `search_text`, which must be lowercase.
fn matches_search(person: &ActorView, search_text: &str, town: &Town) -> bool {
    search_text.is_empty()
        || [
            i18n::get_character_name(town, person.id),
            i18n::get_actor_prototype_name(town.catalog(), person.prototype),
        ]
        .iter()
        .any(|name| name.to_lowercase().contains(search_text))
}

/// Returns the key by which `person` is sorted, in ascending order.
fn get_sort_key(person: &ActorView, sort_order: SortOrder, town: &Town) -> (i64, String) {
    let numeric_key = match sort_order {
        SortOrder::Name => return (0, i18n::get_character_name(town, person.id).to_lowercase()),
        SortOrder::Level if person.is_visitor => i64::MAX,
        SortOrder::Level => person.fighter.map_or(0, |fighter| -(fighter.level() as i64)),
        SortOrder::Gold => -person.money.0,
        SortOrder::Happiness => {
            town.compute_happiness(person).map_or(i64::MAX, |happiness| happiness.total())
        }
    };
    (numeric_key, String::new())
}
