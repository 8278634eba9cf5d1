//! Formats numbers and amounts of gold.

use thousands::Separable;

use crate::content::Gold;
use crate::tr;

/// Formats `value` with thousands separators.
pub fn format_number(value: impl Separable) -> String {
    value.separate_with_commas()
}

/// Formats `value` exactly up to five digits, and otherwise truncated with a suffix, as in `123k` or `4.5M`.
pub fn format_compact_number(value: i64) -> String {
    let units = [(1_000_000_000_000, "T"), (1_000_000_000, "B"), (1_000_000, "M"), (1000, "k")];
    match units.into_iter().find(|(unit, _)| value.unsigned_abs() >= (*unit as u64).max(100_000)) {
        Some((unit, suffix)) if (value / unit).abs() < 100 => {
            format!("{}{suffix}", (value / (unit / 10)) as f64 / 10.0)
        }
        Some((unit, suffix)) => format!("{}{suffix}", value / unit),
        None => format_number(value),
    }
}

/// Formats `value` with a leading `+` or `−`. Zero gets `+`.
pub fn format_signed_number(value: i64) -> String {
    format!("{}{}", if value < 0 { "−" } else { "+" }, format_number(value.unsigned_abs()))
}

/// Formats `amount` with the currency unit.
pub fn format_gold(amount: Gold) -> String {
    tr!("gold", amount = amount.0)
}
