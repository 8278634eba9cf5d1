//! Positions panels on the screen.

use egui::{Rect, Sense, Ui};

/// The height of the top bar, in points.
pub const TOP_BAR_HEIGHT: f32 = 46.0;
/// The height of the build bar's cards and tabs together, in points.
pub const BOTTOM_BAR_HEIGHT: f32 = 156.0;

/// Shows `add_contents` in an area that is fixed at `rect` and consumes all clicks and drags on it.
pub fn show_area<T>(
    context: &egui::Context,
    id_source: &str,
    rect: Rect,
    add_contents: impl FnOnce(&mut Ui) -> T,
) -> T {
    let area =
        egui::Area::new(egui::Id::unique(id_source)).fixed_pos(rect.min).constrain(false).fade_in(false);
    let add_sized_contents = |ui: &mut Ui| {
        ui.set_max_size(rect.size());
        add_contents(ui)
    };
    area.sense(Sense::CLICK | Sense::DRAG).show(context, add_sized_contents).inner
}
