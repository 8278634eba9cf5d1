//! Renders people by compositing the letter grids in `assets/people/`.

mod animation;
mod outfit;
mod parts;
mod render;
mod wearable;

pub use animation::Animation;
pub use outfit::{Appearance, Outfit};
pub use render::{Facing, render_person};
pub use wearable::Wearable;
