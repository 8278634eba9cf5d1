//! The frame that all modal dialogs share.

use egui::{Color32, Frame, Id, Modal, Ui};

use crate::app::style::{self, Skin};

/// Shows a centered modal dialog that is `width` points wide, or narrower if the window is. `title` is also
/// the source of its egui id.
pub fn show<T>(
    context: &egui::Context,
    title: &str,
    width: f32,
    add_contents: impl FnOnce(&mut Ui) -> T,
) -> T {
    let id = Id::unique(title);
    let modal = Modal::new(id).area(Modal::default_area(id).fade_in(false)).frame(Frame::NONE);
    let add_body = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 6.0;
        add_contents(ui)
    };
    let add_framed_body = |ui: &mut Ui| {
        ui.set_width(width.min(context.content_rect().width() - 32.0).max(100.0));
        style::add_panel_frame(ui, 14, |ui| style::add_title(ui, title, ui.available_width()), add_body)
    };
    modal
        .backdrop_color(Color32::from_rgba_unmultiplied(30, 20, 50, 110))
        .show(context, add_framed_body)
        .inner
}

/// Returns the height that is available to a list in a dialog, in points.
pub fn get_max_list_height(ui: &Ui) -> f32 {
    (ui.ctx().content_rect().height() - 260.0).max(80.0)
}

/// Adds `question` with buttons to cancel or confirm a destructive action. Returns whether the player
/// confirmed, or `None` if neither button was clicked.
pub fn add_confirmation(
    ui: &mut Ui,
    question: &str,
    confirm_label: &str,
    cancel_label: &str,
) -> Option<bool> {
    ui.label(question);
    let add_buttons = |ui: &mut Ui| {
        let is_cancelled = style::add_button(ui, Skin::BUTTON, cancel_label).clicked();
        let is_confirmed = style::add_button(ui, Skin::RED, confirm_label).clicked();
        (is_confirmed || is_cancelled).then_some(is_confirmed)
    };
    ui.horizontal(add_buttons).inner
}
