//! The gear of `assets/people/wearables.txt`, which overrides an outfit's parts.

use std::sync::LazyLock;

use super::parts::Part;
use crate::text::{self, TextError};

/// A handle to an entry of `assets/people/wearables.txt`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wearable(usize);

struct WearableDef {
    name: &'static str,
    slot: &'static str,
    part: &'static Part,
}

static WEARABLE_DEFS: LazyLock<Vec<WearableDef>> =
    LazyLock::new(|| text::parse_embedded_asset!("people/wearables.txt", parse_wearables));

impl Wearable {
    /// Returns the wearable called `name`, or `None` if there is none.
    pub fn from_name(name: &str) -> Option<Wearable> {
        Wearable::names().position(|candidate| candidate == name).map(Wearable)
    }

    /// Iterates over all wearable names, in file order.
    pub fn names() -> impl Iterator<Item = &'static str> {
        WEARABLE_DEFS.iter().map(|wearable_def| wearable_def.name)
    }

    /// Returns the wearable's part, or `None` if its slot is not `slot`.
    pub(super) fn get_part(self, slot: &str) -> Option<&'static Part> {
        let wearable_def = &WEARABLE_DEFS[self.0];
        (wearable_def.slot == slot).then_some(wearable_def.part)
    }
}

/// Parses lines of the form `SLOT PART...`.
fn parse_wearables(source: &'static str) -> Result<Vec<WearableDef>, TextError> {
    let wearable_defs = text::tokenize(source).flat_map(|line| {
        let slot = line.first_token.text;
        line.map(move |name| Ok(WearableDef { name: name.text, slot, part: Part::resolve_name(name)? }))
    });
    wearable_defs.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parsing_a_mutated_file_does_not_panic() {
        text::assert_mutated_asset_does_not_panic("people/wearables.txt", parse_wearables);
    }
}
