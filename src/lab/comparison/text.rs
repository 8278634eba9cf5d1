//! Formats a comparison as text: the terminal table, and the cells that the HTML page shares with it.

use std::fmt;

use super::runner::{Comparison, MetricComparison, PaybackComparison, SettingDiff, SummaryStatistics};
use crate::content::json::escape_control_chars;
use crate::i18n;

pub const NO_SETTING_DIFFS_MESSAGE: &str =
    "No value of the merged config differs. A scenario's own `config` goes on top of both.";
/// The terminal output lists at most this many differing settings.
const MAX_LISTED_DIFFS: usize = 20;

/// Formats `value` with at most one decimal if its magnitude is below 100, and otherwise with none.
pub fn format_rounded(value: f64) -> String {
    // Adding 0.0 turns -0.0 into 0.0.
    i18n::format_number(if value.abs() < 100.0 { (value * 10.0).round() / 10.0 + 0.0 } else { value.round() })
}

impl fmt::Display for SummaryStatistics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{} ± {}", format_rounded(self.mean), format_rounded(self.standard_deviation)))
    }
}

impl MetricComparison {
    /// Returns the relative change in percent, or a phrase if that is zero, insignificant or undefined.
    pub fn describe_change(&self) -> String {
        match self.change {
            SummaryStatistics { mean: 0.0, standard_deviation: 0.0 } => "the same".into(),
            _ if !self.is_significant => "could be luck".into(),
            SummaryStatistics { mean, .. } if self.before.mean == 0.0 => {
                if mean > 0.0 { "up" } else { "down" }.into()
            }
            SummaryStatistics { mean, .. } => format!("{:+.1}%", 100.0 * mean / self.before.mean),
        }
    }
}

impl PaybackComparison {
    /// Returns the table cells for before and after.
    pub fn format_cells(&self) -> [String; 2] {
        [0, 1].map(|config_index| {
            match (self.mean_counts[config_index], self.payback_minutes[config_index]) {
                (0.0, _) => "not built".into(),
                (count, None) => format!("never ({} built)", format_rounded(count)),
                (count, Some(minutes)) => {
                    format!("{} min ({} built)", format_rounded(minutes), format_rounded(count))
                }
            }
        })
    }
}

impl SettingDiff {
    /// Returns the table cells for before and after.
    pub fn format_cells(&self) -> [&str; 2] {
        self.values.each_ref().map(|value| value.as_deref().unwrap_or("not set"))
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            f,
            "{}. Seeds: {}. Minutes in each run: {}.\n",
            escape_control_chars(&self.scenario_name),
            self.seed_count,
            format_rounded(self.minutes_per_run)
        )?;
        for diff in self.setting_diffs.iter().take(MAX_LISTED_DIFFS) {
            writeln!(
                f,
                "{}",
                escape_control_chars(&format!("{}: {}", diff.path, diff.format_cells().join(" -> ")))
            )?;
        }
        match self.setting_diffs.len() {
            0 => writeln!(f, "{NO_SETTING_DIFFS_MESSAGE}")?,
            1..=MAX_LISTED_DIFFS => {}
            diff_count => writeln!(f, "and {} more", diff_count - MAX_LISTED_DIFFS)?,
        }
        writeln!(f, "\n{:<30}{:>20}{:>20}{:>20}", "Mean ± deviation", "Before", "After", "Change")?;
        for metric @ MetricComparison { label, before, after, change, .. } in &self.metrics {
            writeln!(f, "{label:<30}{before:>20}{after:>20}{change:>20}  {}", metric.describe_change())?;
        }
        writeln!(f, "\n{:<22}{:>24}{:>24}", "Payback", "Before", "After")?;
        for payback in &self.paybacks {
            let [before, after] = payback.format_cells();
            writeln!(f, "{:<22}{before:>24}{after:>24}", escape_control_chars(&payback.id))?;
        }
        Ok(())
    }
}
