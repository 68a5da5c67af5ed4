//! How even a map is, by having captains fight it.

use crate::ai::{ComputerPlayers, Level};
use crate::game::Game;
use crate::predict::{Cancel, Job};
use crate::scenario::TeamId;
use std::sync::mpsc::{self, Receiver};

/// A fight that lasts longer counts as drawn.
const LONGEST: usize = 100;

/// The fights go on in the background until it is dropped.
pub struct Evenness {
    teams: Vec<String>,
    pub results: Vec<Fight>,
    coming: Receiver<Fight>,
    _fighting: Job<()>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fight {
    pub winner: Option<TeamId>,
    pub turns: usize,
}

impl Evenness {
    pub const FIGHTS: usize = 8;

    /// A `normal` captain takes the player's part, against the map's usual opponent.
    pub fn start(game: Game) -> Self {
        let (teams, (send, coming)) = (game.scenario().teams.clone(), mpsc::channel());
        let fighting = Job::start(move |cancel| {
            (0..Self::FIGHTS as u64)
                .for_each(|seed| _ = send.send(fight(game.clone(), seed, cancel)));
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
        let wins = |winner| self.results.iter().filter(|fight| fight.winner == winner).count();
        let mut scores: Vec<_> =
            (0..).zip(&self.teams).map(|(id, name)| (wins(Some(TeamId(id))), name)).collect();
        let listed = scores.iter().enumerate().filter(|(place, score)| *place < 2 || score.0 > 0);
        let drawn = (wins(None) > 0).then(|| format!("drawn {}", wins(None)));
        let score: Vec<_> =
            listed.map(|(_, (won, name))| format!("{name} {won}")).chain(drawn).collect();
        let score = score.join(", ");
        if self.results.len() < Self::FIGHTS {
            return format!("Fight {} of {}: {score}.", self.results.len() + 1, Self::FIGHTS);
        }
        scores.sort();
        let ((most, leader), next) = (scores[scores.len() - 1], scores.iter().rev().nth(1));
        let verdict = match most - next.map_or(0, |next| next.0) {
            _ if 2 * wins(None) >= Self::FIGHTS => "Seldom decided".to_owned(),
            0..=2 => "About even".to_owned(),
            3..=5 => format!("It leans to {leader}"),
            _ => "One-sided".to_owned(),
        };
        let mut turns: Vec<_> = self.results.iter().map(|fight| fight.turns).collect();
        turns.sort_unstable();
        format!("{verdict}: {score}. Most end near turn {}.", turns[turns.len() / 2])
    }
}

fn fight(mut game: Game, seed: u64, cancel: &Cancel) -> Fight {
    let mut computer = ComputerPlayers { seed, ..ComputerPlayers::usual(game.scenario()) };
    computer.captains.push((TeamId(0), Level::Normal));
    while !game.is_over() && game.turns_played() < LONGEST {
        cancel.check();
        game.advance(computer.orders(&game.recent_turns()));
    }
    let winner = game.snapshot().outcome().and_then(|outcome| outcome.winner);
    Fight { winner, turns: game.turns_played() }
}
