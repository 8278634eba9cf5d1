//! Recomputes a town's gold, purses and treasures from its events, and compares them with its state.

use std::collections::BTreeMap;

use maeul::content::Gold;
use maeul::sim::{ActorId, Event, Ledger, Town};

use super::content::TREASURE_KEY;

/// The balances that the recorded events imply.
#[derive(Default)]
pub struct GoldAudit {
    gold: Gold,
    purses: BTreeMap<ActorId, Gold>,
    /// The total of the bounties that are posted, and neither paid nor refunded.
    open_bounties: Gold,
    /// Loot and bounties that are won, and not yet in a winner's purse.
    undistributed_loot: Gold,
    income: Gold,
    ledger: Ledger,
    treasure_count: usize,
    /// The cost in the previous event, if it was `GoldSpent`. Only the next event identifies it as an
    /// upgrade.
    last_cost: Gold,
    initial_gold: Gold,
}

impl GoldAudit {
    /// Starts an audit of `town`, which must not have run a tick yet.
    pub fn from_town(town: &Town) -> Self {
        Self { gold: town.gold(), initial_gold: town.gold(), purses: collect_purses(town), ..Self::default() }
    }

    /// Applies `event` to the balances.
    pub fn record_event(&mut self, event: &Event) {
        let Self {
            gold,
            purses,
            open_bounties,
            undistributed_loot,
            income,
            ledger,
            treasure_count,
            last_cost,
            ..
        } = self;
        let previous_cost = std::mem::take(last_cost);
        let mut pay_town = |actor, paid: Gold| {
            *purses.get_mut(&actor).unwrap() -= paid;
            *gold += paid;
        };
        match *event {
            Event::VisitStarted { actor, paid, .. } | Event::GearBought { actor, paid, .. } => {
                pay_town(actor, paid);
                *income += paid;
            }
            Event::TaxPaid { actor, paid } => {
                pay_town(actor, paid);
                ledger.tax += paid;
            }
            Event::GiftGiven { actor, gold: gift } => {
                pay_town(actor, -gift);
                ledger.gifts += gift;
            }
            Event::VisitorArrived { actor, money } => {
                purses.insert(actor, money);
                ledger.brought += money;
            }
            Event::VisitorLeft { actor, money, .. } => {
                assert_eq!(purses.remove(&actor), Some(money));
                ledger.taken_away += money;
            }
            Event::Struck { actor, stolen, .. } => {
                *purses.get_mut(&actor).unwrap() -= stolen;
                ledger.stolen += stolen;
            }
            Event::MonsterBeaten { loot, bounty, .. } => {
                *open_bounties -= bounty;
                *undistributed_loot += loot + bounty;
                ledger.looted += loot;
                ledger.bounties += bounty;
            }
            Event::Looted { actor, share } => {
                *undistributed_loot -= share;
                *purses.get_mut(&actor).unwrap() += share;
            }
            Event::BountyPosted { gold: bounty, .. } => {
                *gold -= bounty;
                *open_bounties += bounty;
            }
            Event::BountyLapsed { refund } => {
                *gold += refund;
                *open_bounties -= refund;
            }
            Event::GoldSpent { cost, .. } => {
                *gold -= cost;
                ledger.building += cost;
                *last_cost = cost;
            }
            Event::LevelChanged { .. } => {
                ledger.building -= previous_cost;
                ledger.upgrades += previous_cost;
            }
            Event::UpkeepPaid { paid, .. } => {
                *gold -= paid;
                ledger.upkeep += paid;
            }
            Event::FestivalBegan { cost, .. } => {
                *gold -= cost;
                ledger.festivals += cost;
            }
            Event::RankEarned { prize, .. }
            | Event::YearReviewed { prize, .. }
            | Event::IncidentResolved { gold: prize, .. }
            | Event::ReliefGranted { gold: prize } => {
                *gold += prize;
                ledger.grants += prize;
            }
            Event::DenCleared { treasure: Some(_), .. } => *treasure_count += 1,
            _ => {}
        }
    }

    /// Asserts that the balances and the treasure count match `town`. Call it with every event recorded.
    #[track_caller]
    pub fn assert_matches_town(&self, town: &Town) {
        self.assert_gold_matches_town(town);
        let fighters = town.characters().filter_map(|character| character.fighter);
        let equipped = fighters.flat_map(|fighter| fighter.gear).flatten();
        let stocked = town.tiles().instances().flat_map(|(id, _)| town.iter_shop_stock(id));
        let all_gear = town.treasure_inventory().iter().copied().chain(equipped).chain(stocked);
        let treasure_count = all_gear.filter(|&gear| town.catalog().gear[gear].key == TREASURE_KEY).count();
        assert_eq!(treasure_count, self.treasure_count, "treasure count");
    }

    /// Asserts that the balances match `town`. Unlike `assert_matches_town`, it holds under any config.
    #[track_caller]
    pub fn assert_gold_matches_town(&self, town: &Town) {
        let bounties = town.actors().filter_map(|actor| actor.monster?.bounty);
        let open_bounties = bounties.fold(Gold(0), |sum, (amount, _)| sum + amount);
        assert_eq!(self.undistributed_loot, Gold(0), "loot was not distributed");
        assert_eq!(
            (town.gold(), open_bounties, town.totals().income),
            (self.gold, self.open_bounties, self.income)
        );
        assert_eq!(collect_purses(town), self.purses);
        // `GoldSpent` does not distinguish land purchases from construction.
        let Ledger { building, land, .. } = town.ledger();
        assert_eq!(Ledger { building: building + land, land: Gold(0), ..town.ledger() }, self.ledger);
        assert_eq!(
            self.initial_gold + town.accounts().net_income(),
            self.gold + self.open_bounties,
            "net income"
        );
    }
}

fn collect_purses(town: &Town) -> BTreeMap<ActorId, Gold> {
    town.characters().map(|character| (character.id, character.money)).collect()
}
