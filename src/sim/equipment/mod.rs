//! Gear: what shops sell, what fighters equip, and the town's treasures.

mod gear;
mod treasures;

pub use gear::{buy_gear, can_equip, iter_shop_stock, lend_treasure, stock_treasure};
pub use treasures::Treasures;
