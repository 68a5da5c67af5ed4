//! What is told of a battle once it is decided.

use crate::game::{Game, Stars, Story};
use crate::geometry::Motion;
use crate::import::Shipped;
use crate::predict::Job;
use crate::report::defeat;
use crate::scenario::TeamId;
use crate::sim::{Outcome, Snapshot};

/// A battle that is decided has no secrets left.
#[derive(Clone, Copy)]
pub struct Summary<'a> {
    game: &'a Game,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerResult {
    Victory,
    Defeat,
    /// It is a draw, or there is not just one player at this screen.
    Neither,
}

/// What comes of playing the whole battle again.
#[derive(Default)]
pub struct Account {
    /// Each ship has one story.
    pub stories: Vec<Story>,
    pub why_defeated: Option<String>,
}

/// One ship's passage through one turn.
pub struct Leg {
    pub team: TeamId,
    pub from: Motion,
    pub to: Motion,
}

impl<'a> Summary<'a> {
    pub(super) fn of(game: &'a Game) -> Option<Self> {
        Some(Self { game, outcome: game.outcome()? })
    }

    pub fn result(self) -> PlayerResult {
        match (self.outcome.winner, only_player(self.game)) {
            (Some(winner), Some(player)) if winner == player => PlayerResult::Victory,
            (Some(_), Some(_)) => PlayerResult::Defeat,
            (None, _) if self.game.mission().is_some() => PlayerResult::Defeat,
            _ => PlayerResult::Neither,
        }
    }

    pub fn has_player_resigned(self) -> bool {
        self.game.resigned.is_some() && self.game.resigned == only_player(self.game)
    }

    pub fn turns(self) -> usize {
        self.game.turns_played()
    }

    pub fn end(self) -> &'a Snapshot {
        self.game.snapshot()
    }

    pub fn stars(self) -> Option<Stars> {
        self.game.stars()
    }

    /// What the mission would have earned, had the hint not been taken.
    pub fn stars_without_hint(self) -> Option<Stars> {
        Game { hinted: false, ..self.game.clone() }.stars()
    }

    /// The shipped mission that follows this one, if this one is won.
    pub fn next_mission(self) -> Option<Shipped> {
        self.game.mission_after()
    }

    /// Lists all of the first ship's legs, and then the next ship's.
    pub fn legs(self) -> impl Iterator<Item = Leg> + 'a {
        let game = self.game;
        game.scenario().ship_ids().flat_map(move |id| {
            (0..game.turns_played()).map(move |turn| {
                let before = &game.after(turn).snapshot;
                Leg {
                    team: before.owner(id, game.scenario()),
                    from: before.ship(id).motion,
                    to: game.after(turn + 1).snapshot.ship(id).motion,
                }
            })
        })
    }

    pub fn work_out_account(self) -> Job<Account> {
        let game = self.game.clone();
        Job::start(move |cancel| {
            let stories = game.stories(cancel);
            let why_defeated =
                only_player(&game).and_then(|team| defeat::explain(&game, team, &stories));
            Account { stories, why_defeated }
        })
    }

    /// Gives the whole match, for a replay.
    pub fn finished_game(self) -> Game {
        self.game.clone()
    }
}

fn only_player(game: &Game) -> Option<TeamId> {
    let mut players = game.players();
    let first = players.next();
    if players.next().is_some() { None } else { first }
}
