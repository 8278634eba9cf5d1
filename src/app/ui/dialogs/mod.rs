//! The modal dialogs and the title screen.

pub mod campaign;
pub mod menus;
pub mod modal;
pub mod mods;
pub mod new_town;
pub mod prompts;
pub mod saves;
pub mod settings;
pub mod town_hall;
