//! Decides which of a town's autosaves to delete.

use std::collections::HashMap;

use super::header::SaveHeader;
use super::identity::BranchPosition;

/// For each town, not counting the tips of the branches that aren't being played.
const MAX_AUTOSAVES: usize = 16;
const NEWEST_KEPT_COUNT: usize = 4;

/// An autosave's sequence number, and its header unless that is damaged.
pub type Autosave<'a> = (u64, Option<&'a SaveHeader>);

/// Returns the indices of the `autosaves` to delete. They must be sorted by sequence number.
pub fn select_expired(autosaves: &[Autosave]) -> Vec<usize> {
    let is_tip = find_branch_tips(autosaves);
    let mut kept: Vec<_> =
        (0..autosaves.len()).filter(|&index| !is_tip[index] || index + 1 == autosaves.len()).collect();
    let mut expired = Vec::new();
    while kept.len() > MAX_AUTOSAVES {
        let get_number = |kept_index: usize| autosaves[kept[kept_index]].0;
        // The one that leaves the smallest gap for its age. Never the first, nor the newest few.
        let kept_index = (1..kept.len() - NEWEST_KEPT_COUNT).min_by_key(|&kept_index| {
            let gap = get_number(kept_index + 1) - get_number(kept_index - 1);
            let age = get_number(kept.len() - 1) - get_number(kept_index);
            gap.saturating_mul(1000) / age.max(1)
        });
        expired.push(kept.remove(kept_index.expect("`MAX_AUTOSAVES` exceeds `NEWEST_KEPT_COUNT`")));
    }
    expired
}

/// Returns, for each autosave, whether no other autosave continues it.
fn find_branch_tips(autosaves: &[Autosave]) -> Vec<bool> {
    // For each branch, the furthest position that any history includes, and the index of the autosave that
    // ends there. An ancestor's index is past the end, so that it wins a tie.
    let mut furthest = HashMap::<u64, (BranchPosition, usize)>::new();
    for (index, (_, header)) in autosaves.iter().enumerate() {
        let Some(header) = header else { continue };
        let own = (header.identity.branch, (header.branch_position(), index));
        let ancestors =
            header.identity.ancestors.iter().map(|ancestor| (ancestor.branch, (ancestor.fork, usize::MAX)));
        for (branch, candidate) in ancestors.chain([own]) {
            let best = furthest.entry(branch).or_insert(candidate);
            *best = candidate.max(*best);
        }
    }
    let indexed = autosaves.iter().enumerate();
    indexed
        .map(|(index, (_, header))| header.is_some_and(|header| furthest[&header.identity.branch].1 == index))
        .collect()
}
