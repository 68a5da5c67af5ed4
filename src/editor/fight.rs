//! One fight of a map's trial, between captains.

use crate::ai::{ComputerPlayers, Level};
use crate::game::Game;
use crate::predict::Job;
use crate::scenario::TeamId;
use serde::{Deserialize, Serialize};

/// A fight that lasts longer is broken off, and counts as drawn.
const MOST_TURNS: usize = 100;
pub(super) const PLAYER: TeamId = TeamId(0);

/// One whole fight, which can be watched.
#[derive(Serialize, Deserialize)]
pub struct Fight(pub Game);

/// How a fight ended for the player's side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FightResult {
    Won,
    Lost,
    Drawn,
}

/// A fight that goes on in the background until this is dropped.
pub(super) struct RunningFight {
    pub job: Job<Fight>,
}

impl RunningFight {
    /// A `normal` captain takes the player's part. A mission's opponent has open orders, as a player
    /// meets her. On any other map both are sealed, since only a skirmish's odds would make up for open ones.
    pub fn start(mut game: Game, seed: u64) -> Self {
        let mut computer = ComputerPlayers { seed, ..ComputerPlayers::usual(game.scenario()) };
        if game.scenario().map.mission.is_some() {
            computer = computer.opened();
        }
        computer.captains.insert(0, (PLAYER, Level::Normal));
        game.computer = Some(computer);
        let job = Job::compute(game, |mut game, cancel| {
            while !game.is_over() && game.turns_played() < MOST_TURNS {
                cancel.check();
                game.play_against_computer(Default::default());
                cancel.count_step();
            }
            Fight(game)
        });
        Self { job }
    }

    pub fn turns_played(&self) -> usize {
        self.job.steps_done()
    }
}

impl Fight {
    pub(super) fn winner(&self) -> Option<TeamId> {
        self.0.outcome()?.winner
    }

    /// A mission that ends in a draw is lost.
    pub fn result(&self) -> FightResult {
        match self.winner() {
            Some(PLAYER) => FightResult::Won,
            Some(_) => FightResult::Lost,
            None if self.0.is_over() && self.0.scenario().map.mission.is_some() => {
                FightResult::Lost
            }
            None => FightResult::Drawn,
        }
    }
}
