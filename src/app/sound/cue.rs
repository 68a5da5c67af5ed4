//! What the speaker can be asked for.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

#[derive(Debug, PartialEq)]
pub enum SpeakerCommand {
    /// `gains` are for the left and the right, and `delay` is in seconds.
    Play { cue: Cue, gains: [f32; 2], pitch: f32, delay: f32 },
    /// Sets the loudness of the sea and of the wind.
    Weather([f32; 2]),
}
