//! The dialogs for campaign events: the briefing, a new rank, the annual review and the ending.

use egui::{RichText, Ui};

use super::{modal, town_hall};
use crate::app::input::action::{Action, DialogId, LoadRequest};
use crate::app::style::{self, color};
use crate::app::ui::{PanelContext, goal_list};
use crate::content::Gold;
use crate::sim::{Campaign, Outcome, Tick, YearlyReview};
use crate::{i18n, tr};

/// A dialog that a campaign event opens.
#[derive(Clone, Copy)]
pub enum CampaignDialog {
    Briefing,
    RankEarned { stars: u8, prize: Gold },
    AnnualReview,
    Ending,
}

/// Shows `dialog`, or closes it if the town has no campaign. A review or an ending that the campaign lacks
/// falls back to the briefing.
pub fn show(context: &egui::Context, panel: &mut PanelContext, dialog: CampaignDialog, town_name: &str) {
    let town = panel.town;
    let Some(campaign) = town.campaign() else {
        panel.actions.push(Action::SetDialog(None));
        return;
    };
    let create_close_entry = |key| [(key, Action::SetDialog(None))];
    match (dialog, campaign.last_review, campaign.outcome) {
        (CampaignDialog::RankEarned { stars, prize }, ..) => {
            modal::show(context, &tr!("rank-earned"), 620.0, |ui| {
                ui.vertical_centered(|ui| {
                    panel.add_stars(ui, stars.into(), goal_list::get_max_stars(town), 44.0);
                    ui.label(
                        RichText::new(i18n::get_rank_name_by_stars(town.catalog(), stars.into()))
                            .font(style::get_bold_font(26.0)),
                    );
                    ui.label(RichText::new(tr!("rank-prize", amount = prize.0)).color(color::GAIN));
                });
                town_hall::add_unlock_gallery(ui, panel, stars.into());
                panel.add_menu_buttons(ui, create_close_entry("carry-on"));
            })
        }
        (CampaignDialog::AnnualReview, Some(review), _) => {
            modal::show(context, &tr!("review", year = review.year), 460.0, |ui| {
                add_review(ui, review);
                panel.add_menu_buttons(ui, create_close_entry("carry-on"));
            })
        }
        (CampaignDialog::Ending, _, Some(ending)) => show_ending(context, panel, campaign, ending),
        _ => modal::show(context, town_name, 480.0, |ui| {
            egui::ScrollArea::vertical()
                .max_height(modal::get_max_list_height(ui))
                .min_scrolled_height(modal::get_max_list_height(ui))
                .show(ui, |ui| goal_list::add_campaign_summary(ui, panel, campaign));
            panel.add_menu_buttons(ui, create_close_entry("begin"));
        }),
    }
}

fn add_review(ui: &mut Ui, YearlyReview { start, end, prizes, .. }: YearlyReview) {
    let year_accounts = end.accounts.subtract(start.accounts);
    style::add_value_row(ui, &tr!("review-income"), &i18n::format_gold(year_accounts.income()));
    style::add_value_row(ui, &tr!("review-spent"), &i18n::format_gold(year_accounts.expenses()));
    style::add_value_row(
        ui,
        &tr!("measure-visits"),
        &i18n::format_number(end.visit_count.saturating_sub(start.visit_count)),
    );
    style::add_value_row(
        ui,
        &tr!("measure-beaten"),
        &i18n::format_number(end.defeated_monster_count.saturating_sub(start.defeated_monster_count)),
    );
    let metric_changes = [
        ("measure-residents", [start, end].map(|metrics| metrics.resident_count.into())),
        ("measure-fame", [start.fame, end.fame]),
    ];
    for (key, [before, after]) in metric_changes {
        style::add_value_row(
            ui,
            &tr!(key),
            &format!("{} → {}", i18n::format_number(before), i18n::format_number(after)),
        );
    }
    style::add_heading(ui, &tr!("review-prizes"));
    for (key, prize) in ["review-for-residents", "review-for-fame"].into_iter().zip(prizes) {
        style::add_key_value_row(
            ui,
            None,
            &tr!(key),
            &tr!("gold", amount = i18n::format_signed_number(prize.0)),
            color::GAIN,
        );
    }
}

fn show_ending(
    context: &egui::Context,
    panel: &mut PanelContext,
    campaign: &Campaign,
    (outcome, tick): (Outcome, Tick),
) {
    let town = panel.town;
    let is_won = outcome == Outcome::Won;
    modal::show(context, &tr!(if is_won { "ending-won" } else { "ending-lost" }), 420.0, |ui| {
        ui.vertical_centered(|ui| {
            let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(66.0), egui::Sense::hover());
            panel.sprites.get_icon_image(if is_won { "trophy" } else { "clock" }).paint(
                ui.painter(),
                rect,
                6.0,
            );
            ui.label(
                RichText::new(i18n::format_outcome(outcome, campaign, town)).font(style::get_bold_font(18.0)),
            );
        });
        style::add_value_row(ui, &tr!("ending-time"), &i18n::format_elapsed_time(tick));
        if let Some(&best_time) = panel.record_key.and_then(|key| panel.profile.records.best_times.get(key)) {
            style::add_value_row(ui, &tr!("ending-best"), &i18n::format_elapsed_time(best_time));
        }
        goal_list::add_checklist(ui, panel, campaign.def.win.iter().take(4));
        let next_entry = if is_won {
            ("ending-next", Action::SetDialog(Some(DialogId::Scenarios)))
        } else {
            ("action-rewind", Action::OpenTimeline(None))
        };
        panel.add_menu_buttons(
            ui,
            [
                ("ending-keep-playing", Action::SetDialog(None)),
                next_entry,
                ("menu-title", Action::Load(LoadRequest::Title)),
            ],
        );
    });
}
