//! The only code that touches macroquad: it opens the window, collects input and draws meshes.

mod audio_output;
mod frame_limiter;
mod input;
mod keys;
pub mod occlusion;
pub mod render_resolution;
mod renderer;
mod shading;
mod signals;
mod wheel;
#[cfg(windows)]
mod win32;
mod window;

pub use audio_output::AudioOutput;
pub use input::MIN_UI_SIZE;
pub use window::{Host, Program, run_window};
