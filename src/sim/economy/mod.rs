//! The town's gold: the treasury and its ledger, payments to facilities, and upkeep.

mod ledger;
mod payments;
mod treasury;
mod upkeep;

pub use ledger::{Accounts, ConstructionAccount, Ledger};
pub use payments::charge_customer;
pub use treasury::{Transfer, Treasury};
pub use upkeep::{UpkeepSchedule, charge_upkeep};
