//! What the speaker can be asked for.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cue {
    Click,
    Bell,
    Gun,
    Splash,
    Splinter,
    Crunch,
    Blast,
    ChainShot,
    GrapeShot,
    Mortar,
    Cable,
    Grapnel,
    Steel,
    Shouts,
    Tear,
    Patter,
    Scrape,
    MastFall,
    BreakUp,
    Cheer,
    Victory,
    Defeat,
}

impl Cue {
    /// Every cue, with those that are heard soonest first.
    #[cfg(any(all(test, feature = "sound"), target_family = "wasm"))]
    pub const ALL: [Self; 22] = [
        Self::Click,
        Self::Bell,
        Self::Gun,
        Self::Splash,
        Self::Splinter,
        Self::Crunch,
        Self::Blast,
        Self::ChainShot,
        Self::GrapeShot,
        Self::Mortar,
        Self::Cable,
        Self::Grapnel,
        Self::Steel,
        Self::Shouts,
        Self::Tear,
        Self::Patter,
        Self::Scrape,
        Self::MastFall,
        Self::BreakUp,
        Self::Cheer,
        Self::Victory,
        Self::Defeat,
    ];
}

#[derive(Debug, PartialEq)]
pub enum SpeakerCommand {
    /// `gains` are for the left and the right, and `delay` is in seconds.
    Play { cue: Cue, gains: [f32; 2], pitch: f32, delay: f32 },
    /// Sets the loudness of the sea and of the wind.
    Weather([f32; 2]),
}
