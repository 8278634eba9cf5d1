//! The widgets that panels are built from.

use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Response, Sense, Shape, TextureId, Ui, Vec2,
};
use egui::{InnerResponse, Margin, Role, WidgetInfo, pos2, vec2};

use super::color;
use super::skin::Skin;
use super::theme::{get_bold_font, get_regular_font};

const BUTTON_HEIGHT: f32 = 32.0;
/// The height of a row of body text, in points.
pub const LINE_HEIGHT: f32 = 19.0;

/// A rectangle of a texture, to be drawn in the UI.
#[derive(Clone, Copy, Debug)]
pub struct UiImage {
    pub texture: TextureId,
    pub uv: Rect,
    /// In art pixels.
    pub size: Vec2,
}

impl UiImage {
    /// Paints the image centered in `area` and scaled to fit it, up to `max_scale`.
    pub fn paint(self, painter: &Painter, area: Rect, max_scale: f32) {
        let size = self.size * (area.size() / self.size).min_elem().min(max_scale);
        painter.image(
            self.texture,
            Rect::from_min_size((area.center() - size / 2.0).round(), size),
            self.uv,
            Color32::WHITE,
        );
    }
}

/// Adds `add_contents` on a background of `skin`, with an inner `margin`.
pub fn add_frame<T>(
    ui: &mut Ui,
    skin: Skin,
    margin: impl Into<Margin>,
    add_contents: impl FnOnce(&mut Ui) -> T,
) -> InnerResponse<T> {
    let background_index = ui.painter().add(Shape::Noop);
    let frame = egui::Frame::NONE.inner_margin(margin).show(ui, add_contents);
    ui.painter().set(background_index, skin.to_shape(frame.response.rect));
    frame
}

/// Adds `add_contents` on a `Skin::PAPER` box inside a `Skin::WOOD` frame. `add_header` draws on the frame.
pub fn add_panel_frame<T>(
    ui: &mut Ui,
    margin: i8,
    add_header: impl FnOnce(&mut Ui),
    add_contents: impl FnOnce(&mut Ui) -> T,
) -> T {
    let background_index = ui.painter().add(Shape::Noop);
    let outer_frame = egui::Frame::NONE.inner_margin(6).show(ui, |ui| {
        add_header(ui);
        add_frame(ui, Skin::PAPER, margin, add_contents)
    });
    let occluded_rect = outer_frame.inner.response.rect.shrink(5.0).round_ui();
    ui.painter()
        .set(background_index, Skin::WOOD.to_shape_with_hole(outer_frame.response.rect, occluded_rect));
    outer_frame.inner.inner
}

/// Adds outlined white text, `width` points wide, for the header of `add_panel_frame`.
pub fn add_title(ui: &mut Ui, text: &str, width: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(width, 28.0), Sense::hover());
    let galley = layout_single_line(ui.painter(), text, get_bold_font(19.0), Color32::WHITE, width - 10.0);
    ui.painter().add(create_outlined_text(rect.min + vec2(8.0, 2.0), galley, Color32::WHITE, 1.0));
}

/// Adds a button for the caller to paint on. `label` is only its accessibility name. It never takes keyboard
/// focus, because the keys control the map.
pub fn add_custom_button(ui: &mut Ui, size: Vec2, skin: Skin, label: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), label));
    let skin = match (response.is_pointer_button_down_on(), response.hovered()) {
        (true, _) => skin.to_pressed(),
        (false, true) => skin.to_hovered(),
        (false, false) => skin,
    };
    ui.painter().add(skin.to_shape(rect));
    response
}

/// Adds a text button. In a justified layout, it fills the available width.
pub fn add_button(ui: &mut Ui, skin: Skin, text: &str) -> Response {
    let galley = layout_single_line(ui.painter(), text, get_regular_font(15.0), skin.text, 320.0);
    let width = if ui.layout().horizontal_justify() { ui.available_width() } else { galley.size().x + 24.0 };
    let response = add_custom_button(ui, vec2(width.round(), BUTTON_HEIGHT), skin, text);
    ui.painter().galley(response.rect.center() - galley.size() / 2.0, galley, skin.text);
    response
}

/// Lays out `text` on one line, truncated with an ellipsis at `max_width` points.
pub fn layout_single_line(
    painter: &Painter,
    text: &str,
    font: FontId,
    color: Color32,
    max_width: f32,
) -> Arc<Galley> {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), font, color);
    job.wrap = TextWrapping::truncate_at_width(max_width);
    painter.layout_job(job)
}

/// Adds a full-width section heading.
pub fn add_heading(ui: &mut Ui, text: &str) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
    ui.painter().add(Skin::FLAT_TAN.to_shape(rect));
    ui.painter().text(
        rect.left_center() + vec2(8.0, 0.0),
        Align2::LEFT_CENTER,
        text,
        get_regular_font(14.0),
        Skin::FLAT_TAN.text,
    );
}

/// Adds a full-width horizontal line.
pub fn add_separator(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 2.0), Sense::hover());
    ui.painter().rect_filled(rect, 0.0, color::WOOD);
}

/// Adds small text that wraps.
pub fn add_note(ui: &mut Ui, text: &str, color: Color32) {
    ui.add(egui::Label::new(egui::RichText::new(text).font(get_regular_font(13.0)).color(color)).wrap());
}

/// Adds `icon`, followed by small text that wraps.
pub fn add_icon_note(ui: &mut Ui, icon: UiImage, text: &str) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(LINE_HEIGHT), Sense::hover());
        icon.paint(ui.painter(), rect, 1.0);
        add_note(ui, text, color::INK);
    });
}

/// Adds `name` and a bar that is filled to `fraction`, which is clamped to `0.0..=1.0`.
pub fn add_meter(ui: &mut Ui, name: &str, fraction: f32, fill_color: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::hover());
    let painter = ui.painter();
    let bar = rect.with_min_x(rect.center().x + 20.0).shrink2(vec2(2.0, 4.0));
    painter.galley(
        rect.min + vec2(2.0, 0.0),
        layout_single_line(painter, name, get_regular_font(15.0), color::INK, bar.left() - rect.left() - 6.0),
        color::INK,
    );
    painter.rect_filled(bar, 2.0, color::TAN);
    painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * fraction.clamp(0.0, 1.0)), 2.0, fill_color);
    response
}

/// Adds a row of `name` and `value` in the default text color, without an icon.
pub fn add_value_row(ui: &mut Ui, name: &str, value: &str) -> Response {
    add_key_value_row(ui, None, name, value, color::INK)
}

/// Adds a clickable row: `icon`, `name`, a dot leader and `value`. A truncated `name` gets a tooltip.
pub fn add_key_value_row(
    ui: &mut Ui,
    icon: Option<UiImage>,
    name: &str,
    value: &str,
    value_color: Color32,
) -> Response {
    let (id, rect) = ui.allocate_space(vec2(ui.available_width(), LINE_HEIGHT));
    // The hit area includes half of the item spacing, so that there is no gap between rows.
    let response = ui.interact(rect.expand2(vec2(0.0, ui.spacing().item_spacing.y / 2.0)), id, Sense::CLICK);
    let painter = ui.painter();
    let mut left = rect.left() + 2.0;
    if let Some(icon) = icon {
        icon.paint(painter, Rect::from_min_size(pos2(left, rect.top() - 1.0), Vec2::splat(21.0)), 2.0);
        left += 26.0;
    }
    let value_galley =
        layout_single_line(painter, value, get_bold_font(15.0), value_color, rect.width() * 0.7);
    let right = rect.right() - value_galley.size().x - 2.0;
    let name_color = if value_color == color::FADED { value_color } else { color::INK };
    let name_galley =
        layout_single_line(painter, name, get_regular_font(15.0), name_color, right - left - 6.0);
    let is_truncated = name_galley.elided;
    let mut leader = egui::Mesh::default();
    for dot_index in ((left + name_galley.size().x) / 4.0) as i32 + 2..(right / 4.0) as i32 - 1 {
        let position = pos2(dot_index as f32 * 4.0, rect.bottom() - 6.0);
        leader.add_colored_rect(Rect::from_min_size(position, Vec2::splat(2.0)), color::TAN);
    }
    painter.add(leader);
    painter.galley(pos2(left, rect.top()), name_galley, name_color);
    painter.galley(pos2(right, rect.top() + 1.0), value_galley, value_color);
    if is_truncated { response.on_hover_text(name) } else { response }
}

/// Returns `galley` at `top_left` with a dark outline, which makes it readable on any background.
pub fn create_outlined_text(top_left: Pos2, galley: Arc<Galley>, color: Color32, opacity: f32) -> Shape {
    let outline_offsets = [[-1, -1], [0, -2], [1, -1], [2, 0], [2, 2], [0, 3], [-2, 2], [-2, 0]];
    // The outline's layers overlap, so each must fade faster than the text.
    let outline_color = color::OUTLINE.gamma_multiply(opacity.powi(3));
    let outline_layers = outline_offsets.map(|[x, y]| (vec2(x as f32, y as f32), outline_color));
    let shapes = outline_layers.into_iter().chain([(Vec2::ZERO, color)]).map(|(offset, color)| {
        Shape::galley_with_override_text_color(
            top_left + offset,
            galley.clone(),
            color.gamma_multiply(opacity),
        )
    });
    Shape::Vec(shapes.collect())
}

/// Returns a box of `skin` that fills `rect`, with `galley` centered in it.
pub fn create_text_box(rect: Rect, galley: Arc<Galley>, skin: Skin) -> Shape {
    let position = rect.center() - galley.rect.center().to_vec2();
    Shape::Vec(vec![skin.to_shape(rect), Shape::galley_with_override_text_color(position, galley, skin.text)])
}

/// Adds a row with the label `name` on the left and `add_contents` on the right.
pub fn add_labelled_row<T>(ui: &mut Ui, name: &str, add_contents: impl FnOnce(&mut Ui) -> T) -> T {
    let add_row = |ui: &mut Ui| {
        let (rect, _) =
            ui.allocate_exact_size(vec2(ui.available_width() * 0.38, BUTTON_HEIGHT), Sense::hover());
        let galley = layout_single_line(ui.painter(), name, get_regular_font(15.0), color::INK, rect.width());
        ui.painter().galley(rect.left_center() - vec2(0.0, galley.size().y / 2.0), galley, color::INK);
        add_contents(ui)
    };
    ui.horizontal(add_row).inner
}

/// Adds `text_edit`. If `should_focus` is set and it lacks keyboard focus, focuses it and selects all its
/// text.
pub fn add_focused_text_edit(ui: &mut Ui, text_edit: egui::TextEdit, should_focus: bool) -> Response {
    let mut output = text_edit.show(ui);
    let response = output.response.response;
    if should_focus && !response.has_focus() {
        response.request_focus();
        output.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
        output.state.store(ui.ctx(), response.id);
    }
    response
}
