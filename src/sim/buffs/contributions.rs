//! Finds the buffs that reach a facility: from its levels, from auras, from combos and from the festival.

use smallvec::SmallVec;

use super::combos;
use super::context::{ModifierContext, PeriodSet};
use super::lookup::{AuraSource, ModifierLookup};
use super::totals::Buffs;
use crate::content::{
    BuffPeriod, Catalog, ComboDef, ComboId, DecoDef, FacilityTypeId, FestivalId, Keyword, PerkId, Ref, Tag,
};
use crate::grid::{Pos, Rect};
use crate::sim::facilities::FacilityInstance;
use crate::sim::ids::FacilityId;

/// Whether a `BuffContribution` or a `Modifier` is included in its sum and, if not, the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModifierStatus {
    /// It is included.
    Active,
    /// The facility has none of the `only` tags.
    TagMismatch,
    /// `max_stack` auras of the same prototype are already active.
    StackLimitReached,
    /// A condition fails, or it applies only in another season or at night.
    ConditionUnmet,
}

/// The origin of a `BuffContribution` or a `Modifier`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ModifierSource {
    /// The `modifiers` of the facility's own prototype.
    Own(FacilityTypeId),
    /// The aura of another facility.
    Aura {
        /// The facility that has the aura.
        facility_id: FacilityId,
        /// That facility's prototype.
        prototype: FacilityTypeId,
        /// The condition of one of the aura's `extra` entries, or `None` for its base buffs.
        when: Option<BuffPeriod>,
    },
    /// A purchased level. Levels are one-based, so the first purchased level is 2.
    Level(u32),
    /// A combo whose members are all in range.
    Combo(ComboId),
    /// The current festival.
    Festival(FestivalId),
    /// One of the town's active perks.
    Perk(PerkId),
}

impl ModifierStatus {
    pub(super) fn from_periods(periods: PeriodSet, context: &ModifierContext) -> Self {
        if context.is_during(periods) { Self::Active } else { Self::ConditionUnmet }
    }
}

/// The buffs that one source gives a facility.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BuffContribution {
    /// Where it comes from.
    pub source: ModifierSource,
    /// What it adds while it is active, after falloff.
    pub buffs: Buffs,
    /// Whether it is active now.
    pub status: ModifierStatus,
    /// When it would be active, if nothing but the time changed.
    pub periods: PeriodSet,
}

/// Returns the contributions to `instance`: levels, then auras (inactive ones too), combos and the festival.
pub fn find_contributions(
    lookup: &impl ModifierLookup,
    instance: &FacilityInstance,
    catalog: &Catalog,
) -> Vec<BuffContribution> {
    let def = &catalog.facilities[instance.prototype].def;
    let tags = &def.common.tags;
    let create_active = |source, amounts| BuffContribution {
        source,
        buffs: Buffs::from_config(amounts, 100, catalog),
        status: ModifierStatus::Active,
        periods: PeriodSet::ALWAYS,
    };
    let mut contributions: Vec<_> = (2..)
        .zip(instance.get_purchased_levels(catalog))
        .map(|(level, level_def)| create_active(ModifierSource::Level(level), &level_def.buffs))
        .collect();
    let sources: SmallVec<_, 8> = lookup.find_aura_sources(instance.footprint).collect();
    for (index, source) in sources.iter().enumerate() {
        let status = if !matches_tags(&source.aura.only, tags) {
            ModifierStatus::TagMismatch
        } else if exceeds_max_stack(&sources, index, instance.footprint) {
            ModifierStatus::StackLimitReached
        } else {
            ModifierStatus::Active
        };
        contributions.extend(iter_aura_contributions(
            source,
            instance.footprint,
            status,
            lookup.modifier_context(),
            catalog,
        ));
    }
    // A decoration gains nothing from a combo, so one that forms only around it must not be discovered.
    if def.is_usable() {
        for (id, combo) in combos::find_by_member(instance.prototype, catalog) {
            if find_missing_members(lookup, instance, combo, catalog).next().is_none() {
                contributions.push(create_active(ModifierSource::Combo(id), &combo.buffs));
            }
        }
    }
    if let Some(id) = lookup.modifier_context().festival
        && matches_tags(&catalog.festivals[id].def.only, tags)
    {
        contributions.push(create_active(ModifierSource::Festival(id), &catalog.festivals[id].def.buffs));
    }
    contributions
}

/// Sums the auras that cover `tile`, ignoring their `only` and `max_stack`, which apply to facilities.
pub fn sum_auras_at(lookup: &impl ModifierLookup, tile: Pos, catalog: &Catalog) -> Buffs {
    let area = Rect::from_tile(tile);
    let mut total = Buffs::default();
    for source in lookup.find_aura_sources(area) {
        for contribution in
            iter_aura_contributions(&source, area, ModifierStatus::Active, lookup.modifier_context(), catalog)
        {
            if contribution.status == ModifierStatus::Active {
                total.add_all(&contribution.buffs);
            }
        }
    }
    total
}

/// Iterates over the keys of the other members of `combo` that are not within its range of `instance`.
pub fn find_missing_members<'a>(
    lookup: &impl ModifierLookup,
    instance: &FacilityInstance,
    combo: &'a ComboDef,
    catalog: &Catalog,
) -> impl Iterator<Item = &'a str> {
    let own_key = &catalog.facilities[instance.prototype].key;
    let area = instance.footprint.expand_by(combo.range.get() as i16);
    let is_in_range = move |key: &str| {
        lookup.find_instances_in(area).any(|other| catalog.facilities[other.prototype].key == *key)
    };
    combo.members.iter().filter(move |&key| key != own_key && !is_in_range(key)).map(Ref::as_str)
}

/// Returns whether the tag filter `only` accepts a facility with `tags`. An empty filter accepts all.
pub fn matches_tags(only: &[Ref<Tag>], tags: &[Keyword]) -> bool {
    only.is_empty() || only.iter().any(|tag| tags.iter().any(|other| **other == **tag))
}

/// Returns the percentage of the buffs of `source` that reaches the nearest tile of `target`.
fn get_strength_percent(source: &AuraSource, target: Rect) -> i64 {
    let distance = i64::from(source.footprint.chebyshev_distance(target));
    (100 - source.aura.falloff.get() * (distance - 1)).max(0)
}

/// Returns whether `max_stack` auras of the same prototype are stronger than the one at `index`, or as strong
/// and earlier.
fn exceeds_max_stack(sources: &[AuraSource], index: usize, target: Rect) -> bool {
    let source = &sources[index];
    let Some(max_stack) = source.aura.max_stack else { return false };
    let strength = get_strength_percent(source, target);
    let takes_precedence = |&(other_index, other): &(usize, &AuraSource)| {
        other.prototype == source.prototype
            && (get_strength_percent(other, target), index) > (strength, other_index)
    };
    sources.iter().enumerate().filter(takes_precedence).nth(max_stack.get() as usize - 1).is_some()
}

/// Yields the base buffs of `source` with `status` and then, if that is `Active`, each of its `extra` entries.
fn iter_aura_contributions(
    source: &AuraSource,
    target: Rect,
    status: ModifierStatus,
    context: &ModifierContext,
    catalog: &Catalog,
) -> impl Iterator<Item = BuffContribution> {
    let &AuraSource { facility_id, prototype, aura, .. } = source;
    let percent = get_strength_percent(source, target);
    let is_active = status == ModifierStatus::Active;
    let extras =
        aura.extra.iter().filter(move |_| is_active).map(|(&period, amounts)| (Some(period), amounts));
    [(None, &aura.buffs)].into_iter().chain(extras).map(move |(when, amounts)| {
        let periods = when.map_or(PeriodSet::from_bool(is_active), PeriodSet::from_buff_period);
        BuffContribution {
            source: ModifierSource::Aura { facility_id, prototype, when },
            buffs: Buffs::from_config(amounts, percent, catalog),
            status: if is_active { ModifierStatus::from_periods(periods, context) } else { status },
            periods,
        }
    })
}

/// Sums the buffs of the active `contributions`.
pub fn sum_active_buffs(contributions: &[BuffContribution]) -> Buffs {
    let mut total = Buffs::default();
    for contribution in
        contributions.iter().filter(|contribution| contribution.status == ModifierStatus::Active)
    {
        total.add_all(&contribution.buffs);
    }
    total
}

/// Returns the area within the range of `aura` around `footprint`, including `footprint` itself.
pub fn get_aura_area(footprint: Rect, aura: &DecoDef) -> Rect {
    footprint.expand_by(aura.range.get() as i16)
}
