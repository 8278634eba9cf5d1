//! The cumulative totals of each flow of gold, and the accounts that are derived from them.

use serde::{Deserialize, Serialize};

use crate::content::Gold;

/// The cumulative total of each flow of gold, except facility revenue, which is `Totals::income`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    /// Brought into the town by arriving visitors.
    pub brought: Gold,
    /// Won by characters from monsters.
    pub looted: Gold,
    /// Taken out of the town by departing visitors.
    pub taken_away: Gold,
    /// Stolen from characters by monsters.
    pub stolen: Gold,
    /// Paid by residents to the town.
    pub tax: Gold,
    /// Paid by the town to characters. A bounty counts once it has been won.
    pub bounties: Gold,
    /// Given by the town to characters.
    pub gifts: Gold,
    /// Spent on building, moving and roads, less refunds.
    pub building: Gold,
    /// Spent on facility levels.
    pub upgrades: Gold,
    /// Spent on land.
    pub land: Gold,
    /// Spent on daily upkeep.
    pub upkeep: Gold,
    /// Spent on festivals.
    pub festivals: Gold,
    /// Granted to the town as prizes, as relief and by incidents, less what it paid in incidents.
    pub grants: Gold,
}

/// The ledger line that records the cost of a construction command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ConstructionAccount {
    #[default]
    Building,
    Upgrades,
    Land,
}

/// The town's income and expenses, in the order of `Accounts::LINE_NAMES`. Expenses are negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Accounts(pub [Gold; 10]);

impl Accounts {
    /// The key of each line.
    pub const LINE_NAMES: [&str; 10] = [
        "takings",
        "tax",
        "grants",
        "building",
        "upgrades",
        "land",
        "upkeep",
        "festivals",
        "bounties",
        "gifts",
    ];

    pub(super) fn from_ledger(revenue: Gold, ledger: Ledger) -> Self {
        let Ledger { tax, grants, building, upgrades, land, upkeep, festivals, bounties, gifts, .. } = ledger;
        Self([revenue, tax, grants, -building, -upgrades, -land, -upkeep, -festivals, -bounties, -gifts])
    }

    /// Returns the sum of revenue and tax. Grants are excluded.
    pub fn income(self) -> Gold {
        self.0[0] + self.0[1]
    }

    /// Returns the sum of the expenses less refunds, as a positive amount.
    pub fn expenses(self) -> Gold {
        self.0[3..].iter().fold(Gold(0), |sum, &line| sum - line)
    }

    /// Returns the sum of all lines.
    pub fn net_income(self) -> Gold {
        self.0.into_iter().fold(Gold(0), |sum, line| sum + line)
    }

    /// Returns the flows since `earlier`, line by line.
    pub fn subtract(self, earlier: Self) -> Self {
        Self(std::array::from_fn(|line| self.0[line] - earlier.0[line]))
    }
}
