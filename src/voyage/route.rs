//! The battles that a voyage could have, drawn once at its start.

use super::sea::Sea;
use super::towns::Towns;
use crate::import::atlas::Town;
use glam::DVec2;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// One battle that may be chosen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Offer {
    pub town: String,
    /// As the atlas has it.
    pub at: DVec2,
    pub fight: String,
    /// From 0 for slight to 2 for grave.
    pub danger: usize,
    pub reward: u32,
}

impl Offer {
    pub fn title(&self) -> String {
        format!("{} off {}", self.fight, self.town)
    }
}

/// Chance that depends only on the voyage's seed, and on what it is wanted for.
pub fn chance(seed: u64, purpose: [usize; 3]) -> Pcg32 {
    let mixed = purpose.into_iter().fold(seed, |mixed, part| {
        (mixed ^ part as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
    });
    Pcg32::seed_from_u64(mixed)
}

pub fn shuffled<T>(things: impl IntoIterator<Item = T>, random: &mut Pcg32) -> Vec<T> {
    let mut things: Vec<_> = things.into_iter().collect();
    things.shuffle(random);
    things
}

/// From the first number at the first stage to the second at the last.
pub fn at_stage([first, last]: [f32; 2], stage: usize, sea: &Sea) -> f32 {
    first + (last - first) * stage as f32 / (sea.stages.len() - 1).max(1) as f32
}

/// A stage repeats a kind of fight or a degree of danger only once it has had them all. The least used kinds come first.
pub fn draw(sea: &Sea, towns: &Towns, seed: u64) -> Vec<Vec<Offer>> {
    let (random, mut uses) = (&mut chance(seed, [0; 3]), vec![0; sea.fights.len()]);
    let stage = |(stage, towns): (usize, &Vec<&Town>)| {
        let is_last = stage + 1 == sea.stages.len();
        let mut kinds = shuffled(sea.fights_for(stage), random);
        kinds.sort_by_key(|&kind| uses[kind]);
        let dangers = if is_last { vec![1] } else { shuffled(0..3, random) };
        let offer = |(place, town): (usize, &&Town)| {
            let (kind, danger) = (kinds[place % kinds.len()], dangers[place % dangers.len()]);
            uses[kind] += 1;
            let reward = at_stage(sea.terms.reward, stage, sea)
                * sea.terms.dangers[danger].reward
                * sea.fights[kind].reward;
            let fight = sea.fights.keys()[kind].clone();
            Offer {
                town: town.name.to_owned(),
                at: town.at,
                fight,
                danger,
                reward: ((reward / 5.0).round() * 5.0) as u32,
            }
        };
        towns.iter().enumerate().map(offer).collect()
    };
    towns.stages.iter().enumerate().map(stage).collect()
}
