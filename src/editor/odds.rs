//! How the sides weigh, and giving a battle its odds.

use super::document::MapDocument;
use super::goals;
use crate::ai::Level;
use crate::fleets::Odds;
use crate::map::{MapFile, Opponent};
use crate::predict::Job;
use crate::rules::Rules;
use crate::scenario::{Scenario, compile};
use crate::text::Checked;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A battle has the odds whose multiple it misses by less than this share.
const TOLERANCE: f32 = 0.12;

/// What a side's ships cost together, less the harm that they start with.
pub fn points(scenario: &Scenario, side: &str) -> f32 {
    let team = scenario.find_team(side).ok();
    team.and_then(|team| scenario.first_worths.get(team.0)).copied().unwrap_or(0.0)
}

/// The enemy's points as a multiple of the player's, if both have any.
pub fn multiple(scenario: &Scenario) -> Option<f32> {
    let [player, _] = scenario.map.sides();
    let ours = points(scenario, &player);
    let theirs = scenario.first_worths.iter().sum::<f32>() - ours;
    (ours > 0.0 && theirs > 0.0).then_some(theirs / ours)
}

/// The odds that are about this [`multiple`], if any are.
pub fn named(multiple: f32) -> Option<Odds> {
    Odds::ALL.into_iter().find(|odds| (multiple / odds.multiple() - 1.0).abs() < TOLERANCE)
}

/// The least odds that would give a mission's enemy more ships, and no worse a captain.
pub fn next_harder(scenario: &Scenario) -> Option<Odds> {
    let has_best_captain = scenario.map.mission.as_ref()?.opponent == Opponent::Hard;
    let now = multiple(scenario)?;
    Odds::ALL.into_iter().find(|&odds| {
        odds.multiple() > now * (1.0 + TOLERANCE)
            && odds.level() != Level::Easy
            && (odds.level() == Level::Hard || !has_best_captain)
            && !odds.reinforcements(scenario).is_empty()
    })
}

/// The captain who comes with these odds.
pub fn opponent(odds: Odds) -> Opponent {
    match odds.level() {
        Level::Easy => Opponent::Easy,
        Level::Normal => Opponent::Normal,
        Level::Hard => Opponent::Hard,
    }
}

/// How many ships the odds gave the enemy, and how many more they asked for than found room.
#[derive(Serialize, Deserialize)]
pub struct Given {
    pub gained: usize,
    pub left_out: usize,
}

/// Finds room for the ships that make the odds, in the background.
#[derive(Default)]
pub struct OddsGiver {
    /// The map before odds were first given to it. They do not pile up.
    even_map: Option<Arc<MapFile>>,
    /// The revision of the map that was asked about, or that the last answer made.
    revision: u64,
    working: Option<Job<Checked<(MapFile, Given)>>>,
}

impl OddsGiver {
    pub fn ask(&mut self, document: &MapDocument, rules: &Rules, odds: Odds) {
        if self.revision != document.revision().map {
            self.even_map = None;
        }
        self.revision = document.revision().map;
        let map = self.even_map.get_or_insert_with(|| document.map().clone()).clone();
        let input = (map, rules.clone(), odds);
        self.working =
            Some(Job::compute(input, |(map, rules, odds), _| with_odds(&map, rules, odds)));
    }

    pub fn is_busy(&self) -> bool {
        self.working.is_some()
    }

    /// Makes a step of the answer once it has come, unless the map has changed meanwhile.
    pub fn collect(&mut self, document: &mut MapDocument) -> Option<Checked<Given>> {
        let answer = self.working.take_if(|job| job.is_done())?.result();
        if self.revision != document.revision().map {
            return None;
        }
        Some(answer.map(|(uneven, given)| {
            document.step(|map| *map = uneven);
            self.revision = document.revision().map;
            given
        }))
    }

    #[cfg(test)]
    pub fn wait(&self) {
        if let Some(job) = &self.working {
            job.wait();
        }
    }
}

/// The map becomes a mission, since a skirmish's odds are chosen by whoever plays it. New ships lie
/// at anchor or come late if all of their fleet do. An opponent who holds course goes on doing so,
/// since her ships' written orders would otherwise be ignored.
fn with_odds(even: &MapFile, rules: Rules, odds: Odds) -> Checked<(MapFile, Given)> {
    let scenario = compile(even.clone(), rules)?;
    let fleet: Vec<_> = scenario.first_fleet(Odds::ENEMY).map(|id| scenario.ship(id)).collect();
    let mut map = odds.apply(&scenario)?.map_or_else(|| even.clone(), |uneven| uneven.map);
    for ship in &mut map.ships[even.ships.len()..] {
        ship.anchored = fleet.iter().all(|consort| consort.anchored);
        ship.under_way &= !ship.anchored;
        ship.arrives = fleet.iter().map(|consort| consort.arrives).min().flatten();
    }
    let mission = map.mission.get_or_insert_with(goals::new_mission);
    if mission.opponent != Opponent::Steady {
        mission.opponent = opponent(odds);
    }
    let gained = map.ships.len() - even.ships.len();
    Ok((map, Given { gained, left_out: odds.reinforcements(&scenario).len() - gained }))
}
