//! The game's egui theme and widgets: wood and paper, with clipped pixel-art corners.

pub mod color;
mod hangul;
mod skin;
mod theme;
mod widgets;

pub use skin::Skin;
pub use theme::{create_context, get_bold_font, get_regular_font};
pub use widgets::{
    LINE_HEIGHT, UiImage, add_button, add_custom_button, add_focused_text_edit, add_frame, add_heading,
    add_icon_note, add_key_value_row, add_labelled_row, add_meter, add_note, add_panel_frame, add_separator,
    add_title, add_value_row, create_outlined_text, create_text_box, layout_single_line,
};
