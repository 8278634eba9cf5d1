//! Signal processing: renders notes to samples, and applies reverb and limiting.

pub mod instrument;
pub mod limiter;
pub mod reverb;
pub mod voice;
pub mod voice_pool;
