//! Configures egui's fonts, style and options.

use std::sync::Arc;

use egui::{
    CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Shadow, Stroke, TextStyle, Theme, vec2,
};

use super::color;
use super::hangul::BoldHangulProvider;

const BOLD_FAMILY_NAME: &str = "heavy";

/// Returns the font for body text. `size` is in points.
pub fn get_regular_font(size: f32) -> FontId {
    FontId::proportional(size)
}

/// Returns the extra-bold font for titles and numbers. `size` is in points.
pub fn get_bold_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD_FAMILY_NAME.into()))
}

/// Creates an egui context with the game's fonts and style.
pub fn create_context() -> egui::Context {
    let context = egui::Context::default();
    context.set_fonts(create_font_definitions());
    // Fallbacks for scripts that the embedded fonts lack, such as Korean.
    context.add_font_provider(Arc::new(BoldHangulProvider));
    context.add_font_provider(Arc::new(egui_system_font_provider::SystemFontProvider::new()));
    context.set_theme(Theme::Light);
    context.global_style_mut(configure_style);
    // Feathering adds thin triangles that are slow to draw, and pixel art needs no antialiasing.
    context.tessellation_options_mut(|options| options.feathering = false);
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        options.input_options.max_click_duration = f64::INFINITY;
        // A pass also runs ticks and issues commands, so egui must not repeat it.
        options.max_passes = std::num::NonZeroUsize::MIN;
    });
    context
}

fn create_font_definitions() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (family, name, bytes) in [
        (FontFamily::Proportional, "plain", notosans::BOLD_TTF),
        (get_bold_font(0.0).family, BOLD_FAMILY_NAME, ttf_inter::REGULAR),
    ] {
        fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [vec![name.into()], fallbacks.clone()].concat());
    }
    fonts
}

fn configure_style(style: &mut egui::Style) {
    for (text_style, font) in [
        (TextStyle::Body, get_regular_font(15.0)),
        (TextStyle::Button, get_regular_font(15.0)),
        (TextStyle::Small, get_regular_font(13.0)),
    ] {
        style.text_styles.insert(text_style, font);
    }
    style.animation_time = 0.0;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.25;
    style.interaction.show_tooltips_only_when_still = false;
    style.spacing.item_spacing = vec2(6.0, 4.0);
    style.spacing.tooltip_width = 420.0;
    style.spacing.slider_width = 220.0;
    style.spacing.interact_size.y = 22.0;
    style.spacing.scroll = egui::style::ScrollStyle::solid();

    let visuals = &mut style.visuals;
    // A blinking caret would request repaints, and prevent the window from idling.
    visuals.text_cursor.blink = false;
    visuals.override_text_color = Some(color::INK);
    visuals.window_fill = color::PAPER;
    visuals.window_stroke = Stroke::new(2.0, color::OUTLINE);
    visuals.popup_shadow = Shadow::NONE;
    visuals.menu_corner_radius = CornerRadius::same(3);
    visuals.extreme_bg_color = color::TAN;
    visuals.text_edit_bg_color = Some(egui::Color32::WHITE);
    visuals.selection.bg_fill = color::GOLD;
    visuals.selection.stroke = Stroke::new(2.0, color::WOOD);
    for widget in [&mut visuals.widgets.inactive, &mut visuals.widgets.hovered, &mut visuals.widgets.active] {
        widget.weak_bg_fill = egui::Color32::WHITE;
        widget.bg_fill = color::WOOD;
        widget.bg_stroke = Stroke::new(2.0, color::WOOD);
    }
}
