//! The charts tab: the history of gold, income, population and fame.

use egui::Ui;
use egui_plot::{Line, Plot};

use crate::app::style::{self, color};
use crate::sim::{StatisticsSample, Town};
use crate::{i18n, tr};

type MetricGetter = fn(&StatisticsSample) -> i64;

/// A 2×2 grid of charts, each with its title key, metric and RGB line color.
const CHARTS: [[(&str, MetricGetter, u32); 2]; 2] = [
    [
        ("measure-gold", |sample| sample.gold.0, 0xb87024),
        ("chart-income", |sample| sample.income.0, 0x2c8040),
    ],
    [
        ("top-people", |sample| sample.character_count.into(), 0x3c68b8),
        ("chart-popularity", |sample| sample.fame, 0xc85888),
    ],
];

/// Shows the charts, in a total of `height` points.
pub fn show(ui: &mut Ui, town: &Town, height: f32) {
    let samples = &town.statistics().samples;
    let current_sample = town.sample_statistics();
    for row in CHARTS {
        ui.spacing_mut().item_spacing.x = 24.0;
        ui.columns(row.len(), |columns| {
            for (ui, (key, get_metric, line_rgb)) in columns.iter_mut().zip(row) {
                style::add_value_row(ui, &tr!(key), &i18n::format_number(get_metric(&current_sample)));
                let points: Vec<_> = samples
                    .iter()
                    .chain([&current_sample])
                    .map(|sample| {
                        let time = town.calendar().time_at(sample.tick);
                        [time.day() as f64 + time.day_fraction(), get_metric(sample) as f64]
                    })
                    .collect();
                let plot = Plot::new(key)
                    .height(height / 2.0 - 32.0)
                    .include_y(0.0)
                    .include_x(3.2)
                    .allow_drag(false)
                    .allow_zoom(false)
                    .allow_scroll(false)
                    .allow_boxed_zoom(false)
                    .allow_axis_zoom_drag(false)
                    .show_background(false)
                    .grid_spacing(16.0..=60.0)
                    .grid_color(color::TAN)
                    .y_axis_min_width(44.0)
                    .label_formatter(|_| None)
                    .x_axis_formatter(|mark, _| {
                        if mark.value.fract() == 0.0 && mark.value >= 1.0 {
                            tr!("day", day = mark.value)
                        } else {
                            String::new()
                        }
                    })
                    .y_axis_formatter(|mark, _| {
                        if mark.value.fract() == 0.0 {
                            i18n::format_compact_number(mark.value as i64)
                        } else {
                            String::new()
                        }
                    });
                // Separate segments, since without feathering egui leaves gaps at sharp corners.
                let segments = points.windows(2).map(|endpoints| {
                    Line::new("", endpoints.to_vec()).color(color::from_hex(line_rgb)).width(2.5)
                });
                plot.show(ui, |plot_ui| {
                    for segment in segments {
                        plot_ui.line(segment);
                    }
                });
            }
        });
    }
}
