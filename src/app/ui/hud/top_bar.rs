//! The top bar: indicators for gold, time, fame and population, and the undo, speed and menu buttons.

use egui::{Align, Align2, Layout, Margin, Painter, Rect, Sense, Ui, Vec2, vec2};

use crate::app::input::action::{Action, DialogId, TownHallTab};
use crate::app::session::{GAME_SPEEDS, Session};
use crate::app::style::{self, Skin, color};
use crate::app::ui::PanelContext;
use crate::app::ui::layout::{TOP_BAR_HEIGHT, show_area};
use crate::app::ui::widgets::get_toggle_skin;
use crate::sim::Town;
use crate::{i18n, tr};

/// The total width of the buttons on the right, in points.
const BUTTONS_WIDTH: f32 = 366.0;
/// A season with more days has an undivided progress bar.
const MAX_SEASON_SEGMENTS: u64 = 12;

/// A box in the top bar that displays one value of the town.
struct Indicator {
    icon_name: &'static str,
    label: String,
    value: String,
    /// The fraction of the width of all indicators.
    width_fraction: f32,
    tooltip: String,
}

/// Shows the top bar, and the actual speed if the simulation can't sustain the selected one.
pub fn show(context: &egui::Context, panel: &mut PanelContext, session: &Session) {
    let screen = context.content_rect();
    // The left, right and top borders are off screen.
    let rect =
        Rect::from_min_size(screen.min - Vec2::splat(6.0), vec2(screen.width() + 12.0, TOP_BAR_HEIGHT + 6.0));
    show_area(context, "top bar", rect, |ui| {
        style::add_frame(ui, Skin::WOOD, Margin { left: 14, right: 14, top: 12, bottom: 8 }, |ui| {
            ui.horizontal(|ui| {
                add_indicators(ui, panel, &session.get_town_name());
                ui.with_layout(Layout::right_to_left(Align::Min), |ui| add_buttons(ui, panel, session));
            })
        })
    });
    if let Some(speed) = session.get_reduced_speed() {
        let painter =
            context.layer_painter(egui::LayerId::new(egui::Order::Foreground, egui::Id::unique("slow")));
        let galley = painter.layout_no_wrap(
            tr!("top-slowed", speed = format!("{speed:.1}")),
            style::get_regular_font(13.0),
            color::GOLD,
        );
        let rect = Align2::RIGHT_TOP.anchor_size(
            screen.right_top() + vec2(-86.0, TOP_BAR_HEIGHT - 8.0),
            galley.size() + vec2(16.0, 6.0),
        );
        painter.add(style::create_text_box(rect, galley, Skin::DARK));
    }
}

fn format_fame_tooltip(town: &Town) -> String {
    let visitors_per_minute = town.visitors_per_100_minutes() as f64 / 100.0;
    if visitors_per_minute <= 0.0 {
        return tr!("top-fame-tip-no-gate");
    }
    let rules = &town.catalog().rules.visitors;
    let tooltip = tr!(
        "top-fame-tip",
        visitors = visitors_per_minute,
        base = rules.per_minute.get(),
        each = rules.fame_per_visitor.get()
    );
    let Some((festival_id, _)) = town.statistics().active_festival else { return tooltip };
    let name = i18n::get_festival_name(town.catalog(), festival_id);
    let percent = town.catalog().festivals[festival_id].def.visitors.get();
    format!("{tooltip}\n{}", tr!("top-fame-tip-festival", name = name, percent = percent))
}

fn build_indicators(town: &Town, town_name: &str) -> [Indicator; 4] {
    let time = town.calendar_time();
    let date = town.date();
    let has_endless_gold = town.campaign().is_some_and(|campaign| campaign.def.endless_gold);
    [
        Indicator {
            icon_name: "coin",
            label: String::new(),
            value: if has_endless_gold { "∞".into() } else { i18n::format_gold(town.gold()) },
            width_fraction: 0.28,
            tooltip: tr!("top-gold-tip", income = town.last_day_accounts().income().0),
        },
        Indicator {
            icon_name: date.season.into(),
            label: i18n::format_date(date),
            value: i18n::format_time_of_day(time),
            width_fraction: 0.36,
            tooltip: tr!(
                "top-clock-tip",
                town = town_name,
                day = time.day(),
                seconds = time.day_length.as_seconds(),
                days = time.days_per_season
            ),
        },
        Indicator {
            icon_name: "star",
            label: tr!("stat-fame"),
            value: i18n::format_compact_number(town.fame()),
            width_fraction: 0.18,
            tooltip: format_fame_tooltip(town),
        },
        Indicator {
            icon_name: "person",
            label: tr!("top-people"),
            value: i18n::format_compact_number(town.character_count() as i64),
            width_fraction: 0.18,
            tooltip: tr!("top-people-tip", residents = town.resident_count(), all = town.character_count()),
        },
    ]
}

fn add_indicators(ui: &mut Ui, panel: &mut PanelContext, town_name: &str) {
    let town = panel.town;
    let total_width = (ui.available_width() - BUTTONS_WIDTH - 24.0).clamp(300.0, 960.0);
    for Indicator { icon_name, label, value, width_fraction, tooltip } in build_indicators(town, town_name) {
        let (rect, response) =
            ui.allocate_exact_size(vec2((total_width * width_fraction).round(), 32.0), Sense::CLICK);
        let painter = ui.painter();
        let inner_rect = rect.shrink2(vec2(10.0, 0.0));
        let text_rect = inner_rect.with_min_x(inner_rect.left() + 26.0);
        painter.add(Skin::PAPER.to_shape(rect));
        if icon_name == <&str>::from(town.date().season) {
            paint_season_progress(painter, town, text_rect);
        }
        let icon_rect = Rect::from_min_size(rect.min + vec2(4.0, 0.0), vec2(28.0, 31.0));
        panel.sprites.get_icon_image(icon_name).paint(painter, icon_rect, 2.0);
        let value_galley = style::layout_single_line(
            painter,
            &value,
            style::get_bold_font(17.0),
            color::INK,
            inner_rect.width() - 24.0,
        );
        let max_label_width = inner_rect.width() - 32.0 - value_galley.size().x;
        let label_galley = style::layout_single_line(
            painter,
            &label,
            style::get_regular_font(16.0),
            color::INK,
            max_label_width,
        );
        let paint_text = |galley: std::sync::Arc<egui::Galley>, align: Align2| {
            let position = align.align_size_within_rect(galley.size(), text_rect).min - vec2(0.0, 1.0);
            painter.galley(position, galley, color::INK);
        };
        // In a narrow window, the label is omitted and not truncated.
        if !label_galley.elided {
            paint_text(label_galley, Align2::LEFT_CENTER);
        }
        paint_text(value_galley, Align2::RIGHT_CENTER);
        let tab = if icon_name == "coin" { TownHallTab::Accounts } else { TownHallTab::Charts };
        panel.push_if_clicked(
            response.on_hover_text(tooltip),
            Action::SetDialog(Some(DialogId::TownHall(tab))),
        );
    }
}

/// Paints the season's progress bar along the bottom of `rect`, with one segment for each day.
fn paint_season_progress(painter: &Painter, town: &Town, rect: Rect) {
    let time = town.calendar_time();
    let segment_count = if time.days_per_season <= MAX_SEASON_SEGMENTS { time.days_per_season } else { 1 };
    let bar = Rect::from_x_y_ranges(rect.x_range(), rect.bottom() - 7.0..=rect.bottom() - 4.0);
    let mut mesh = egui::Mesh::default();
    let get_x = |fraction: f32| egui::lerp(bar.x_range(), fraction).round();
    let progress_x =
        get_x((time.day_of_season as f32 + time.day_fraction() as f32) / time.days_per_season as f32);
    for index in 0..segment_count {
        let [left, right] = [index, index + 1].map(|boundary| get_x(boundary as f32 / segment_count as f32));
        let segment = bar.with_min_x(left).with_max_x(right - 3.0);
        mesh.add_colored_rect(segment, color::TAN);
        mesh.add_colored_rect(
            segment.with_max_x(progress_x.clamp(left, segment.right().max(left))),
            color::from_hex(0xf4943c),
        );
    }
    painter.add(mesh);
}

/// Adds the buttons from right to left.
fn add_buttons(ui: &mut Ui, panel: &mut PanelContext, session: &Session) {
    ui.spacing_mut().item_spacing.x = 4.0;
    panel.push_if_clicked(
        style::add_button(ui, Skin::BUTTON, &tr!("menu")),
        Action::SetDialog(Some(DialogId::Menu)),
    );
    ui.add_space(8.0);
    for (icon_name, speed) in ["play", "fast", "fastest"].into_iter().zip(GAME_SPEEDS).rev() {
        let skin = get_toggle_skin(!session.is_paused && session.speed == speed);
        panel.add_icon_button(ui, icon_name, skin, Action::SetSpeed(speed));
    }
    panel.add_icon_button(ui, "pause", get_toggle_skin(session.is_paused), Action::TogglePause);
    ui.add_space(8.0);
    let can_undo = panel.town.last_undoable_command().is_some();
    for (icon_name, is_available, action) in
        [("redo", session.can_redo(), Action::Redo), ("undo", can_undo, Action::Undo)]
    {
        // An unavailable button stays enabled, so that a click shows the reason.
        ui.scope(|ui| {
            ui.multiply_opacity(if is_available { 1.0 } else { 0.5 });
            panel.add_icon_button(ui, icon_name, Skin::BUTTON, action);
        });
    }
}
