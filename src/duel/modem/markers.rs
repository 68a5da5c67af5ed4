//! Finds where each chirp begins and ends.
//!
//! ggwave wants all 16 tones of a marker to be clear. An echo can cancel one, and after a false start
//! or a missed end it hears nothing for half a minute. So here the tones vote.

use super::tones::{self, AudioFrame};
use std::collections::VecDeque;

/// A marker has one tone of each of the lowest pairs: at a start the lower and the higher in turn,
/// and at an end the others.
const PAIRS: usize = 16;
/// The mean vote, from -1 to 1, that makes a marker.
const MAJORITY: f32 = 0.55;
/// This many frames are added up for each vote.
const WINDOW: usize = 4;
/// This many frames of a start marker are left out of its chirp.
const DROPPED: usize = 5;
/// No chirp has this many frames.
const LONGEST: usize = 700;
/// This many starts are kept, since some may have been only noise.
const STARTS: usize = 6;
/// Each start is tried with this many ends.
const ENDS: usize = 4;

/// What has been heard since one start marker.
#[derive(Default)]
struct PossibleChirp {
    frames: Vec<AudioFrame>,
    ends_tried: usize,
}

#[derive(Default)]
pub struct MarkerDetector {
    recent: VecDeque<AudioFrame>,
    /// The chirp with the latest start comes first.
    chirps: VecDeque<PossibleChirp>,
    last_vote: f32,
}

impl MarkerDetector {
    /// If this frame shows an end, gives each stretch that may be a chirp, from within its start marker.
    pub fn hear(&mut self, frame: &AudioFrame) -> Vec<&[AudioFrame]> {
        self.recent.push_front(*frame);
        self.recent.truncate(WINDOW);
        let vote = self.vote();
        let is_start = vote > MAJORITY && self.last_vote <= MAJORITY;
        let is_end = vote < -MAJORITY && self.last_vote >= -MAJORITY;
        self.last_vote = vote;
        if is_start {
            self.chirps.push_front(PossibleChirp::default());
        }
        self.chirps.truncate(STARTS);
        self.chirps.retain(|chirp| chirp.frames.len() < LONGEST && chirp.ends_tried < ENDS);
        for chirp in &mut self.chirps {
            chirp.frames.push(*frame);
            chirp.ends_tried += usize::from(is_end);
        }
        if !is_end {
            return Vec::new();
        }
        self.chirps.iter().filter_map(|chirp| chirp.frames.get(DROPPED..)).collect()
    }

    /// The vote is near 1 in a start marker, and near -1 in an end marker.
    fn vote(&self) -> f32 {
        // Every tone fits a frame exactly, so frames add up in step.
        let sum: AudioFrame =
            std::array::from_fn(|index| self.recent.iter().map(|frame| frame[index]).sum());
        let vote = |pair: usize| {
            let [low, high] =
                [0, 1].map(|side| tones::measure(&sum, 2 * pair + side).length_squared());
            let lead = if pair.is_multiple_of(2) { low - high } else { high - low };
            lead / (low + high + 1e-14)
        };
        (0..PAIRS).map(vote).sum::<f32>() / PAIRS as f32
    }
}
