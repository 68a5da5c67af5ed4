//! What is told of a battle once it is decided.

use super::best_moment::BestMoment;
use crate::game::{Game, Stars, Story};
use crate::geometry::Motion;
use crate::import::Shipped;
use crate::predict::Job;
use crate::report::defeat;
use crate::scenario::TeamId;
use crate::sim::{Outcome, Snapshot};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// A battle that is decided has no secrets left.
#[derive(Clone, Copy)]
pub struct Summary<'a> {
    game: &'a Game,
    pub outcome: Outcome,
}

/// What comes of playing the whole battle again.
#[derive(Default, Serialize, Deserialize)]
pub struct Account {
    /// Each ship has one story.
    pub stories: Vec<Story>,
    pub why_defeated: Option<String>,
    /// A battle in which nothing happened has no best moment.
    pub best_moment: Option<BestMoment>,
}

/// An account that is worked out in the background. It is empty until that is done.
pub struct ComingAccount {
    working: Option<Job<Account>>,
    pub account: Arc<Account>,
}

impl ComingAccount {
    pub fn of(job: Job<Account>) -> Self {
        Self { working: Some(job), account: Arc::default() }
    }

    pub fn ready(account: Arc<Account>) -> Self {
        Self { working: None, account }
    }

    /// Takes in the account if it has come, and says whether it is here.
    pub fn poll(&mut self) -> bool {
        if let Some(job) = self.working.take_if(|job| job.is_done()) {
            self.account = Arc::new(job.result());
        }
        self.working.is_none()
    }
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

    /// The one team that is played at this screen, unless there are several.
    pub fn player(self) -> Option<TeamId> {
        self.game.only_player()
    }

    pub fn has_player_won(self) -> bool {
        self.player().is_some() && self.player() == self.outcome.winner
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
        self.game.stars_before_hint()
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

    pub fn work_out_account(self) -> ComingAccount {
        ComingAccount::of(Job::compute(self.game.clone(), |game, cancel| {
            let stories = game.stories(cancel);
            // A resignation needs no explaining.
            let loser = game.only_player().filter(|_| game.resigned.is_none());
            let why_defeated = loser.and_then(|team| defeat::explain(&game, team, &stories));
            Account { stories, why_defeated, best_moment: BestMoment::of(&game, cancel) }
        }))
    }

    /// Gives the whole match, for a replay.
    pub fn finished_game(self) -> Game {
        self.game.clone()
    }
}
