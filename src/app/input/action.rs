//! The player's requests. Panels, keys and the map only emit them, and the game screen executes them.

use std::path::PathBuf;

use egui::Pos2;

use super::tool::Tool;
use crate::app::overlay::Overlay;
use crate::save::{JournalPoint, SaveSlot};
use crate::scenario::GeneratorParams;
use crate::sim::{Command, Subject, Tick};

/// A request from the player, which is executed at the end of the frame.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Executes the command, after a confirmation if it would demolish a home or an upgraded building.
    SubmitCommand(Command),
    /// Executes the command without a confirmation.
    ExecuteCommand(Command),
    Undo,
    Redo,
    /// Activates the tool, or deactivates it if it is already active.
    SelectTool(Tool),
    /// Activates the build tool for the facility under the pointer.
    PickToolFromMap,
    /// Rotates the active tool's facility, or else the selected one.
    Rotate,
    /// Upgrades the selected facility.
    Upgrade,
    Select(Option<Subject>),
    /// Selects the subject, centers the camera on it and follows it.
    FocusOn(Subject),
    /// Centers the camera on a ground position, in tiles.
    CenterCamera(Pos2),
    /// Toggles whether the camera follows the selected actor.
    ToggleFollow,
    ToggleCensus,
    ToggleMinimap,
    ToggleFullScreen,
    ToggleOverlay(Overlay),
    NextOverlay,
    TakeScreenshot,
    /// Zooms by this many levels. Positive values zoom in.
    Zoom(isize),
    TogglePause,
    SetSpeed(u32),
    /// Closes the innermost dialog, mode or selection. If there is none, opens the menu.
    Cancel,
    /// Opens a dialog, or closes the open one for `None`.
    SetDialog(Option<DialogId>),
    Save(SaveSlot),
    Load(LoadRequest),
    QuickLoad,
    /// Reports a deleted save, which may have been the only one of the town's current state.
    SaveDeleted,
    /// Opens the timeline at the point, or at the present for `None`.
    OpenTimeline(Option<JournalPoint>),
    /// Opens the timeline just before the command that was applied at the tick.
    RewindBeforeCommand(Tick),
    /// Displays the autosave at the path in the open timeline.
    PreviewAutosave(PathBuf),
    /// Makes the past state that the timeline displays the live town.
    ResumeFromPast,
    Quit,
}

impl Action {
    /// Returns whether the action modifies the town or selects a tool, which an open timeline forbids.
    pub fn is_edit(&self) -> bool {
        matches!(
            self,
            Self::SubmitCommand(_)
                | Self::ExecuteCommand(_)
                | Self::Undo
                | Self::Redo
                | Self::SelectTool(_)
                | Self::PickToolFromMap
                | Self::Rotate
                | Self::Upgrade
        )
    }
}

/// Which town to load.
#[derive(Clone, Debug, PartialEq)]
pub enum LoadRequest {
    /// A save, a scenario file or a scenario's name.
    Open(PathBuf),
    /// The most recently played save that isn't damaged.
    Continue,
    Generate(GeneratorParams),
    /// The town that runs behind the title dialog.
    Title,
}

/// A dialog that the player can open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialogId {
    Menu,
    Scenarios,
    Sandbox,
    Metropolis,
    Saves,
    Mods,
    Settings,
    Help,
    TownHall(TownHallTab),
    /// Renames the selected subject.
    Rename,
}

/// A tab of the town hall dialog. Its name follows `hall-` in the string files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum TownHallTab {
    Buildings,
    Accounts,
    Charts,
    Combos,
    Festivals,
    Goods,
    Perks,
    Ranks,
}
