//! Toggle and option buttons, which need no `PanelContext`.

use egui::Ui;

use crate::app::style::{self, Skin};

/// Returns the skin of a toggle button or a tab.
pub fn get_toggle_skin(is_selected: bool) -> Skin {
    if is_selected { Skin::SELECTED } else { Skin::BUTTON }
}

/// Adds a row with a button for each value and label in `options`. A click stores the button's value in
/// `selected`. Returns whether any button was clicked.
pub fn add_option_buttons<T: PartialEq>(
    ui: &mut Ui,
    selected: &mut T,
    options: impl IntoIterator<Item = (T, String)>,
) -> bool {
    let mut clicked_value = None;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (value, label) in options {
            if style::add_button(ui, get_toggle_skin(value == *selected), &label).clicked() {
                clicked_value = Some(value);
            }
        }
    });
    let Some(value) = clicked_value else { return false };
    *selected = value;
    true
}
