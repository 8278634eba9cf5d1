//! Renders a comparison as a self-contained HTML page with SVG charts.

use std::error::Error;

use maud::{DOCTYPE, Markup, PreEscaped, html};
use plotters::prelude::*;

use super::runner::{Comparison, SummaryStatistics};
use super::text::{NO_SETTING_DIFFS_MESSAGE, format_rounded};
use crate::sim::StatisticsSample;

/// Blue for before and orange for after, which colour-blind readers can distinguish.
const SERIES_COLORS: [RGBColor; 2] = [RGBColor(0x00, 0x72, 0xb2), RGBColor(0xd5, 0x5e, 0x00)];

type SampleValueFn = fn(&StatisticsSample) -> f64;

/// The title of each chart, and the function that reads its value from a sample.
const CHARTS: [(&str, SampleValueFn); 6] = [
    ("Gold", |sample| sample.gold.0 as f64),
    ("Income a day", |sample| sample.income.0 as f64),
    ("People", |sample| sample.character_count.into()),
    ("Residents", |sample| sample.resident_count.into()),
    ("Fame", |sample| sample.fame as f64),
    ("Rank", |sample| sample.rank.into()),
];

/// A value at one time, summarized over all seeds.
struct ChartPoint {
    minutes: f64,
    value: SummaryStatistics,
}

/// Returns the HTML page for `comparison`.
///
/// `maud` escapes everything except the stylesheet and the charts, which contain no text from the config.
pub fn render_html_page(comparison: &Comparison) -> String {
    let Comparison { scenario_name, seed_count, minutes_per_run, setting_diffs, metrics, paybacks, samples } =
        comparison;
    let config_headers = html! { th.before { "Before" } th.after { "After" } };
    let document = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width";
            title { (scenario_name) ": two configs compared" }
            style { (PreEscaped(include_str!("../../../assets/lab.css"))) }
            h1 { (scenario_name) }
            p { "Seeds: " (seed_count) ". Minutes in each run: " (format_rounded(*minutes_per_run)) "." }
            h2 { "What was changed" }
            @if setting_diffs.is_empty() { p { (NO_SETTING_DIFFS_MESSAGE) } } @else {
                table {
                    tr { th { "Value" } (config_headers) }
                    @for diff in setting_diffs {
                        tr { td { (diff.path) } @for cell in diff.format_cells() { td { (cell) } } }
                    }
                }
            }
            h2 { "What it did" }
            table {
                tr { th { "Mean ± deviation" } (config_headers) th { "Change" } th {} }
                @for metric in metrics {
                    tr.clear[metric.is_significant] {
                        td { (metric.label) } td { (metric.before) } td { (metric.after) }
                        td { (metric.change) } td { (metric.describe_change()) }
                    }
                }
            }
            h2 { "Over time" }
            p {
                "The mean " b.before { "before" } " and " b.after { "after" }
                ", in a band of one standard deviation, by the minute."
            }
            .charts {
                @for (chart_title, get_value) in CHARTS {
                    figure { figcaption { (chart_title) } (render_chart(samples, get_value)) }
                }
            }
            h2 { "Payback" }
            p {
                "Minutes to earn back what a facility and its levels cost, after upkeep. "
                "For decorations and homes it is the automatic mayor's estimate."
            }
            table {
                tr { th { "Facility" } (config_headers) th {} }
                @for payback in paybacks {
                    tr {
                        td { (payback.name) } @for cell in payback.format_cells() { td { (cell) } }
                        td.bars {
                            @for (minutes, class) in payback.payback_minutes.iter().zip(["before", "after"]) {
                                @let width_percent = minutes.unwrap_or(0.0).min(40.0) * 2.5;
                                div class=(class) style={ "width:" (width_percent) "%" } {}
                            }
                        }
                    }
                }
            }
        }
    };
    document.into_string()
}

/// Returns an SVG chart of `get_value` over time. `samples` is indexed by config and then by seed.
fn render_chart(samples: &[Vec<Vec<StatisticsSample>>; 2], get_value: SampleValueFn) -> Markup {
    let series_by_config = samples.each_ref().map(|runs| {
        let to_point = |(sample_index, sample): (usize, &StatisticsSample)| ChartPoint {
            minutes: sample.tick.since_start().as_seconds() / 60.0,
            value: SummaryStatistics::from_values(
                runs.iter().filter_map(|run_samples| run_samples.get(sample_index)).map(get_value),
            ),
        };
        runs[0].iter().enumerate().map(to_point).collect::<Vec<_>>()
    });
    let mut svg = String::new();
    draw_chart(&mut svg, &series_by_config).expect("the SVG string backend performs no I/O");
    PreEscaped(svg)
}

/// Draws each series as a line for its mean, inside a band of one standard deviation.
fn draw_chart(svg: &mut String, series_by_config: &[Vec<ChartPoint>; 2]) -> Result<(), Box<dyn Error>> {
    let points = || series_by_config.iter().flatten();
    let max_x = points().map(|point| point.minutes).fold(1.0, f64::max);
    let max_y = points().map(|point| point.value.mean + point.value.standard_deviation).fold(1.0, f64::max);
    let drawing_area = SVGBackend::with_string(svg, (440, 250)).into_drawing_area();
    let mut chart = ChartBuilder::on(&drawing_area)
        .margin(10)
        .x_label_area_size(22)
        .y_label_area_size(56)
        .build_cartesian_2d(0.0..max_x, 0.0..max_y)?;
    let format_label = |value: &f64| format_rounded(*value);
    chart
        .configure_mesh()
        .max_light_lines(0)
        .x_labels(7)
        .y_labels(6)
        .label_style(("sans-serif", 15))
        .x_label_formatter(&format_label)
        .y_label_formatter(&format_label)
        .draw()?;
    for (series, color) in series_by_config.iter().zip(SERIES_COLORS) {
        let get_curve = |z_score: f64| {
            series.iter().map(move |ChartPoint { minutes, value }| {
                (*minutes, (value.mean + z_score * value.standard_deviation).max(0.0))
            })
        };
        let band_outline: Vec<_> = get_curve(1.0).chain(get_curve(-1.0).rev()).collect();
        chart.draw_series([Polygon::new(band_outline, color.mix(0.15))])?;
        chart.draw_series(LineSeries::new(get_curve(0.0), color.stroke_width(2)))?;
    }
    Ok(drawing_area.present()?)
}
