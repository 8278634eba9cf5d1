//! The dialog that lists, creates, loads and deletes saves.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use egui::{
    Align, Key, Layout, Rect, RichText, ScrollArea, Sense, TextEdit, TextureHandle, TextureOptions, Ui, Vec2,
    vec2,
};
use jiff::tz::TimeZone;

use super::modal;
use crate::app::background_task::BackgroundTask;
use crate::app::input::action::{Action, LoadRequest};
use crate::app::render;
use crate::app::style::{self, Skin, UiImage, color};
use crate::app::ui::PanelContext;
use crate::app::ui::widgets::get_toggle_skin;
use crate::save::{SaveEntry, SaveHeader, SaveSlot, SaveStore};
use crate::{i18n, tr};

const THUMBNAIL_SIZE: Vec2 = vec2(128.0, 72.0);
const MAX_TITLE_LENGTH: usize = 80;

enum PendingConfirmation {
    Overwrite(String),
    Delete(PathBuf, String),
}

/// The state of the saves dialog.
pub struct SavesDialog {
    save_store: SaveStore,
    saves: Vec<SaveEntry>,
    /// The indices in `saves` that are listed while older autosaves are hidden.
    collapsed_indices: Vec<usize>,
    /// Replaces `saves` when it finishes.
    listing: Option<BackgroundTask<Vec<SaveEntry>>>,
    /// Decoded when first scrolled into view. `None` for a save without a readable thumbnail.
    thumbnails: HashMap<PathBuf, Option<TextureHandle>>,
    shows_autosaves: bool,
    title: String,
    can_save: bool,
    /// Set until the title field has first been focused.
    should_focus_title: bool,
    pending_confirmation: Option<PendingConfirmation>,
    error_message: Option<String>,
}

/// Formats the town name, day, gold and population in `header`.
pub fn format_summary(header: &SaveHeader) -> String {
    tr!(
        "save-summary",
        town = i18n::translate_town_name(header.scenario.as_deref(), &header.identity.name),
        day = header.day,
        gold = header.gold.0,
        people = header.people
    )
}

fn get_display_title(save: &SaveEntry) -> String {
    match save.header.as_ref().map(|header| &header.title) {
        Ok(Some(title)) => title.clone(),
        Ok(None) if save.is_autosave() => tr!("save-auto"),
        Ok(None) if save.is_quick() => tr!("save-quick"),
        _ => save.path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
    }
}

fn start_listing(save_store: &SaveStore) -> BackgroundTask<Vec<SaveEntry>> {
    let save_store = save_store.clone();
    BackgroundTask::spawn(move || save_store.list_saves())
}

impl SavesDialog {
    /// Starts listing `save_store` in the background. Saving is disabled if `suggested_title` is `None`.
    pub fn new(save_store: &SaveStore, suggested_title: Option<String>) -> Self {
        Self {
            save_store: save_store.clone(),
            saves: Vec::new(),
            collapsed_indices: Vec::new(),
            listing: Some(start_listing(save_store)),
            thumbnails: HashMap::new(),
            shows_autosaves: false,
            can_save: suggested_title.is_some(),
            title: suggested_title.unwrap_or_default(),
            should_focus_title: true,
            pending_confirmation: None,
            error_message: None,
        }
    }

    /// Lists the saves again. Call this after a write, with its `error_message` if it failed.
    pub fn refresh(&mut self, error_message: Option<String>) {
        self.error_message = error_message;
        self.listing = Some(start_listing(&self.save_store));
    }

    fn receive_listing(&mut self) {
        let Some(listing) = self.listing.take_if(|listing| listing.poll_result().is_some()) else { return };
        self.saves = listing.into_result().unwrap_or_default();
        self.thumbnails.clear();
        // Each town's autosaves collapse to the one that is listed first.
        let mut town_directories = HashSet::new();
        let mut is_shown = |save: &SaveEntry| {
            !save.is_autosave() || town_directories.insert(save.path.parent().map(PathBuf::from))
        };
        self.collapsed_indices =
            (0..self.saves.len()).filter(|&index| is_shown(&self.saves[index])).collect();
    }

    /// Shows the dialog, or the pending confirmation in its place.
    pub fn show(&mut self, context: &egui::Context, panel: &mut PanelContext) {
        self.receive_listing();
        if self.listing.is_some() {
            context.request_repaint();
        }
        if self.pending_confirmation.is_some() {
            return modal::show(context, &tr!("save-sure"), 440.0, |ui| {
                self.add_confirmation(ui, panel.actions)
            });
        }
        modal::show(context, &tr!("menu-saves"), 720.0, |ui| {
            if self.can_save {
                ui.horizontal(|ui| self.add_title_field(ui, panel.actions));
            }
            if let Some(error_message) = &self.error_message {
                ui.label(RichText::new(error_message).color(color::LOSS));
            }
            style::add_separator(ui);
            let listed_indices = self.get_listed_indices();
            let height = modal::get_max_list_height(ui);
            if listed_indices.is_empty() {
                style::add_note(
                    ui,
                    &tr!(if self.listing.is_some() { "save-listing" } else { "save-none" }),
                    color::WOOD,
                );
            }
            let scroll_area =
                ScrollArea::vertical().auto_shrink(false).max_height(height).min_scrolled_height(height);
            scroll_area.show_rows(ui, THUMBNAIL_SIZE.y, listed_indices.len(), |ui, visible_range| {
                for &index in &listed_indices[visible_range] {
                    ui.horizontal(|ui| self.add_save_row(ui, index, panel.actions));
                }
            });
            ui.horizontal(|ui| {
                panel.add_close_button(ui);
                if style::add_button(ui, get_toggle_skin(self.shows_autosaves), &tr!("save-all-autosaves"))
                    .clicked()
                {
                    self.shows_autosaves = !self.shows_autosaves;
                }
            });
        });
    }

    fn get_listed_indices(&self) -> Vec<usize> {
        if self.shows_autosaves { (0..self.saves.len()).collect() } else { self.collapsed_indices.clone() }
    }

    fn add_title_field(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let field = TextEdit::singleline(&mut self.title)
            .char_limit(MAX_TITLE_LENGTH)
            .margin(vec2(8.0, 7.0))
            .desired_width(ui.available_width() - 90.0);
        let field = style::add_focused_text_edit(ui, field, std::mem::take(&mut self.should_focus_title));
        let is_enter_pressed = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let title = self.title.trim().to_owned();
        let is_save_clicked = ui
            .add_enabled_ui(!title.is_empty(), |ui| {
                style::add_button(ui, Skin::GREEN, &tr!("save")).clicked()
            })
            .inner;
        if title.is_empty() || !(is_save_clicked || is_enter_pressed) {
            return;
        }
        if self.save_store.get_named_path(&title).exists() {
            self.pending_confirmation = Some(PendingConfirmation::Overwrite(title));
        } else {
            actions.push(Action::Save(SaveSlot::Named(title)));
        }
    }

    fn add_save_row(&mut self, ui: &mut Ui, index: usize, actions: &mut Vec<Action>) {
        let save = &self.saves[index];
        let (thumbnail_rect, _) = ui.allocate_exact_size(THUMBNAIL_SIZE, Sense::hover());
        let texture = self.thumbnails.entry(save.path.clone()).or_insert_with(|| {
            let bitmap = save.header.as_ref().ok()?.decode_thumbnail()?;
            Some(ui.ctx().load_texture("save", render::to_color_image(&bitmap), TextureOptions::LINEAR))
        });
        ui.painter().add(Skin::SKY.to_shape(thumbnail_rect));
        if let Some(texture) = texture {
            let full_uv = Rect::from_min_size(egui::Pos2::ZERO, Vec2::splat(1.0));
            UiImage { texture: texture.id(), uv: full_uv, size: texture.resolution_vec2() }.paint(
                ui.painter(),
                thumbnail_rect.shrink(2.0),
                1.0,
            );
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if style::add_button(ui, Skin::BUTTON, &tr!("save-delete")).clicked() {
                self.pending_confirmation =
                    Some(PendingConfirmation::Delete(save.path.clone(), get_display_title(save)));
            }
            if save.header.is_ok() && style::add_button(ui, Skin::GREEN, &tr!("save-load")).clicked() {
                actions.push(Action::Load(LoadRequest::Open(save.path.clone())));
            }
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                ui.spacing_mut().item_spacing.y = 4.0;
                ui.label(
                    RichText::new(get_display_title(save).replace(char::is_control, " "))
                        .font(style::get_bold_font(16.0)),
                );
                ui.label(save.header.as_ref().map_or_else(
                    |error| RichText::new(error.to_string()).color(color::LOSS),
                    |header| format_summary(header).into(),
                ));
                let date = save
                    .saved_at
                    .to_zoned_datetime(TimeZone::system())
                    .strftime("%Y-%m-%d %H:%M:%S")
                    .to_string();
                ui.label(RichText::new(date).font(style::get_regular_font(13.0)).color(color::WOOD));
            });
        });
    }

    fn add_confirmation(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let (text, confirm_label) = match &self.pending_confirmation {
            Some(PendingConfirmation::Overwrite(title)) => {
                (tr!("save-ask-overwrite", title = title.as_str()), tr!("save-overwrite"))
            }
            Some(PendingConfirmation::Delete(_, title)) => {
                (tr!("save-ask-delete", title = title.as_str()), tr!("save-delete"))
            }
            None => return,
        };
        let Some(is_confirmed) = modal::add_confirmation(ui, &text, &confirm_label, &tr!("save-keep")) else {
            return;
        };
        match self.pending_confirmation.take().filter(|_| is_confirmed) {
            Some(PendingConfirmation::Overwrite(title)) => actions.push(Action::Save(SaveSlot::Named(title))),
            Some(PendingConfirmation::Delete(path, _)) => {
                actions.push(Action::SaveDeleted);
                let error = std::fs::remove_file(path).err();
                self.refresh(error.map(|error| tr!("save-not-deleted", cause = error.to_string())));
            }
            None => {}
        }
    }
}
