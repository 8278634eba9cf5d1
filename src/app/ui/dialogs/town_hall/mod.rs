//! The town hall dialog, with one module for each tab.

mod accounts;
mod charts;
mod combos;
mod facilities;
mod festivals;
mod goods;
mod perks;
mod ranks;

use egui::{ScrollArea, Ui};
use strum::VariantArray;

pub use ranks::add_unlock_gallery;

use super::modal;
use crate::app::input::action::TownHallTab;
use crate::app::ui::PanelContext;
use crate::app::ui::widgets::add_option_buttons;
use crate::tr;

/// The state of the town hall dialog.
pub struct TownHallDialog {
    tab: TownHallTab,
    facility_table: facilities::FacilityTable,
}

impl TownHallDialog {
    /// Creates the dialog with `tab` selected.
    pub fn new(tab: TownHallTab) -> Self {
        Self { tab, facility_table: facilities::FacilityTable::default() }
    }

    /// Shows the tab bar and the selected tab.
    pub fn show(&mut self, context: &egui::Context, panel: &mut PanelContext) {
        let town = panel.town;
        let tabs = TownHallTab::VARIANTS.iter().copied().filter(|tab| match tab {
            TownHallTab::Goods => town.catalog().goods.iter().next().is_some(),
            TownHallTab::Perks => !town.incidents().perks.is_empty(),
            _ => true,
        });
        modal::show(context, &tr!("hall"), 860.0, |ui| {
            add_option_buttons(
                ui,
                &mut self.tab,
                tabs.map(|tab| (tab, tr!(format!("hall-{}", <&str>::from(tab))))),
            );
            let height = (modal::get_max_list_height(ui) + 80.0).min(560.0);
            ui.allocate_ui(egui::vec2(ui.available_width(), height), |ui| {
                ui.set_min_height(height);
                let show_tab: fn(&mut Ui, &mut PanelContext) = match self.tab {
                    TownHallTab::Buildings => return self.facility_table.show(ui, panel),
                    TownHallTab::Charts => return charts::show(ui, panel.town, height),
                    TownHallTab::Accounts => accounts::show,
                    TownHallTab::Combos => combos::show,
                    TownHallTab::Festivals => festivals::show,
                    TownHallTab::Goods => goods::show,
                    TownHallTab::Perks => perks::show,
                    TownHallTab::Ranks => ranks::show,
                };
                ScrollArea::vertical()
                    .id_salt(self.tab as usize)
                    .auto_shrink(false)
                    .show(ui, |ui| show_tab(ui, panel));
            });
            panel.add_close_button(ui);
        });
    }
}
