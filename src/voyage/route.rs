//! The battles that a voyage could have, drawn once at its start.

use super::fight::ShipGroup;
use super::random::{Purpose, random_for, shuffled};
use super::sea::{DANGERS, Sea};
use super::tables::Tables;
use super::towns::Towns;
use crate::text::json::is_default;
use glam::DVec2;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// The last battle always has this degree of danger, and a named captain leads no battle with less.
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
    /// The danger runs from 0 for mild to 2 for deadly.
    pub danger: usize,
    pub reward: u32,
    /// What meeting the battle's second aim earns. With nothing to earn, it has none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bonus: u32,
    /// The kind of port that the town is.
    #[serde(default, skip_serializing_if = "is_default")]
    pub port: Option<String>,
    /// The named captain who leads the enemy there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub captain: Option<String>,
}

impl BattleOffer {
    pub fn title(&self) -> String {
        format!("{} off {}", self.fight, self.town)
    }
}

/// Draws the offers of every stage. A stage repeats a kind of fight, a degree of danger or a kind of
/// port only once it has had them all. The least used kinds of fight come first.
pub fn draw(sea: &Sea, tables: &Tables, towns: &Towns, seed: u64) -> Vec<Vec<BattleOffer>> {
    let mut random = random_for(seed, Purpose::Route);
    let mut uses = vec![0; sea.fights.len()];
    let mut captains = tables.deal_captains(seed).on_route;
    let mut route = Vec::new();
    for (stage, stage_towns) in towns.stages.iter().enumerate() {
        let mut fights = shuffled(sea.fights_for(stage), &mut random);
        fights.sort_by_key(|&fight| uses[fight]);
        let mut fights = with_similar_fights_last(fights, sea);
        let is_last = stage + 1 == sea.stages.len();
        let mut dangers = shuffled(0..DANGERS, &mut random);
        let mut ports = shuffled(tables.ports.keys(), &mut random);
        if stage + 2 == sea.stages.len() {
            // A ship that is lost just before the flagship can be replaced.
            ports.sort_by_key(|&kind| tables.ports[kind].ships == 0);
        }
        if is_last {
            // There is one flagship, wherever she is met.
            fights.truncate(1);
            dangers = vec![MIDDLE_DANGER];
            ports.clear();
        }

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
                reward: rounded(reward),
                bonus: if is_last { 0 } else { rounded(reward * tables.numbers.bonus) },
                port: ports.get(index).map(|&kind| kind.clone()),
                captain: None,
            });
        }
        if stage > 0 && !is_last {
            add_captain(&mut offers, sea, &mut captains, &mut random);
        }
        route.push(offers);
    }
    route
}

/// Moves a fight to the end if one before it is about a ship of the same class, such as a merchantman.
fn with_similar_fights_last(fights: Vec<usize>, sea: &Sea) -> Vec<usize> {
    let mut classes = BTreeSet::new();
    let (fresh, alike): (Vec<_>, Vec<_>) = fights.into_iter().partition(|&fight| {
        let named = sea.fights[fight].groups.iter().find(|group| group.is_named);
        named.and_then(|group| group.class.as_ref()).is_none_or(|class| classes.insert(class))
    });
    [fresh, alike].concat()
}

/// Gives the next of `captains` one of a stage's battles, if any is dangerous enough and has a squadron to lead.
fn add_captain(
    offers: &mut [BattleOffer],
    sea: &Sea,
    captains: &mut Vec<String>,
    random: &mut Pcg32,
) {
    let suits = |offer: &&mut BattleOffer| {
        offer.danger >= MIDDLE_DANGER
            && sea.fights[&offer.fight].groups.iter().any(ShipGroup::is_squadron)
    };
    if let Some(offer) = shuffled(offers, random).into_iter().find(suits) {
        offer.captain = captains.pop();
    }
}

fn rounded(money: f32) -> u32 {
    ((money / REWARD_STEP).round() * REWARD_STEP) as u32
}
