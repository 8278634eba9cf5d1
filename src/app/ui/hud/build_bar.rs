//! The build bar: tabs of build cards, and the move and demolish buttons.

use std::sync::Arc;

use egui::{Align, Align2, Layout, Margin, Rect, Ui, Vec2, pos2, vec2};
use strum::VariantArray;

use super::build_card::{self, CARD_SIZE};
use crate::app::input::action::Action;
use crate::app::input::pointer;
use crate::app::input::tool::Tool;
use crate::app::style::{self, Skin, color};
use crate::app::ui::PanelContext;
use crate::app::ui::layout::{BOTTOM_BAR_HEIGHT, show_area};
use crate::app::ui::widgets::get_toggle_skin;
use crate::content::{Catalog, FacilityTypeId, KindName};
use crate::tr;

const CARD_SPACING: f32 = 4.0;
const ARROW_WIDTH: f32 = 24.0;
const TAB_HEIGHT: f32 = 32.0;

#[derive(Clone, Copy, PartialEq)]
enum BuildTab {
    Kind(KindName),
    Roads,
}

/// The build bar's selected tab and scroll position.
pub struct BuildBar {
    tab: BuildTab,
    /// The index of the leftmost visible card. Only visible cards are laid out, however many a mod adds.
    first_visible_index: usize,
    /// The scroll distance in cards. Its fraction carries over, since a touchpad scrolls by less than a card.
    scroll_accumulator: f32,
    /// The number of cards that fit on the screen.
    page_size: usize,
    /// The catalog that `cards` was built from.
    catalog: Arc<Catalog>,
    /// The cards of `tab`, sorted by required rank and then by cost.
    cards: Vec<Tool>,
    /// The facility type that the current lesson points at.
    tutorial_target: Option<FacilityTypeId>,
}

impl BuildBar {
    /// Creates a build bar with the first tab selected.
    pub fn new(catalog: &Arc<Catalog>) -> Self {
        Self::from_tab(BuildTab::Kind(KindName::VARIANTS[0]), catalog)
    }

    fn from_tab(tab: BuildTab, catalog: &Arc<Catalog>) -> Self {
        let cards = match tab {
            BuildTab::Kind(kind) => list_facility_cards(kind, catalog),
            BuildTab::Roads => vec![Tool::BuildRoad, Tool::RemoveRoad, Tool::BuyLand],
        };
        Self {
            tab,
            first_visible_index: 0,
            scroll_accumulator: 0.0,
            page_size: 0,
            catalog: catalog.clone(),
            cards,
            tutorial_target: None,
        }
    }

    /// Selects the tab of `prototype`, and scrolls to its card unless that is already visible.
    pub fn scroll_to_facility(&mut self, prototype: FacilityTypeId, catalog: &Arc<Catalog>) {
        let new_bar =
            Self::from_tab(BuildTab::Kind((&catalog.facilities[prototype].def.kind).into()), catalog);
        let card_index = new_bar
            .cards
            .iter()
            .position(|&card| card == Tool::Build { prototype, is_rotated: false })
            .unwrap_or(0);
        let first_index = if new_bar.tab == self.tab { self.first_visible_index } else { 0 };
        let is_visible = (first_index..first_index + self.page_size).contains(&card_index);
        *self = Self {
            first_visible_index: if is_visible { first_index } else { card_index },
            tutorial_target: self.tutorial_target,
            ..new_bar
        };
    }

    /// Shows the build bar. When `tutorial_target` changes, scrolls to its card.
    pub fn show(
        &mut self,
        context: &egui::Context,
        panel: &mut PanelContext,
        active_tool: Tool,
        tutorial_target: Option<FacilityTypeId>,
    ) {
        if !Arc::ptr_eq(&self.catalog, panel.town.catalog()) {
            *self = Self {
                first_visible_index: self.first_visible_index,
                ..Self::from_tab(self.tab, panel.town.catalog())
            };
        }

        let screen = context.content_rect();
        let arrows_width = 2.0 * (ARROW_WIDTH + CARD_SPACING);
        let card_stride = CARD_SIZE.x + CARD_SPACING;
        let page_size = ((screen.width() - 20.0 - arrows_width) / card_stride).max(1.0) as usize;
        self.page_size = page_size;
        if let Some(prototype) = tutorial_target
            && tutorial_target != self.tutorial_target
        {
            self.scroll_to_facility(prototype, panel.town.catalog());
        }
        self.tutorial_target = tutorial_target;
        let used_arrows_width = if self.cards.len() > page_size { arrows_width } else { 0.0 };
        let width =
            (self.cards.len().min(page_size) as f32 * card_stride + used_arrows_width + 16.0).max(600.0);
        // A narrow gap beside the bar would look like a layout bug, so the bar is padded to fill it.
        let unused_width = screen.width() - width;
        let padding = if unused_width < 2.0 * CARD_SIZE.x { unused_width + 6.0 } else { 0.0 };
        let top = screen.bottom() - BOTTOM_BAR_HEIGHT;

        // The tabs are right-aligned, so that they stay under the pointer when the cards change.
        let tabs_rect = Rect::from_min_size(pos2(screen.right() - 636.0, top), vec2(628.0, TAB_HEIGHT));
        show_area(context, "tabs", tabs_rect, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| self.add_tabs(ui, panel, active_tool))
        });
        let cards_rect = Rect::from_min_max(
            pos2(screen.right() - width - padding, top + TAB_HEIGHT - 2.0),
            screen.max + Vec2::splat(6.0),
        );
        show_area(context, "cards", cards_rect, |ui| {
            style::add_frame(ui, Skin::WOOD, Margin { left: 10, right: 12, top: 9, bottom: 12 }, |ui| {
                ui.set_min_size(vec2(ui.available_width(), CARD_SIZE.y));
                ui.horizontal(|ui| {
                    ui.add_space((padding / 2.0).round());
                    self.add_cards(ui, panel, active_tool, page_size)
                });
            })
        });
    }

    /// Adds the tool buttons and the tabs, from right to left.
    fn add_tabs(&mut self, ui: &mut Ui, panel: &mut PanelContext, active_tool: Tool) {
        ui.spacing_mut().item_spacing.x = 2.0;
        let demolish_skin = get_toggle_skin(active_tool == Tool::Demolish);
        panel.add_icon_button(ui, "bulldoze", demolish_skin, Action::SelectTool(Tool::Demolish));
        let move_skin = get_toggle_skin(matches!(active_tool, Tool::Move | Tool::Relocate { .. }));
        panel.add_icon_button(ui, "move", move_skin, Action::SelectTool(Tool::Move));
        panel.add_icon_button(ui, "list", Skin::BUTTON, Action::ToggleCensus);
        ui.add_space(10.0);
        for tab in KindName::VARIANTS.iter().copied().map(BuildTab::Kind).chain([BuildTab::Roads]).rev() {
            let label = match tab {
                BuildTab::Kind(kind) => tr!(format!("tab-{kind}")),
                BuildTab::Roads => tr!("tab-roads"),
            };
            if style::add_button(ui, get_toggle_skin(tab == self.tab), &label).clicked() {
                *self = Self { tutorial_target: self.tutorial_target, ..Self::from_tab(tab, &self.catalog) };
            }
        }
    }

    /// Adds the visible cards and the scroll arrows, and applies scrolling.
    fn add_cards(&mut self, ui: &mut Ui, panel: &mut PanelContext, active_tool: Tool, page_size: usize) {
        ui.spacing_mut().item_spacing.x = CARD_SPACING;
        let max_first_index = self.cards.len().saturating_sub(page_size);
        let wheel_delta = if ui.rect_contains_pointer(ui.max_rect().expand(10.0).with_max_y(f32::MAX)) {
            ui.input(pointer::get_wheel_delta)
        } else {
            Vec2::ZERO
        };
        self.scroll_accumulator = self.scroll_accumulator.fract() - wheel_delta.x - wheel_delta.y;
        self.first_visible_index = self
            .first_visible_index
            .saturating_add_signed(self.scroll_accumulator as isize)
            .min(max_first_index);
        let is_scrollable = max_first_index > 0;
        let is_previous_clicked = is_scrollable && add_scroll_arrow(ui, "‹", self.first_visible_index > 0);
        for &tool in self.cards.iter().skip(self.first_visible_index).take(page_size) {
            let is_active = tool == active_tool || tool.to_rotated() == Some(active_tool);
            let card_rect = build_card::show(ui, panel, tool, is_active);
            if !is_active
                && self
                    .tutorial_target
                    .is_some_and(|prototype| tool == Tool::Build { prototype, is_rotated: false })
            {
                let marker_rect =
                    Rect::from_center_size(card_rect.center_top() + vec2(0.0, 4.0), Vec2::splat(60.0));
                panel.sprites.get_icon_image("pointer_down").paint(
                    &ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Middle, ui.scope_id())),
                    marker_rect,
                    2.0,
                );
            }
        }
        let is_next_clicked =
            is_scrollable && add_scroll_arrow(ui, "›", self.first_visible_index < max_first_index);
        self.first_visible_index = (self.first_visible_index + usize::from(is_next_clicked) * page_size)
            .saturating_sub(usize::from(is_previous_clicked) * page_size)
            .min(max_first_index);
    }
}

fn list_facility_cards(kind: KindName, catalog: &Catalog) -> Vec<Tool> {
    let mut facilities: Vec<_> = catalog
        .facilities
        .iter()
        .filter(|(_, facility)| facility.is_buildable() && kind == KindName::from(&facility.def.kind))
        .collect();
    facilities.sort_by_key(|(_, facility)| {
        (facility.def.common.rank.get(), facility.def.common.cost.get(), &facility.key)
    });
    facilities.into_iter().map(|(prototype, _)| Tool::Build { prototype, is_rotated: false }).collect()
}

/// Adds a scroll button, and returns whether it was clicked.
fn add_scroll_arrow(ui: &mut Ui, label: &str, can_scroll: bool) -> bool {
    let skin = if can_scroll { Skin::BUTTON } else { Skin::WOOD };
    let response = style::add_custom_button(ui, vec2(ARROW_WIDTH, CARD_SIZE.y), skin, label);
    ui.painter().text(
        response.rect.center(),
        Align2::CENTER_CENTER,
        label,
        style::get_bold_font(22.0),
        color::INK,
    );
    response.clicked()
}
