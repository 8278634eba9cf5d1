//! The facilities tab: a sortable table of the profit and lost customers of every shop, gym and inn.

use egui::{Align2, Rect, ScrollArea, Sense, Ui, Vec2, vec2};

use crate::app::input::action::Action;
use crate::app::style::{self, color};
use crate::app::ui::PanelContext;
use crate::app::ui::widgets::get_toggle_skin;
use crate::sim::{FacilityId, Subject, Town, appeal};
use crate::{i18n, tr};

const ROW_HEIGHT: f32 = 28.0;
const COLUMN_WIDTH: f32 = 98.0;
const COLUMN_KEYS: [&str; 6] = [
    "column-profit",
    "column-revenue",
    "column-upkeep",
    "column-full",
    "column-too-expensive",
    "column-deterred",
];

/// A facility, and its value for each of `COLUMN_KEYS`.
type TableRow = (FacilityId, [i64; COLUMN_KEYS.len()]);

/// The table's rows and sort order.
#[derive(Default)]
pub struct FacilityTable {
    /// Built once, since the simulation is paused while the dialog is open.
    rows: Option<Vec<TableRow>>,
    sort_column: usize,
    is_ascending: bool,
}

/// Returns the rows by descending profit.
fn build_rows(town: &Town) -> Vec<TableRow> {
    let rows = town.tiles().instances().filter_map(|(id, instance)| {
        let offer = town.tiles().get_facility(id).offer();
        let deterred_percent =
            offer.map_or(0, |offer| appeal::compute_deterred_percent(offer, &town.catalog().rules.appeal));
        let revenue = instance.get_daily_revenue();
        let upkeep = town.tiles().get_upkeep(id);
        let cells = [
            (revenue - upkeep).0,
            revenue.0,
            upkeep.0,
            instance.get_daily_lost_customers().at_capacity.into(),
            instance.get_daily_lost_customers().too_expensive.into(),
            deterred_percent as i64,
        ];
        (offer.is_some() || instance.closed_until.is_some()).then_some((id, cells))
    });
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by_key(|(_, cells)| std::cmp::Reverse(cells[0]));
    rows
}

impl FacilityTable {
    /// Shows the table. A click on a header sorts by that column, and a second click reverses the order.
    pub fn show(&mut self, ui: &mut Ui, panel: &mut PanelContext) {
        let town = panel.town;
        let name_column_width = ui.available_width() - COLUMN_WIDTH * COLUMN_KEYS.len() as f32 - 14.0;
        let rows = self.rows.get_or_insert_with(|| build_rows(town));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.add_space(name_column_width);
            for (column, key) in COLUMN_KEYS.into_iter().enumerate() {
                let header = style::add_custom_button(
                    ui,
                    vec2(COLUMN_WIDTH, ROW_HEIGHT),
                    get_toggle_skin(column == self.sort_column),
                    &tr!(key),
                );
                ui.painter().text(
                    header.rect.center(),
                    Align2::CENTER_CENTER,
                    tr!(key),
                    style::get_regular_font(13.0),
                    color::INK,
                );
                if header.on_hover_text(tr!(format!("{key}-tip"))).clicked() {
                    self.is_ascending = column == self.sort_column && !self.is_ascending;
                    self.sort_column = column;
                    rows.sort_by_key(|(_, cells)| {
                        if self.is_ascending { cells[column] } else { cells[column].saturating_neg() }
                    });
                }
            }
        });
        if rows.is_empty() {
            style::add_note(ui, &tr!("buildings-none"), color::WOOD);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            rows.len(),
            |ui, visible_range| {
                for (index, &(id, cells)) in visible_range.clone().zip(&rows[visible_range]) {
                    let Some(instance) = town.tiles().get_instance(id) else { continue };
                    let (rect, response) =
                        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
                    let painter = ui.painter();
                    if response.hovered() || index % 2 == 1 {
                        painter.rect_filled(
                            rect,
                            0.0,
                            if response.hovered() { color::GOLD } else { color::from_hex(0xf8e8c4) },
                        );
                    }
                    panel.sprites.get_facility_portrait(instance.prototype).paint(
                        painter,
                        Rect::from_min_size(rect.min, Vec2::splat(ROW_HEIGHT)),
                        1.0,
                    );
                    let name = style::layout_single_line(
                        painter,
                        &i18n::format_facility_name_and_level(town, id),
                        style::get_regular_font(15.0),
                        color::INK,
                        name_column_width - ROW_HEIGHT - 8.0,
                    );
                    painter.galley(rect.min + vec2(ROW_HEIGHT + 6.0, 4.0), name, color::INK);
                    for (column, value) in cells.into_iter().enumerate() {
                        let (text, text_color) = match (column, value) {
                            (_, 0) => ("–".into(), color::FADED),
                            (0, _) => (i18n::format_compact_number(value), color::get_change_color(value)),
                            (1 | 2, _) => (i18n::format_compact_number(value), color::INK),
                            (3 | 4, _) => (i18n::format_compact_number(value), color::LOSS),
                            _ => (tr!("percent", percent = value), color::LOSS),
                        };
                        let anchor = rect.left_center()
                            + vec2(name_column_width + COLUMN_WIDTH * (column + 1) as f32 - 14.0, 0.0);
                        painter.text(
                            anchor,
                            Align2::RIGHT_CENTER,
                            text,
                            style::get_bold_font(14.0),
                            text_color,
                        );
                    }
                    panel.push_if_clicked(response, Action::FocusOn(Subject::Facility(id)));
                }
            },
        );
    }
}
