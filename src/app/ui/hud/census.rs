//! The census panel: the most common wishes and complaints, and a sortable, searchable roster.

use egui::{Rect, ScrollArea, TextEdit, Ui, pos2, vec2};

use crate::app::input::action::Action;
use crate::app::input::tool::Tool;
use crate::app::render;
use crate::app::style::{self, Skin, color};
use crate::app::ui::PanelContext;
use crate::app::ui::census_query::{CensusQuery, CensusResult, CensusScan, Concern, SortOrder};
use crate::app::ui::layout::{BOTTOM_BAR_HEIGHT, TOP_BAR_HEIGHT, show_area};
use crate::app::ui::widgets::{add_option_buttons, get_toggle_skin};
use crate::content::FacilityTypeId;
use crate::sim::{ActorId, ActorView, CitizenRequest, Subject, Thought, Town};
use crate::{i18n, tr};

/// The width of the census panel, in points.
pub const WIDTH: f32 = 372.0;
/// More frequent refreshes would move rows under the pointer, and make them hard to click.
const REFRESH_INTERVAL_SECONDS: f64 = 2.0;

/// The state of the open census panel.
pub struct CensusPanel {
    /// Whether the tab of wishes and complaints is selected, and not the roster.
    shows_feedback: bool,
    sort_order: SortOrder,
    search_text: String,
    scan: CensusScan,
    /// The egui time at which the next scan starts, or `None` while `scan` is running.
    next_scan_time: Option<f64>,
    /// `None` until the first scan for the current query has finished.
    results: Option<CensusResult>,
}

impl CensusPanel {
    /// Creates the panel with the tab of wishes and complaints selected.
    pub fn new() -> Self {
        Self {
            shows_feedback: true,
            sort_order: SortOrder::Level,
            search_text: String::new(),
            scan: CensusScan::new(CensusQuery::Concerns),
            next_scan_time: None,
            results: None,
        }
    }

    /// Restarts the scan if the query has changed or a refresh is due, and runs one frame's part of it.
    fn advance_scan(&mut self, context: &egui::Context, town: &Town) {
        let query = if self.shows_feedback {
            CensusQuery::Concerns
        } else {
            CensusQuery::Roster(self.sort_order, self.search_text.clone())
        };
        let now = context.input(|input| input.time);
        let has_query_changed = query != self.scan.query;
        if has_query_changed {
            self.results = None;
        }
        if has_query_changed || self.next_scan_time.is_some_and(|time| now >= time) {
            self.scan = CensusScan::new(query);
            self.next_scan_time = None;
        }
        if self.next_scan_time.is_none() {
            match self.scan.advance_scan(town) {
                Some(results) => {
                    self.results = Some(results);
                    self.next_scan_time = Some(now + REFRESH_INTERVAL_SECONDS);
                }
                None if self.results.is_none() => context.request_repaint(),
                None => {}
            }
        }
    }

    /// Advances the scan of the population, and shows the panel at the left edge of the screen.
    pub fn show(&mut self, context: &egui::Context, panel: &mut PanelContext) {
        self.advance_scan(context, panel.town);
        let rect = Rect::from_min_max(
            pos2(8.0, TOP_BAR_HEIGHT + 8.0),
            pos2(8.0 + WIDTH, context.content_rect().bottom() - BOTTOM_BAR_HEIGHT - 6.0),
        );
        let shows_feedback = self.shows_feedback;
        let mut clicks = [false; 3];
        let add_header = |ui: &mut Ui| {
            let buttons = [
                (get_toggle_skin(shows_feedback), "census-voices"),
                (get_toggle_skin(!shows_feedback), "census-roster"),
                (Skin::BUTTON, "action-close"),
            ];
            ui.horizontal(|ui| {
                clicks = buttons.map(|(skin, key)| style::add_button(ui, skin, &tr!(key)).clicked())
            });
        };
        show_area(context, "census", rect, |ui| {
            style::add_panel_frame(ui, 8, add_header, |ui| {
                ui.set_width(ui.available_width());
                if shows_feedback { self.add_feedback(ui, panel) } else { self.add_roster(ui, panel) }
            })
        });
        let [is_feedback_clicked, is_roster_clicked, is_close_clicked] = clicks;
        if is_close_clicked {
            panel.actions.push(Action::ToggleCensus);
        } else if is_feedback_clicked || is_roster_clicked {
            self.shows_feedback = is_feedback_clicked;
        }
    }

    fn add_scan_progress(&self, ui: &mut Ui, town: &Town) {
        style::add_meter(ui, &tr!("census-asking"), self.scan.get_progress(town), color::GAIN);
    }

    fn add_feedback(&self, ui: &mut Ui, panel: &mut PanelContext) {
        let town = panel.town;
        let Some(results) = &self.results else { return self.add_scan_progress(ui, town) };
        if results.concerns.is_empty() {
            style::add_note(ui, &tr!("census-content"), color::WOOD);
        }
        if let Some((Concern::Thought(Thought::TooExpensive(_)), ..)) = results.concerns.first() {
            style::add_note(ui, &tr!("census-too-expensive"), color::WOOD);
        }
        ScrollArea::vertical().min_scrolled_height(0.0).show(ui, |ui| {
            for &(feedback, count, example_id) in &results.concerns {
                let icon_name = match feedback {
                    Concern::Thought(thought) => render::get_thought_icon_name(thought, town.catalog()),
                    Concern::Request(_) => "bubble_request",
                };
                let icon = panel.sprites.get_icon_image(icon_name);
                let label = feedback.to_text(town);
                let row =
                    style::add_key_value_row(ui, Some(icon), &label, &i18n::format_number(count), color::INK);
                panel.push_if_clicked(row, get_feedback_action(feedback, example_id, town));
                ui.add_space(2.0);
            }
        });
    }

    fn add_roster(&mut self, ui: &mut Ui, panel: &mut PanelContext) {
        let search_field = TextEdit::singleline(&mut self.search_text)
            .hint_text(tr!("census-search"))
            .margin(vec2(8.0, 5.0))
            .desired_width(f32::INFINITY);
        ui.add(search_field);
        let sort_orders = [
            (SortOrder::Name, "by-name"),
            (SortOrder::Level, "by-level"),
            (SortOrder::Gold, "by-gold"),
            (SortOrder::Happiness, "by-happiness"),
        ];
        add_option_buttons(ui, &mut self.sort_order, sort_orders.map(|(order, key)| (order, tr!(key))));
        let town = panel.town;
        let Some(results) = &self.results else { return self.add_scan_progress(ui, town) };
        let roster = &results.roster;
        if results.match_count > roster.len() {
            style::add_note(
                ui,
                &tr!("census-first", shown = roster.len(), all = results.match_count),
                color::WOOD,
            );
        }
        let scroll_area = ScrollArea::vertical().min_scrolled_height(0.0);
        scroll_area.show_rows(ui, style::LINE_HEIGHT, roster.len(), |ui, visible_range| {
            for character in roster[visible_range].iter().filter_map(|&id| town.get_actor(id)) {
                add_roster_row(ui, panel, &character, self.sort_order);
            }
        });
    }
}

fn add_roster_row(ui: &mut Ui, panel: &mut PanelContext, character: &ActorView, sort_order: SortOrder) {
    let town = panel.town;
    let value = match (sort_order, character.fighter) {
        (SortOrder::Gold, _) => tr!("gold", amount = character.money.0),
        (SortOrder::Happiness, _) => town
            .compute_happiness(character)
            .map_or_default(|happiness| i18n::format_number(happiness.total())),
        (_, Some(fighter)) => {
            tr!(
                "class-and-level",
                class = i18n::get_actor_prototype_name(town.catalog(), character.prototype),
                level = fighter.level()
            )
        }
        (_, None) => i18n::get_actor_prototype_name(town.catalog(), character.prototype),
    };
    let portrait = panel.sprites.get_actor_portrait(character, town);
    let value_color = if character.is_visitor { color::FADED } else { color::INK };
    let row = style::add_key_value_row(
        ui,
        Some(portrait),
        &i18n::get_character_name(town, character.id),
        &value,
        value_color,
    );
    panel.push_if_clicked(row, Action::FocusOn(Subject::Actor(character.id)));
}

/// Returns the action for a click on `feedback`: focusing its cause, selecting the build tool for a missing
/// facility, or else focusing the character `example_id`, who gave it.
fn get_feedback_action(feedback: Concern, example_id: ActorId, town: &Town) -> Action {
    let catalog = town.catalog();
    let select_build_tool =
        |prototype: FacilityTypeId| Action::SelectTool(Tool::Build { prototype, is_rotated: false });
    let action = match feedback {
        Concern::Thought(
            Thought::TooExpensive(id) | Thought::AtCapacity(id) | Thought::NoTrainingGain(id),
        ) => town.tiles().get_instance(id).map(|_| Action::FocusOn(Subject::Facility(id))),
        Concern::Thought(Thought::NoRouteToDen(den_id)) => Some(Action::FocusOn(Subject::Den(den_id))),
        Concern::Thought(Thought::NeedUnserved(need_id)) => {
            let candidates = catalog.facilities.iter().filter(|&(id, facility)| {
                town.get_build_cost(id).is_ok()
                    && facility.def.common.serves.iter().any(|key| **key == catalog.needs[need_id].key)
            });
            candidates
                .min_by_key(|(_, facility)| facility.def.common.cost.get())
                .map(|(prototype, _)| select_build_tool(prototype))
        }
        Concern::Request(CitizenRequest::Visit(prototype)) => Some(select_build_tool(prototype)),
        Concern::Request(CitizenRequest::HomeEnvir(_)) => town
            .get_actor(example_id)
            .and_then(|character| character.home)
            .map(|home_id| Action::FocusOn(Subject::Facility(home_id))),
        Concern::Thought(_) => None,
    };
    action.unwrap_or(Action::FocusOn(Subject::Actor(example_id)))
}
