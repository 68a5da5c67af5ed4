//! The battles that a voyage could have, drawn once at its start.

use super::random::{Purpose, random_for, shuffled};
use super::sea::{DANGERS, Sea};
use super::towns::Towns;
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// The last battle always has this degree of danger.
const MIDDLE_DANGER: usize = 1;
/// Prize money is rounded to a multiple of this.
const REWARD_STEP: f32 = 5.0;

/// One battle that may be chosen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BattleOffer {
    pub town: String,
    /// The town's place, as the atlas has it.
    pub at: DVec2,
    /// The name of one of the sea's fights.
    pub fight: String,
    /// The danger runs from 0 for slight to 2 for grave.
    pub danger: usize,
    pub reward: u32,
}

impl BattleOffer {
    pub fn title(&self) -> String {
        format!("{} off {}", self.fight, self.town)
    }
}

/// Draws the offers of every stage. A stage repeats a kind of fight or a degree of danger only
/// once it has had them all. The least used kinds come first.
pub fn draw(sea: &Sea, towns: &Towns, seed: u64) -> Vec<Vec<BattleOffer>> {
    let mut random = random_for(seed, Purpose::Route);
    let mut uses = vec![0; sea.fights.len()];
    let mut route = Vec::new();
    for (stage, stage_towns) in towns.stages.iter().enumerate() {
        let mut fights = shuffled(sea.fights_for(stage), &mut random);
        fights.sort_by_key(|&fight| uses[fight]);
        let is_last = stage + 1 == sea.stages.len();
        let dangers = if is_last { vec![MIDDLE_DANGER] } else { shuffled(0..DANGERS, &mut random) };

        let mut offers = Vec::new();
        for (index, town) in stage_towns.iter().enumerate() {
            let fight = fights[index % fights.len()];
            let danger = dangers[index % dangers.len()];
            uses[fight] += 1;
            let reward = sea.at_stage(sea.terms.reward, stage)
                * sea.terms.dangers[danger].reward
                * sea.fights[fight].reward;
            offers.push(BattleOffer {
                town: town.name.to_owned(),
                at: town.at,
                fight: sea.fights.keys()[fight].clone(),
                danger,
                reward: ((reward / REWARD_STEP).round() * REWARD_STEP) as u32,
            });
        }
        route.push(offers);
    }
    route
}
