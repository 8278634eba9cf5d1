//! Decides which non-modal panels are visible, and lays them out.

use egui::{Rect, pos2, vec2};

use super::campaign::get_current_lesson;
use super::interaction::InteractionState;
use crate::app::camera::Camera;
use crate::app::input::tool::ToolPreview;
use crate::app::overlay::{Overlay, OverlayValues};
use crate::app::rewind::Rewind;
use crate::app::session::Session;
use crate::app::ui::hud::build_bar::BuildBar;
use crate::app::ui::hud::census::{self, CensusPanel};
use crate::app::ui::hud::minimap::Minimap;
use crate::app::ui::hud::{goals, incident_card, timeline, tool_hint, toolbar, top_bar};
use crate::app::ui::{PanelContext, inspector};
use crate::sim::Town;

// All lengths are in points.
const SCREEN_MARGIN: f32 = 8.0;
const PANEL_GAP: f32 = 6.0;
/// The left edge of the messages on the title screen, which is right of the title dialog.
const TITLE_MESSAGE_LEFT: f32 = 380.0;
/// With no more than this width beside the goals, messages move below them.
const MIN_MESSAGE_WIDTH: f32 = 200.0;
const GOALS_HEIGHT: f32 = 230.0;

/// The state of other features that the panels display.
pub struct HudInput<'a> {
    pub session: &'a Session,
    /// `None` while the timeline is closed.
    pub rewind: Option<&'a Rewind>,
    pub interaction: &'a InteractionState,
    pub camera: &'a Camera,
    pub tool_preview: Option<&'a ToolPreview>,
    pub overlay: Option<Overlay>,
    pub overlay_values: &'a OverlayValues,
    pub command_error: Option<&'a str>,
}

/// The panels that keep state between frames.
pub struct Hud {
    pub build_bar: BuildBar,
    pub minimap: Minimap,
    /// `None` while the census is closed.
    pub census: Option<CensusPanel>,
}

impl Hud {
    pub fn new(town: &Town) -> Self {
        Self { build_bar: BuildBar::new(town.catalog()), minimap: Minimap::default(), census: None }
    }

    /// Draws the visible panels. Returns the screen area that remains for messages.
    pub fn show_panels(
        &mut self,
        egui_context: &egui::Context,
        panel: &mut PanelContext,
        input: &HudInput,
    ) -> Rect {
        let HudInput { session, interaction, tool_preview, .. } = *input;
        let town = panel.town;
        let mut free_area = get_message_area(egui_context, SCREEN_MARGIN);

        top_bar::show(egui_context, panel, session);
        if let Some(selection) = &interaction.selection {
            let command_preview = tool_preview.map(|tool_preview| &tool_preview.preview);
            inspector::show(egui_context, panel, selection, &session.config, command_preview);
            free_area.max.x -= inspector::WIDTH + PANEL_GAP;
        }
        if let Some(rewind) = input.rewind {
            timeline::show(egui_context, panel, session, rewind);
        } else {
            let highlighted_prototype = get_current_lesson(town)
                .and_then(|lesson| town.catalog().facilities.find(lesson.card.as_ref()?));
            self.build_bar.show(egui_context, panel, interaction.tool, highlighted_prototype);
            let legend_overlay = input.overlay.filter(|_| self.census.is_none());
            toolbar::show(egui_context, panel, legend_overlay, input.overlay_values);
        }
        if let Some(census) = &mut self.census {
            census.show(egui_context, panel);
            free_area.min.x += census::WIDTH + PANEL_GAP;
        } else if panel.profile.settings.minimap {
            self.minimap.show(egui_context, panel, input.camera);
        }

        let goals_right = goals::show(egui_context, panel, free_area.left());
        free_area = if free_area.right() - goals_right > MIN_MESSAGE_WIDTH {
            free_area.with_min_x(goals_right)
        } else {
            free_area.translate(vec2(0.0, GOALS_HEIGHT))
        };
        if let Some(campaign) = town.campaign() {
            free_area.min.y = goals::show_lesson(egui_context, panel, campaign, free_area, session.is_paused);
        }
        free_area.min.y = incident_card::show(egui_context, panel, free_area);
        tool_hint::show(egui_context, panel, interaction.tool, tool_preview, input.command_error);
        free_area
    }
}

/// Returns the screen area for messages on the title screen, which has no HUD.
pub fn get_title_message_area(egui_context: &egui::Context) -> Rect {
    get_message_area(egui_context, TITLE_MESSAGE_LEFT)
}

/// Returns the upper half of the screen, below the top bar and right of `left`.
fn get_message_area(egui_context: &egui::Context, left: f32) -> Rect {
    let screen = egui_context.content_rect();
    Rect::from_min_max(pos2(left, 54.0), pos2(screen.right() - SCREEN_MARGIN, screen.center().y + 20.0))
}
