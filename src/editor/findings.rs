//! What a trial's fights show: whether the map is fair, and what its maker should change.

use super::fight::{Fight, FightResult, PLAYER};
use super::odds;
use crate::fleets::Odds;
use crate::scenario::{Scenario, TeamId};
use crate::sim::{AimState, Snapshot};
use std::cmp::Reverse;

/// A suggested turn limit is half as much again as the par, and at least so many turns more.
const LEAST_SPARE_TURNS: u32 = 4;
/// A side whose points exceed another's by less than this share is no stronger.
const EVEN_POINTS: f32 = 0.1;
/// These are the wins by which the best side of a trial leads the next.
const MOST_FAIR_LEAD: usize = 2;
const LEAST_LOPSIDED_LEAD: usize = 6;

pub struct Findings<'a> {
    scenario: &'a Scenario,
    fights: &'a [Fight],
    balance: Balance,
}

/// A mission sets the player against all others. On any other map the two best sides are compared.
#[derive(Clone, Copy, PartialEq)]
enum Balance {
    Fair,
    Undecided,
    Favours { leader: TeamId, trailer: TeamId, is_lopsided: bool },
}

/// A mission's par, and a turn limit that suits it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    pub par: u32,
    pub turn_limit: u32,
}

impl<'a> Findings<'a> {
    pub fn new(scenario: &'a Scenario, fights: &'a [Fight]) -> Self {
        let mut findings = Self { scenario, fights, balance: Balance::Fair };
        findings.balance = findings.weigh();
        findings
    }

    pub fn verdict(&self) -> String {
        let (leader, is_lopsided) = match self.balance {
            Balance::Fair => return "A fair fight".to_owned(),
            Balance::Undecided => return "Seldom decided".to_owned(),
            Balance::Favours { leader, is_lopsided, .. } => (leader, is_lopsided),
        };
        let way = if leader == PLAYER { "easy" } else { "hard" };
        match (self.is_mission(), is_lopsided) {
            (true, true) => format!("Lopsided: too {way}"),
            (true, false) => format!("A little {way}"),
            (false, true) => "Lopsided".to_owned(),
            (false, false) => "A little uneven".to_owned(),
        }
    }

    /// Who won how often. The first two sides are always listed, and any other once it has won.
    pub fn score(&self) -> String {
        let count = self.fights.len();
        if self.is_mission() {
            return format!("A captain in your place won {} of {count}.", self.wins(Some(PLAYER)));
        }
        let mut parts = Vec::new();
        for (index, name) in self.scenario.teams.iter().enumerate() {
            let wins = self.wins(Some(TeamId(index)));
            if index < 2 || wins > 0 {
                parts.push(format!("{name:.16} won {wins}"));
            }
        }
        format!("Of {count} fights, {}.", parts.join(", "))
    }

    /// What would make the map fairer, unless it is fair.
    pub fn advice(&self) -> Option<String> {
        let (leader, trailer) = match self.balance {
            Balance::Fair => return None,
            Balance::Undecided => {
                return Some("Start the fleets nearer, or give them a ring to hold.".to_owned());
            }
            Balance::Favours { leader, trailer, .. } => (leader, trailer),
        };
        if self.is_mission() {
            return Some(if leader == PLAYER {
                self.to_make_harder()
            } else {
                self.to_make_easier()
            });
        }
        let [leader, trailer] = [leader, trailer].map(|team| &self.scenario.teams[team.0]);
        let [more, less] = [leader, trailer].map(|side| odds::points(self.scenario, side));
        Some(if more > less * (1.0 + EVEN_POINTS) {
            format!("Take ships from {leader:.16}, or give {trailer:.16} more.")
        } else {
            format!("The ships of {leader:.16} are no stronger, so try Make it fair, under Map.")
        })
    }

    /// The next odds up, if the mission is too easy, unless more ships would only lie at anchor too.
    pub fn harder_odds(&self) -> Option<Odds> {
        let is_easy = matches!(self.balance, Balance::Favours { leader: PLAYER, .. });
        if is_easy && !self.is_enemy_moored() { odds::next_harder(self.scenario) } else { None }
    }

    /// The fights in which the second aim was met, if the map has one.
    pub fn second_aims_met(&self) -> Option<usize> {
        self.scenario.second_aim?;
        let is_met =
            |fight: &&Fight| fight.0.snapshot().second_aim(self.scenario) == Some(AimState::Met);
        Some(self.fights.iter().filter(is_met).count())
    }

    /// The par is what three quarters of a mission's wins made. The turn limit is only ever lowered,
    /// and leaves room for every win and every ship that arrives.
    pub fn pace(&self) -> Option<Pace> {
        if !self.is_mission() {
            return None;
        }
        let wins = self.fights.iter().filter(|fight| fight.result() == FightResult::Won);
        let mut turns: Vec<_> = wins.map(|fight| fight.0.turns_played() as u32).collect();
        turns.sort_unstable();
        let longest = *turns.last()?;
        let par = turns[(3 * turns.len()).div_ceil(4) - 1];
        let map = &self.scenario.map;
        let arrivals = map.ships.iter().filter_map(|ship| ship.arrives);
        let goal_turns = map.goal.as_ref().and_then(|goal| goal.turns);
        let roomy = par + (par / 2).max(LEAST_SPARE_TURNS);
        let needed = arrivals.chain(goal_turns).chain([longest]).fold(roomy, u32::max);
        Some(Pace { par, turn_limit: needed.min(map.turn_limit) })
    }

    fn is_enemy_moored(&self) -> bool {
        let mut enemies = self.scenario.ships.iter().filter(|ship| ship.first_team != PLAYER);
        enemies.all(|ship| ship.anchored)
    }

    fn to_make_harder(&self) -> String {
        if self.is_enemy_moored() {
            return "Ships at anchor are beaten one by one. Give them longer guns, or give up a ship."
                .to_owned();
        }
        let quarry = self.scenario.goal.and_then(|goal| goal.quarry());
        let start = Snapshot::start(self.scenario);
        match quarry.filter(|&thing| start.team_of(thing, self.scenario) != Some(PLAYER)) {
            Some(quarry) => {
                format!(
                    "Guard {:.16} better, or strengthen the enemy.",
                    self.scenario.name_of(quarry)
                )
            }
            None => "Strengthen the enemy, or give up a ship.".to_owned(),
        }
    }

    fn to_make_easier(&self) -> String {
        let ran_out = |fight: &&Fight| {
            fight.result() != FightResult::Won
                && fight.0.turns_played() >= self.scenario.map.turn_limit as usize
        };
        if 2 * self.fights.iter().filter(ran_out).count() > self.fights.len() {
            "The turns ran out in most. Raise the turn limit, or start nearer.".to_owned()
        } else {
            "A person may do better. If you cannot, weaken the enemy.".to_owned()
        }
    }

    fn is_mission(&self) -> bool {
        self.scenario.map.mission.is_some()
    }

    /// The fights that a team has won, or with `None` those that nobody has.
    fn wins(&self, winner: Option<TeamId>) -> usize {
        self.fights.iter().filter(|fight| fight.winner() == winner).count()
    }

    fn weigh(&self) -> Balance {
        let count = self.fights.len();
        let mut ranking: Vec<_> = if self.is_mission() {
            let won = self.wins(Some(PLAYER));
            vec![(PLAYER, won), (Odds::ENEMY, count - won)]
        } else if 2 * self.wins(None) >= count {
            return Balance::Undecided;
        } else {
            let teams = (0..self.scenario.teams.len()).map(TeamId);
            teams.map(|team| (team, self.wins(Some(team)))).collect()
        };
        ranking.sort_by_key(|&(_, wins)| Reverse(wins));
        let [(leader, most), (trailer, next), ..] = ranking[..] else { return Balance::Fair };
        let lead = most - next;
        if lead <= MOST_FAIR_LEAD {
            return Balance::Fair;
        }
        Balance::Favours { leader, trailer, is_lopsided: lead >= LEAST_LOPSIDED_LEAD }
    }
}
