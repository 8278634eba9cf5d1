//! The rewind timeline: a slider over the town's journal, with a marker for each command.

use egui::{Align, Align2, Layout, Rect, RichText, ScrollArea, Sense, Ui, Vec2, pos2, vec2};

use crate::app::input::action::Action;
use crate::app::rewind::{PastState, Rewind};
use crate::app::session::Session;
use crate::app::style::{self, Skin, color};
use crate::app::ui::PanelContext;
use crate::app::ui::layout::{BOTTOM_BAR_HEIGHT, show_area};
use crate::app::ui::widgets::get_toggle_skin;
use crate::content::Ticks;
use crate::save::{Journal, JournalEntry, JournalPoint, SegmentStatus};
use crate::sim::{Calendar, Command, ManagementCommand, Tick};
use crate::{i18n, tr};

const MARKER_SIZE: f32 = 34.0;

/// Shows the timeline at the bottom of the screen, where the build bar otherwise is.
pub fn show(context: &egui::Context, panel: &mut PanelContext, session: &Session, rewind: &Rewind) {
    let screen = context.content_rect();
    let rect =
        Rect::from_min_max(pos2(8.0, screen.bottom() - BOTTOM_BAR_HEIGHT), screen.max - Vec2::splat(6.0));
    let add_contents = |ui: &mut Ui| {
        add_slider(ui, panel, session, rewind);
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| add_controls(ui, panel, rewind));
    };
    show_area(context, "timeline", rect, |ui| style::add_panel_frame(ui, 10, |_| {}, add_contents));
}

fn add_slider(ui: &mut Ui, panel: &mut PanelContext, session: &Session, rewind: &Rewind) {
    let journal = &session.journal;
    // The present town's calendar, since a past one lacks the later changes of `day_length`.
    let calendar = session.town().calendar();
    let (slider_rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 80.0), Sense::hover());
    let track = Rect::from_min_max(slider_rect.min + vec2(20.0, 44.0), slider_rect.max - vec2(20.0, 22.0));
    let start = journal.start_point().tick;
    let end = journal.end_point().tick;
    let tick_count = (end - start).0.max(1) as f32;
    let get_x = |tick: Tick| track.left() + track.width() * (tick - start).0 as f32 / tick_count;

    let slider = ui.interact(
        track.expand2(vec2(20.0, 10.0)),
        ui.scope_id().with("slider"),
        Sense::CLICK | Sense::DRAG,
    );
    if let Some(pointer) = slider.interact_pointer_pos() {
        let point = journal.get_point_at(
            start + Ticks(((pointer.x - track.left()) / track.width() * tick_count).round() as u64),
        );
        if point != rewind.target || rewind.is_showing_autosave() {
            panel.actions.push(Action::OpenTimeline(Some(point)));
        }
    }
    ui.painter().add(Skin::BUTTON.to_pressed().to_shape(track));
    paint_uncertain_segments(ui, journal, track, get_x);
    for (tick, corner, align) in
        [(start, track.left_bottom(), Align2::LEFT_TOP), (end, track.right_bottom(), Align2::RIGHT_TOP)]
    {
        ui.painter().text(
            corner + vec2(0.0, 7.0),
            align,
            i18n::format_day_and_time(calendar.time_at(tick)),
            style::get_regular_font(13.0),
            color::WOOD,
        );
    }

    // A marker that would overlap the previous one is omitted, but its notch is still painted.
    let mut next_marker_min_x = f32::MIN;
    let mut last_notch_x = f32::MIN;
    for (index, entry) in journal.entries().iter().enumerate() {
        let x = get_x(entry.tick).round();
        if std::mem::replace(&mut last_notch_x, x) != x {
            ui.painter().rect_filled(
                Rect::from_min_max(pos2(x - 1.0, track.top() - 6.0), pos2(x + 1.0, track.bottom() - 2.0)),
                0.0,
                color::WOOD,
            );
        }
        if x >= next_marker_min_x {
            next_marker_min_x = x + MARKER_SIZE;
            let rect = Rect::from_center_size(
                pos2(x, slider_rect.top() + MARKER_SIZE / 2.0 + 2.0),
                Vec2::splat(MARKER_SIZE),
            );
            add_marker(ui, panel, rect, entry, index, calendar);
        }
    }
    if !rewind.is_showing_autosave() {
        ui.painter().add(Skin::SELECTED.to_shape(Rect::from_center_size(
            pos2(get_x(rewind.target.tick), track.center().y),
            vec2(16.0, 26.0),
        )));
    }
}

/// Tints and labels the parts of `track` that another version played, or that the current rules can't replay.
fn paint_uncertain_segments(ui: &Ui, journal: &Journal, track: Rect, get_x: impl Fn(Tick) -> f32) {
    let mut label = None;
    for (ticks, status) in journal.find_uncertain_segments() {
        let (key, tint) = match status {
            SegmentStatus::Diverged(_) => ("rewind-segment-diverged", color::LOSS),
            _ => ("rewind-segment-older", color::WOOD),
        };
        let segment_rect = track.with_min_x(get_x(ticks.start).round()).with_max_x(get_x(ticks.end).round());
        ui.painter().rect_filled(segment_rect.shrink2(vec2(0.0, 3.0)), 0.0, tint.gamma_multiply(0.6));
        if label.is_none() || matches!(status, SegmentStatus::Diverged(_)) {
            label = Some((key, tint));
        }
    }
    if let Some((key, text_color)) = label {
        ui.painter().text(
            track.center_bottom() + vec2(0.0, 7.0),
            Align2::CENTER_TOP,
            tr!(key),
            style::get_regular_font(13.0),
            text_color,
        );
    }
}

/// Adds the marker for `entry`, which is at `index` in the journal. A click seeks to just before its command.
fn add_marker(
    ui: &mut Ui,
    panel: &mut PanelContext,
    rect: Rect,
    entry: &JournalEntry,
    index: usize,
    calendar: &Calendar,
) {
    let catalog = panel.town.catalog();
    let prototype = entry.facility_key.as_ref().and_then(|key| catalog.facilities.find(key));
    let (icon_name, key) = match entry.command {
        Command::Build { .. } => ("home", "mark-built"),
        Command::Upgrade(_) => ("upgrade", "mark-upgraded"),
        Command::BuyLand(_) => ("flag", "mark-land"),
        Command::Rename(..) => ("pencil", "mark-renamed"),
        Command::Manage(ManagementCommand::StartFestival(_)) => ("festival", "mark-festival"),
        Command::Manage(ManagementCommand::SetTutorialProgress(_)) => ("book", "mark-lesson"),
        Command::Move { .. } | Command::Swap(..) => ("move", "mark-moved"),
        Command::Rotate(_) => ("turn", "mark-turned"),
        Command::Demolish(_) => ("bulldoze", "mark-demolished"),
        Command::BuildRoad(_) => ("road", "mark-road"),
        Command::RemoveRoad(_) => ("road", "mark-lifted"),
        Command::Manage(ManagementCommand::PostBounty(_) | ManagementCommand::PostDenBounty(_)) => {
            ("bounty", "mark-bounty")
        }
        Command::Manage(_) => ("gift", "mark-gift"),
        Command::Choose { .. } => ("question", "mark-choice"),
        Command::Undo => ("undo", "mark-undone"),
        Command::Reconfigure(_) => ("star", "mark-config"),
        Command::Reseed(_) => ("star", "mark-reseeded"),
    };
    let image = match prototype {
        Some(prototype) if matches!(entry.command, Command::Build { .. }) => {
            panel.sprites.get_facility_portrait(prototype)
        }
        _ => panel.sprites.get_icon_image(icon_name),
    };
    image.paint(ui.painter(), rect, 2.0);
    let response = ui.interact(rect, ui.scope_id().with(index), Sense::CLICK).on_hover_ui(|ui| {
        let name = prototype
            .map(|prototype| i18n::get_facility_type_name(catalog, prototype))
            .or_else(|| entry.facility_key.clone())
            .unwrap_or_default();
        ui.label(tr!(
            "mark-tip",
            moment = i18n::format_day_and_time(calendar.time_at(entry.tick)),
            what = tr!(key, name = name)
        ));
    });
    panel.push_if_clicked(
        response,
        Action::OpenTimeline(Some(JournalPoint { tick: entry.tick, entry_count: index })),
    );
}

/// Adds the buttons and the status text, from right to left.
fn add_controls(ui: &mut Ui, panel: &mut PanelContext, rewind: &Rewind) {
    panel.push_if_clicked(style::add_button(ui, Skin::BUTTON, &tr!("rewind-cancel")), Action::Cancel);
    let is_ready = rewind.past.is_some() && rewind.get_seek_progress().is_none();
    let resume_button =
        ui.add_enabled_ui(is_ready, |ui| style::add_button(ui, Skin::GREEN, &tr!("rewind-play-on"))).inner;
    panel.push_if_clicked(resume_button.on_hover_text(tr!("rewind-play-on-tip")), Action::ResumeFromPast);

    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ScrollArea::horizontal().max_width(ui.available_width() / 2.0).show(ui, |ui| {
            for (save, header) in
                rewind.older_autosaves.iter().filter_map(|save| Some((save, save.header.as_ref().ok()?)))
            {
                let is_shown =
                    matches!(&rewind.past, Some(PastState::Autosave(path, _)) if *path == save.path);
                let button = style::add_button(ui, get_toggle_skin(is_shown), &tr!("day", day = header.day));
                panel.push_if_clicked(
                    button.on_hover_text(tr!("rewind-older-tip")),
                    Action::PreviewAutosave(save.path.clone()),
                );
            }
        });
        let status = match (rewind.divergence, rewind.get_seek_progress()) {
            (Some(_), _) => RichText::new(tr!("rewind-diverged")).color(color::LOSS),
            (_, Some(progress)) => tr!("rewind-seeking", percent = (progress * 100.0).round()).into(),
            _ if rewind.past.is_some() => {
                tr!("rewind-showing", moment = i18n::format_day_and_time(panel.town.calendar_time())).into()
            }
            _ => tr!("rewind-how").into(),
        };
        ui.add(egui::Label::new(status).truncate());
    });
}
