//! The ranks tab: the campaign's conditions, and the goals and unlocks of each rank.

use egui::{Align, Layout, RichText, Sense, Ui, Vec2};

use crate::app::style::{self, color};
use crate::app::ui::{PanelContext, facility_info, goal_list};
use crate::content::{Catalog, FacilityTypeId};
use crate::sim::ActorPrototype;
use crate::{i18n, tr};

/// Shows the campaign summary, and each rank that the town has yet to earn.
pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    let town = panel.town;
    let Some(campaign) = town.campaign() else {
        return style::add_note(ui, &tr!("ranks-none"), color::WOOD);
    };
    goal_list::add_campaign_summary(ui, panel, campaign);
    let mut ranks: Vec<_> = town
        .catalog()
        .ranks
        .iter()
        .map(|(_, rank)| rank)
        .filter(|rank| !rank.is_retired && rank.def.stars.get() > town.rank().into())
        .collect();
    ranks.sort_by_key(|rank| rank.def.stars.get());
    for rank in ranks {
        style::add_separator(ui);
        ui.horizontal(|ui| {
            panel.add_stars(ui, rank.def.stars.get(), goal_list::get_max_stars(town), 22.0);
            ui.add(
                egui::Label::new(RichText::new(i18n::get_rank_name(rank)).font(style::get_bold_font(17.0)))
                    .truncate(),
            );
        });
        ui.columns_const(|[left, right]| {
            goal_list::add_checklist(left, panel, &rank.def.goals);
            // `vertical` avoids the column's justified layout, which would stretch wrapped text.
            right.vertical(|ui| add_unlocks(ui, panel, rank.def.stars.get()));
        });
    }
}

fn add_unlocks(ui: &mut Ui, panel: &mut PanelContext, stars: i64) {
    let catalog = panel.town.catalog();
    ui.horizontal_wrapped(|ui| {
        for id in iter_unlocked_facilities(catalog, stars) {
            add_portrait(ui, panel, id, 44.0);
        }
    });
    let names = iter_unlocked_facilities(catalog, stars).map(|id| i18n::get_facility_type_name(catalog, id));
    style::add_note(
        ui,
        &names.chain(iter_other_unlocks(catalog, stars)).collect::<Vec<_>>().join(", "),
        color::WOOD,
    );
}

/// Adds what the rank with `stars` unlocks: two rows of captioned facility portraits, and the rest as text.
pub fn add_unlock_gallery(ui: &mut Ui, panel: &mut PanelContext, stars: i64) {
    const CELL_SIZE: Vec2 = Vec2::new(90.0, 88.0);
    const COLUMN_COUNT: usize = 6;
    let catalog = panel.town.catalog();
    let facilities: Vec<_> = iter_unlocked_facilities(catalog, stars).collect();
    let (pictured_ids, overflow_ids) = facilities.split_at(facilities.len().min(2 * COLUMN_COUNT));
    for row in pictured_ids.chunks(COLUMN_COUNT) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.add_space((ui.available_width() - CELL_SIZE.x * row.len() as f32) / 2.0);
            for &id in row {
                ui.allocate_ui_with_layout(CELL_SIZE, Layout::top_down(Align::Center), |ui| {
                    add_portrait(ui, panel, id, 66.0);
                    let name = RichText::new(i18n::get_facility_type_name(catalog, id))
                        .font(style::get_regular_font(12.0));
                    ui.add(egui::Label::new(name).truncate());
                    ui.set_min_width(CELL_SIZE.x);
                });
            }
        });
    }
    let other_names = overflow_ids
        .iter()
        .map(|&id| i18n::get_facility_type_name(catalog, id))
        .chain(iter_other_unlocks(catalog, stars));
    ui.vertical_centered(|ui| style::add_note(ui, &other_names.collect::<Vec<_>>().join(", "), color::WOOD));
}

fn add_portrait(ui: &mut Ui, panel: &mut PanelContext, id: FacilityTypeId, size: f32) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
    panel.sprites.get_facility_portrait(id).paint(ui.painter(), rect, 1.0);
    response.on_hover_ui(|ui| facility_info::add_tooltip_contents(ui, panel.town, id));
}

fn iter_unlocked_facilities(catalog: &Catalog, stars: i64) -> impl Iterator<Item = FacilityTypeId> {
    let facilities = catalog.facilities.iter().filter(|(_, facility)| facility.is_buildable());
    facilities.filter(move |(_, facility)| facility.def.common.rank.get() == stars).map(|(id, _)| id).take(40)
}

/// Returns a label for each festival and character class that the rank with `stars` unlocks.
fn iter_other_unlocks(catalog: &Catalog, stars: i64) -> impl Iterator<Item = String> {
    let festivals = catalog
        .festivals
        .iter()
        .filter(move |(_, festival)| !festival.is_retired && festival.def.rank.get() == stars);
    let classes =
        catalog.classes.iter().filter(move |(_, class)| !class.is_retired && class.def.rank.get() == stars);
    let festivals =
        festivals.map(|(id, _)| tr!("unlock-festival", name = i18n::get_festival_name(catalog, id)));
    festivals.chain(classes.map(|(id, _)| {
        tr!("unlock-visitors", name = i18n::get_actor_prototype_name(catalog, ActorPrototype::Class(id)))
    }))
}
