//! The town's gold. `Treasury::transfer` is the only place where gold is deducted or credited.

use super::ledger::{Accounts, ConstructionAccount, Ledger};
use crate::content::Gold;
use crate::sim::commands::CommandError;

/// The reason for a movement of gold, which determines its direction and its ledger line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transfer {
    /// From a purse to the town: a facility's fee, or the price of gear.
    Revenue,
    /// From a purse to the town.
    Tax,
    /// From outside to the town: a prize, relief or the gold of an incident, which may be negative.
    Grant,
    /// From outside to the town, under `endless_gold`. It has no ledger line, and may be negative.
    EndlessGold,
    /// From the town to outside. A negative amount is a refund.
    Construction(ConstructionAccount),
    /// From the town to outside.
    Upkeep,
    /// From the town to outside.
    Festival,
    /// From the town to a purse.
    Gift,
    /// From the town into escrow. The ledger records a bounty only when it is paid.
    BountyPosted,
    /// From escrow back to the town.
    BountyRefunded,
    /// From escrow to the winners' purses.
    BountyPaid,
    /// From outside into the town, in a visitor's purse.
    VisitorArrival,
    /// Out of the town, in a visitor's purse.
    VisitorDeparture,
    /// From a monster to the winners' purses.
    Loot,
    /// From a purse to a monster.
    Theft,
}

/// The effect of a transfer on the town's balance.
enum BalanceEffect {
    Credit,
    Debit,
    Unchanged,
}

/// The town's balance, and the record of every flow of gold.
pub struct Treasury {
    gold: Gold,
    revenue: Gold,
    ledger: Ledger,
}

impl Treasury {
    /// Returns a treasury with the balance `gold` and the cumulative `revenue` and `ledger`.
    pub fn new(gold: Gold, revenue: Gold, ledger: Ledger) -> Self {
        Self { gold, revenue, ledger }
    }

    /// Returns the balance. It excludes bounties in escrow.
    pub fn gold(&self) -> Gold {
        self.gold
    }

    /// Returns the total that facilities have been paid.
    pub fn revenue(&self) -> Gold {
        self.revenue
    }

    /// Returns the total of every other flow.
    pub fn ledger(&self) -> Ledger {
        self.ledger
    }

    /// Returns the town's income and expenses since it was founded.
    pub fn accounts(&self) -> Accounts {
        Accounts::from_ledger(self.revenue, self.ledger)
    }

    /// Checks that the balance covers `cost`.
    ///
    /// # Errors
    /// Returns `InsufficientFunds` with the shortfall.
    pub fn check_funds(&self, cost: Gold) -> Result<(), CommandError> {
        let shortfall = cost - self.gold;
        (shortfall <= Gold(0)).ok_or(CommandError::InsufficientFunds { shortfall })
    }

    /// Credits or deducts `amount` and adds it to the ledger line, as `transfer` determines. The caller
    /// checks funds, and updates the purse or escrow at the other end.
    #[inline]
    pub fn transfer(&mut self, transfer: Transfer, amount: Gold) {
        use BalanceEffect::{Credit, Debit, Unchanged};

        let ledger = &mut self.ledger;
        let (effect, ledger_line) = match transfer {
            Transfer::Revenue => (Credit, Some(&mut self.revenue)),
            Transfer::Tax => (Credit, Some(&mut ledger.tax)),
            Transfer::Grant => (Credit, Some(&mut ledger.grants)),
            Transfer::EndlessGold | Transfer::BountyRefunded => (Credit, None),
            Transfer::Construction(ConstructionAccount::Building) => (Debit, Some(&mut ledger.building)),
            Transfer::Construction(ConstructionAccount::Upgrades) => (Debit, Some(&mut ledger.upgrades)),
            Transfer::Construction(ConstructionAccount::Land) => (Debit, Some(&mut ledger.land)),
            Transfer::Upkeep => (Debit, Some(&mut ledger.upkeep)),
            Transfer::Festival => (Debit, Some(&mut ledger.festivals)),
            Transfer::Gift => (Debit, Some(&mut ledger.gifts)),
            Transfer::BountyPosted => (Debit, None),
            Transfer::BountyPaid => (Unchanged, Some(&mut ledger.bounties)),
            Transfer::VisitorArrival => (Unchanged, Some(&mut ledger.brought)),
            Transfer::VisitorDeparture => (Unchanged, Some(&mut ledger.taken_away)),
            Transfer::Loot => (Unchanged, Some(&mut ledger.looted)),
            Transfer::Theft => (Unchanged, Some(&mut ledger.stolen)),
        };
        match effect {
            Credit => self.gold += amount,
            Debit => self.gold -= amount,
            Unchanged => {}
        }
        if let Some(total) = ledger_line {
            *total += amount;
        }
    }
}
