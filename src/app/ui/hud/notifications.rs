//! The non-modal messages over the map: notices and config errors.

use egui::{FontId, Margin, Rect, RichText, ScrollArea, Ui};

use crate::app::input::action::Action;
use crate::app::style::{self, Skin, color};
use crate::app::ui::layout::show_area;
use crate::app::ui::notification_queue::Notifications;
use crate::tr;

/// Stacks `config_errors` and `notices` from the top of `available_rect`. The errors stay until the config
/// is fixed.
pub fn show(
    context: &egui::Context,
    notices: &Notifications,
    config_errors: Option<&str>,
    available_rect: Rect,
    actions: &mut Vec<Action>,
) {
    let max_size = available_rect.size().min(egui::vec2(760.0, 400.0));
    let mut top = available_rect.top();
    let mut index = 0;
    // Each message has its own area, so that the map beside a short one still receives clicks.
    let mut show_message = |skin, margin: Margin, add_contents: &mut dyn FnMut(&mut Ui)| {
        let rect = Rect::from_min_size(egui::pos2(available_rect.left(), top), max_size);
        let frame = show_area(context, &format!("message {index}"), rect, |ui| {
            style::add_frame(ui, skin, margin, add_contents)
        });
        top = frame.response.rect.bottom() + 4.0;
        index += 1;
    };
    if let Some(errors) = config_errors {
        show_message(Skin::RED, Margin::same(6), &mut |ui| {
            ui.label(RichText::new(tr!("config-broken")).color(Skin::RED.text));
            style::add_frame(ui, Skin::PAPER, 8, |ui| {
                add_diagnostics_view(ui, errors, (max_size.y - 50.0).max(40.0))
            });
        });
    }
    for notice in &notices.entries {
        let skin = notice.skin;
        show_message(skin, Margin::symmetric(10, 6), &mut |ui| {
            ui.horizontal(|ui| {
                if let Some((label, action)) = &notice.button
                    && style::add_button(ui, Skin::GREEN, label).clicked()
                {
                    actions.push(action.clone());
                }
                ui.add(egui::Label::new(RichText::new(&notice.text).color(skin.text)).wrap());
            });
        });
    }
}

/// Adds a scrollable view of rendered `diagnostics`, in a monospace font so that their carets align.
pub fn add_diagnostics_view(ui: &mut Ui, diagnostics: &str, max_height: f32) {
    let font = FontId::monospace(13.0);
    let lines: Vec<_> = diagnostics.lines().collect();
    ui.spacing_mut().item_spacing.y = 0.0;
    let row_height = ui.fonts_mut(|fonts| fonts.row_height(&font));
    let scroll_area = ScrollArea::both().max_height(max_height).min_scrolled_height(max_height);
    scroll_area.show_rows(ui, row_height, lines.len(), |ui, visible_range| {
        for line in &lines[visible_range] {
            let text_color = if line.starts_with("error") { color::LOSS } else { color::INK };
            ui.add(egui::Label::new(RichText::new(*line).font(font.clone()).color(text_color)).extend());
        }
    });
}
