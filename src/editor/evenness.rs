//! How even a map is, by having captains fight it.

use crate::ai::{ComputerPlayers, Level};
use crate::game::Game;
use crate::predict::{Cancel, Job};
use crate::scenario::TeamId;
use std::sync::mpsc::{self, Receiver};

/// A fight that lasts longer counts as drawn.
const MOST_TURNS: usize = 100;

/// The results of the fights so far. The rest go on in the background until this is dropped.
pub struct Evenness {
    teams: Vec<String>,
    pub results: Vec<FightResult>,
    coming: Receiver<FightResult>,
    _fighting: Job<()>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FightResult {
    pub winner: Option<TeamId>,
    pub turns: usize,
}

impl Evenness {
    pub const FIGHTS: usize = 8;

    /// A `normal` captain takes the player's part, against the map's usual opponent.
    pub fn start(game: Game) -> Self {
        let teams = game.scenario().teams.clone();
        let (sender, coming) = mpsc::channel();
        let fighting = Job::start(move |cancel| {
            for seed in 0..Self::FIGHTS as u64 {
                if sender.send(fight(game.clone(), seed, cancel)).is_err() {
                    break;
                }
            }
        });
        Self { teams, results: Vec::new(), coming, _fighting: fighting }
    }

    /// Takes in the fights that have ended, and says whether all have.
    pub fn poll(&mut self) -> bool {
        self.results.extend(self.coming.try_iter());
        self.results.len() == Self::FIGHTS
    }

    /// The score so far, and at the end what it means.
    pub fn words(&self) -> String {
        let score = self.score();
        if self.results.len() < Self::FIGHTS {
            return format!("Fight {} of {}: {score}.", self.results.len() + 1, Self::FIGHTS);
        }
        let mut turns: Vec<_> = self.results.iter().map(|fight| fight.turns).collect();
        turns.sort_unstable();
        format!("{}: {score}. Most end near turn {}.", self.verdict(), turns[turns.len() / 2])
    }

    /// The fights that a team has won, or with `None` those that were drawn.
    fn wins(&self, winner: Option<TeamId>) -> usize {
        self.results.iter().filter(|fight| fight.winner == winner).count()
    }

    /// The first two teams are always listed, and any other once it has won.
    fn score(&self) -> String {
        let mut parts = Vec::new();
        for (index, name) in self.teams.iter().enumerate() {
            let wins = self.wins(Some(TeamId(index)));
            if index < 2 || wins > 0 {
                parts.push(format!("{name} {wins}"));
            }
        }
        if self.wins(None) > 0 {
            parts.push(format!("drawn {}", self.wins(None)));
        }
        parts.join(", ")
    }

    fn verdict(&self) -> String {
        if 2 * self.wins(None) >= Self::FIGHTS {
            return "Seldom decided".to_owned();
        }
        let teams = self.teams.iter().enumerate();
        let mut ranking: Vec<_> =
            teams.map(|(index, name)| (self.wins(Some(TeamId(index))), name)).collect();
        ranking.sort_by(|a, b| b.cmp(a));
        let (most_wins, leader) = ranking[0];
        let next_wins = ranking.get(1).map_or(0, |&(wins, _)| wins);
        match most_wins - next_wins {
            0..=2 => "About even".to_owned(),
            3..=5 => format!("It leans to {leader}"),
            _ => "One-sided".to_owned(),
        }
    }
}

fn fight(mut game: Game, seed: u64, cancel: &Cancel) -> FightResult {
    let mut computer = ComputerPlayers { seed, ..ComputerPlayers::usual(game.scenario()) };
    computer.captains.push((TeamId(0), Level::Normal));
    while !game.is_over() && game.turns_played() < MOST_TURNS {
        cancel.check();
        game.advance(computer.orders(&game.recent_turns()));
    }
    let winner = game.snapshot().outcome().and_then(|outcome| outcome.winner);
    FightResult { winner, turns: game.turns_played() }
}
