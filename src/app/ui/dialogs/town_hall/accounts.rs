//! The accounts tab: income and expenses by category.

use egui::Ui;

use crate::app::style::{self, color};
use crate::app::ui::PanelContext;
use crate::content::Gold;
use crate::sim::Accounts;
use crate::{i18n, tr};

/// Shows the accounts of the last day beside those of all time.
pub fn show(ui: &mut Ui, panel: &mut PanelContext) {
    ui.spacing_mut().item_spacing.x = 24.0;
    ui.columns_const(|[left, right]| {
        add_column(left, &tr!("accounts-last-day"), panel.town.last_day_accounts());
        add_column(right, &tr!("accounts-ever"), panel.town.accounts());
    });
}

fn add_column(ui: &mut Ui, title: &str, accounts: Accounts) {
    let add_row = |ui: &mut Ui, name: String, Gold(amount)| {
        style::add_key_value_row(
            ui,
            None,
            &name,
            &i18n::format_signed_number(amount),
            if amount == 0 { color::FADED } else { color::get_change_color(amount) },
        );
    };
    style::add_heading(ui, title);
    for (name, amount) in Accounts::LINE_NAMES.iter().zip(accounts.0) {
        add_row(ui, tr!(format!("account-{name}")), amount);
    }
    style::add_separator(ui);
    add_row(ui, tr!("accounts-net"), accounts.net_income());
}
