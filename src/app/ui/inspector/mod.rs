//! The inspector: the panel for the selected facility, character, monster or den.

mod actor_sections;
mod bounty;
mod character;
mod den;
mod facility;
mod monster;
mod stat_breakdown;

use egui::{Align2, Rect, RichText, ScrollArea, Sense, Ui, pos2, vec2};

use super::PanelContext;
use super::layout::{BOTTOM_BAR_HEIGHT, TOP_BAR_HEIGHT, show_area};
use super::widgets::get_toggle_skin;
use crate::app::input::action::{Action, DialogId};
use crate::app::input::selection::Selection;
use crate::app::style::{self, Skin, UiImage, color};
use crate::content::Config;
use crate::sim::{ActorView, CommandPreview, ManagementCommand, Subject};
use crate::{i18n, tr};

/// The width of the inspector, in points.
pub const WIDTH: f32 = 284.0;
/// The maximum number of rows in each list of modifiers, gear or occupants.
const MAX_LIST_ROWS: usize = 40;

/// A label and a value, shown beside the portrait.
type SummaryField = (String, String);

/// Shows the inspector, unless the subject of `selection` no longer exists. `preview` is that of the active
/// tool's command.
pub fn show(
    context: &egui::Context,
    panel: &mut PanelContext,
    selection: &Selection,
    config: &Config,
    preview: Option<&CommandPreview>,
) {
    let screen = context.content_rect();
    let town = panel.town;
    let rect = Rect::from_min_max(
        pos2(screen.right() - WIDTH - 8.0, TOP_BAR_HEIGHT + 8.0),
        screen.max - vec2(8.0, BOTTOM_BAR_HEIGHT + 6.0),
    );
    let (title, portrait, summary) = match selection.subject {
        Subject::Facility(id) => {
            let Some(instance) = town.tiles().get_instance(id) else { return };
            (
                i18n::format_facility_name_and_level(town, id),
                panel.sprites.get_facility_portrait(instance.prototype),
                facility::build_summary(town, id, instance),
            )
        }
        Subject::Actor(id) => {
            let Some(actor) = town.get_actor(id) else { return };
            let portrait = panel.sprites.get_actor_portrait(&actor, town);
            match actor.monster {
                Some(state) => (
                    i18n::get_actor_prototype_name(town.catalog(), actor.prototype),
                    portrait,
                    monster::build_summary(town, &actor, state),
                ),
                None => {
                    (i18n::get_character_name(town, id), portrait, character::build_summary(town, &actor))
                }
            }
        }
        Subject::Den(id) => (
            i18n::get_den_name(town, id),
            panel.sprites.get_den_portrait(town.get_den(id)),
            den::build_summary(town, id),
        ),
    };
    let close_icon = panel.sprites.get_icon_image("close");
    let rename_icon =
        i18n::get_editable_name(town, selection.subject).map(|_| panel.sprites.get_icon_image("pencil"));
    let mut is_close_clicked = false;
    let mut is_rename_clicked = false;
    let rename_action = Action::SetDialog(Some(DialogId::Rename));
    let rename_tooltip = panel
        .format_with_shortcut(context, &tr!("action-rename"), &rename_action)
        .unwrap_or_else(|| tr!("action-rename"));
    let add_title_bar = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            style::add_title(
                ui,
                &title,
                ui.available_width() - if rename_icon.is_some() { 60.0 } else { 30.0 },
            );
            if let Some(icon) = rename_icon {
                let button =
                    style::add_custom_button(ui, vec2(28.0, 28.0), Skin::BUTTON, &tr!("action-rename"));
                icon.paint(ui.painter(), button.rect, 2.0);
                is_rename_clicked = button.on_hover_text(rename_tooltip).clicked();
            }
            let close_button =
                style::add_custom_button(ui, vec2(28.0, 28.0), Skin::RED, &tr!("action-close"));
            close_icon.paint(ui.painter(), close_button.rect, 2.0);
            is_close_clicked = close_button.clicked();
        });
    };
    let add_contents = |ui: &mut Ui| {
        ScrollArea::vertical()
            .id_salt(selection.subject)
            .max_height(ui.available_height() - 36.0)
            .min_scrolled_height(0.0)
            .show(ui, |ui| {
                add_summary(ui, portrait, &summary);
                match selection.subject {
                    Subject::Facility(id) => facility::add_details(ui, panel, id, config, preview),
                    Subject::Actor(id) => match town.get_actor(id) {
                        Some(actor @ ActorView { monster: Some(state), .. }) => {
                            monster::add_details(ui, panel, &actor, state, selection.odds.as_ref())
                        }
                        Some(actor) => character::add_details(ui, panel, &actor, selection),
                        None => {}
                    },
                    Subject::Den(id) => den::add_details(ui, panel, id, selection.odds.as_ref()),
                }
            });
        ui.horizontal(|ui| add_footer_buttons(ui, panel, selection));
    };
    show_area(context, "inspector", rect, |ui| style::add_panel_frame(ui, 8, add_title_bar, add_contents));
    if is_close_clicked {
        panel.actions.push(Action::Select(None));
    } else if is_rename_clicked {
        panel.actions.push(rename_action);
    }
}

/// Adds the buttons below the scroll area.
fn add_footer_buttons(ui: &mut Ui, panel: &mut PanelContext, selection: &Selection) {
    let town = panel.town;
    match selection.subject {
        Subject::Facility(id) => facility::add_buttons(ui, panel, id),
        Subject::Den(id) => bounty::add_post_button(
            ui,
            panel,
            ManagementCommand::PostDenBounty(town.get_den(id).footprint.min),
            "bounty-delve",
        ),
        Subject::Actor(id) if town.get_actor(id).is_some_and(|actor| actor.monster.is_some()) => {
            bounty::add_post_button(ui, panel, ManagementCommand::PostBounty(id), "bounty-post")
        }
        Subject::Actor(id) => {
            let follow_skin = get_toggle_skin(selection.is_followed);
            panel.add_button(ui, follow_skin, &tr!("action-follow"), Action::ToggleFollow);
            let gift_label = tr!("give-gold", amount = town.catalog().rules.people.gift.get());
            panel.add_command_button(ui, &gift_label, ManagementCommand::GiveGift(id));
        }
    }
}

/// Adds `portrait`, and `fields` beside it. Three fields fit.
fn add_summary(ui: &mut Ui, portrait: UiImage, fields: &[SummaryField]) {
    ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(124.0, 110.0), Sense::hover());
        ui.painter().add(Skin::SKY.to_shape(rect));
        let ground_rect = Align2::CENTER_BOTTOM.align_size_within_rect(vec2(120.0, 30.0), rect.shrink(2.0));
        ui.painter().rect_filled(ground_rect, 2.0, color::from_hex(0x8ccc60));
        portrait.paint(ui.painter(), rect.shrink(5.0), 3.0);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            for (label, value) in fields {
                ui.label(RichText::new(label).font(style::get_regular_font(13.0)).color(color::WOOD));
                ui.label(RichText::new(value).font(style::get_bold_font(16.0)));
            }
        });
    });
}
