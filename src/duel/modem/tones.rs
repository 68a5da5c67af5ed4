//! A frame as the strength and phase of each of ggwave's tones.

use glam::Vec2;
use std::f32::consts::TAU;
use std::sync::LazyLock;

/// ggwave must be fed whole frames of this many samples: after a short one it hears nothing more.
pub const FRAME: usize = 1024;

pub type AudioFrame = [f32; FRAME];

/// The lowest tone has this many cycles in a frame, and each tone has one more than the last.
const LOWEST: usize = 40;
const TONES: usize = 96;
/// Frames for which a tone lasts at the quick speed.
const BEAT: usize = 3;

/// One cycle of a wave, as a table.
static CYCLE: LazyLock<[Vec2; FRAME]> = LazyLock::new(|| {
    std::array::from_fn(|step| Vec2::from_angle(TAU * step as f32 / FRAME as f32))
});

fn wave(tone: usize) -> impl Iterator<Item = Vec2> {
    let cycle = &*CYCLE;
    (0..FRAME).map(move |step| cycle[step * (LOWEST + tone) % FRAME])
}

/// The length of the result is the tone's strength, and its direction is the phase.
pub fn measure(frame: &AudioFrame, tone: usize) -> Vec2 {
    wave(tone).zip(frame).map(|(wave, &sample)| wave * sample).sum::<Vec2>() * (2.0 / FRAME as f32)
}

/// Weakens each tone by a share of what it was a beat before, which is when its echo began.
pub fn without_echo(chirp: &[AudioFrame], share: f32) -> Vec<AudioFrame> {
    let tones: Vec<[Vec2; TONES]> =
        chirp.iter().map(|frame| std::array::from_fn(|tone| measure(frame, tone))).collect();
    let rebuild = |index: usize| {
        let mut frame = [0.0; FRAME];
        for (tone, &heard) in tones[index].iter().enumerate() {
            let echo =
                index.checked_sub(BEAT).map_or(0.0, |before| tones[before][tone].length() * share);
            let kept = heard.normalize_or_zero() * (heard.length() - echo).max(0.0);
            for (sample, wave) in frame.iter_mut().zip(wave(tone)) {
                *sample += wave.dot(kept);
            }
        }
        frame
    };
    (0..chirp.len()).map(rebuild).collect()
}
