//! Sound. Without a device, or the `sound` feature, all of it is silence.

mod cue;
mod scene;
#[cfg(feature = "sound")]
mod speaker;
#[cfg(feature = "sound")]
mod synth;

pub use cue::Cue;
pub use scene::Sound;
