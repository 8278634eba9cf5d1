//! The heads-up display: the non-modal panels over the map.

pub mod build_bar;
mod build_card;
pub mod census;
pub mod goals;
pub mod incident_card;
pub mod minimap;
pub mod notifications;
pub mod timeline;
pub mod tool_hint;
pub mod toolbar;
pub mod top_bar;
