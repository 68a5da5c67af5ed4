//! Adding the sounds together, and keeping their sum within what a speaker can play.

use super::cue::{Cue, SpeakerCommand};
use super::synth::{self, RATE};
use rodio::buffer::SamplesBuffer;
use rodio::mixer::{Mixer, MixerSource};
use rodio::source::ChannelVolume;
use rodio::{ChannelCount, Player, SampleRate, Source, nz};
use std::collections::BTreeMap;
use std::time::Duration;

const SAMPLE_RATE: SampleRate = SampleRate::new(RATE).unwrap();
/// No sample is louder than this. A speaker clips at 1.
pub const CEILING: f32 = 0.95;
/// After a peak, the loudness comes most of the way back in this many seconds.
const RECOVERY: f32 = 0.25;

pub struct MixingDesk {
    mixer: Mixer,
    /// One player has the sea, and the other the wind.
    weather: [Player; 2],
    cues: BTreeMap<Cue, SamplesBuffer>,
}

impl MixingDesk {
    /// Gives a desk, and the endless stereo sound that comes out of it.
    pub fn new([sea_level, wind_level]: [f32; 2]) -> (Self, Limiter) {
        let (mixer, sum) = rodio::mixer::mixer(nz!(2), SAMPLE_RATE);
        let play_for_ever = |samples, level| {
            let player = Player::connect_new(&mixer);
            player.set_volume(level);
            player.append(buffer(samples).repeat_infinite());
            player
        };
        let weather =
            [play_for_ever(synth::sea(), sea_level), play_for_ever(synth::wind(), wind_level)];
        (Self { mixer, weather, cues: BTreeMap::new() }, Limiter { sum, peak: 0.0 })
    }

    pub fn perform(&mut self, command: SpeakerCommand) {
        match command {
            SpeakerCommand::Play { cue, gains, pitch, delay } => {
                let samples =
                    self.cues.entry(cue).or_insert_with(|| buffer(synth::cue(cue))).clone();
                let timed = samples.speed(pitch).delay(Duration::from_secs_f32(delay));
                self.mixer.add(ChannelVolume::new(timed, gains.into()));
            }
            SpeakerCommand::Weather(levels) => {
                for (player, level) in self.weather.iter().zip(levels) {
                    player.set_volume(level);
                }
            }
        }
    }
}

fn buffer(samples: Vec<f32>) -> SamplesBuffer {
    SamplesBuffer::new(nz!(1), SAMPLE_RATE, samples)
}

/// Turns everything down at once when the sum is too loud, and slowly back up. Rodio's own limiter
/// takes time to act, which would let the crack of a gun through.
pub struct Limiter {
    sum: MixerSource,
    /// The loudest recent sample, which dies away.
    peak: f32,
}

impl Iterator for Limiter {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        const DECAY: f32 = 1.0 - 1.0 / (RECOVERY * 2.0 * RATE as f32);
        let sample = self.sum.next().unwrap_or(0.0);
        self.peak = (self.peak * DECAY).max(sample.abs()).max(CEILING);
        Some(sample / self.peak * CEILING)
    }
}

impl Source for Limiter {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        self.sum.channels()
    }

    fn sample_rate(&self) -> SampleRate {
        SAMPLE_RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
