//! Buff sources other than decos and auras, which `tests/buffs.rs` specifies.

mod combos;
