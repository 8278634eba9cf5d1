//! Turns a facility's buffs and its own modifiers into the terms of its stats.

use super::conditions::ConditionScope;
use super::context::PeriodSet;
use super::contributions::{
    BuffContribution, ModifierSource, ModifierStatus, find_contributions, matches_tags, sum_active_buffs,
};
use super::lookup::ModifierLookup;
use super::totals::Buffs;
use crate::content::{BuffId, Catalog, ModifierDef, ModifierMap, Operation, StatKind, TICKS_PER_SECOND};
use crate::sim::facilities::{FacilityInstance, StatAdjustments};

/// One term of a stat: one line of its breakdown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Modifier {
    /// Where it comes from.
    pub source: ModifierSource,
    /// The buff type that defines it, or `None` if `source` does.
    pub buff: Option<BuffId>,
    /// Its index among the `modifiers` of that buff type, prototype or perk.
    pub def_index: usize,
    /// The stat that it changes.
    pub stat: StatKind,
    /// Whether `amount` is an addition or a percentage.
    pub operation: Operation,
    /// What it contributes while it is active, after `per` and the buff's points. Time is in ticks.
    pub amount: i64,
    /// Whether it is active now.
    pub status: ModifierStatus,
    /// When it would be active, if nothing but the time changed.
    pub periods: PeriodSet,
}

impl Modifier {
    /// Returns its id and definition.
    ///
    /// # Panics
    /// Panics unless `catalog` is the one that it was evaluated with.
    pub fn get_def<'a>(&self, catalog: &'a Catalog) -> (&'a str, &'a ModifierDef) {
        let defs = match (self.buff, self.source) {
            (Some(buff), _) => &catalog.buffs[buff].def.modifiers,
            (None, ModifierSource::Own(prototype)) => &catalog.facilities[prototype].def.common.modifiers,
            (None, ModifierSource::Perk(perk)) => &catalog.perks[perk].def.modifiers,
            (None, source) => unreachable!("a modifier from {source:?} has a buff type"),
        };
        let (id, def) = defs.iter().nth(self.def_index).expect("`def_index` comes from this catalog");
        (id, def)
    }
}

/// Everything that determines a facility's stats, including what is inactive.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Evaluation {
    /// The buffs that reach it, by source.
    pub contributions: Vec<BuffContribution>,
    /// The sum of the active `contributions`.
    pub buffs: Buffs,
    /// The terms of its stats: its own modifiers, those of each contribution, and those of each perk.
    pub modifiers: Vec<Modifier>,
}

impl Evaluation {
    /// Sums the active modifiers of each stat.
    pub fn sum_adjustments(&self) -> StatAdjustments {
        let mut adjustments = StatAdjustments::default();
        for modifier in self.modifiers.iter().filter(|modifier| modifier.status == ModifierStatus::Active) {
            adjustments.add_term(modifier.stat, modifier.operation, modifier.amount);
        }
        adjustments
    }
}

/// Evaluates every buff and modifier of `instance` on the map `lookup`.
pub fn evaluate_facility(
    lookup: &impl ModifierLookup,
    instance: &FacilityInstance,
    catalog: &Catalog,
) -> Evaluation {
    let def = &catalog.facilities[instance.prototype].def;
    let stats = def.list_stats();
    let contributions = find_contributions(lookup, instance, catalog);
    let buffs = sum_active_buffs(&contributions);
    let scope = ConditionScope { lookup, catalog, footprint: instance.footprint, buffs: &buffs };

    // The effect of one point. It is independent of the source, so each buff type's is evaluated once.
    let evaluate_defs = |defs: &ModifierMap, source, buff: Option<BuffId>| -> Vec<Modifier> {
        let applicable =
            defs.values().enumerate().filter(|(_, modifier_def)| stats.contains(modifier_def.stat));
        let evaluate_def = |(def_index, modifier_def): (usize, &ModifierDef)| {
            let &ModifierDef { stat, operation, amount, ref per, ref when, ref only } = modifier_def;
            let has_tag = matches_tags(only, &def.common.tags);
            let periods = PeriodSet::from_bool(has_tag) & scope.evaluate_all(when);
            let status = match has_tag {
                true => ModifierStatus::from_periods(periods, lookup.modifier_context()),
                false => ModifierStatus::TagMismatch,
            };
            let unit =
                if (stat, operation) == (StatKind::UseTime, Operation::Add) { TICKS_PER_SECOND } else { 1 };
            let scale = per.as_ref().map_or(1, |per| scope.evaluate_scale(per));
            let amount = (amount.get() * unit as i64).saturating_mul(scale);
            Modifier { source, buff, def_index, stat, operation, amount, status, periods }
        };
        applicable.map(evaluate_def).collect()
    };

    let mut modifiers = evaluate_defs(&def.common.modifiers, ModifierSource::Own(instance.prototype), None);
    let mut per_point_by_buff = Vec::new();
    for contribution in &contributions {
        for (buff, points) in contribution.buffs.iter() {
            let index = per_point_by_buff.iter().position(|&(other, _)| other == buff).unwrap_or_else(|| {
                per_point_by_buff.push((
                    buff,
                    evaluate_defs(&catalog.buffs[buff].def.modifiers, contribution.source, Some(buff)),
                ));
                per_point_by_buff.len() - 1
            });
            modifiers.extend(per_point_by_buff[index].1.iter().map(|per_point| Modifier {
                source: contribution.source,
                amount: per_point.amount.saturating_mul(points),
                status: match contribution.status {
                    ModifierStatus::Active => per_point.status,
                    inactive => inactive,
                },
                periods: per_point.periods & contribution.periods,
                ..*per_point
            }));
        }
    }
    for &perk in &lookup.modifier_context().perks {
        // A perk is not near anything, so a line in every facility that it excludes would be noise.
        let from_perk = evaluate_defs(&catalog.perks[perk].def.modifiers, ModifierSource::Perk(perk), None);
        modifiers
            .extend(from_perk.into_iter().filter(|modifier| modifier.status != ModifierStatus::TagMismatch));
    }
    Evaluation { contributions, buffs, modifiers }
}
