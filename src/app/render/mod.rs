//! Renders the town. It reads the town and its events, and mutates neither.

mod actors;
mod annotations;
mod appearance;
mod atlas;
mod bubbles;
mod building_cache;
mod combat;
mod context;
mod effects;
mod facilities;
mod floating_text;
mod frame;
mod ground_cache;
mod overlays;
mod rasterizer;
mod render_groups;
mod scenery;
mod sky;
mod sprite_cache;
mod static_objects;
mod variation;
mod weather;

pub use actors::get_actor_position;
pub use atlas::to_color_image;
pub use bubbles::get_thought_icon_name;
pub use context::is_detail_zoom;
pub use floating_text::FLOATING_TEXT_EVENT_KINDS;
pub use frame::{Scene, SceneFrame};
pub use overlays::{OVERLAY_BAND_COLORS, OVERLAY_WARNING_COLOR, get_band_thresholds};
pub use sky::Sky;
pub use sprite_cache::SpriteCache;
