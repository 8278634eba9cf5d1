//! The title screen and the pause menu.

use egui::{Align2, Rect, Shape, vec2};

use super::{modal, saves};
use crate::app::input::action::{Action, DialogId, LoadRequest};
use crate::app::style::{self, Skin, color};
use crate::app::ui::PanelContext;
use crate::app::ui::layout::show_area;
use crate::save::SaveHeader;
use crate::tr;

fn create_page_entry(key: &'static str, page: DialogId) -> (&'static str, Action) {
    (key, Action::SetDialog(Some(page)))
}

/// Shows the menu of a running town.
pub fn show_pause_menu(context: &egui::Context, panel: &mut PanelContext) {
    let entries = [
        ("menu-resume", Action::SetDialog(None)),
        create_page_entry("menu-saves", DialogId::Saves),
        ("action-rewind", Action::OpenTimeline(None)),
        create_page_entry("menu-settings", DialogId::Settings),
        create_page_entry("action-help", DialogId::Help),
        create_page_entry("menu-mods", DialogId::Mods),
        ("menu-title", Action::Load(LoadRequest::Title)),
        ("menu-quit", Action::Quit),
    ];
    modal::show(context, &tr!("menu"), 280.0, |ui| panel.add_menu_buttons(ui, entries));
}

/// Shows the logo and the main menu. `last_played` is the result of the search for the save that "Continue"
/// would open, or `None` while the search runs.
pub fn show_title_screen(
    context: &egui::Context,
    panel: &mut PanelContext,
    last_played: Option<&Option<SaveHeader>>,
) {
    let column_rect = Align2::LEFT_CENTER
        .align_size_within_rect(vec2(300.0, 540.0), context.content_rect().shrink2(vec2(56.0, 0.0)));
    let painter = context.layer_painter(egui::LayerId::background());
    let logo = painter.layout_no_wrap("Maeul".into(), style::get_bold_font(92.0), color::GOLD);
    let logo_position = column_rect.center_top() - vec2(logo.size().x / 2.0, 14.0);
    let outline_offsets = (0..24)
        .map(|step| egui::Vec2::angled(step as f32 / 24.0 * std::f32::consts::TAU) * 6.0 + vec2(0.0, 2.0));
    let logo_layers = outline_offsets
        .map(|offset| (offset, color::OUTLINE))
        .chain([(vec2(0.0, 3.0), color::from_hex(0xe8a42c)), (vec2(0.0, 0.0), color::GOLD)]);
    painter.extend(logo_layers.map(|(offset, layer_color)| {
        Shape::galley_with_override_text_color(logo_position + offset, logo.clone(), layer_color)
    }));
    let tagline = painter.layout_no_wrap(tr!("title-motto"), style::get_regular_font(15.0), color::GOLD);
    let tagline_rect =
        Rect::from_center_size(column_rect.center_top() + vec2(0.0, 110.0), vec2(column_rect.width(), 28.0));
    painter.add(style::create_text_box(tagline_rect, tagline, Skin::DARK));

    let tutorial_entry = ("title-tutorial", Action::Load(LoadRequest::Open("tutorial".into())));
    let default_entry = match last_played {
        Some(None) => tutorial_entry,
        // An unfinished search implies that there are saves to read.
        _ => ("title-continue", Action::Load(LoadRequest::Continue)),
    };
    let other_entries = [
        create_page_entry("title-scenarios", DialogId::Scenarios),
        create_page_entry("title-sandbox", DialogId::Sandbox),
        create_page_entry("title-metropolis", DialogId::Metropolis),
        create_page_entry("title-load", DialogId::Saves),
        create_page_entry("menu-settings", DialogId::Settings),
        create_page_entry("menu-mods", DialogId::Mods),
        ("quit", Action::Quit),
    ];
    show_area(
        context,
        "title",
        Rect::from_min_max(column_rect.min + vec2(0.0, 130.0), column_rect.max),
        |ui| {
            style::add_panel_frame(
                ui,
                12,
                |_| {},
                |ui| {
                    ui.spacing_mut().item_spacing.y = 6.0;
                    panel.add_menu_buttons(ui, [default_entry].into_iter().chain(other_entries));
                    if let Some(Some(header)) = last_played {
                        ui.add(
                            egui::Label::new(
                                egui::RichText::new(saves::format_summary(header))
                                    .font(style::get_regular_font(12.0))
                                    .color(color::WOOD),
                            )
                            .truncate(),
                        );
                    }
                },
            )
        },
    );
}
