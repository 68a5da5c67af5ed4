//! Sound. Without a device, all of it is silence.

mod cue;
#[cfg(feature = "sound")]
mod mixing;
mod scene;
mod score;
#[cfg_attr(target_family = "wasm", path = "page_speaker.rs")]
#[cfg_attr(not(any(target_family = "wasm", feature = "sound")), path = "no_speaker.rs")]
mod speaker;
#[cfg(any(target_family = "wasm", feature = "sound"))]
mod synth;
#[cfg(all(test, feature = "sound"))]
mod tests;

pub use cue::Cue;
pub use scene::Sound;
