//! Tracks the open modal dialog, which pauses the simulation, and the campaign dialogs that are queued behind it.

use std::collections::VecDeque;

use super::config_reloader::ConfigReloader;
use crate::app::background_task::BackgroundTask;
use crate::app::input::action::DialogId;
use crate::app::session::Session;
use crate::app::ui::PanelContext;
use crate::app::ui::dialogs::campaign::{self, CampaignDialog};
use crate::app::ui::dialogs::mods::ModsDialog;
use crate::app::ui::dialogs::saves::SavesDialog;
use crate::app::ui::dialogs::town_hall::TownHallDialog;
use crate::app::ui::dialogs::{menus, modal, new_town, prompts, settings};
use crate::app::ui::hud::notifications;
use crate::content::{Diagnostics, LayerStack};
use crate::save::{SaveHeader, SaveStore};
use crate::scenario::{self, Difficulty, GeneratorParams, ScenarioSummary};
use crate::sim::{Command, Event, Subject, Tick, Town};
use crate::{i18n, tr};

/// A modal dialog with its state.
pub enum Dialog {
    /// Holds the search for the save that "Continue" would open.
    Title(BackgroundTask<Option<SaveHeader>>),
    Menu,
    Scenarios(Vec<ScenarioSummary>),
    Generator(GeneratorParams),
    Saves(SavesDialog),
    Mods(ModsDialog),
    Settings,
    /// Holds the name of the binding that the next key press replaces.
    Controls(Option<&'static str>),
    TownHall(TownHallDialog),
    Campaign(CampaignDialog),
    /// Holds the question, and the command to execute on confirmation.
    Confirm(String, Command),
    Rename(Subject, String),
    /// Holds the formatted diagnostics.
    LoadError(String),
}

impl Dialog {
    /// Draws the dialog, and appends the actions that it triggers to `panel`.
    pub fn show(&mut self, egui_context: &egui::Context, panel: &mut PanelContext, town_name: &str) {
        match self {
            Self::Title(last_played) => {
                menus::show_title_screen(egui_context, panel, last_played.poll_result())
            }
            Self::Menu => menus::show_pause_menu(egui_context, panel),
            Self::Scenarios(scenarios) => new_town::show_scenario_list(egui_context, panel, scenarios),
            Self::Generator(params) => new_town::show_generator_options(egui_context, panel, params),
            Self::Saves(page) => page.show(egui_context, panel),
            Self::Mods(page) => page.show(egui_context, panel),
            Self::Settings => settings::show_settings(egui_context, panel),
            Self::Controls(binding_name) => settings::show_key_bindings(egui_context, panel, binding_name),
            Self::TownHall(page) => page.show(egui_context, panel),
            Self::Campaign(campaign_dialog) => {
                campaign::show(egui_context, panel, *campaign_dialog, town_name)
            }
            Self::Confirm(question, command) => {
                prompts::show_demolition_confirmation(egui_context, panel, question, command)
            }
            Self::Rename(subject, name) => prompts::show_rename_prompt(egui_context, panel, *subject, name),
            Self::LoadError(error_text) => modal::show(egui_context, &tr!("cannot-open"), 860.0, |ui| {
                ui.scope(|ui| {
                    notifications::add_diagnostics_view(ui, error_text, modal::get_max_list_height(ui))
                });
                panel.add_close_button(ui);
            }),
        }
    }
}

/// Creates the dialog for `dialog_id`. `selected` is the selected subject, with the town that displays it.
///
/// Returns `None` for `Rename` if nothing is selected or the subject can't be renamed.
pub fn create_dialog(
    dialog_id: DialogId,
    session: &Session,
    config: &ConfigReloader,
    save_store: &SaveStore,
    selected: Option<(&Town, Subject)>,
) -> Option<Dialog> {
    let seed = fastrand::u32(..1_000_000);
    Some(match dialog_id {
        DialogId::Menu => Dialog::Menu,
        DialogId::Scenarios => Dialog::Scenarios(scenario::list_scenario_summaries(config.layer_stack())),
        DialogId::Sandbox => {
            Dialog::Generator(GeneratorParams::Sandbox { size: 48, seed, difficulty: Difficulty::Normal })
        }
        DialogId::Metropolis => Dialog::Generator(GeneratorParams::Metropolis { people: 10_000, seed }),
        DialogId::Settings => Dialog::Settings,
        DialogId::Help => Dialog::Controls(None),
        DialogId::TownHall(tab) => Dialog::TownHall(TownHallDialog::new(tab)),
        DialogId::Saves => {
            let default_title = (!session.is_title_background).then(|| session.format_name_and_time());
            Dialog::Saves(SavesDialog::new(save_store, default_title))
        }
        DialogId::Mods => {
            let mut page = ModsDialog::new(config.mod_selection());
            page.refresh(config.layer_stack());
            Dialog::Mods(page)
        }
        DialogId::Rename => {
            let (town, subject) = selected?;
            Dialog::Rename(subject, i18n::get_editable_name(town, subject)?)
        }
    })
}

/// The open dialog, and the campaign dialogs that wait for it to close.
pub struct DialogManager {
    pub active: Option<Dialog>,
    pending_campaign_dialogs: VecDeque<CampaignDialog>,
}

impl DialogManager {
    /// Queues the briefing if `town` is at the start of a campaign that has one and no tutorial.
    pub fn new(town: &Town) -> Self {
        let mut pending_campaign_dialogs = VecDeque::new();
        if town.now() == Tick(0)
            && let Some(campaign) = town.campaign()
            && campaign.def.lessons.is_empty()
            && !campaign.def.brief.is_empty()
        {
            pending_campaign_dialogs.push_back(CampaignDialog::Briefing);
        }
        Self { active: None, pending_campaign_dialogs }
    }

    pub fn is_open(&self) -> bool {
        self.active.is_some()
    }

    /// Returns whether the next key press rebinds a shortcut, and so must not trigger one.
    pub fn is_capturing_key(&self) -> bool {
        matches!(self.active, Some(Dialog::Controls(Some(_))))
    }

    /// Closes the open dialog if it satisfies `predicate`.
    pub fn close_if(&mut self, predicate: impl FnOnce(&Dialog) -> bool) {
        if self.active.as_ref().is_some_and(predicate) {
            self.active = None;
        }
    }

    /// Replaces the open dialog with a list of `diagnostics`.
    pub fn show_load_error(&mut self, diagnostics: &Diagnostics) {
        self.active = Some(Dialog::LoadError(diagnostics.to_string()));
    }

    /// Opens the title dialog unless another dialog is open.
    pub fn open_title_if_idle(&mut self, save_store: &SaveStore) {
        if !self.is_open() {
            let save_store = save_store.clone();
            let find_last_played = move || save_store.iter_last_played().find_map(|entry| entry.header.ok());
            self.active = Some(Dialog::Title(BackgroundTask::spawn(find_last_played)));
        }
    }

    /// Opens the next queued campaign dialog unless another dialog is open.
    pub fn open_campaign_dialog_if_idle(&mut self) {
        if !self.is_open() {
            self.active = self.pending_campaign_dialogs.pop_front().map(Dialog::Campaign);
        }
    }

    /// Queues the campaign dialog for `event`, if it has one.
    pub fn enqueue_campaign_dialog(&mut self, event: &Event) {
        self.pending_campaign_dialogs.push_back(match *event {
            Event::RankEarned { stars, prize } => CampaignDialog::RankEarned { stars, prize },
            Event::YearReviewed { .. } => CampaignDialog::AnnualReview,
            Event::CampaignEnded { .. } => CampaignDialog::Ending,
            _ => return,
        });
    }

    pub fn clear_campaign_dialogs(&mut self) {
        self.pending_campaign_dialogs.clear();
    }

    /// Updates the list of mods, if it is open.
    pub fn refresh_mods_page(&mut self, layer_stack: &LayerStack) {
        if let Some(Dialog::Mods(page)) = &mut self.active {
            page.refresh(layer_stack);
        }
    }

    /// Updates the list of saves, if it is open. `error_text` is the error of the last write.
    pub fn refresh_saves_page(&mut self, error_text: Option<String>) {
        if let Some(Dialog::Saves(page)) = &mut self.active {
            page.refresh(error_text);
        }
    }
}
