//! Headless runs: the automatic mayor, reports, event logs and comparisons of two configs.

mod comparison;
mod event_log;
mod headless;
mod mayor;
mod report;
mod trial;

pub use comparison::{Comparison, ComparisonPlan, SummaryStatistics, render_html_page};
pub use event_log::EventLog;
pub use headless::run_headless;
pub use mayor::{Mayor, MayorStrategy, choose_roadside_build};
pub use report::{RejectedScriptStep, Report};
pub use trial::{Purchase, Trial};
