//! The dialogs that start a town from a scenario, or generate a sandbox or a metropolis.

use egui::{Align, DragValue, Layout, RichText, ScrollArea, Slider, Ui, vec2};
use strum::VariantArray;

use super::modal;
use crate::app::input::action::{Action, LoadRequest};
use crate::app::style::{self, Skin, color};
use crate::app::ui::PanelContext;
use crate::app::ui::widgets::add_option_buttons;
use crate::scenario::{Difficulty, GeneratorParams, SANDBOX_SIZE_RANGE, ScenarioSummary};
use crate::{i18n, tr};

/// Shows `entries`, each with its briefing, best time and play button.
pub fn show_scenario_list(context: &egui::Context, panel: &mut PanelContext, entries: &[ScenarioSummary]) {
    modal::show(context, &tr!("title-scenarios"), 760.0, |ui| {
        let height = modal::get_max_list_height(ui) + 110.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for entry in entries {
                let size = vec2(ui.available_width() - 16.0, 52.0);
                style::add_frame(ui, Skin::FLAT_TAN, 8, |ui| {
                    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                        add_scenario_row(ui, panel, entry)
                    })
                });
            }
        });
        panel.add_close_button(ui);
    });
}

fn add_scenario_row(ui: &mut Ui, panel: &mut PanelContext, entry: &ScenarioSummary) {
    let id = &entry.id;
    panel.add_button(ui, Skin::GREEN, &tr!("play"), Action::Load(LoadRequest::Open(id.into())));
    if let Some(&best_time) =
        entry.record_key.as_ref().and_then(|key| panel.profile.records.best_times.get(key))
    {
        ui.label(RichText::new(i18n::format_elapsed_time(best_time)).font(style::get_bold_font(15.0)))
            .on_hover_text(tr!("ending-best"));
        let (rect, _) = ui.allocate_exact_size(vec2(26.0, 26.0), egui::Sense::hover());
        panel.sprites.get_icon_image("trophy").paint(ui.painter(), rect, 2.0);
    }
    ui.with_layout(Layout::top_down(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let name = i18n::translate_config_text(&format!("scenario-{id}"), &entry.name);
        ui.add(egui::Label::new(RichText::new(name).font(style::get_bold_font(17.0))).truncate());
        let briefing = match &entry.campaign {
            Some(campaign_def) => i18n::translate_config_text(&format!("brief-{id}"), &campaign_def.brief),
            None => tr!("scenario-free-play"),
        };
        style::add_note(ui, &briefing, color::INK);
    });
}

/// Shows a form that edits `params`, with a button that generates the town.
pub fn show_generator_options(
    context: &egui::Context,
    panel: &mut PanelContext,
    params: &mut GeneratorParams,
) {
    let title = tr!(if matches!(params, GeneratorParams::Sandbox { .. }) {
        "title-sandbox"
    } else {
        "title-metropolis"
    });
    modal::show(context, &title, 480.0, |ui| {
        let seed = match params {
            GeneratorParams::Sandbox { size, seed, difficulty } => {
                add_option_buttons(
                    ui,
                    difficulty,
                    Difficulty::VARIANTS
                        .iter()
                        .map(|&option| (option, tr!(format!("difficulty-{}", <&str>::from(option))))),
                );
                style::add_note(
                    ui,
                    &tr!(format!("brief-sandbox-{}", <&str>::from(*difficulty))),
                    color::WOOD,
                );
                let size_range = *SANDBOX_SIZE_RANGE.start() as i16..=*SANDBOX_SIZE_RANGE.end() as i16;
                style::add_labelled_row(ui, &tr!("sandbox-size"), |ui| {
                    ui.add(Slider::new(size, size_range).logarithmic(true))
                });
                seed
            }
            GeneratorParams::Metropolis { people: population, seed } => {
                add_option_buttons(
                    ui,
                    population,
                    [10_000, 100_000, 1_000_000].map(|count| (count, i18n::format_number(count))),
                );
                style::add_note(ui, &tr!("metropolis-about"), color::WOOD);
                seed
            }
        };
        style::add_labelled_row(ui, &tr!("sandbox-seed"), |ui| {
            ui.add(DragValue::new(seed));
            if style::add_button(ui, Skin::BUTTON, &tr!("sandbox-shuffle")).clicked() {
                *seed = fastrand::u32(..1_000_000);
            }
        });
        ui.horizontal(|ui| {
            panel.add_close_button(ui);
            panel.add_button(ui, Skin::GREEN, &tr!("play"), Action::Load(LoadRequest::Generate(*params)));
        });
    });
}
