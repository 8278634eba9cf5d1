//! Applies config files that change while the town runs.

use std::sync::Arc;

use crate::app::input::action::Action;
use crate::app::input::tool::Tool;
use crate::app::session::Session;
use crate::app::ui::hud::build_bar::BuildBar;
use crate::app::ui::notification_queue::Notifications;
use crate::content::{Catalog, Config, LayerStack};
use crate::mods::{ConfigWatcher, ModSelection};
use crate::scenario::{self, ScenarioConfig};
use crate::sim::{Subject, Town};
use crate::stderr::print_to_stderr;
use crate::{i18n, tr};

/// Watches the config files. A reload is atomic: an invalid config changes nothing.
pub struct ConfigReloader {
    mod_selection: ModSelection,
    layer_stack: Arc<LayerStack>,
    watcher: ConfigWatcher<(LayerStack, Config)>,
    error_text: Option<String>,
}

impl ConfigReloader {
    /// Starts the watcher thread, which requests a repaint of `egui_context` after each load.
    pub fn start(
        egui_context: &egui::Context,
        mod_selection: ModSelection,
        layer_stack: Arc<LayerStack>,
        session: &Session,
    ) -> Self {
        let scenario_layer = session.scenario_config.as_ref().map(ScenarioConfig::to_layer);
        let mut catalog = session.town().catalog().clone();
        let merge_config = move |layer_stack| {
            let config = scenario::merge_for_running_town(&layer_stack, scenario_layer.as_ref(), &catalog)?;
            catalog = Arc::new(catalog.with_updates(&config.catalog));
            Ok((layer_stack, config))
        };
        let egui_context = egui_context.clone();
        let watcher =
            ConfigWatcher::spawn(mod_selection.clone(), merge_config, move || egui_context.request_repaint());
        Self { mod_selection, layer_stack, watcher, error_text: None }
    }

    pub fn mod_selection(&self) -> &ModSelection {
        &self.mod_selection
    }

    /// Returns the last valid layers.
    pub fn layer_stack(&self) -> &Arc<LayerStack> {
        &self.layer_stack
    }

    /// Returns the diagnostics of the last reload, or `None` if it succeeded.
    pub fn error_text(&self) -> Option<&str> {
        self.error_text.as_deref()
    }

    /// Returns a valid config that was loaded since the last call. Prints diagnostics when they change.
    pub fn poll_config(&mut self) -> Option<Config> {
        match self.watcher.poll_result()? {
            Ok((layer_stack, config)) => {
                self.layer_stack = Arc::new(layer_stack);
                Some(config)
            }
            Err(diagnostics) => {
                let error_text = diagnostics.to_string();
                if self.error_text.as_ref() != Some(&error_text) {
                    print_to_stderr(&error_text);
                    self.error_text = Some(error_text);
                }
                None
            }
        }
    }

    /// Applies `config` to `session`. Returns the old catalog, or `None` if the catalog is unchanged.
    pub fn apply_config(
        &mut self,
        config: Config,
        session: &mut Session,
        notifications: &mut Notifications,
    ) -> Option<Arc<Catalog>> {
        let old_catalog = session.town().catalog().clone();
        let had_errors = self.error_text.take().is_some();
        let should_notify = had_errors || config.sprites != session.config.sprites;
        let has_catalog_changed = session.apply_config(config);
        if has_catalog_changed || should_notify {
            notifications.show_info(tr!("config-reloaded"));
        }
        has_catalog_changed.then_some(old_catalog)
    }
}

/// Notifies the player of facilities that have become buildable, and of those that no longer fit.
pub fn announce_changes(
    town: &Town,
    old_catalog: &Catalog,
    build_bar: &mut BuildBar,
    notifications: &mut Notifications,
) {
    let catalog = town.catalog();
    let was_buildable = |prototype| {
        old_catalog.facilities.contains(prototype) && old_catalog.facilities[prototype].is_buildable()
    };
    let mut newly_buildable = catalog
        .facilities
        .iter()
        .filter(|&(prototype, entry)| entry.is_buildable() && !was_buildable(prototype));
    if let Some((prototype, _)) = newly_buildable.next() {
        build_bar.scroll_to_facility(prototype, catalog);
        let text = tr!(
            "config-new-card",
            name = i18n::get_facility_type_name(catalog, prototype),
            more = newly_buildable.count()
        );
        let action = Action::SelectTool(Tool::Build { prototype, is_rotated: false });
        notifications.show_with_button(text, tr!("config-build-it"), action);
    }
    if let Some((facility_id, _)) = town.find_pending_resizes().next() {
        let name = i18n::get_default_facility_name(town.tiles(), catalog, facility_id);
        let text = tr!("config-cramped", name = name, more = town.find_pending_resizes().count() - 1);
        notifications.show_with_button(text, tr!("show-me"), Action::FocusOn(Subject::Facility(facility_id)));
    }
}
