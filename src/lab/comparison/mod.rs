//! `maeul compare`: measures one scenario under two configs, and formats the result as text or HTML.

mod html;
mod runner;
mod text;

pub use html::render_html_page;
pub use runner::{Comparison, ComparisonPlan, SummaryStatistics};
