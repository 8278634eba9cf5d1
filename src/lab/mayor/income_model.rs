//! Estimates a town's income, and the change in income that a previewed command would cause.
//!
//! The demand for each need is split among the venues that serve it, and spending is capped by the
//! characters' money. The model only has to rank purchases, so its constants are heuristics, not game rules.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::supply_model::SupplyModel;
use crate::content::{Catalog, ClassDef, FacilityTypeId, Gold, Operation, StatKind, TICKS_PER_SECOND};
use crate::grid::Pos;
use crate::sim::facility::{MAX_STAT_VALUE, Offer, Stat};
use crate::sim::{
    CommandPreview, FacilityId, FacilityInstance, HOURS_PER_DAY, Modifier, ModifierSource, ServedNeeds, Town,
    appeal, compute_base_visitor_count, evaluate_facility,
};

/// The probability that a visitor makes a visit for any one of their needs.
const VISIT_PROBABILITY_PER_NEED: f64 = 0.8;
/// The time for which a character's reservation holds a unit of capacity while they walk to the venue.
const RESERVATION_SECONDS: f64 = 5.0;
/// The gold that a resident can spend per minute.
const RESIDENT_BUDGET_PER_MINUTE: f64 = 420.0;

/// The model of one shop, gym or inn, with its buffs averaged over the year.
#[derive(Clone)]
struct VenueModel {
    prototype: FacilityTypeId,
    need_indices: SmallVec<usize, 4>,
    fame: f64,
    price: f64,
    /// Proportional to the probability that a character chooses this venue.
    choice_weight: f64,
    max_visits_per_minute: f64,
}

/// The supply of one need, summed over the venues that serve it, and the demand for it.
#[derive(Clone, Copy, Default)]
struct NeedMarket {
    total_choice_weight: f64,
    /// The sum of `choice_weight * price`.
    weighted_price_sum: f64,
    max_visits_per_minute: f64,
    visits_per_visitor: f64,
    resident_visits_per_minute: f64,
}

/// The supply and demand of the whole town.
#[derive(Clone, Default)]
struct TownMarket {
    /// Indexed by need.
    need_markets: SmallVec<NeedMarket, 8>,
    fame: f64,
    supply: SupplyModel,
}

impl TownMarket {
    /// Adds `count` copies of `venue` to the supply. A `count` of -1 removes it.
    fn add_venue(&mut self, venue: &VenueModel, count: f64, catalog: &Catalog) {
        self.fame += venue.fame * count;
        let supplied_visits =
            self.supply.estimate_max_rate(&catalog.facilities[venue.prototype].def.common.consumes, catalog);
        // A venue that is out of stock is not chosen.
        let count = count * (supplied_visits / venue.max_visits_per_minute.max(1e-9)).min(1.0);
        for &need_index in &venue.need_indices {
            let need_market = &mut self.need_markets[need_index];
            need_market.total_choice_weight += venue.choice_weight * count;
            need_market.weighted_price_sum += venue.choice_weight * venue.price * count;
            need_market.max_visits_per_minute +=
                venue.max_visits_per_minute * count / venue.need_indices.len() as f64;
        }
    }
}

/// An income estimate for one state of a town. All incomes are in gold per minute.
pub struct IncomeModel<'a> {
    town: &'a Town,
    /// The mean anchor of the venues, or the gate if there are none.
    pub venue_centroid: Pos,
    venues: BTreeMap<FacilityId, VenueModel>,
    market: TownMarket,
    /// The mean gold that a visitor arrives with.
    mean_visitor_money: f64,
    pub income_per_minute: f64,
}

/// The estimated effect of a command.
#[derive(Clone, Copy, Default)]
pub struct EstimatedChange {
    /// The change in income minus the change in upkeep, in gold.
    pub profit_per_minute: f64,
    pub fame: f64,
}

/// A smooth `min` that saturates before `limit`, as queueing and limited money do.
fn soft_min(amount: f64, limit: f64) -> f64 {
    amount * limit / (amount * amount + limit * limit).sqrt().max(1e-9)
}

impl<'a> IncomeModel<'a> {
    pub fn from_town(town: &'a Town) -> Self {
        let catalog = town.catalog();
        let map = town.tiles();
        let venue_instances: Vec<_> =
            map.instances().filter(|&(id, _)| map.get_facility(id).offer().is_some()).collect();
        let average_coordinate = |get_coordinate: fn(Pos) -> i16| {
            let sum: i64 = venue_instances
                .iter()
                .map(|(_, instance)| i64::from(get_coordinate(instance.footprint.min)))
                .sum();
            (sum / venue_instances.len() as i64) as i16
        };
        let venue_centroid = if venue_instances.is_empty() {
            map.gate().unwrap_or_default()
        } else {
            Pos::new(average_coordinate(|anchor| anchor.x), average_coordinate(|anchor| anchor.y))
        };

        let visitor_classes: Vec<&ClassDef> =
            town.visitor_classes().map(|id| &*catalog.classes[id].def).collect();
        let average_over_classes = |sum: f64| sum / visitor_classes.len().max(1) as f64;
        let mean_money_by_class = visitor_classes
            .iter()
            .filter_map(|class_def| class_def.purse.as_ref())
            .map(|money_def| (money_def.money.get() + money_def.extra.get() / 2) as f64);
        let need_markets = catalog.needs.iter().map(|(_, need)| {
            let classes_with_need = || {
                visitor_classes.iter().filter(|class_def| class_def.needs.keys().any(|key| **key == need.key))
            };
            let residents_have_need = classes_with_need().any(|class_def| class_def.citizen.is_some());
            let demand_factor = if residents_have_need && !need.def.met_at_home { 1.0 } else { 0.2 };
            NeedMarket {
                visits_per_visitor: average_over_classes(classes_with_need().count() as f64)
                    * VISIT_PROBABILITY_PER_NEED,
                resident_visits_per_minute: f64::from(town.resident_count()) * demand_factor * 100.0
                    / need.def.grows_in.0.as_seconds(),
                ..NeedMarket::default()
            }
        });
        let mut model = Self {
            town,
            venue_centroid,
            venues: BTreeMap::new(),
            market: TownMarket {
                need_markets: need_markets.collect(),
                fame: 0.0,
                supply: SupplyModel::new(catalog, |id| map.counts().get_instance_count(id).into()),
            },
            mean_visitor_money: average_over_classes(mean_money_by_class.sum()),
            income_per_minute: 0.0,
        };
        for (facility_id, instance) in venue_instances {
            let facility = map.get_facility(facility_id);
            if let Some(venue) = model.create_venue_model(
                instance,
                facility.offer(),
                &map.list_stats(facility_id, catalog),
                &evaluate_facility(map, instance, catalog).modifiers,
            ) {
                model.market.add_venue(&venue, 1.0, catalog);
                model.venues.insert(facility_id, venue);
            }
        }
        model.income_per_minute = model.estimate_total_income(&model.market);
        model
    }

    /// Estimates how the command in `preview` would change the town's profit and fame.
    pub fn estimate_change(&self, preview: &CommandPreview) -> EstimatedChange {
        let catalog = self.town.catalog();
        let mut market = self.create_market_with_supply(preview);
        let mut daily_upkeep_change = 0;
        for facility_id in
            preview.removed_facilities.iter().chain(preview.effects.iter().map(|effect| &effect.facility))
        {
            if let Some(old_venue) = self.venues.get(facility_id) {
                market.add_venue(old_venue, -1.0, catalog);
            }
            daily_upkeep_change -= self.town.tiles().get_upkeep(*facility_id).0;
        }
        for effect in &preview.effects {
            if let Some(new_venue) = self.create_venue_model(
                &effect.instance,
                effect.offer,
                &effect.stats,
                &effect.evaluation.modifiers,
            ) {
                market.add_venue(&new_venue, 1.0, catalog);
            }
            daily_upkeep_change += effect.upkeep.0;
        }
        let upkeep_change_per_minute =
            daily_upkeep_change as f64 * 60.0 / catalog.rules.day_length.0.as_seconds();
        EstimatedChange {
            profit_per_minute: self.estimate_total_income(&market)
                - self.income_per_minute
                - upkeep_change_per_minute,
            fame: market.fame - self.market.fame,
        }
    }

    /// Returns the market of the existing venues, under the supply of goods that `preview` would leave.
    fn create_market_with_supply(&self, preview: &CommandPreview) -> TownMarket {
        let (catalog, tiles) = (self.town.catalog(), self.town.tiles());
        let mut market = self.market.clone();
        let added = preview.effects.iter().filter(|effect| tiles.get_instance(effect.facility).is_none());
        let removed = preview.removed_facilities.iter().filter_map(|&id| tiles.get_instance(id));
        let count_changes: Vec<_> = added
            .map(|effect| (effect.instance.prototype, 1.0))
            .chain(removed.map(|instance| (instance.prototype, -1.0)))
            .filter(|&(id, _)| {
                let common = &catalog.facilities[id].def.common;
                common.produces.is_some() || !common.consumes.is_empty()
            })
            .collect();
        if !count_changes.is_empty() {
            for venue in self.venues.values() {
                market.add_venue(venue, -1.0, catalog);
            }
            market.supply = SupplyModel::new(catalog, |id| {
                let changes =
                    count_changes.iter().filter(|&&(other, _)| other == id).map(|(_, change)| change);
                f64::from(tiles.counts().get_instance_count(id)) + changes.sum::<f64>()
            });
            for venue in self.venues.values() {
                market.add_venue(venue, 1.0, catalog);
            }
        }
        market
    }

    /// Returns the mean income from one resident, which is the estimate for one more.
    pub fn estimate_income_per_resident(&self) -> f64 {
        let [_, resident_income] = self.estimate_income_by_source(&self.market);
        resident_income / f64::from(self.town.resident_count().max(1))
    }

    /// Returns the income from visitors, which is the part that a festival increases.
    pub fn estimate_visitor_income(&self) -> f64 {
        let [visitor_income, _] = self.estimate_income_by_source(&self.market);
        visitor_income
    }

    fn estimate_total_income(&self, market: &TownMarket) -> f64 {
        self.estimate_income_by_source(market).iter().sum()
    }

    /// Returns the income from visitors and the income from residents.
    fn estimate_income_by_source(&self, market: &TownMarket) -> [f64; 2] {
        let rules = &self.town.catalog().rules;
        let visitors_per_minute = compute_base_visitor_count(market.fame, 1.0, rules);
        let mut visits_per_visitor = 0.0;
        let mut spending_per_visitor = 0.0;
        let mut resident_spending = 0.0;
        for need_market in
            market.need_markets.iter().filter(|need_market| need_market.total_choice_weight > 1e-3)
        {
            let demand =
                visitors_per_minute * need_market.visits_per_visitor + need_market.resident_visits_per_minute;
            let served_fraction = soft_min(demand, need_market.max_visits_per_minute) / demand.max(1e-9);
            let mean_price = need_market.weighted_price_sum / need_market.total_choice_weight;
            visits_per_visitor += need_market.visits_per_visitor * served_fraction;
            spending_per_visitor += need_market.visits_per_visitor * served_fraction * mean_price;
            resident_spending += need_market.resident_visits_per_minute * served_fraction * mean_price;
        }
        spending_per_visitor *= (rules.errands.get() as f64 / visits_per_visitor.max(1e-9)).min(1.0);
        [
            visitors_per_minute * soft_min(spending_per_visitor, 1.3 * self.mean_visitor_money),
            soft_min(
                resident_spending,
                1.3 * RESIDENT_BUDGET_PER_MINUTE * f64::from(self.town.resident_count()),
            ),
        ]
    }

    /// Models `instance` with the given `stats` and `modifiers`. Returns `None` if it has no `offer`.
    fn create_venue_model(
        &self,
        instance: &FacilityInstance,
        offer: Option<Offer>,
        stats: &[Stat],
        modifiers: &[Modifier],
    ) -> Option<VenueModel> {
        let offer = offer?;
        let catalog = self.town.catalog();
        let average_over_year = |kind| {
            let add_terms = |initial: f64, operation| {
                let terms = modifiers
                    .iter()
                    .filter(|modifier| (modifier.stat, modifier.operation) == (kind, operation));
                terms
                    .fold(initial, |sum, modifier| {
                        sum + modifier.amount as f64 * self.get_active_fraction(modifier)
                    })
                    .max(0.0)
            };
            let base_value = stats.iter().find(|stat| stat.kind == Some(kind))?.base as f64;
            Some(
                (add_terms(base_value, Operation::Add) * (add_terms(100.0, Operation::Percent) / 100.0))
                    .min(MAX_STAT_VALUE as f64),
            )
        };
        let price =
            average_over_year(StatKind::Price).or_else(|| average_over_year(StatKind::Fee)).unwrap_or(0.0);
        let fame = average_over_year(StatKind::Fame).unwrap_or(0.0);
        let mean_offer = Offer { fee: Gold(price as i64), fame: fame as i64, ..offer };
        let choice_weight = appeal::compute_choice_weight(
            appeal::compute_appeal(mean_offer, &catalog.rules.appeal),
            instance.footprint.distance_to_tile(self.venue_centroid),
            &catalog.rules.appeal,
        );
        let common_def = &catalog.facilities[instance.prototype].def.common;
        let served_needs = ServedNeeds::new(instance.prototype, catalog);
        let capacity = instance.create_facility(catalog).capacity();
        let open_fraction =
            common_def.open.map_or(1.0, |hours| hours.count_hours() as f64 / HOURS_PER_DAY as f64);
        let use_seconds = average_over_year(StatKind::UseTime)
            .map_or(common_def.use_time.0.as_seconds(), |ticks| ticks / TICKS_PER_SECOND as f64);
        Some(VenueModel {
            prototype: instance.prototype,
            need_indices: catalog
                .needs
                .iter()
                .filter(|&(need_id, _)| served_needs.contains(need_id))
                .map(|(need_id, _)| need_id.index())
                .collect(),
            fame,
            price,
            choice_weight: choice_weight as f64 / 1e9 * open_fraction,
            max_visits_per_minute: capacity as f64 * 60.0 * open_fraction
                / (use_seconds + RESERVATION_SECONDS),
        })
    }

    /// Returns the fraction of the year in which `modifier` applies. Festivals count as 0.
    fn get_active_fraction(&self, modifier: &Modifier) -> f64 {
        let calendar = &self.town.catalog().rules.calendar;
        match modifier.source {
            ModifierSource::Festival(_) => 0.0,
            _ => modifier.periods.count_hours_per_four_days(calendar) as f64 / (4 * HOURS_PER_DAY) as f64,
        }
    }
}
