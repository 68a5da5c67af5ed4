//! Finds where each chirp begins and ends.
//!
//! ggwave wants all 16 tones of a marker to be clear. An echo can cancel one, and after a false start
//! or a missed end it hears nothing for half a minute. So here the tones vote.

use super::tones::{self, Block};
use std::collections::VecDeque;

/// A marker has one tone of each of the lowest pairs: at a start the lower and the higher in turn,
/// and at an end the others.
const PAIRS: usize = 16;
/// The mean vote, from -1 to 1, that makes a marker.
const MAJORITY: f32 = 0.55;
/// Frames: those that are heard as one, those of a start that are dropped, and the longest chirp.
const WINDOW: usize = 4;
const DROPPED: usize = 5;
const LONGEST: usize = 700;
/// The starts that are kept, and the ends that each is tried with.
const STARTS: usize = 6;
const ENDS: usize = 4;

#[derive(Default)]
pub struct Ear {
    recent: VecDeque<Block>,
    /// What has been heard since each of the last few starts, since some may have been only noise.
    /// Each has its count of ends.
    chirps: VecDeque<(Vec<Block>, usize)>,
    last_vote: f32,
}

impl Ear {
    /// If this frame shows an end, gives each stretch that may be a chirp, from within its start marker.
    pub fn hear(&mut self, frame: &Block) -> impl Iterator<Item = &[Block]> {
        self.recent.push_front(*frame);
        self.recent.truncate(WINDOW);
        let vote = self.vote();
        let before = std::mem::replace(&mut self.last_vote, vote);
        if vote > MAJORITY && before <= MAJORITY {
            self.chirps.push_front(Default::default());
        }
        self.chirps.truncate(STARTS);
        self.chirps.retain(|(chirp, ends)| chirp.len() < LONGEST && *ends < ENDS);
        let is_end = vote < -MAJORITY && before >= -MAJORITY;
        for (chirp, ends) in &mut self.chirps {
            chirp.push(*frame);
            *ends += usize::from(is_end);
        }
        self.chirps.iter().filter(move |_| is_end).filter_map(|(chirp, _)| chirp.get(DROPPED..))
    }

    fn vote(&self) -> f32 {
        // Every tone fits a frame exactly, so frames add up in step.
        let sum: Block =
            std::array::from_fn(|index| self.recent.iter().map(|frame| frame[index]).sum());
        let vote = |pair: usize| {
            let [low, high] =
                [0, 1].map(|side| tones::measure(&sum, 2 * pair + side).length_squared());
            (if pair.is_multiple_of(2) { low - high } else { high - low }) / (low + high + 1e-14)
        };
        (0..PAIRS).map(vote).sum::<f32>() / PAIRS as f32
    }
}
