//! A frame as the strength and phase of each of ggwave's tones.

use glam::Vec2;
use std::f32::consts::TAU;
use std::sync::LazyLock;

/// Cycles in a frame of the lowest tone, and how many tones there are. Each has one more than the last.
const LOWEST: usize = 40;
const TONES: usize = 96;
/// Frames for which a tone lasts at the quick speed.
const BEAT: usize = 3;

/// One cycle of a wave, as a table.
static WHEEL: LazyLock<[Vec2; FRAME]> = LazyLock::new(|| {
    std::array::from_fn(|step| Vec2::from_angle(TAU * step as f32 / FRAME as f32))
});

fn wave(tone: usize) -> impl Iterator<Item = Vec2> {
    let wheel = &*WHEEL;
    (0..FRAME).map(move |step| wheel[step * (LOWEST + tone) % FRAME])
}

pub fn measure(frame: &Block, tone: usize) -> Vec2 {
    wave(tone).zip(frame).map(|(wave, &sample)| wave * sample).sum::<Vec2>() * (2.0 / FRAME as f32)
}

/// With each tone weakened by a share of what it was a beat before, which is when its echo began.
pub fn without_echo(chirp: &[Block], share: f32) -> Vec<Block> {
    let tones: Vec<[Vec2; TONES]> =
        chirp.iter().map(|frame| std::array::from_fn(|tone| measure(frame, tone))).collect();
    let rebuild = |index: usize| {
        let mut frame = [0.0; FRAME];
        for (tone, &heard) in tones[index].iter().enumerate() {
            let echo =
                index.checked_sub(BEAT).map_or(0.0, |before| tones[before][tone].length() * share);
            let kept = heard.normalize_or_zero() * (heard.length() - echo).max(0.0);
            frame.iter_mut().zip(wave(tone)).for_each(|(sample, wave)| *sample += wave.dot(kept));
        }
        frame
    };
    (0..chirp.len()).map(rebuild).collect()
}

/// ggwave must be fed whole frames of this many samples: after a short one it hears nothing more.
pub const FRAME: usize = 1024;

pub type Block = [f32; FRAME];
